"""Layouts in the manner of accounting tools, written for these tests."""
# ruff: noqa: E501

import datetime as dt
from decimal import Decimal

import pytest

from pecule.cash.books import owed
from pecule.cash.desk import Desk
from pecule.errors import PeculeError
from pecule.statements.books.read import BookFiles
from pecule.statements.books.reading import Hints


def load(*texts, hints=None, **given):
    books = BookFiles()
    for number, text in enumerate(texts):
        books.add(f"f{number}", text.encode(), hints)
    return books.load({"as_of": "2026-06-20", **given}, {})


def desk(*texts, **more):
    return Desk(load(*texts, **more).request)


# In each: Ames has 200 left of 1,200, overdue; Birch has paid 600; Cole owes 900, not yet due.
INVOICES = {
    "one row for each line, with a balance": """\
Invoice Date,Invoice ID,Invoice Number,Invoice Status,Customer Name,Due Date,Currency Code,Item Name,Quantity,Item Total,SubTotal,Total,Balance,Last Payment Date,Expected Payment Date
2026-04-14,9001,INV-1,PartiallyPaid,Ames,2026-05-14,EUR,Design,1,500,1000,1200,200,2026-05-20,
2026-04-14,9001,INV-1,PartiallyPaid,Ames,2026-05-14,EUR,Build,1,500,1000,1200,200,2026-05-20,
2026-04-15,9002,INV-2,Closed,Birch,2026-05-15,EUR,Design,1,500,500,600,0,2026-05-10,
2026-06-15,9003,INV-3,Open,Cole,2026-07-15,EUR,Design,1,750,750,900,900,,
2026-06-16,9004,INV-4,Draft,Cole,2026-06-16,EUR,Design,1,75,75,90,90,,
""",
    "net à payer beside solde dû": """\
Numéro du document;Date;Code client;Nom du client;Total HT;Total TTC;Net à payer;Solde dû;Date d'échéance
FA1;14/04/2026;CL1;Ames;1 000,00;1 200,00;1 200,00;200,00;14/05/2026
FA2;15/04/2026;CL2;Birch;500,00;600,00;600,00;0,00;15/05/2026
FA3;15/06/2026;CL3;Cole;750,00;900,00;900,00;900,00;15/07/2026
;;;;2 250,00;2 700,00;2 700,00;1 100,00;
""",
    "montant dû, and taxes in brackets": """\
N° facture;Société;Date;Échéance;Montant (HT);Montant (TTC);Montant dû;État
F1;Ames;14/04/2026;14/05/2026;1000;1200;200;Paiement partiel
F2;Birch;15/04/2026;15/05/2026;500;600;0;Réglée
F3;Cole;15/06/2026;15/07/2026;750;900;900;Non payée
""",
    "a credit note and no balance": """\
Type;Numéro;Client;Date;Date limite de paiement;Total HT;TVA;Montant réglé;Facture d'origine
Facture;F1;Ames;14/04/2026;14/05/2026;1000;200;400;
Avoir;A1;Ames;20/04/2026;;500;100;;F1
Facture;F2;Birch;15/04/2026;15/05/2026;500;100;600;
Devis;D1;Birch;15/04/2026;15/05/2026;5000;1000;;
Facture;F3;Cole;15/06/2026;15/07/2026;750;150;;
""",
    "line totals alone": """\
Client Name,Invoice #,Date Issued,Date Due,Invoice Status,Date Paid,Item Name,Rate,Quantity,Line Subtotal,Tax 1 Amount,Line Total,Currency
Ames,0001,2026-04-14,2026-05-14,overdue,,Design,100,1,100,0,100,EUR
Ames,0001,2026-04-14,2026-05-14,overdue,,Build,100,1,100,0,100,EUR
Birch,0002,2026-04-15,2026-05-15,paid,2026-05-10,Design,600,1,600,0,600,EUR
Cole,0003,2026-06-15,2026-07-15,viewed,,Design,500,1,500,100,600,EUR
Cole,0003,2026-06-15,2026-07-15,viewed,,Build,250,1,250,50,300,EUR
""",
    "clients as headings, and an unused credit": """\
Our Shop
Open Invoices Report

,Date,Transaction Type,Num,Terms,Due Date,Amount,Open Balance
Ames
,04/14/2026,Invoice,1,Net 30,05/14/2026,"1,200.00",500.00
,04/20/2026,Credit Memo,7,,04/20/2026,-300.00,-300.00
Total for Ames,,,,,,900.00,200.00
Cole
,06/15/2026,Invoice,3,Net 30,07/15/2026,900.00,900.00
Total for Cole,,,,,,900.00,900.00
""",
    "an amount due that stays after payment": """\
id,Number,Customer,Customer Name,Date (UTC),Due Date (UTC),Total,Amount Due,Amount Paid,Status
in_1,A-1,cus_1,Ames,2026-04-14 09:00,2026-05-14 09:00,1200,700,500,open
in_2,A-2,cus_2,Birch,2026-04-15 09:00,2026-05-15 09:00,600,600,600,paid
in_3,A-3,cus_3,Cole,2026-06-15 09:00,2026-07-15 09:00,900,900,0,open
in_4,A-4,cus_3,Cole,2026-04-15 09:00,2026-05-15 09:00,50,50,0,uncollectible
""",
    "Due as an amount": """\
Number,Ref,To,Date,Due Date,Paid,Due,Status
INV-1,,Ames,14 Apr 2026,14 May 2026,"1,000.00",200.00,Awaiting Payment
INV-2,,Birch,15 Apr 2026,15 May 2026,600.00,0.00,Paid
INV-3,,Cole,15 Jun 2026,15 Jul 2026,0.00,900.00,Awaiting Payment
""",
    "gross and outstanding": """\
No,Type,Date,Name,Due On,Net,VAT,Gross,Outstanding
1,SI,14/04/2026,Ames,14/05/2026,1000,200,1200,200
2,SI,15/04/2026,Birch,15/05/2026,500,100,600,0
8,SC,16/04/2026,Birch,,50,10,60,0
3,SI,15/06/2026,Cole,15/07/2026,750,150,900,900
""",
    "a business called Bill, and a yes or no": """\
Bill's Bakery
Facture;Client;Échéance;Montant;Soldé;Type
1;Ames;14/05/2026;200;Non;Credit card
2;Birch;15/05/2026;600;Oui;Credit card
3;Cole;15/07/2026;900;Non;Standing order
""",
    "bills that are sales, with Dr and Cr": """\
Bills Receivable
Date,Bill No,Party's Name,Pending Amount,Due on,Overdue by days
14-Apr-26,1,Ames,200.00 Dr,14-May-26,37
15-Jun-26,3,Cole,"1,000.00 Dr",15-Jul-26,
16-Jun-26,4,Cole,100.00 Cr,16-Jun-26,
""",
    "an invoice cancelled by its credit note": """\
Numéro;Société;Date;Échéance;Total TTC;Statut
F1;Ames;14/04/2026;14/05/2026;200;Retard
F2;Ames;15/04/2026;15/05/2026;150;Annulée
A1;Ames;16/04/2026;16/04/2026;-150;
F3;Cole;15/06/2026;15/07/2026;900;À régler
""",
    "no due date": """\
Invoice Number,Customer,Invoice Date,Invoice Total,Amount Due,Status
1,Ames,2026-04-14,1200,200,Overdue
2,Birch,2026-04-15,600,0,Paid
3,Cole,2026-06-15,900,900,Sent
""",
}


@pytest.mark.parametrize("layout", INVOICES)
def test_every_layout_gives_what_is_owed(layout):
    books = desk(INVOICES[layout])
    assert [(bill.client, bill.owed) for bill in books.overdue] == [("Ames", 200)]
    assert [(bill.client, bill.owed) for bill in books.upcoming] == [("Cole", 900)]
    assert books.overdue[0].doubts == (("assumed due date",) if layout == "no due date" else ())


def test_credit_notes_in_a_file_of_their_own():
    invoices = "Invoice,Customer,Total,Due Date\nINV-1,Ames,1200,2026-05-14\n"
    notes = "Credit Note Date,Credit Note Number,Customer Name,Total,Applied Invoice Number\n2026-05-01,C1,Ames,1000,INV-1\n"
    assert owed(desk(invoices, notes).overdue) == 200


@pytest.mark.parametrize(
    ("text", "hints"),
    [
        ("Bill Number,Vendor Name,Bill Date,Due Date,Total,Balance\n7,Mill,2026-06-01,2026-07-01,500,300\n", None),
        ("N° facture;Fournisseur;Échéance;Total TTC;Reste à payer\n7;Mill;2026-07-01;500;300\n", None),
        ("ContactName,InvoiceNumber,DueDate,Total,InvoiceAmountDue,Type\nMill,7,2026-07-01,500,300,Bill\n", None),
        ("Our Shop\nUnpaid Bills\nNum,Name,Due Date,Open Balance\n7,Mill,2026-07-01,300\n", None),
        ("Invoice,Name,Due,Total\n7,Mill,2026-07-01,300\n", Hints(holds_bills=True)),
    ],
)
def test_a_supplier_bill_is_not_money_to_come(text, hints):
    books = desk(text, hints=hints)
    assert ([(bill.client, bill.owed) for bill in books.payables], books.bills) == ([("Mill", 300)], [])


FEC = [
    ("AN", 1, "20260101", "512000", "Banque", "", "A nouveaux", 5000),
    ("AN", 1, "20260101", "101000", "Capital", "", "A nouveaux", -5000),
    ("VE", 2, "20260114", "411000", "Clients", "Ames", "Facture F1", 1200),
    ("VE", 2, "20260114", "706000", "Ventes", "", "Facture F1", -1200),
    ("BQ", 3, "20260214", "512000", "Banque", "", "Virement", 1200),
    ("BQ", 3, "20260214", "411000", "Clients", "Ames", "Virement", -1200),
    ("BQ", 4, "20260215", "613200", "Loyer", "", "Bail", 250),
    ("BQ", 4, "20260215", "445660", "TVA", "", "Bail", 50),
    ("BQ", 4, "20260215", "512000", "Banque", "", "Bail", -300),
    ("BQ", 5, "20260216", "580000", "Virements internes", "", "Retrait", 80),
    ("BQ", 5, "20260216", "512000", "Banque", "", "Retrait", -80),
    ("CA", 6, "20260216", "530000", "Caisse", "", "Retrait", 80),
    ("CA", 6, "20260216", "580000", "Virements internes", "", "Retrait", -80),
]


def fec(separator, with_side):
    header = ["JournalCode", "EcritureNum", "EcritureDate", "CompteNum", "CompteLib", "CompAuxLib", "EcritureLib"]
    rows = [[*header, *(("Montant", "Sens") if with_side else ("Debit", "Credit"))]]
    for *cells, amount in FEC:
        sides = (f"{max(amount, 0):012},00", f"{max(-amount, 0)},00")
        rows.append([*cells, *((f"{abs(amount)},00", "D" if amount > 0 else "C") if with_side else sides)])
    return "\n".join(separator.join(map(str, row)) for row in rows) + "\n"


@pytest.mark.parametrize("separator", ["\t", "|"])
@pytest.mark.parametrize("with_side", [False, True])
def test_of_a_fec_only_the_bank_and_cash_count(separator, with_side):
    books = desk(fec(separator, with_side))
    moved = [(item.amount, *item.source_category) for item in books.transactions]
    assert moved == [(1200, "Clients", "Ames"), (-300, "Loyer", "")]
    assert (books.balance, books.style.currency, books.style.language) == (5900, "EUR", "fr")


# In each: 1,200 comes in and 300 goes out. The second figure is the balance, where the file gives one.
MOVEMENTS = {
    "vouchers": (
        "Date,Particulars,,Vch Type,Vch No.,Debit,Credit\n1-Feb-26,To,Opening Balance,,,5000.00,\n"
        "14-Feb-26,To,Ames,Receipt,1,1200.00,\n15-Feb-26,By,Rent,Payment,2,,300.00\n,,,,,6200.00,300.00\n"
        ",By,Closing Balance,,,,5900.00\n",
        5900,
    ),
    "a book told by its balance": (
        "Date;Libellé;Débit;Crédit;Solde\n14/02/2026;Ames;1 200,00;;6 200,00\n15/02/2026;Loyer;;300,00;5 900,00\n",
        5900,
    ),
    "a statement told by its balance": (
        "Date;Libellé;Débit;Crédit;Solde\n15/02/2026;Loyer;300,00;;5 900,00\n14/02/2026;Ames;;1 200,00;6 200,00\n",
        5900,
    ),
    "a book told by its kinds": (
        "Date,Source,Description,Debit,Credit\n14 Feb 2026,Receivable Payment,Ames,1200,0\n"
        "15 Feb 2026,Spend Money,Rent,0,300\n",
        None,
    ),
    "both sides of each movement": (
        "Transaction ID,Transaction Date,Account Name,Transaction Description,Debit Amount (Two Column Approach),"
        "Credit Amount (Two Column Approach),Account Type\n1,2026-02-14,Bank,Ames,1200,,Cash and Bank\n"
        "1,2026-02-14,Sales,Ames,,1200,Income\n2,2026-02-15,Bank,Lease,,300,Cash and Bank\n"
        "2,2026-02-15,Rent,Lease,300,,Operating Expense\n",
        None,
    ),
    "the owner's, in French": (
        "Date;Type;Montant;Catégorie;Client\n14/02/2026;Recette;1200;Ventes;Ames\n15/02/2026;Dépense;300;Loyer;\n",
        None,
    ),
    "a pending row": (
        "Date,Payee,Amount,Status\n2026-02-14,Ames,1200,Completed\n2026-02-15,Rent,-300,Completed\n"
        "2026-02-16,Mill,-99,Pending\n",
        None,
    ),
    "thousands, and a column of the owner's": (
        'Date,Type,Amount,Shop\n2026-02-14,Credit,"1,200",North\n2026-02-15,Debit,300,North\n',
        None,
    ),
    "a final payment called Solde": (
        "Date;Type;Montant;Libellé\n14/02/2026;Recette;1200;Solde\n15/02/2026;Dépense;300;Loyer\n",
        None,
    ),
    "OFX": (
        "OFXHEADER:100\n<OFX><STMTRS><CURDEF>EUR<BANKACCTFROM><ACCTID>1</BANKACCTFROM><BANKTRANLIST>"
        "<STMTTRN><DTPOSTED>20260214<TRNAMT>1200.00<NAME>Ames</STMTTRN>"
        "<STMTTRN><DTPOSTED>20260215<TRNAMT>-300.00<NAME>Rent</STMTTRN></BANKTRANLIST>"
        "<LEDGERBAL><BALAMT>5900.00<DTASOF>20260228</LEDGERBAL></STMTRS></OFX>",
        5900,
    ),
    "QIF": ("!Type:Bank\nD14/02/2026\nT1200.00\nPAmes\n^\nD15/02/2026\nT-300.00\nPRent\n^\n", None),
}


@pytest.mark.parametrize("layout", MOVEMENTS)
def test_money_goes_the_right_way(layout):
    text, balance = MOVEMENTS[layout]
    books = desk(text)
    assert [item.amount for item in books.transactions] == [1200, -300]
    assert (books.balance if books.knows_balance else None) == balance


def test_a_bank_file_keeps_its_payees_and_categories_and_shows_its_columns():
    loaded = load("Date;Bénéficiaire;Libellé;Montant;Devise;Catégorie\n15/02/2026;SCI Pins;Bail;-300;EUR;Loyer\n")
    [entry] = loaded.request.transactions
    assert (entry.client, entry.category, loaded.request.currency) == ("SCI Pins", "Loyer", "EUR")
    assert loaded.sources[0].columns["amount"] == "Montant"


def statement(days, opening):
    rows = [f"2026-02-{day},Shop {day},-{day}.00,{opening - sum(range(days[0], day + 1))}.00" for day in days]
    return "\n".join(["Date,Description,Amount,Balance", *rows])


def test_exports_that_overlap_count_once_and_two_accounts_add_up():
    overlapping = desk(statement(range(13, 19), 979), statement(range(10, 16), 1012))
    assert (len(overlapping.transactions), overlapping.balance) == (9, 886)
    savings = "Date,Description,Amount,Balance\n2026-02-11,Fee,-1.00,99.00\n2026-02-14,Fee,-2.00,97.00\n"
    assert desk(statement(range(10, 16), 1012), savings).balance == 937 + 97


JOURNAL = "Journal de banque\nDate;Libellé;Débit;Crédit\n14/02/2026;Ames;1200;\n15/02/2026;Loyer;;300\n"
LINES = "Invoice,Client,Due,Description,Amount\n1,Ames,2026-05-14,Design,100\n1,Ames,2026-05-14,Build,100\n"
TWINS = "Invoice,Client,Due,Total,Total\n1,Ames,2026-05-14,100,120\n"
RUNNING = "Invoice,Client,Due,Total,Balance\n1,A,2026-05-14,5,5\n2,A,2026-05-15,5,10\n3,A,2026-05-16,5,15\n"
DOUBLE = "Date,Description,Debit,Credit\n" + "".join(f"2026-02-1{n},Sale,5,\n2026-02-1{n},Sale,,5\n" for n in range(3))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (JOURNAL, "--debit in"),
        (LINES, "line_total=Amount"),
        (TWINS, "--column amount="),
        (DOUBLE, "double-entry"),
        (RUNNING, "balance=none"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(text, words):
    with pytest.raises(PeculeError, match=words):
        load(text)


def test_options_settle_what_is_ambiguous():
    assert desk(JOURNAL, hints=Hints(debit="in")).balance == 900
    assert desk(JOURNAL, hints=Hints(debit="out")).balance == -900
    assert owed(desk(LINES, hints=Hints(columns={"line_total": "Amount"})).overdue) == 200
    assert owed(desk(LINES, hints=Hints(columns={"invoice_total": "Amount"})).overdue) == 100
    assert owed(desk(TWINS, hints=Hints(columns={"amount": "5"})).overdue) == 120
    assert owed(desk(RUNNING, hints=Hints(columns={"balance": "none"})).overdue) == 15
    named = Hints(columns={"client": "Qui", "due": "Quand", "amount": "Combien"})
    [bill] = desk("Qui;Quand;Combien\nAmes;14/05/2026;12,50\n", hints=named).overdue
    assert (bill.due, bill.owed) == (dt.date(2026, 5, 14), Decimal("12.50"))
