"""Cash books and ledgers: which rows move money, and which way."""

import pytest

from pecule.errors import InvalidInputError
from pecule.statements.books.carried import is_carried
from tests.statements.books.test_exports import desk


def amounts(books):
    return [item.amount for item in books.transactions]


@pytest.mark.parametrize(
    "text",
    [
        """Date;Libellé;Recettes;Dépenses
01/01/2026;Report du mois précédent;5 000,00;
14/01/2026;Ames;300,00;
31/01/2026;Total janvier;300,00;
31/01/2026;Total à reporter;5 300,00;
01/02/2026;Report;5 300,00;
15/02/2026;Loyer;;800,00
""",
        """Date,Details,Receipts,Payments,Balance
01/01/2026,Balance b/f,5000.00,,5000.00
14/01/2026,Ames,300.00,,5300.00
15/02/2026,Rent,,800.00,4500.00
28/02/2026,Balance c/f,,4500.00,
""",
    ],
)
def test_what_is_carried_over_gives_the_balance_and_is_no_income(text):
    books = desk(text)
    assert (amounts(books), books.balance) == ([300, -800], 4500)


@pytest.mark.parametrize("label", ["Report design", "Report échéance prêt", "Total Access", "TOTAL", "CF Transports"])
def test_a_movement_may_start_like_a_carried_row(label):
    assert not is_carried(label)


@pytest.mark.parametrize("sides", ["Recette TTC;Dépense TTC", "Incomings;Outgoings"])
def test_an_owner_puts_money_in_first(sides):
    assert amounts(desk(f"Date;Libellé;{sides}\n14/01/2026;Ames;300,00;\n15/01/2026;Loyer;;800,00\n")) == [300, -800]


@pytest.mark.parametrize(("account", "expected"), [("512000", [300, -800]), ("51200012345", [-300, 800])])
def test_a_debit_is_money_in_on_the_charts_bank_account_only(account, expected):
    rows = f"{account};14/01/2026;Ames;300,00;\n{account};15/01/2026;Birch;;800,00\n"
    assert amounts(desk(f"N° compte;Date;Libellé;Débit;Crédit\n{rows}")) == expected


def test_a_bank_book_may_name_the_other_side_of_each_entry():
    books = desk("""Grand livre
512000 Banque
Date;Compte;Libellé;Débit;Crédit
14/01/2026;411AME;Ames;300,00;
15/01/2026;401BIR;Birch;;800,00
""")
    assert amounts(books) == [300, -800]


ROWS = "14/01/2026;Ames;300,00;\n15/01/2026;Birch;;800,00\n"
LEDGER = "Date;Libellé;Débit;Crédit\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Date;Libellé;Ventes;Achats\n{ROWS}", "--column money_in="),
        (f"Date;N° pièce;Débit;Crédit\n{ROWS}", "--debit in"),
        (f"Grand livre des clients\n{LEDGER}{ROWS}", "grand livre des clients"),
        (f"Grand livre\nCompte 606400 Fournitures\n{LEDGER}{ROWS}", "606400"),
        (f"Grand livre\n{LEDGER}512000 Banque\n{ROWS}706000 Prestations\n{ROWS}", "706000"),
        (f"Compte;{LEDGER}411AME;14/01/2026;Facture;300,00;\n411BIR;15/01/2026;Règlement;;800,00\n", "411AME"),
        (
            "Date,Transaction type,Name,Account name,Amount\n01/14/2026,Invoice,Ames,Services,300\n"
            "01/20/2026,Payment,Ames,Checking,300\n01/21/2026,Expense,Rent,Checking,-80\n",
            "export each bank account alone",
        ),
    ],
)
def test_a_table_that_is_not_surely_the_banks_is_refused(text, words):
    with pytest.raises(InvalidInputError, match=words):
        desk(text)
