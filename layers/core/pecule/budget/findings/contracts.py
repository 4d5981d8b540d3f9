"""Which runs of payments are contracts that go on."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from pecule.ledger import categories
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.cadence import Cadence
from pecule.ledger.patterns.recurring import find_series
from pecule.ledger.patterns.series import Series

BILLED = (
    *(categories.HOUSING, categories.LOANS, categories.TAXES, categories.INSURANCE),
    *(categories.UTILITIES, categories.TELECOM, categories.SUBSCRIPTIONS),
)
# One policy's premium moves by less than this from one payment to the next.
LEVEL = Decimal("1.15")


@dataclass(frozen=True, slots=True)
class Charge:
    """A recurring charge that is still running. Its payments run from the oldest."""

    series: Series
    payments: list[Entry]

    @property
    def cadence(self) -> Cadence:
        return self.series.cadence

    @property
    def last(self) -> Entry:
        return self.payments[-1]

    @property
    def price(self) -> Decimal:
        payments = self.payments
        was_steady = len(payments) > 2 and payments[-2].amount == payments[-3].amount
        if was_steady:
            return -self.last.amount
        return -self.series.usual_amount

    def yearly(self, amount: Decimal) -> Decimal:
        return amount * self.cadence.per_year


def is_bill(entry: Entry) -> bool:
    return entry.wording.channel == "direct_debit" or entry.category in BILLED or entry.trade == "gym"


def is_level(one: Entry, other: Entry) -> bool:
    smaller, larger = sorted((abs(one.amount), abs(other.amount)))
    return larger <= smaller * LEVEL


def running_charges(debits: Iterable[Entry], today: dt.date) -> list[Charge]:
    charges = []
    for charge in runs(debits, lambda entry: entry.payee):
        if _mixes_contracts(charge):
            parts = runs(charge.payments, lambda entry: entry.wording.words)
            charges += [part for part in parts if not _mixes_contracts(part)]
        else:
            charges.append(charge)
    return [charge for charge in charges if charge.series.is_active(today) and _is_contract(charge.payments)]


def runs(movements: Iterable[Entry], key: Callable[[Entry], Hashable]) -> list[Charge]:
    entries = {entry.id: entry for entry in movements}
    found = find_series((entry.transaction for entry in entries.values()), lambda row: key(entries[row.id]))
    return [Charge(series, [entries[row.id] for row in series.occurrences]) for series in found]


def _mixes_contracts(charge: Charge) -> bool:
    """Yearly policies that fall three months apart are no quarterly bill."""
    if charge.cadence is not Cadence.QUARTERLY:
        return False
    changes = [(earlier, later) for earlier, later in pairwise(charge.payments) if not is_level(earlier, later)]
    if charge.last.category is not categories.INSURANCE:
        # Water and contributions vary, under the same words.
        changes = [(earlier, later) for earlier, later in changes if earlier.wording.payee != later.wording.payee]
    return len(changes) * 2 >= len(charge.payments) - 1


def _is_contract(payments: list[Entry]) -> bool:
    """A bill may vary. Anything else must keep its price, or every weekly tank of fuel would be one."""
    if is_bill(payments[-1]):
        return True
    prices = Counter(payment.amount for payment in payments)
    return max(prices.values()) >= 3 and len(prices) <= 1 + len(payments) // 3
