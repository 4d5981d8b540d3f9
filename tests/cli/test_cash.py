import io
import json
import re
import shutil
from pathlib import Path

import pytest

from pecule.cli.terminal import out
from tests.cash.sample import EXAMPLE, body, entry, invoice, on

HOSTILE = "<img src=x onerror=alert(1)>[red]{action}\x1b[2J"


def hostile_books():
    Path("books.json").write_text(json.dumps(body([entry(on(-1), -5, HOSTILE)], [invoice(HOSTILE, 9, -3)])))
    return "books.json"


def test_the_report_has_a_chart_and_tables(pecule):
    printed = pecule("cash", "report", *EXAMPLE, "--opening-balance", "15,000").out
    assert "Your balance on 20 Nov 2026 is £6,342" in printed
    assert all(part in printed for part in ("█", "░", "Open invoices", "Harbour Hotel", "Ageing", "Weeks"))


def test_json_is_the_answer_of_the_route(pecule, api):
    printed = pecule("cash", "report", hostile_books(), "--json").out
    assert json.loads(printed) == api("POST", "/cash/report", Path("books.json").read_text())[1]


def test_names_stay_text(pecule):
    printed = pecule("cash", "report", hostile_books(), "--html", "page.html").out
    assert "[red]{action}" in printed
    assert "\x1b" not in printed
    assert "<img" not in Path("page.html").read_text(encoding="utf-8")


def test_one_question_and_a_misspelt_file(pecule):
    assert "£8,210 is overdue" in pecule("cash", "ask", "who owes me money?", *EXAMPLE).out
    assert "nope.csv: No such file" in pecule("cash", "ask", "nope.csv", "who owes me?").err


@pytest.mark.parametrize("command", [["report"], ["ask", "who owes me?"]])
def test_an_amount_is_never_split_across_lines(pecule, monkeypatch, command):
    books = body([entry(on(-1), -12_345, "Rent")], [invoice("Acme", 23_456, -3)]) | {"currency": "EUR"}
    Path("books.json").write_text(json.dumps(books))
    for width in range(40, 60, 2):
        monkeypatch.setattr(out, "_width", width)
        printed = pecule("cash", *command, "books.json").out
        assert "23\u202f456\xa0€" in printed
        assert not re.search(r"[\u202f\xa0]\n|^(?:345|456|€)", printed.partition("80% band")[0], re.MULTILINE)


def test_a_conversation_has_help_and_history(pecule, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("help\n\nrent in october\nhistory\nquit\nbalance\n"))
    printed = pecule("cash", "ask", *EXAMPLE).out
    assert all(part in printed for part in ("You can ask", "in October 2026: £2,400", "1. help\n2. rent in october"))
    assert "net flow" not in printed


@pytest.mark.browser
def test_the_page_fits_a_phone_and_loads_nothing(pecule, tmp_path):
    from playwright.sync_api import sync_playwright

    pecule("cash", "report", *EXAMPLE, "--html", "page.html")
    address = (tmp_path / "page.html").as_uri()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab, requested = browser.new_page(viewport={"width": 360, "height": 740}), []
        tab.on("request", lambda request: requested.append(request.url))
        tab.goto(address)
        assert requested == [address]
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360
        assert sum(tab.locator(line).bounding_box()["width"] for line in (".past", ".path")) > 200
        assert tab.locator(".tag.HIGH").count() == 1


PROFILE = """
files = ["banque*.csv", "factures.csv"]
currency = "EUR"
balance = 4000.50
balance_date = 2026-06-10
payment_details = "IBAN FR00 1234"

[columns]
due = "Limite"

[[planned]]
label = "TVA"
date = 2026-07-20
amount = -900
"""


@pytest.fixture
def profile():
    folder = Path("atelier")
    folder.mkdir()
    files = {
        "banque-mai.csv": "Date;Libellé;Montant\n20/05/2026;VIR AMES F-101;1 000,00\n21/05/2026;Loyer;-300,00\n",
        "factures.csv": "Facture;Client;Limite;Montant TTC\nF-101;Ames;14/05/2026;1 200,00\n",
        "pecule.toml": PROFILE,
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return [folder / "pecule.toml", "--as-of", "2026-06-10"]


def test_a_profile_gives_a_french_report_with_its_what_ifs(pecule, profile):
    made = json.loads(pecule("cash", "report", *profile, "--purchase", "2000@2026-07-01", "--json").out)
    assert made["summary"].startswith("Votre solde au 10 juin 2026 est de 4\u202f000,50\xa0€")
    assert (made["overdue"]["total"], len(made["forecast"]["days"])) == (200, 91)
    assert [item["amount"] for item in made["forecast"]["scheduled"] if item["amount"] < 0] == [-2000, -900]
    assert made["sources"][1]["columns"]["due"] == "Limite"
    assert "Factures à encaisser" in pecule("cash", "report", *profile).out
    assert "Open invoices" in pecule("cash", "report", *profile, "--language", "en").out


def test_a_french_reminder_asks_for_what_is_left_and_says_how_to_pay(pecule, profile):
    [letter] = json.loads(pecule("cash", "remind", *profile, "--json").out)["reminders"]
    assert (letter["subject"], letter["held"]) == ("Retard de paiement\xa0: facture F-101, 200\xa0€", [])
    assert "IBAN FR00 1234" in letter["body"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--column", "status=Suivi"], "No file has a column 'Suivi'"),
        (["--column", "deadline=Limite"], "is not a column's meaning"),
        (["--column", "amount=4"], "of which file"),
        (["--late", "Ames"], "Acme:30"),
        (["--html", "atelier/factures.csv"], "overwrite"),
    ],
)
def test_a_wrong_option_is_explained(pecule, profile, options, words):
    assert words in pecule("cash", "report", *profile, *options).err
