"""The forecast of a business: its ledger's, with what is billed, planned or supposed on its day."""

import datetime as dt
from collections.abc import Iterator, Mapping
from math import ceil

from pecule.cash.ahead.overlap import cover
from pecule.cash.ahead.plans import PlannedItem, WhatIf
from pecule.cash.books import Bill, Books, category_of, is_uncategorised
from pecule.cash.clients.payers import Payer
from pecule.ledger.patterns.forecast import HORIZON, Expected, Forecast, forecast_balance
from pecule.ledger.patterns.recurring import Key
from pecule.ledger.transactions import Transaction
from pecule.periods import ONE_DAY, Period

INVOICES = "invoices"
SUPPLIER_BILLS = "supplier bills"
PLANNED = "planned"
WHAT_IF = "what if"
# Later than this, an invoice is no longer counted on.
DOUBTFUL_DAYS = 90


def forecast(books: Books, payers: Mapping[str, Payer], key: Key, days: int, what_if: WhatIf) -> Forecast:
    counted_on = [bill for bill in books.open_bills if not is_doubtful(bill, payers)]
    to_pay = [_payment(bill, books) for bill in books.payables]
    # A what-if leaves the covers alone: an invoice that is not paid does not bring the usual sales back.
    billed = [_receipt(bill, payers[bill.client], books, 0) for bill in counted_on] + to_pay
    covers = []
    for stage in range(1, ceil(days / HORIZON) + 1):
        period = Period.ending(books.as_of + dt.timedelta(stage * HORIZON), HORIZON)
        covers.append(cover(books, [item for item in billed if item.date in period]))

    delays = {books.client_named(late.client): late.days for late in what_if.late}
    expected = []
    for bill in counted_on:
        delay = delays.get(bill.client, 0)
        if delay is not None:
            payer = payers[bill.client]
            chances = [payer.paid_within(bill, max(0, day - delay)) for day in range(1, days + 1)]
            expected.append(Expected(_receipt(bill, payer, books, delay), chances))
    for item in (*to_pay, *_planned(books, what_if, days)):
        expected.append(Expected.for_sure(item, books.as_of, days))
    return forecast_balance(
        books.transactions, books.balance, books.as_of, key, expected, covers[0], horizon=days, covered_later=covers[1:]
    )


def name_of(item: Transaction) -> str:
    """A regular item goes by its category, since its last description would name last month."""
    if item.label and (is_uncategorised(item) or category_of(item) in (INVOICES, SUPPLIER_BILLS, PLANNED, WHAT_IF)):
        return item.label
    return category_of(item)


def is_doubtful(bill: Bill, payers: Mapping[str, Payer]) -> bool:
    return bill.days_overdue > DOUBTFUL_DAYS + max(0, payers[bill.client].usual_delay)


def _receipt(bill: Bill, payer: Payer, books: Books, delay: int) -> Transaction:
    label = f"{books.style.say('Invoice', 'Facture')} {bill.id}, {bill.client}"
    date = payer.expected_date(bill) + dt.timedelta(delay)
    return Transaction(date, bill.owed, label, source_category=(INVOICES, bill.client))


def _payment(bill: Bill, books: Books) -> Transaction:
    """A supplier is paid on the due date, or tomorrow if that has passed."""
    label = f"{books.style.say('Bill', 'Facture fournisseur')} {bill.id}, {bill.client}"
    date = max(bill.due, books.as_of + ONE_DAY)
    return Transaction(date, -bill.owed, label, source_category=(SUPPLIER_BILLS, bill.client))


def _planned(books: Books, what_if: WhatIf, days: int) -> Iterator[Transaction]:
    tomorrow, end = books.as_of + ONE_DAY, books.as_of + dt.timedelta(days)
    for item in books.request.planned:
        yield from _movements(item, PLANNED, item.dates(Period(tomorrow, end)))
    for item in what_if.items:
        # What is supposed for today is not in the books yet.
        dates = [max(date, tomorrow) for date in item.dates(Period(books.as_of, end))]
        yield from _movements(item, WHAT_IF, dates)


def _movements(item: PlannedItem, category: str, dates: list[dt.date]) -> list[Transaction]:
    return [Transaction(date, item.amount, item.label, source_category=(category, "")) for date in dates]
