"""The books as they stood on one day. Nothing dated later gets past this module."""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from pecule.cash.request import DEFAULT_CURRENCY, CashRequest, Invoice
from pecule.cash.wording.style import Style, home_locale
from pecule.ledger.transactions import Transaction, numbered
from pecule.money import ZERO
from pecule.periods import Period
from pecule.text import fold

UNCATEGORISED = "uncategorised"
RECENT_DAYS = 91
_PAID = {"paid", "settled", "closed", "paid in full", "fully paid", "paid late", "cleared"}
_CANCELLED = {"void", "voided", "cancelled", "canceled", "draft", "deleted", "written off"}


@dataclass(frozen=True, slots=True)
class Bill:
    """An invoice on the books' date."""

    id: str
    client: str
    amount: Decimal
    owed: Decimal
    issued: dt.date | None
    due: dt.date
    # None while it is open, and when it is paid on no stated date.
    settled: dt.date | None
    # Negative until the due date.
    days_overdue: int
    email: str | None

    @property
    def is_overdue(self) -> bool:
        return self.owed > 0 and self.days_overdue > 0


class Books:
    def __init__(self, request: CashRequest) -> None:
        self.as_of = request.as_of
        self.opening_balance = request.opening_balance
        currency = min(request.currencies, default=DEFAULT_CURRENCY)
        self.style = Style(currency, request.locale or home_locale(currency))
        self.entries = sorted((item for item in request.transactions if item.date <= self.as_of), key=lambda e: e.date)
        self.invoices = [item for item in request.invoices if (item.issue_date or self.as_of) <= self.as_of]
        self.metrics = [week for week in request.metrics if week.week_end_date <= self.as_of]

        client, category = _Spellings(), _Spellings()
        self.bills = [_bill(item, client[item.client], self.as_of) for item in self.invoices if not is_cancelled(item)]
        self.transactions = numbered(
            Transaction(
                entry.date,
                entry.signed_amount,
                entry.description or "",
                source_category=(category[entry.category or UNCATEGORISED], client[entry.client or ""]),
            )
            for entry in self.entries
        )
        self.clients = [name for name in client.values() if name]
        self.categories = category.values()

    @cached_property
    def span(self) -> Period:
        """From the first transaction to the books' date."""
        return Period(start=self.transactions[0].date if self.transactions else self.as_of, end=self.as_of)

    @cached_property
    def recent(self) -> Period:
        """The days that say what is usual."""
        return Period.ending(self.as_of, min(RECENT_DAYS, max(30, self.span.days)))

    @cached_property
    def open_bills(self) -> list[Bill]:
        """The longest due first."""
        return sorted((bill for bill in self.bills if bill.owed), key=lambda bill: bill.due)

    @cached_property
    def balance(self) -> Decimal:
        """The net flow, when there is no opening balance."""
        return self.balance_on(self.as_of)

    def balance_on(self, date: dt.date) -> Decimal:
        return (self.opening_balance or ZERO) + net(self.within(Period(start=dt.date.min, end=date)))

    def within(self, period: Period) -> list[Transaction]:
        first = bisect_left(self.transactions, period.start, key=lambda item: item.date)
        return self.transactions[first : bisect_right(self.transactions, period.end, key=lambda item: item.date)]

    @cached_property
    def monthly_turnover(self) -> Decimal:
        """The size of the business, against which an amount is large or small."""
        moved = self.within(self.recent)
        billed = sum((bill.amount for bill in self.bills if (bill.issued or bill.due) >= self.recent.start), ZERO)
        earned = net(item for item in moved if item.amount > 0)
        return max(earned, earned - net(moved), billed) * 30 / self.recent.days


def category_of(item: Transaction) -> str:
    return item.source_category[0]


def client_of(item: Transaction) -> str:
    return item.source_category[1]


def net(transactions: Iterable[Transaction]) -> Decimal:
    return sum((item.amount for item in transactions), ZERO)


def owed(bills: Iterable[Bill]) -> Decimal:
    return sum((bill.owed for bill in bills), ZERO)


def is_cancelled(invoice: Invoice) -> bool:
    return fold(invoice.status or "") in _CANCELLED


def is_marked_paid(invoice: Invoice) -> bool:
    return fold(invoice.status or "") in _PAID


def is_part_paid(invoice: Invoice) -> bool:
    if invoice.amount_paid and not is_marked_paid(invoice):
        return invoice.amount_paid < invoice.amount
    return fold(invoice.status or "").startswith("part")


def _bill(invoice: Invoice, client: str, as_of: dt.date) -> Bill:
    last_payment = max(invoice.payment_history or (), default=None)
    if last_payment and last_payment > as_of:
        # The status and the amount paid then describe a later day.
        left = invoice.amount
    elif is_part_paid(invoice):
        left = invoice.amount - (invoice.amount_paid or ZERO)
    else:
        left = ZERO if last_payment or invoice.amount_paid or is_marked_paid(invoice) else invoice.amount
    return Bill(
        id=invoice.id,
        client=client,
        amount=invoice.amount,
        owed=left,
        issued=invoice.issue_date,
        due=invoice.due_date,
        settled=None if left or not invoice.amount else last_payment,
        days_overdue=(as_of - invoice.due_date).days,
        email=invoice.email or None,
    )


class _Spellings:
    """`ACME Ltd.` and `Acme ltd` are one name, shown as it was first written."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def __getitem__(self, name: str) -> str:
        return self._first.setdefault(name.casefold().rstrip("."), name)

    def values(self) -> list[str]:
        return list(self._first.values())
