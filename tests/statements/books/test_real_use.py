"""What owners' own sheets and less common reports hold."""

import datetime as dt

import pytest

from pecule.cash.clients.reminder import draft_reminder
from pecule.errors import InvalidInputError, UnreadableInputError
from pecule.services.cash.files import BookOptions, load_books
from tests.statements.books.test_exports import desk


def left(text):
    return {bill.id: bill.owed for bill in desk(text).open_bills}


def test_a_draft_is_left_out_whatever_its_column_is_called():
    text = """Numéro;Client;Échéance;Total TTC;Validation
F1;Ames;14/05/2026;1200;Validé
F2;Birch;15/05/2026;600;Provisoire
"""
    assert left(text) == {"F1": 1200}


def test_a_deposit_is_not_owed_and_a_payment_date_settles_the_rest():
    text = """N° fact.;Client;Échéance;TTC;Acompte reçu;Date règlement
F1;Ames;14/05/2026;1200;1000;
F2;Birch;15/05/2026;600;100;20/05/2026
"""
    assert left(text) == {"F1": 200}


def test_a_deposit_is_not_taken_off_a_stated_balance():
    assert left("Facture;Client;Échéance;TTC;Acompte;Net à payer\nF1;Ames;14/05/2026;1200;300;900\n") == {"F1": 900}


def test_an_aged_reports_total_already_counts_the_part_payment():
    aged = "Contact,Due Date,Invoice Number,Current,1 Month,Older,Total\nAmes,2026-05-14,INV-101,0,700,0,700\n"
    bank = "date,amount,description\n2026-05-20,500,Ames INV-101\n2026-05-21,-9,Fee\n"
    (bill,) = desk(aged, bank).open_bills
    assert (bill.owed, bill.doubts) == (700, ("possible payment",))


def test_a_reminder_names_an_invoice_without_a_number_by_its_date():
    books = desk("Client;Date facture;Échéance;TTC\nAmes;14/04/2026;14/05/2026;1200\n")
    reminder = draft_reminder(books, "Ames")
    assert "Facture du 14 avril 2026" in reminder.body.replace("\xa0", " ")
    assert "line" not in reminder.subject + reminder.body


def test_a_bank_books_opening_entry_is_no_income():
    books = desk("""Grand livre 512100
Date;Journal;Libellé;Débit;Crédit;Solde
01/01/2026;AN;A nouveau;5000,00;;5000,00
14/01/2026;BQ;Ames;300,00;;5300,00
15/01/2026;BQ;Loyer;;800,00;4500,00
""")
    assert ([item.amount for item in books.transactions], books.balance) == ([300, -800], 4500)


def test_a_register_gives_its_balance():
    books = desk("""Date,Payee,Payment,Deposit,Reconciliation Status,Balance,Type,Account
01/15/2026,Landlord,800.00,,Cleared,4500.00,Expense,Rent
01/14/2026,Ames,,300.00,Cleared,5300.00,Payment,Sales
""")
    assert books.balance == 4500


def test_only_both_legs_of_an_own_transfer_are_left_out():
    books = desk(
        "date,amount,description\n2026-03-02,-2000,Internal transfer\n2026-04-02,-700,Transfer to savings\n"
        "2026-05-02,-500,Transfer to Birch\n2026-05-02,500,Transfer from Ames\n",
        "date,amount,description\n2026-03-03,2000,Internal transfer\n2026-03-31,-4,Fee\n",
    )
    assert sorted(item.amount for item in books.transactions) == [-700, -500, -4, 500]


def test_a_ledger_of_every_account_is_refused_with_its_cause():
    text = """,Date,Name,Split,Amount
Checking
,01/14/2026,Ames,Sales,300.00
,01/15/2026,Landlord,Rent,-800.00
Sales
,01/14/2026,Ames,Checking,300.00
"""
    with pytest.raises(InvalidInputError, match="Export each bank account alone"):
        desk(text)


@pytest.mark.parametrize(("language", "words"), [(None, "This file is empty"), ("fr", "Ce fichier est vide")])
def test_a_refusal_is_in_french_only_when_french_was_asked_for(tmp_path, language, words):
    (tmp_path / "books.csv").write_text("\n")
    with pytest.raises(UnreadableInputError, match=words):
        load_books([tmp_path / "books.csv"], dt.date(2026, 6, 20), BookOptions({"language": language}))


@pytest.mark.parametrize("parts", ["Règlement 1;Règlement 2", "Credits applied;Amount paid"])
def test_every_column_that_lowers_an_invoice_counts(parts):
    assert left(f"Facture;Client;Échéance;Montant;{parts}\nF1;Ames;14/05/2026;1200;600;400\n") == {"F1": 200}


def test_a_remark_that_says_paid_is_heeded_and_a_vaguer_one_holds_the_reminder():
    text = """Facture;Client;Échéance;Montant;Remarque
F1;Ames;14/05/2026;200;payé à moitié
F2;Birch;15/05/2026;600;payée
F3;Cole;15/05/2026;900;
"""
    assert {bill.id: bill.doubts for bill in desk(text).open_bills} == {"F1": ("unknown status",), "F3": ()}


@pytest.mark.parametrize(
    "text",
    [
        "Number,Customer Name,Due Date (UTC),Amount Due,Ending Balance,Total,Amount Paid,Status\n"
        "F1,Ames,2026-05-14 23:59,1200.00,0.00,1200.00,1000.00,open\n",
        "Ref. No.,Party's Name,Pending,Due on\n,,Amount,\nF1,Ames,200,14-May-26\n",
        "Invoice,Contact,Due Date,Balance\nF1,Ames,2026-05-14,200\nPercentage of total,,0.2,1\n",
        "Issue Date,ID,Client,Invoice Amount,Paid Amount,Balance\n2026-04-14,F1,Ames,1200,1000,200\n",
        "Inv,Who,Pay by,Amount,Received,Credited\nF1,Ames,14/05/2026,1200,900,100\n",
        "N°;Client;Échéance;TTC;Avoir\nF1;Ames;140526;1200;1000\n",
        "Numéro;Client;Échéance;Total HT;Net à payer;Solde dû\nF1;Ames;14/05/2026;180;216;200\n",
        "Facture;Client;Échéance;TTC;Lettrage\nF1;Ames;14/05/2026;200;\nF2;Ames;14/05/2026;600;AB\n",
        "Facture;Client;Échéance;TTC;Reste dû\nF1;Ames;14/05/2026;900;200\nF2;Ames;14/05/2026;600;- €\n",
        "Facture;Client;Échéance;TTC;Note\nF1;Ames;14/05/2026;200;\nF2;Ames;14/05/2026;600;réglée par chèque le 2/06\n",
        "Numéro;Client;Échéance;TTC\nF1;Ames;14/05/2026;200\nDEV-7;Ames;14/05/2026;600\n",
        "No,Type,Account,Date,Ref,Net,Tax,Amount Paid,Due Date\n7,SI,AMES01,14/04/2026,F1,1000,200,1000,14/05/2026\n"
        "8,SR,AMES01,20/05/2026,BACS,1000,0,1000,\n9,BP,1200,21/05/2026,Rent,800,0,0,\n",
    ],
)
def test_200_is_left_however_it_is_written(text):
    assert left(text) == {"F1": 200}


@pytest.mark.parametrize(
    ("header", "cell", "is_held"),
    [
        ("Notes", "a donné un acompte de 300", True),
        ("Remarque", "litige en cours", True),
        ("Règlement", "chèque 12/05", True),
        ("Retenue de garantie", "60,00", True),
        ("Avoir", "AV-3", True),
        ("Geste commercial", "50", True),
        ("Code postal", "14500", False),
        ("TVA", "200", False),
        ("Nouvelle échéance", "31/07/2026", True),
        ("Reste dû", "", True),
        ("Notes", "relancé le 2/06, pas encore payé", False),
        ("Règlement", "30 jours", False),
        ("Mode de règlement", "Virement", False),
        ("Retenue de garantie", "0,00", False),
        ("Objet", "Acompte cuisine", False),
    ],
)
def test_a_cell_that_may_lower_an_invoice_holds_its_reminder_until_it_is_checked(header, cell, is_held):
    text = f"Facture;Client;Échéance;TTC;{header}\nF1;Ames;14/05/2026;1200;{cell}\n"
    held = draft_reminder(desk(text, currency="EUR"), "Ames").held
    assert [header in reason for reason in held] == [True] * is_held
    assert not draft_reminder(desk(text, currency="EUR", confirmed_unpaid=["F1"]), "Ames").held


@pytest.mark.parametrize(
    "text",
    [
        "Date;Libellé;Recettes;Dépenses;Solde\n01/01/2026;Report;5000;;5000\n14/01/2026;Ames;300;;5300\n"
        "15/01/2026;Loyer;;800;4500\n",
        "Date;Libellé écriture;Mouvement débit;Mouvement crédit;Solde progressif\n13/01/2026;Ames;300;;5300\n"
        "15/01/2026;Loyer;;800;4500\n",
        "Date;Quoi;Entrées;Sorties\n01/01/2026;Report;5000;\n14/01/2026;Ames;300;\n15/01/2026;Loyer;;800\n",
        "Date,Description,Debit,Credit,Balance\n2026-01-13,Ames,300,,5300\n2026-01-15,Rent,,800,4500\n"
        "Balance Change,,-500,,\n",
        "No,Type,Date,Details,Net,Gross\n1,SR,14/01/2026,Ames,300,300\n2,BP,15/01/2026,Rent,700,800\n",
    ],
)
def test_a_book_has_300_in_and_800_out(text):
    assert [item.amount for item in desk(text).transactions] == [300, -800]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "Date,Transaction Type,Name,Account,Amount\n01/14/2026,Invoice,Ames,Accounts Receivable (A/R),300\n"
            "01/20/2026,Payment,Ames,Checking,300\n01/21/2026,Expense,Rent,Checking,-80\n",
            "export each bank account alone",
        ),
        ("Compte;Intitulé;Date;Échéance;Débit;Crédit\n411A;Ames;14/04/2026;14/05/2026;1200;\n", "aged balance"),
        ("Job,For,When,Price\nRoof,Ames,14/04/2026,1200.50\nDoor,Birch,15/04/2026,600.20\n", "--column due="),
        (
            "Grand livre\nJour;Texte;Emplois;Ressources\n14/01/2026;Ames;300,00;\n15/01/2026;Loyer;;800,00\n",
            "--column money_in=",
        ),
    ],
)
def test_a_table_that_would_be_misread_is_refused_with_a_remedy(text, words):
    with pytest.raises((InvalidInputError, UnreadableInputError), match=words):
        desk(text)


def test_a_profile_with_no_file_is_refused(tmp_path):
    (tmp_path / "pecule.toml").write_text("")
    with pytest.raises(InvalidInputError, match="names no file"):
        load_books([tmp_path / "pecule.toml"], dt.date(2026, 6, 20))
