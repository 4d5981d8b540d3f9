"""A well-known shop's name does not tell a want from a need: a broken fridge, a freelancer's tools."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from pecule.ledger.categories import ELECTRONICS, HOME_DECOR, SUBSCRIPTIONS, TAXES
from pecule.ledger.entries import Entry

SMALLEST_EQUIPMENT = Decimal(300)
# Enough to be asked about once it weighs, and not enough to be shown as doubtful.
NEED_RISK = 15
_EQUIPMENT = (ELECTRONICS, HOME_DECOR)
_FOR_WORK = (*_EQUIPMENT, SUBSCRIPTIONS)


def mark_possible_needs(entries: Sequence[Entry]) -> list[Entry]:
    has_clients = is_self_employed(entries)
    marked = []
    for entry in entries:
        if entry.category in _FOR_WORK and entry.amount < 0 and not entry.is_stated and entry.risk < NEED_RISK:
            if entry.category in _EQUIPMENT and -entry.amount >= SMALLEST_EQUIPMENT:
                entry = replace(entry, risk=NEED_RISK, trade="equipment")
            elif has_clients and entry.trade not in ("video", "music"):
                entry = replace(entry, risk=NEED_RISK)
        marked.append(entry)
    return marked


def is_self_employed(entries: Sequence[Entry]) -> bool:
    """Urssaf also collects for a household's nanny or cleaner, and those rows are no tax."""
    return any(entry.brand == "Urssaf" and entry.category is TAXES and entry.amount < 0 for entry in entries)
