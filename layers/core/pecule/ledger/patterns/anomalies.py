"""What breaks a habit: an amount far from the usual, or a regular item that did not come."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import median
from typing import Self

from pecule.ledger.patterns.recurring import Key, grouped
from pecule.ledger.patterns.series import Series
from pecule.ledger.transactions import Transaction
from pecule.money import ZERO

MIN_HISTORY = 3
MEMORY = 12
DWARFS = 4
# Far means both: many deviations from the median, and a large part of the usual amount.
FAR_DEVIATIONS = 3
FAR_SHARE = Decimal("0.35")
# The median absolute deviation of a normal law, as a standard deviation.
_MAD_TO_DEVIATION = Decimal("1.4826")


@dataclass(frozen=True, slots=True)
class Habit:
    """What earlier values were like, unmoved by a few odd ones among them."""

    centre: Decimal
    deviation: Decimal
    # The mean of the ordinary values.
    usual: Decimal

    @classmethod
    def of(cls, values: Sequence[Decimal]) -> Self:
        centre = median(values)
        deviation = median(abs(value - centre) for value in values) * _MAD_TO_DEVIATION
        ordinary = [value for value in values if not cls(centre, deviation, centre).is_far(value)]
        return cls(centre, deviation, sum(ordinary, ZERO) / len(ordinary))

    def is_far(self, value: Decimal, min_gap: Decimal = ZERO) -> bool:
        """`min_gap` is the smallest difference that matters to the caller."""
        threshold = max(FAR_DEVIATIONS * self.deviation, FAR_SHARE * abs(self.centre), min_gap)
        return abs(value - self.centre) > threshold


@dataclass(frozen=True, slots=True)
class Outlier:
    transaction: Transaction
    # Signed like the transaction.
    usual: Decimal

    @property
    def is_spike(self) -> bool:
        return abs(self.transaction.amount) > abs(self.usual)


@dataclass(frozen=True, slots=True)
class Missing:
    series: Series
    due: dt.date


def find_outliers(transactions: Iterable[Transaction], key: Key, min_gap: Decimal = ZERO) -> list[Outlier]:
    """Movements far from the earlier ones of the same key and direction, oldest first."""
    dated = sorted((item for item in transactions if item.amount), key=lambda item: item.date)
    found = []
    for group in grouped(dated, lambda item: (key(item), item.amount > 0)).values():
        amounts = [item.amount for item in group]
        for index in range(2, len(group)):
            earlier = amounts[max(0, index - MEMORY) : index]
            habit = Habit.of(earlier)
            if habit.is_far(amounts[index], min_gap) and _is_news(amounts[index], earlier):
                found.append(Outlier(group[index], habit.usual))
    return sorted(found, key=lambda outlier: outlier.transaction.date)


def _is_news(amount: Decimal, earlier: Sequence[Decimal]) -> bool:
    # Two amounts only make a habit when they are one price, or when both are dwarfed.
    if len(earlier) < MIN_HISTORY and earlier[0] != earlier[1]:
        return abs(amount) > DWARFS * max(map(abs, earlier))
    # An amount met twice already is a second habit, or the new price.
    return sum(abs(amount - other) <= abs(amount) / 10 for other in earlier) < 2


def find_missing(
    series: Iterable[Series], as_of: dt.date, min_amount: Decimal = ZERO, min_occurrences: int = MIN_HISTORY
) -> list[Missing]:
    """Established series whose next occurrence is late beyond their slack, and that did not stop long ago."""
    return [
        Missing(one, one.next_date)
        for one in series
        if len(one.occurrences) >= min_occurrences
        and abs(one.usual_amount) >= min_amount
        and one.cadence.slack < (as_of - one.next_date).days <= 2 * min(one.cadence.days, 31) + 31
    ]
