"""The books as they stood on one day. Nothing dated later counts."""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from decimal import Decimal
from difflib import get_close_matches
from functools import cached_property

from pecule.cash.request import DEFAULT_CURRENCY, CashRequest
from pecule.cash.settling.bills import Bill as Bill
from pecule.cash.settling.parties import Parties
from pecule.cash.settling.settle import MONEY_IN, MONEY_OUT, Settler
from pecule.cash.wording.style import listed, style_for
from pecule.errors import InvalidInputError, NotFoundError
from pecule.ledger.transactions import Transaction, numbered
from pecule.money import ZERO
from pecule.periods import Period
from pecule.text import fold

_UNCATEGORISED = ("uncategorised", "sans catégorie")
RECENT_DAYS = 91


class Books:
    def __init__(self, request: CashRequest) -> None:
        self.request = request
        self.as_of = request.as_of
        self.opening_balance = _opening_balance(request)
        currency = min(request.currencies, default=DEFAULT_CURRENCY)
        self.style = style_for(currency, request.locale, request.language or "en")
        self.entries = sorted((item for item in request.transactions if item.date <= self.as_of), key=lambda e: e.date)
        self.invoices = [item for item in request.invoices if (item.issue_date or self.as_of) <= self.as_of]
        self.metrics = [week for week in request.metrics if week.week_end_date <= self.as_of]

        party, category = _Spellings(), _Spellings()
        sales = Settler(request.invoices, party.of, self.as_of, MONEY_IN)
        purchases = Settler(request.supplier_bills, party.of, self.as_of, MONEY_OUT)
        uncategorised = self.style.say(*_UNCATEGORISED)
        self.transactions = numbered(
            Transaction(
                entry.date,
                entry.signed_amount,
                entry.description or "",
                source_category=(category.of(entry.category or uncategorised), party.of(entry.client or "")),
            )
            for entry in self.entries
        )
        self.sales = sales.settle(request.credit_notes, self.transactions, request.confirmed_unpaid)
        self.purchases = purchases.settle(request.supplier_credit_notes, self.transactions, request.confirmed_unpaid)
        self.bills = self.sales.bills
        self.supplier_bills = self.purchases.bills
        self.possible_payments = self.sales.possible
        # Suppliers and payees are among them.
        self.clients = [name for name in party.values() if name]
        self.categories = category.values()
        self._billed_parties = Parties(dict.fromkeys(bill.client for bill in (*self.bills, *self.supplier_bills)))

    def party_of(self, item: Transaction) -> str:
        """The client or supplier whose invoice it paid, or else the one that it names."""
        matched = self.sales.parties.get(item.id) or self.purchases.parties.get(item.id)
        return matched or self._billed_parties.named_in(client_of(item), item.label).sure or client_of(item)

    def client_named(self, name: str) -> str:
        """Whole words of one invoiced client. A near miss is only suggested, since it could be the wrong client."""
        clients = list(dict.fromkeys(bill.client for bill in self.bills))
        words = set(fold(name).split())
        found = [client for client in clients if client.casefold() == name.strip().casefold()]
        if words and not found:
            found = [client for client in clients if words.issubset(fold(client).split())]
        if len(found) > 1:
            raise InvalidInputError(
                self.style.say(
                    f"{name!r} could mean {listed(found)}.", f"« {name} » peut désigner {self.style.listed(found)}."
                )
            )
        if found:
            return found[0]
        message = self.style.say(f"No client is called {name!r}.", f"Aucun client ne s'appelle « {name} ».")
        if clients:
            close = self.style.listed(get_close_matches(name.title(), clients) or clients)
            message += self.style.say(f" The books have {close}.", f" Les factures citent {close}.")
        raise NotFoundError(message)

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
    def payables(self) -> list[Bill]:
        """The supplier bills left to pay, the longest due first."""
        return sorted((bill for bill in self.supplier_bills if bill.owed), key=lambda bill: bill.due)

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


def is_uncategorised(item: Transaction) -> bool:
    return category_of(item) in _UNCATEGORISED


def _opening_balance(request: CashRequest) -> Decimal | None:
    if request.balance is None:
        return request.opening_balance
    day = request.balance_date or request.as_of
    return request.balance - sum(entry.signed_amount for entry in request.transactions if entry.date <= day)


class _Spellings:
    """`ACME Ltd.` and `Acme ltd` are one name, shown as it was first written."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def of(self, name: str) -> str:
        return self._first.setdefault(name.casefold().rstrip("."), name)

    def values(self) -> list[str]:
        return list(self._first.values())
