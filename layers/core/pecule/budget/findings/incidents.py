"""The fees that a bank takes when an account runs short."""

from collections.abc import Iterable
from decimal import Decimal
from math import ceil

from pecule.budget.findings.rights import right
from pecule.ledger.categories import BANK_FEES
from pecule.ledger.entries import Entry
from pecule.money import ZERO

# By the `trade` of the merchant table.
INCIDENTS = ("intervention", "rejection", "overdraft")
_NOT_INTEREST = frozenset(("lettre", "incident"))


def is_incident_fee(entry: Entry) -> bool:
    return entry.category is BANK_FEES and entry.trade in INCIDENTS


def is_capped_when_fragile(entry: Entry) -> bool:
    """The cap leaves out the interest on an overdraft."""
    if not is_incident_fee(entry):
        return False
    return entry.trade != "overdraft" or not _NOT_INTEREST.isdisjoint(entry.wording.words)


def incidents_behind(fee: Entry) -> int:
    """At least how many: banks group commissions on one line."""
    if fee.trade == "intervention":
        return ceil(-fee.amount / right("intervention").cap_each)
    return 1


def paid(debits: Iterable[Entry]) -> Decimal:
    return -sum((entry.amount for entry in debits), ZERO)
