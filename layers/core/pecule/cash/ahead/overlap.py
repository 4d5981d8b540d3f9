"""The part of the usual movements that open invoices and bills stand for, and that would be counted twice."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal

from pecule.cash.books import Books, category_of, client_of
from pecule.cash.flows import Direction, breakdown, going
from pecule.ledger.patterns.forecast import HORIZON, Cover, nothing_covered
from pecule.ledger.transactions import Transaction
from pecule.money import ZERO


def cover(books: Books, landing: Sequence[Transaction]) -> Cover:
    """For the invoices and bills that land in one stage of the forecast.

    A client's invoices replace its usual payments, up to their amount, and so do a supplier's bills. Where the ledger
    does not say who paid, invoices replace as much of the main unnamed income as that client's settled ones made up.
    """
    if not landing:
        return nothing_covered
    recent = books.within(books.recent)
    to_receive = _at_recent_scale("income", landing, books)
    received = breakdown("income", recent, books.party_of)
    client_shares = _shares(to_receive, received)
    supplier_shares = _shares(_at_recent_scale("expense", landing, books), breakdown("expense", recent, books.party_of))

    unnamed = breakdown("income", [item for item in going("income", recent) if not books.party_of(item)])
    settled = _settled_recently(books)
    overlap = ZERO
    for client, amount in to_receive.items():
        if client not in received:
            overlap += min(amount, settled[client])
    sales_shares = {}
    if unnamed:
        sales = next(iter(unnamed))
        sales_shares = _shares({sales: overlap}, unnamed)

    def covered(item: Transaction) -> float:
        party = books.party_of(item)
        if item.amount <= 0:
            return supplier_shares.get(party, 0)
        if party:
            return client_shares.get(party, 0)
        return sales_shares.get(category_of(item), 0)

    return covered


def _at_recent_scale(direction: Direction, landing: Sequence[Transaction], books: Books) -> dict[str, Decimal]:
    amounts = breakdown(direction, landing, client_of)
    return {party: amount * books.recent.days / HORIZON for party, amount in amounts.items()}


def _shares(billed: Mapping[str, Decimal], usual: Mapping[str, Decimal]) -> dict[str, float]:
    return {name: min(1, float(billed[name] / usual[name])) for name in billed if name in usual}


def _settled_recently(books: Books) -> Mapping[str, Decimal]:
    amounts: dict[str, Decimal] = defaultdict(Decimal)
    for bill in books.bills:
        if not bill.owed and (bill.settled or bill.due) in books.recent:
            amounts[bill.client] += bill.amount
    return amounts
