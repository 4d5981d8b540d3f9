"""Each file of layouts/ holds the same September, as one bank or application writes it."""

from pathlib import Path

import pytest

from pecule.periods import Month
from tests.statements.support import closing, read, skipped, xlsx

LAYOUTS = Path(__file__).parent / "layouts"
FILES = sorted(path.name for path in LAYOUTS.iterdir())


def layout(name):
    return (LAYOUTS / name).read_text(encoding="utf-8")


def assert_is_september(statement):
    purchase, pay = sorted(statement.transactions, key=lambda row: row.date)
    assert (str(purchase.date), f"{purchase.amount:.2f}") == ("2026-09-14", "-42.10")
    assert (str(pay.date), f"{pay.amount:.2f}") == ("2026-09-25", "1850.00")
    assert "biocoop" in purchase.label.lower()
    assert "atelier morvan" in pay.label.lower()
    for balance in statement.balances:
        assert balance.amount == 1000 + sum(row.amount for row in statement.transactions if row.date <= balance.date)
    assert all(warning.startswith("Aucun en-tête connu") for warning in statement.warnings)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r\n"), ("utf-16", "\r")]
)
def test_every_layout_gives_the_same_month_however_it_was_saved(name, encoding, line_end):
    assert_is_september(read(layout(name).replace("\n", line_end).encode(encoding, "replace")))


# That file ends on a ragged row, which is what a cut one looks like.
@pytest.mark.parametrize("name", [name for name in FILES if name != "fortuneo.csv"])
def test_a_last_line_with_no_line_end_is_whole(name):
    assert_is_september(read(layout(name).rstrip()))


def test_a_column_of_zeros_is_not_the_credits():
    assert_is_september(read(layout("lcl.csv").replace(";0;", ";0.0;")))


def test_dates_that_became_day_numbers():
    statement = read(layout("n26_french.csv").replace("2026-09-14", "46279").replace("2026-09-25", "46290"))
    assert_is_september(statement)
    assert {row.account for row in statement.transactions} == {""}


def test_a_csv_that_a_spreadsheet_left_in_one_column():
    lines = layout("ynab.csv").splitlines()
    assert_is_september(read(xlsx(Feuil1=[[line] for line in lines])))
    assert_is_september(read("\n".join('"' + line.replace('"', '""') + '"' for line in lines)))


@pytest.mark.parametrize(
    ("name", "balance", "currency"),
    [
        ("credit_agricole.csv", "Compte de Dépôt 55500011122 2026-09-30 2807.90", "EUR"),
        ("societe_generale.csv", "0005550001112 2026-09-30 2807.90", "EUR"),
        ("bnp_no_header.csv", "Compte de chèques ****9876 2026-09-30 2807.90", None),
        ("banque_postale.csv", "CCP 5550001K032 2026-09-30 2807.90", "EUR"),
        ("caisse_epargne_old.csv", "COMPTE CHEQUE 05550001112 2026-09-30 2807.90", "EUR"),
        ("boursobank_french_header.csv", "BoursoBank 00098765432 2026-09-25 2807.90", None),
        ("lcl.csv", "05550001112K 2026-09-30 2807.90", None),
        ("postfinance.csv", "CH0009000000111122223 2026-09-25 2807.90", "CHF"),
        ("nationwide.csv", "FlexDirect ****98765 2026-09-25 2807.90", "GBP"),
        ("sgml.ofx", "55500011122 2026-09-30 2807.90", "EUR"),
        ("camt053.xml", "FR7600000111112222233333444 2026-09-30 2807.90", "EUR"),
    ],
)
def test_account_balance_and_currency(name, balance, currency):
    statement = read(layout(name))
    assert closing(statement) == balance
    assert {row.account for row in statement.transactions} == {statement.balances[0].account}
    assert statement.currency == currency


@pytest.mark.parametrize(
    "name",
    [
        "credit_agricole.csv",
        "societe_generale.csv",
        "caisse_epargne_old.csv",
        "postfinance.csv",
        "sgml.ofx",
        "camt053.xml",
    ],
)
def test_stated_period(name):
    assert read(layout(name)).period == Month(2026, 9).period


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("lcl.csv", [(1, "ligne de solde"), (4, "ligne de solde")]),
        ("revolut_french.csv", [(3, "opération annulée"), (5, "opération en attente")]),
        ("qonto.csv", [(3, "opération refusée")]),
        ("direction_column.csv", [(5, "ligne de total")]),
        ("camt053.xml", [(11, "opération en attente")]),
        ("credit_agricole.csv", []),
    ],
)
def test_rows_left_out_are_reported_with_their_line(name, expected):
    assert skipped(read(layout(name))) == expected


@pytest.mark.parametrize(
    ("name", "label", "account", "category"),
    [
        ("bankin.csv", "Vir Atelier Morvan", "Compte Camille", ("Entrées d'argent", "Salaires")),
        ("n26_french.csv", "Atelier Morvan Paie de septembre", "", ()),
        ("caisse_epargne.csv", "VIR SEPA ATELIER MORVAN", "", ("Revenus", "Salaires")),
        ("ynab.csv", "Atelier Morvan", "Checking", ("Inflow", "Ready to Assign")),
        ("societe_generale.csv", "VIR RECU 998877 DE: ATELIER MORVAN", "0005550001112", ()),
        ("xml.ofx", "ATELIER MORVAN", "Carte 9876", ()),
    ],
)
def test_label_account_and_category(name, label, account, category):
    pay = max(read(layout(name)).transactions, key=lambda row: row.amount)
    assert (pay.label, pay.account, pay.source_category) == (label, account, category)
