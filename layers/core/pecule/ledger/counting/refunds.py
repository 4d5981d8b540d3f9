"""A refund goes back to the category of its purchase."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from pecule.ledger.entries import Entry

MAX_DAYS_TO_REFUND = 120


def settle_refunds(entries: Sequence[Entry]) -> list[Entry]:
    """`entries` are in date order."""
    latest: dict[str, Entry] = {}
    by_price: dict[tuple[str, Decimal], Entry] = {}
    settled = []
    for entry in entries:
        # A refund's label often drops the town, so the price and the first word are enough.
        price = (entry.payee.partition(" ")[0], abs(entry.amount))
        if entry.amount < 0 and entry.is_spending:
            latest[entry.payee] = by_price[price] = by_price["", -entry.amount] = entry
        elif entry.amount > 0 and entry.basis in ("merchant", "guess", "unknown") and not entry.paired:
            purchase = by_price.get(price) or latest.get(entry.payee)
            if purchase and _refunds(entry, purchase):
                entry = replace(entry, category=purchase.category, basis="guess", risk=purchase.risk)
        settled.append(entry)
    return settled


def _refunds(credit: Entry, purchase: Entry) -> bool:
    if (credit.date - purchase.date).days > MAX_DAYS_TO_REFUND:
        return False
    # It repays a doctor, not the contributions that it collected.
    if credit.trade == "social_security":
        return False
    if credit.is_spending:
        return bool(credit.payee) or credit.amount == -purchase.amount
    if credit.bucket != "income":
        return False
    # Nothing marks it as a refund. People send each other money both ways; shops only send it back.
    to_shop = purchase.wording.channel not in ("transfer", "cheque")
    return credit.basis == "unknown" and bool(credit.payee) and to_shop and credit.amount <= -purchase.amount
