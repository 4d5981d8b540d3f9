"""One item that comes back on a beat: what it costs, and when it is due next."""

import datetime as dt
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import count, pairwise, takewhile
from statistics import median, median_high

from pecule.ledger.patterns.cadence import Cadence
from pecule.ledger.transactions import Transaction
from pecule.periods import month_end

RECENT = 6
_FRIDAY = 4


@dataclass(frozen=True, slots=True)
class Series:
    """Amounts are signed like the transactions, and occurrences run from the oldest."""

    key: Hashable
    cadence: Cadence
    occurrences: tuple[Transaction, ...]

    @property
    def last(self) -> Transaction:
        return self.occurrences[-1]

    @property
    def usual_amount(self) -> Decimal:
        """The price now charged when the last two agree, or else the median of the recent ones."""
        amounts = [item.amount for item in self.occurrences[-RECENT:]]
        return amounts[-1] if amounts[-1] == amounts[-2] else median(amounts)

    @property
    def yearly_amount(self) -> Decimal:
        return self.usual_amount * self.cadence.per_year

    def next_dates(self, until: dt.date) -> list[dt.date]:
        """Every date due after the last occurrence, up to `until` included."""
        return list(takewhile(lambda day: day <= until, self._schedule()))

    @property
    def next_date(self) -> dt.date:
        return next(self._schedule())

    @property
    def skipped_dates(self) -> list[dt.date]:
        """Beats between the first and last occurrences on which nothing came."""
        return [
            self.cadence.after(earlier.date, beat)
            for earlier, later in pairwise(self.occurrences)
            for beat in range(1, self.cadence.beats(earlier.date, later.date))
        ]

    def is_active(self, as_of: dt.date) -> bool:
        """One missed beat is forgiven; after two, the series has stopped."""
        return (as_of - self.next_date).days <= min(self.cadence.days, 31) + self.cadence.slack

    def _schedule(self) -> Iterator[dt.date]:
        step = self._weekend_step()
        for beat in count(1):
            day = self._nominal(beat)
            while step and day.weekday() > _FRIDAY:
                day += dt.timedelta(step)
            yield day

    def _nominal(self, beat: int) -> dt.date:
        """Each recent occurrence votes, so that one moved by a weekend or a short month does not move the rest."""
        recent = [item.date for item in self.occurrences[-RECENT:]]
        day = median_high(self.cadence.after(day, self.cadence.beats(day, recent[-1]) + beat) for day in recent)
        keeps_month_ends = self.cadence.months and 2 * sum(day == month_end(day) for day in recent) > len(recent)
        return month_end(day) if keeps_month_ends else day

    def _weekend_step(self) -> int:
        """-1 for an item that moves to the Friday, 1 to the Monday, and 0 for one not seen to move."""
        recent = [item.date for item in self.occurrences[-2 * RECENT :]]
        if any(day.weekday() > _FRIDAY for day in recent):
            return 0
        pairs = ((day, self._nominal(self.cadence.beats(recent[-1], day))) for day in reversed(recent))
        return next((1 if day > nominal else -1 for day, nominal in pairs if nominal.weekday() > _FRIDAY), 0)
