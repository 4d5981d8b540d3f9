"""Files whose columns are asked for, the names of new accounts, and a typed balance."""

import re
from decimal import Decimal
from html import unescape

import pytest

from pecule.services.household.ahead.today import today
from pecule.services.household.importing.history import list_imports
from pecule.services.household.importing.progress import ProgressNotes
from pecule.services.household.keeping.ledger import open_ledger
from tests.web.support import NAME, NOW, bank_file, words_of

COLUMNS = {"colonne1": "date", "colonne2": "label", "colonne3": "debit"}


def odd_file(name, month, header="A;B;C;D"):
    return name, f"{header}\n14/{month}/2026;LIDL;12,50;7,00\n15/{month}/2026;EDF;4{month},00;9,00\n".encode()


def carried(page):
    return {name: re.findall(rf'name="{name}" value="([^"]*)"', unescape(page.text)) for name in ("nom", "contenu")}


def selected(page):
    return re.findall(r'value="(\w+)" selected', page.text)


def accounts_of(site):
    return open_ledger(site.wiring, NAME).accounts


def test_one_answer_reads_all_files_with_those_columns_and_the_next_kind_is_then_asked_about(blank):
    page = blank.upload(odd_file("a.csv", 10), odd_file("autre.csv", 12, "E;F;G;H"), odd_file("b.csv", 11))
    assert "pas pu être lu" not in words_of(page)

    page = blank.post("/comptes/colonnes", **COLUMNS, **carried(page))
    assert len(blank.rows()) == 4
    assert "colonne de autre.csv" in words_of(page)

    blank.post("/comptes/colonnes", **COLUMNS, **carried(page))
    assert len(blank.rows()) == 6


def test_a_file_that_is_set_aside_gives_way_to_the_next(blank):
    page = blank.upload(odd_file("a.csv", 10), odd_file("autre.csv", 12, "E;F;G;H"))
    assert carried(blank.post("/comptes/colonnes", passer="1", **carried(page)))["nom"] == ["autre.csv"]
    assert blank.rows() == []


def test_the_columns_chosen_once_are_offered_for_that_header_only(blank):
    blank.post("/comptes/colonnes", **COLUMNS, **carried(blank.upload(odd_file("a.csv", 10))))
    assert selected(blank.upload(odd_file("b.csv", 11))) == ["date", "label", "debit"]
    assert selected(blank.upload(odd_file("b.csv", 11, "E;F;G;H"))) == ["date", "label"]


def test_an_import_tells_what_came_in_and_went_out(blank):
    page = blank.upload(bank_file("01/10/2026;SALAIRE;2000,00", "15/10/2026;LIDL;-80,00", "16/10/2026;EDF;-20,00"))
    assert "Entrées 2 000 € Sorties 100 €" in words_of(page)


def test_only_a_new_account_is_offered_a_name(blank):
    assert "Comment appelez-vous ce compte" in words_of(blank.upload(bank_file("03/11/2026;LIDL;-3,00")))
    field = f"nom-{accounts_of(blank)[0].id}"
    assert "de 1 à 60 caractères" in words_of(blank.post("/comptes/noms", **{field: "x" * 61}))

    assert blank.post("/comptes/noms", retour="/a-verifier", **{field: "Compte joint"}).url.path == "/a-verifier"

    assert "Comment appelez-vous" not in words_of(blank.upload(bank_file("03/12/2026;LIDL;-4,00")))
    assert [account.name for account in accounts_of(blank)] == ["Compte joint"]


@pytest.mark.parametrize(
    ("form", "balance"),
    [({"solde": "1 250,40 €"}, "1250.40"), ({"solde": "−80"}, "-80"), ({"solde": "80", "negatif": "1"}, "-80")],
)
def test_a_typed_balance_follows_later_rows(blank, form, balance):
    blank.upload(bank_file("01/11/2026;SALAIRE;2000,00", "15/11/2026;LIDL;-80,00", "30/11/2026;EDF;-20,00"))
    assert "Indiquer le solde" in words_of(blank.get("/"))

    blank.post(f"/compte/{accounts_of(blank)[0].id}/solde", **form)
    blank.upload(bank_file("01/12/2026;SALAIRE;2000,00", "16/12/2026;LIDL;-50,00"))

    assert len(accounts_of(blank)) == 1
    assert today(blank.wiring, NAME, NOW.date()).balance == Decimal(balance) + 1950
    assert "Indiquer le solde" not in words_of(blank.get("/"))


def test_a_typed_balance_is_checked_and_can_be_undone(blank):
    blank.upload(bank_file("01/12/2026;SALAIRE;2000,00", "16/12/2026;LIDL;-50,00"))
    path = f"/compte/{accounts_of(blank)[0].id}/solde"
    assert blank.post(path, solde="beaucoup").status_code == 422
    blank.post(path, solde="0")
    assert today(blank.wiring, NAME, NOW.date()).balance == 0

    blank.post("/imports/annuler", **{"import": list_imports(blank.wiring, NAME).imports[0].id})

    assert today(blank.wiring, NAME, NOW.date()).balance is None
    assert len(blank.rows()) == 2


def test_progress_is_noted_once_an_import_lasts_and_only_for_whoever_waits(blank):
    seconds = iter([0, 0.1, 0.9, 0.9])
    notes = ProgressNotes(blank.wiring, NAME, "42", lambda: next(seconds))
    notes("Lecture", 0, 1)
    assert blank.get("/comptes/avancement", suivi="42").json() is None

    notes("Classement", 2, 4)

    told = blank.get("/comptes/avancement", suivi="42").json()
    assert told == {"share": 0.5, "words": "Classement\xa0: trimestre 3 sur 4…"}
    assert blank.get("/comptes/avancement", suivi="41").json() is None


def test_a_disputed_row_is_named_without_the_command_line(blank):
    rows = [f"{day:02}/10/2026;CB LIDL;-{day},00" for day in range(1, 29)]
    blank.upload(bank_file(*rows[:20], "12/10/2026;CB HERTZ;-300,00"))
    outcome = blank.upload(bank_file(*rows))

    for page in (outcome, blank.get("/comptes"), blank.get("/")):
        assert "CB HERTZ" in words_of(page)
        assert "--only" not in words_of(page)


def test_a_doubt_about_several_files_is_said_once_with_the_way_to_settle_it(blank):
    files = [(f"{month}.csv", f"Date,Description,Amount\n03/{month}/2026,LIDL,-5.20".encode()) for month in (10, 11)]
    page = words_of(blank.upload(*files))
    assert page.count("deux sens") == 1
    assert "10.csv, 11.csv : Les dates" in page
    assert "en ouvrant « Options »" in page
