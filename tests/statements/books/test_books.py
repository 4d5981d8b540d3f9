import datetime as dt
import io
import json

import pytest
from openpyxl import Workbook

from pecule.errors import PeculeError
from pecule.statements.books.read import BookFiles


def read(*files, **given):
    books = BookFiles()
    for data in files:
        books.add("f", data if isinstance(data, bytes) else data.encode())
    loaded = books.load(given, {"as_of": "2026-06-10"})
    return loaded.request, loaded.warnings


@pytest.mark.parametrize(
    "text",
    [
        "date,type,amount\n2026-01-20,income,45000\n2026-01-21,expense,1200\n",
        'My shop\n\nDate,Type,Amount\n20/01/2026,Credit,"45,000"\n21/01/2026,Debit,"-1,200"\nTotal,,"43,800"\n',
        "Date;Amount\n20.01.2026;45 000,00\n21.01.2026;-1 200,00\n",
        "Date,Money in,Money out\n01/20/2026,45000,\n01/21/2026,,1200\n",
        '[{"date":"2026-01-20","type":"Income","amount":45000},{"date":"2026-01-21","type":"expense","amount":1200}]',
    ],
)
def test_every_spelling_gives_the_same_transactions(text):
    moved = [(str(entry.date), entry.signed_amount) for entry in read(text)[0].transactions]
    assert moved == [("2026-01-20", 45000), ("2026-01-21", -1200)]


@pytest.mark.parametrize(
    "cell", ["2026-02-01;2026-02-20", "\"['2026-02-01', '2026-02-20']\"", '"01/02/2026, 20/02/2026"']
)
def test_a_cell_holds_several_payment_dates(cell):
    [invoice] = read(f"id,client,amount,dueDate,paymentHistory\n7,Ames,£5.00,2026-02-15,{cell}\n")[0].invoices
    assert invoice.payment_history == [dt.date(2026, 2, 1), dt.date(2026, 2, 20)]


def test_every_sheet_of_a_workbook_is_read_or_named():
    book, saved = Workbook(), io.BytesIO()
    sheets = {
        "Jan": [["Date", "Amount (GBP)"], [dt.date(2026, 1, 2), -5.5]],
        "Feb": [["Date", "Amount (GBP)"], [dt.date(2026, 2, 2), -7]],
        "Owed": [["Invoice", "Customer", "Total", "Due", "Paid"], [1, "Ames", 90, dt.date(2026, 3, 1), "yes"]],
        "Notes": [["Call the bank"]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    request, warnings = read(saved.getvalue())
    assert (len(request.transactions), request.invoices[0].status, request.currency) == (2, "yes", "GBP")
    assert warnings == ["f, sheet Notes holds no transactions or invoices, and was left out."]


def test_options_win_over_a_request_file():
    file = json.dumps({"invoices": [], "as_of": "2026-01-01", "opening_balance": 5})
    request, _ = read(file, opening_balance=9, as_of=None)
    assert (str(request.as_of), request.opening_balance) == ("2026-01-01", 9)


def test_dates_that_fit_both_orders_are_flagged():
    assert "--date-order" in read("date,amount\n01/02/2026,-5\n")[1][0]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (["date,amount\n2026-01-02,5\n"], "Nothing tells income from expenses"),
        (["date,amount\n2026-01-02,-5\nsoon,-6\n"], "line 3: 'soon' is not a date"),
        (["date,type,amount\n2026-01-02,expense,5\n2026-01-03,expense,-6\n"], "line 3, amount: cannot be negative"),
        (["date,amount\n2026-01-02,-£5\n", "date,amount\n2026-01-02,-5 €\n"], "EUR, GBP"),
        (["due,amount\n2026-01-02,5\n"], "invoices' client"),
        (["a,b\n1,2\n"], "No header"),
        (["[{"], "not valid JSON"),
    ],
)
def test_what_cannot_be_read_is_named(files, words):
    with pytest.raises(PeculeError) as caught:
        read(*files)
    assert words in " ".join([caught.value.message, *map(str, caught.value.faults)])
