"""Which column holds what: guessed, named by an option, or asked about."""

import pytest

from pecule.errors import UnreadableInputError
from pecule.statements.bank.preview import needs_columns, preview_table
from tests.statements.support import amounts, balances, movements, read

HEADER = "Date;Libellé;Montant\n"


UNKNOWN = "Quand;Qui;Où;X;Y\n14/09/2026;Lou;Saint-Nazaire;-5,00;-1,00\n15/09/2026;Noé;Paris;-7,00;-30,00\n"


def test_two_columns_that_could_be_the_amount_ask_for_an_option():
    with pytest.raises(UnreadableInputError, match="--amount-column") as raised:
        read(UNKNOWN)
    assert "Quand | Qui" in raised.value.faults[0].message


@pytest.mark.parametrize(
    "options",
    [
        {"date_column": "quand", "label_column": "Qui", "amount_column": "Y"},
        {"label_column": 2, "amount_column": "5"},
        {"date_column": 1, "label_column": 2, "amount_column": 5},
    ],
)
def test_options_name_columns(options):
    assert movements(read(UNKNOWN, **options)) == ["2026-09-14 -1.00 Lou", "2026-09-15 -30.00 Noé"]


def test_an_option_wins_over_a_known_name():
    text = "Date;Date de valeur;Libellé;Montant (EUR);Montant (CHF)\n14/09/2026;15/09/2026;A;-1;-2\n"
    statement = read(text, date_column="date de valeur", amount_column="Montant (CHF)")
    assert (movements(statement), statement.currency) == (["2026-09-15 -2.00 A"], "CHF")


@pytest.mark.parametrize("column", ["Prix", 9, "0"])
def test_an_option_that_names_no_column(column):
    with pytest.raises(UnreadableInputError, match=f"pas de colonne « {column} »"):
        read(HEADER + "14/09/2026;A;-1\n", amount_column=column)


def test_columns_headed_by_letters():
    assert amounts(read("A;B;C\n14/09/2026;CAFE;-12,50\n15/09/2026;PAIE;900,00\n")) == ["-12.50", "900.00"]


def test_columns_that_were_not_understood_can_be_picked_from_a_preview():
    text = "Mon relevé\n" + UNKNOWN
    with pytest.raises(UnreadableInputError) as raised:
        read(text)
    assert needs_columns(raised.value)
    preview = preview_table(text.encode())
    assert (preview.header, preview.rows[1][1]) == (("Quand", "Qui", "Où", "X", "Y"), "Noé")
    assert amounts(read(text, amount_column=preview.header.index("Y") + 1)) == ["-1.00", "-30.00"]


SHINE = ["14/09/2026;A;42,10;0,00;-42,10;57,90\n", "15/09/2026;B;7,90;0,00;-7,90;50,00\n"]


@pytest.mark.parametrize(("rows", "left"), [(SHINE[:1], "2026-09-14 57.90"), (SHINE, "2026-09-15 50.00")])
def test_a_movements_own_balance_is_not_the_accounts(rows, left):
    statement = read("Date;Libellé;Débit;Crédit;Solde mouvement;Solde bancaire\n" + "".join(rows))
    assert balances(statement) == ["2026-09-13 100.00", left]


@pytest.mark.parametrize("name", ["Solde mouvement", "Solde de la ligne"])
def test_of_two_columns_called_balances_the_amount_is_the_one_that_moves_the_other(name):
    statement = read(f"Date;Libellé;{name};Solde bancaire\n14/09/2026;A;-42,10;57,90\n15/09/2026;B;-7,90;50,00\n")
    assert (amounts(statement), balances(statement)[-1]) == (["-42.10", "-7.90"], "2026-09-15 50.00")


OWN_SHEET = ["13/10/2026;Paie;2000;", "14/10/2026;Loyer;;700", "15/10/2026;Lidl;;60,5", "19/10/2026;EDF;;80"]


def test_unnamed_columns_that_start_with_the_pay_are_asked_about():
    with pytest.raises(UnreadableInputError, match="--debit-column"):
        read("\n".join(["Date;Quoi;Plus;Moins", *OWN_SHEET]))


@pytest.mark.parametrize("order", [1, -1])
def test_a_balance_tells_which_unnamed_column_is_money_in(order):
    rows = [f"{row};{left}" for row, left in zip(OWN_SHEET, ["2100", "1400", "1339,5", "1259,5"], strict=True)]
    statement = read("\n".join(["Date;Quoi;Plus;Moins;Reste", *rows[::order]]))
    assert sorted(amounts(statement)) == ["-60.50", "-700.00", "-80.00", "2000.00"]
