"""The balance of the days ahead: dated items on their days, and the rest as the account's past suggests."""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import accumulate
from math import ceil, hypot, sqrt
from statistics import fmean, pvariance

from pecule.ledger.patterns.forecast_history import (
    BAND_DEVIATIONS,
    HISTORY_DAYS,
    Estimate,
    irregular_change,
    later_pull,
    next_stage,
    pull_to_usual_level,
)
from pecule.ledger.patterns.forecast_history import HORIZON as HORIZON
from pecule.ledger.patterns.recurring import Key, find_series
from pecule.ledger.patterns.series import RECENT, Series
from pecule.ledger.transactions import Transaction
from pecule.money import rounded

# A few days' movements are spread over this many at least, so that one busy day does not become the daily rate.
MIN_HISTORY_DAYS = 14
# Even a fixed price can change by this part of it.
PRICE_DOUBT = 0.02
# The chance that the band leaves out on each side.
TAIL = 0.1

# The part of a past movement whose like is among the expected ones, and so must not be projected too.
Cover = Callable[[Transaction], float]


def nothing_covered(_: Transaction) -> float:
    return 0


@dataclass(frozen=True, slots=True)
class Day:
    """An end-of-day balance. The real one should fall between `low` and `high` four times in five."""

    date: dt.date
    balance: Decimal
    low: Decimal
    high: Decimal


@dataclass(frozen=True, slots=True)
class Forecast:
    days: tuple[Day, ...]
    # The recurring and expected movements placed on their days, soonest first.
    scheduled: tuple[Transaction, ...]

    @property
    def lowest(self) -> Day:
        return min(self.days, key=lambda day: day.balance)

    @property
    def runs_out_on(self) -> dt.date | None:
        """The first day when the balance is expected below zero."""
        return next((day.date for day in self.days if day.balance < 0), None)

    @property
    def may_run_out_on(self) -> dt.date | None:
        """The first day when the band reaches below zero."""
        return next((day.date for day in self.days if day.low < 0), None)


@dataclass(frozen=True, slots=True)
class Expected:
    """A movement that is known of, on its likeliest day."""

    transaction: Transaction
    # For each day of the forecast, the chance that it has come by then.
    chances: Sequence[float]

    @classmethod
    def for_sure(cls, transaction: Transaction, as_of: dt.date, horizon: int) -> "Expected":
        due = (transaction.date - as_of).days
        return cls(transaction, [float(day >= due) for day in range(1, horizon + 1)])


def forecast_balance(
    transactions: Iterable[Transaction],
    balance: Decimal,
    as_of: dt.date,
    key: Key,
    expected: Sequence[Expected] = (),
    covered: Cover = nothing_covered,
    *,
    horizon: int = HORIZON,
    covered_later: Sequence[Cover] = (),
) -> Forecast:
    """`balance` is what the account holds at the end of `as_of`; later transactions are ignored.

    The days go in stages of 30, so a longer forecast starts as a shorter one does. `covered` is for the first stage,
    and `covered_later` for the next ones.
    """
    past = _Past([item for item in transactions if item.date <= as_of], as_of, key)
    stages = ceil(horizon / HORIZON)
    usual = past.project([nothing_covered])
    projection = usual
    if expected or stages > 1:
        covers = [covered, *covered_later] + [nothing_covered] * stages
        projection = past.project(covers[:stages])
    pulls = past.pull(usual, horizon)
    days = []
    for index in range(horizon):
        date = as_of + dt.timedelta(index + 1)
        pull = pulls[index]
        come = [one for one in expected if one.transaction.date <= date]
        to_come = [one for one in expected if one.transaction.date > date]
        centre = balance + sum(one.transaction.amount for one in come) + Decimal(projection.change[index] + pull)
        # The pull may not happen, so the band still holds the path without it.
        below = hypot(projection.below[index] + max(0, pull), _reach(come, [1 - one.chances[index] for one in come]))
        above = hypot(projection.above[index] - min(0, pull), _reach(to_come, [one.chances[index] for one in to_come]))
        days.append(Day(date, rounded(centre), rounded(centre - Decimal(below)), rounded(centre + Decimal(above))))
    dated = [*projection.scheduled, *(one.transaction for one in expected)]
    scheduled = [item for item in dated if item.date <= days[-1].date]
    return Forecast(tuple(days), tuple(sorted(scheduled, key=lambda item: item.date)))


def _reach(movements: Sequence[Expected], chances: Sequence[float]) -> float:
    """How far the balance may stray, given each movement's chance of being on the other side of that day."""
    doubts = [(float(one.transaction.amount), chance) for one, chance in zip(movements, chances, strict=True)]
    deviation = sqrt(sum(amount**2 * chance * (1 - chance) for amount, chance in doubts))
    # An invoice comes whole or not at all, so a band cannot hold half of a doubtful one.
    return max([BAND_DEVIATIONS * deviation, *(amount for amount, chance in doubts if chance > TAIL)])


@dataclass(frozen=True, slots=True)
class _Projection:
    scheduled: list[Transaction]
    # For each day: the change from today, and the band's reach on each side.
    change: list[float]
    below: list[float]
    above: list[float]
    undated: Estimate


class _Past:
    def __init__(self, transactions: Sequence[Transaction], as_of: dt.date, key: Key) -> None:
        self._as_of = as_of
        age = max(((as_of - item.date).days + 1 for item in transactions), default=0)
        self._length = min(HISTORY_DAYS, max(MIN_HISTORY_DAYS, age))
        series = find_series(transactions, key)
        self._series = [one for one in series if one.is_active(as_of)]
        # A fixed charge that has stopped must not live on as a rate either.
        fixed = [one for one in series if len(one.occurrences) > 2 and one.last.amount == one.occurrences[-2].amount]
        regular = {item.id for one in (*self._series, *fixed) for item in one.occurrences}
        self._undated = [item for item in transactions if item.id not in regular]
        # Only differences between balances matter, so they may start from zero.
        self._balances = list(accumulate(self._daily(transactions, nothing_covered)))

    def project(self, covers: Sequence[Cover]) -> _Projection:
        """One stage for each cover."""
        length = HORIZON * len(covers)
        scheduled, flows, variances = [], [0.0] * length, [0.0] * length
        for one in self._series:
            spread = pvariance([float(item.amount) for item in one.occurrences[-RECENT:]])
            for day in self._days_due(one, length):
                covered = covers[(day - 1) // HORIZON]
                left = 1 - fmean(map(covered, one.occurrences[-2 * RECENT :]))
                amount = rounded(one.usual_amount * Decimal(left))
                if amount:
                    scheduled.append(replace(one.last, date=self._as_of + dt.timedelta(day), amount=amount))
                    flows[day - 1] += float(amount)
                    variances[day - 1] += spread * left**2 + (PRICE_DOUBT * float(amount)) ** 2
        undated = irregular_change(self._daily(self._undated, covers[0]), self._balances)
        for covered in covers[1:]:
            undated += next_stage(undated[-1], self._daily(self._undated, covered))
        doubts = [BAND_DEVIATIONS**2 * variance for variance in accumulate(variances)]
        return _Projection(
            scheduled,
            [dated + rest.change for dated, rest in zip(accumulate(flows), undated, strict=True)],
            [sqrt(doubt + rest.below**2) for doubt, rest in zip(doubts, undated, strict=True)],
            [sqrt(doubt + rest.above**2) for doubt, rest in zip(doubts, undated, strict=True)],
            undated[-1],
        )

    def pull(self, usual: _Projection, horizon: int) -> list[float]:
        # A quarter's tax or a year's premium is a step that the balance takes, not a drift that fades.
        frequent = (one for one in self._series if one.cadence.months <= 1)
        drift = usual.undated.change + sum(float(one.usual_amount) * HORIZON / one.cadence.days for one in frequent)
        freedom = usual.undated.below + usual.undated.above
        pulls = pull_to_usual_level(self._balances, usual.change, drift, freedom)
        if horizon > HORIZON:
            rate = next_stage(Estimate(0, 0, 0), self._daily(self._undated, nothing_covered))[-1].change
            later_drift = rate + sum(float(one.usual_amount) * HORIZON / one.cadence.days for one in self._series)
            each_day = later_pull(self._balances, later_drift, freedom) / HORIZON
            pulls += [pulls[-1] + each_day * day for day in range(1, horizon - HORIZON + 1)]
        return pulls

    def _days_due(self, series: Series, length: int) -> list[int]:
        """An item that is a little late is expected tomorrow."""
        days = ((date - self._as_of).days for date in series.next_dates(self._as_of + dt.timedelta(length)))
        return [max(1, day) for day in days if day > -series.cadence.slack]

    def _daily(self, transactions: Iterable[Transaction], covered: Cover) -> list[float]:
        flows = [0.0] * self._length
        for item in transactions:
            if (age := (self._as_of - item.date).days) < self._length:
                flows[-1 - age] += float(item.amount) * (1 - covered(item))
        return flows
