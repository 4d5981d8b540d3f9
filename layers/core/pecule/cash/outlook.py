"""The forecast of a business: its ledger's, with open invoices in place of the usual sales that they stand for."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal

from pecule.cash.books import UNCATEGORISED, Bill, Books, category_of, client_of, net
from pecule.cash.clients.payers import Payer
from pecule.cash.flows import breakdown, going
from pecule.ledger.patterns.forecast import HORIZON, Expected, Forecast, forecast_balance
from pecule.ledger.patterns.recurring import Key
from pecule.ledger.transactions import Transaction
from pecule.money import ZERO
from pecule.text import fold

INVOICES = "invoices"
# Later than this, an invoice is no longer counted on.
DOUBTFUL_DAYS = 90
LONGEST_NAME_WORDS = 6


def forecast(books: Books, payers: Mapping[str, Payer], key: Key) -> Forecast:
    expected = [_expected(bill, payers[bill.client]) for bill in books.open_bills if not is_doubtful(bill, payers)]
    end = books.as_of + dt.timedelta(HORIZON)
    landing = breakdown("income", (one.transaction for one in expected if one.transaction.date <= end), client_of)
    return forecast_balance(books.transactions, books.balance, books.as_of, key, expected, _covered(books, landing))


def name_of(item: Transaction) -> str:
    """A regular item goes by its category, since its last description would name last month."""
    return item.label if category_of(item) in (INVOICES, UNCATEGORISED) and item.label else category_of(item)


def is_doubtful(bill: Bill, payers: Mapping[str, Payer]) -> bool:
    return bill.days_overdue > DOUBTFUL_DAYS + max(0, payers[bill.client].usual_delay)


def _expected(bill: Bill, payer: Payer) -> Expected:
    label = f"Invoice {bill.id}, {bill.client}"
    payment = Transaction(payer.expected_date(bill), bill.owed, label, source_category=(INVOICES, bill.client))
    return Expected(payment, [payer.paid_within(bill, days) for days in range(1, HORIZON + 1)])


def _covered(books: Books, landing: Mapping[str, Decimal]) -> Callable[[Transaction], float]:
    """The part of a past receipt that would be counted twice if it were projected beside the invoices.

    A client's invoices replace its usual payments, up to their amount. Where the ledger does not say who paid,
    they replace as much of the main unnamed income as that client's settled invoices made up.
    """
    if not landing:
        return lambda _: 0
    payer_of = _payer_finder(books.clients)
    receipts = going("income", books.within(books.recent))
    named = breakdown("income", receipts, payer_of)
    # What lands in the forecast's days, on the scale of the recent past.
    due = {client: amount * books.recent.days / HORIZON for client, amount in landing.items()}
    shares = {client: min(1, float(due[client] / named[client])) for client in due if client in named}

    unnamed = [item for item in receipts if not payer_of(item)]
    sales = next(iter(breakdown("income", unnamed)), None)
    settled = _settled_recently(books)
    overlap = sum((min(due[client], settled[client]) for client in due if client not in named), ZERO)
    sales_share = min(1, float(overlap / net(item for item in unnamed if category_of(item) == sales))) if sales else 0

    def covered(item: Transaction) -> float:
        if item.amount <= 0:
            return 0
        client = payer_of(item)
        return shares.get(client, 0) if client else sales_share * (category_of(item) == sales)

    return covered


def _settled_recently(books: Books) -> Mapping[str, Decimal]:
    amounts: dict[str, Decimal] = defaultdict(Decimal)
    for bill in books.bills:
        if not bill.owed and (bill.settled or bill.due) in books.recent:
            amounts[bill.client] += bill.amount
    return amounts


def _payer_finder(clients: Sequence[str]) -> Callable[[Transaction], str]:
    """A receipt's client, or else the one that its description names."""
    known = {fold(client): client for client in clients}

    def payer_of(item: Transaction) -> str:
        if client_of(item):
            return client_of(item)
        words = fold(item.label).split()
        sizes = range(min(LONGEST_NAME_WORDS, len(words)), 0, -1)
        phrases = (" ".join(words[at : at + size]) for size in sizes for at in range(len(words) - size + 1))
        return next((known[phrase] for phrase in phrases if phrase in known), "")

    return payer_of
