import json
import os
from pathlib import Path

import pytest

from benchmarks.sample_household import DEMO_BALANCE, as_csv, demo
from pecule.cli.household import bank_files
from pecule.cli.terminal import err
from tests.ledger.bank_files import bank_file

EXAMPLES = Path(__file__).parents[2] / "examples"
DEMO = EXAMPLES / "releve.csv"


@pytest.fixture
def statement():
    def write(content):
        path = Path("releve.csv")
        path.write_bytes(content if isinstance(content, bytes) else bank_file(content))
        return path

    return write


def test_demo_statement_is_the_generator_s():
    assert DEMO.read_text(encoding="utf-8") == as_csv(demo(), DEMO_BALANCE)


def test_demo_holds_what_was_put_in_it(pecule):
    answer = json.loads(pecule("import", DEMO, "--json").out)
    kinds = {month["month"]: [found["kind"] for found in month["findings"]] for month in answer["months"]}
    assert [month["complete"] for month in answer["months"]] == [True] * 6
    assert kinds[11][:5] == [
        "double_charge",
        "price_rise",
        "overlapping_subscriptions",
        "new_subscription",
        "category_spike",
    ]
    assert "yearly_bill" in kinds[10]
    assert answer["warnings"] == []


def test_report_shows_months_findings_and_unknown_labels(pecule, statement):
    shown = pecule("import", DEMO).out
    assert all(text in shown for text in ("2026-06", "À regarder en novembre 2026", "Fnac"))
    assert "zorg = …" in pecule("import", statement("2026-03-02; -20; CB ZORG")).out


def test_every_refused_file_is_named_at_once_and_nothing_is_stored(pecule):
    Path("vide.csv").write_text("rien\n")
    Path("photo.pdf").write_bytes(b"%PDF-1.4\n")
    ran = pecule("import", "vide.csv", DEMO, "photo.pdf", "--household", "foyer")
    assert ran.code == 1
    assert all(text in ran.err for text in ("2 fichiers", "vide.csv", "photo.pdf"))
    assert "releve.csv" not in ran.err
    assert "Fnac" not in pecule("transactions", "--household", "foyer").out


def test_example_rules_apply(pecule):
    answer = json.loads(pecule("import", DEMO, "--rules", EXAMPLES / "rules.txt", "--json").out)
    assert {row["category"] for row in answer["transactions"] if "BASIC" in row["label"]} == {"Sport"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_rules_in_the_home_apply_by_default(pecule, statement, encoding):
    home = Path(os.environ["PECULE_HOME"])
    home.mkdir()
    (home / "rules.txt").write_bytes("# Mes règles\r\nzorg = Santé\r\n".encode(encoding))
    answer = json.loads(pecule("import", statement("2026-03-02; -20; CB ZORG"), "--json").out)
    assert answer["transactions"][0]["category"] == "Santé"


def test_missing_rules_file_is_an_error(pecule):
    ended = pecule("import", DEMO, "--rules", "absent.txt")
    assert (ended.code, ended.out) == (1, "")
    assert "absent.txt" in ended.err


def test_options_reach_the_reader(pecule, statement):
    file = statement(b"a;b;c\n03/04/2026;LIDL;-5,00\n")
    options = "--date-order", "mdy", "--date-column", "a", "--label-column", "b", "--amount-column", "3"
    [row] = json.loads(pecule("import", file, *options, "--json").out)["transactions"]
    assert (row["date"], row["label"], row["amount"]) == ("2026-03-04", "LIDL", -5)


def test_skipped_rows_are_shown_and_labels_stay_text(pecule, statement):
    shown = pecule(
        "import", statement("2026-03-02; -20; [red]ZORG\x1b[2J\n2026-03-03; vingt; LIDL\n2026-03-04; -5; LIDL")
    ).out
    assert "releve.csv, ligne 3" in shown
    assert "[red]ZORG" in shown
    assert "\x1b" not in shown


def test_long_work_shows_progress_on_the_terminal_and_not_in_the_answer(pecule, monkeypatch):
    monkeypatch.setattr(bank_files, "PROGRESS_FROM_BYTES", 0)
    monkeypatch.setattr(err, "_force_terminal", True)
    monkeypatch.setattr(err, "is_interactive", True)
    monkeypatch.setenv("TERM", "xterm")
    ended = pecule("import", DEMO, "--json")
    assert "Analyse" in ended.err
    assert len(json.loads(ended.out)["months"]) == 6


def test_a_folder_stands_for_the_files_under_it(pecule):
    Path("banque/2026").mkdir(parents=True)
    assert "ne contient aucun fichier" in pecule("import", "banque").err
    Path("banque/septembre.csv").write_text("Date;Libelle;Montant\n14/09/2026;A;-1,00\n")
    Path("banque/2026/octobre.csv").write_text("Date;Libelle;Montant\n14/10/2026;B;-2,00\n")
    for litter in (".DS_Store", "Thumbs.db"):
        Path("banque", litter).write_bytes(b"\0\1")
    answer = json.loads(pecule("import", "banque", "--json").out)
    assert sorted(row["amount"] for row in answer["transactions"]) == [-2, -1]
