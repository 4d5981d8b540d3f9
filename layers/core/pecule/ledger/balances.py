"""An account's balance on any covered day: a stated one, carried through the rows."""

import datetime as dt
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from pecule.ledger.accounts import Account
from pecule.ledger.reconciling.sources import MAX_DAYS_UNSEEN
from pecule.money import ZERO
from pecule.periods import ONE_DAY, Month, Period, weekdays_between


@dataclass(frozen=True, order=True, slots=True)
class Checkpoint:
    """A balance that a file states."""

    date: dt.date
    amount: Decimal
    # The sum of the account's rows from the first of that month to that day.
    moved: Decimal


@dataclass(frozen=True, slots=True)
class Movement:
    """How a calendar month changed an account: at its end, and on its lowest day."""

    net: Decimal = ZERO
    lowest: Decimal = ZERO


@dataclass(frozen=True, slots=True)
class MonthBalance:
    # The month's last day, or the last that is known.
    date: dt.date
    start: Decimal
    end: Decimal
    lowest: Decimal


@dataclass(frozen=True, slots=True)
class Discrepancy:
    period: Period
    # What the later balance has that the rows do not bring.
    amount: Decimal


class BalanceHistory:
    def __init__(self, account: Account, moves: Mapping[Month, Movement], checkpoints: Sequence[Checkpoint]) -> None:
        self._moves = moves
        self._months = sorted(moves)
        self._running = [ZERO]
        for month in self._months:
            self._running.append(self._running[-1] + moves[month].net)
        self.stated = sorted(checkpoints)
        stated_ends = {period.end for period in account.stated}
        # Each covered stretch, up to the last balance that it explains, with the balances in it.
        self._stretches: list[tuple[Period, list[Checkpoint]]] = []
        for stretch in account.covered:
            inside = [one for one in self.stated if _reaches(stretch, one.date, stretch.end in stated_ends)]
            if inside:
                self._stretches.append((Period(stretch.start, max(stretch.end, inside[-1].date)), inside))

    def of_month(self, month: Month) -> MonthBalance | None:
        """By the nearest stated balance that no gap lies before."""
        for stretch, checkpoints in reversed(self._stretches):
            if known := stretch.shared_with(month.period):
                after = bisect_left(checkpoints, known.end, key=lambda checkpoint: checkpoint.date)
                around = checkpoints[max(0, after - 1) : after + 1]
                nearest = min(around, key=lambda checkpoint: abs(checkpoint.date - known.end))
                start = self._level(nearest) + self._moved_before(month)
                move = self._moves.get(month, Movement())
                return MonthBalance(known.end, start, start + move.net, start + move.lowest)
        return None

    def discrepancies(self) -> Iterator[Discrepancy]:
        for _, checkpoints in self._stretches:
            for earlier, later in pairwise(self._without_midday_balances(checkpoints)):
                if difference := self._level(later) - self._level(earlier):
                    yield Discrepancy(Period(earlier.date, later.date), difference)

    def _without_midday_balances(self, checkpoints: Sequence[Checkpoint]) -> list[Checkpoint]:
        """One that differs while those around it agree was taken before its day's last rows: nothing is missing."""
        kept = [checkpoints[0]]
        for checkpoint, following in pairwise(checkpoints[1:]):
            if self._level(following) != self._level(kept[-1]):
                kept.append(checkpoint)
        return [*kept, checkpoints[-1]]

    def _level(self, checkpoint: Checkpoint) -> Decimal:
        """What the account would have held before its very first row. Balances that the rows explain share it."""
        return checkpoint.amount - checkpoint.moved - self._moved_before(Month.of(checkpoint.date))

    def _moved_before(self, month: Month) -> Decimal:
        return self._running[bisect_left(self._months, month)]


def _reaches(stretch: Period, day: dt.date, end_is_stated: bool) -> bool:
    """A file's last row may come a few days before the day of its balance."""
    if day <= stretch.end:
        return day >= stretch.start - ONE_DAY
    if (day - stretch.end).days > MAX_DAYS_UNSEEN:
        return False
    if end_is_stated:
        return not weekdays_between(stretch.end, day + ONE_DAY)
    return Month.of(day) == Month.of(stretch.end) or not weekdays_between(stretch.end, day)
