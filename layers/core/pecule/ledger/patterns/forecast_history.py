"""What an account's past says about its next days, beyond the items that have a date.

These are estimates, so they are floats. Each list holds one value a day, the oldest first.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import accumulate
from math import exp, sqrt
from statistics import fmean, pstdev

HORIZON = 30
MONTH = 30.44
HISTORY_DAYS = 395
LEVEL_DAYS = 180
RATE_DAYS = 91
# Past months are trusted a little from the first of these lengths of history, and fully from the second.
YOUNG_DAYS, MATURE_DAYS = 90, 180
# The 90th percentile of the normal law.
BAND_DEVIATIONS = 1.2816
# An error in the rate lasts from one stage to the next, so their errors partly add up.
STAGE_CORRELATION = 0.25

# These were tuned on the first half of the accounts of benchmarks/forecast.py.
# A past day counts e times less for each of these gaps from today: in the month's cycle, and in age.
PHASE_DAYS = 2.5
AGE_DAYS = 180
# By the last day: the part of a surplus that gets spent, of a shortfall that gets made up, and of the drift that fades.
SURPLUS_PULL = 0.64
SHORTFALL_PULL = 0.35
DRIFT_FADE = 0.63
# A month's trend, as a part of the band's width on the last day.
SLIGHT_TREND, CLEAR_TREND = 0.12, 0.4
# The largest pull, in the same unit.
MAX_PULL = 2
# Few past days are really similar, so the band must leave out less than 10% of them a side to hold 80% of what comes.
BAND_TAIL = 0.06


@dataclass(frozen=True, slots=True)
class Estimate:
    """The change from today, and how far below and above it the band reaches."""

    change: float
    below: float
    above: float


def irregular_change(flows: Sequence[float], balances: Sequence[float]) -> list[Estimate]:
    """What undated movements add by each day: as after similar past days, or at their mean rate in a young account."""
    steady = _at_mean_rate(flows[-RATE_DAYS:])
    if not (weight := _maturity(balances)):
        return steady
    return [
        Estimate(
            young.change + weight * (old.change - young.change),
            young.below + weight * (old.below - young.below),
            young.above + weight * (old.above - young.above),
        )
        for young, old in zip(steady, _after_similar_days(flows, balances), strict=True)
    ]


def next_stage(reached: Estimate, flows: Sequence[float]) -> list[Estimate]:
    """The 30 days after `reached`. So far ahead, today's balance says little, and only the mean rate is left."""
    stage = []
    for step in _at_mean_rate(flows[-RATE_DAYS:]):
        below, above = _widened(reached.below, step.below), _widened(reached.above, step.above)
        stage.append(Estimate(reached.change + step.change, below, above))
    return stage


def _widened(reach: float, more: float) -> float:
    return sqrt(reach**2 + more**2 + 2 * STAGE_CORRELATION * reach * more)


def pull_to_usual_level(balances: Sequence[float], path: Sequence[float], drift: float, freedom: float) -> list[float]:
    """People spend a surplus and make up a shortfall, so a balance returns towards its usual level.

    `path` is the change that flows alone would bring, and `drift` their net over the horizon. Only undated movements
    can do the pulling, so it is bounded by their `freedom`. An account that keeps rising or falling has no usual level.
    """
    gap = fmean(balances[-LEVEL_DAYS:]) - (balances[-1] + fmean(path))
    pull = gap * (SHORTFALL_PULL if gap > 0 else SURPLUS_PULL) - DRIFT_FADE * drift
    pull = _allowed(pull, balances, freedom)
    return [pull * (day / HORIZON) ** 2 for day in range(1, HORIZON + 1)]


def later_pull(balances: Sequence[float], drift: float, freedom: float) -> float:
    """For each stage after the first: an account that has held its level keeps it, but a slow decline goes on."""
    if not _maturity(balances):
        return 0
    return _allowed(min(0, _monthly_trend(balances)) - drift, balances, freedom)


def _allowed(pull: float, balances: Sequence[float], freedom: float) -> float:
    maturity = _maturity(balances)
    if not freedom or not maturity:
        return 0
    trending = _ramp(abs(_monthly_trend(balances)) / freedom, SLIGHT_TREND, CLEAR_TREND)
    return max(-MAX_PULL * freedom, min(MAX_PULL * freedom, pull)) * maturity * (1 - trending)


def _maturity(balances: Sequence[float]) -> float:
    return _ramp(len(balances), YOUNG_DAYS, MATURE_DAYS)


def _monthly_trend(balances: Sequence[float]) -> float:
    months = min(LEVEL_DAYS // HORIZON, len(balances) // HORIZON - 1)
    return (fmean(balances[-HORIZON:]) - fmean(balances[: -months * HORIZON][-HORIZON:])) / months


def _ramp(value: float, start: float, end: float) -> float:
    return max(0, min(1, (value - start) / (end - start)))


def _at_mean_rate(flows: Sequence[float]) -> list[Estimate]:
    # A loan or a van is not a rate: a day counts for at most twice the third largest.
    largest = nlargest(3, (abs(flow) for flow in flows if flow))
    cap = 2 * min(largest, default=0)
    capped = [max(-cap, min(cap, flow)) for flow in flows]
    rate = fmean(capped) if len(largest) == 3 else 0
    # The second term is the doubt on the rate itself.
    margins = (BAND_DEVIATIONS * pstdev(capped) * sqrt(day + day**2 / len(flows)) for day in range(1, HORIZON + 1))
    return [Estimate(rate * day, margin, margin) for day, margin in enumerate(margins, 1)]


def _after_similar_days(flows: Sequence[float], balances: Sequence[float]) -> list[Estimate]:
    """A similar day is recent, at the same time of the month, and had about today's balance."""
    today, totals = len(flows) - 1, list(accumulate(flows))
    scale = pstdev(balances[-LEVEL_DAYS:]) or 1
    distances = {
        start: abs((today - start + MONTH / 2) % MONTH - MONTH / 2) / PHASE_DAYS
        + (today - start) / AGE_DAYS
        + abs(balances[start] - balances[today]) / scale
        for start in range(today - HORIZON + 1)
    }
    nearest = min(distances.values())
    weights = {start: exp(nearest - distance) for start, distance in distances.items()}
    return [
        _percentiles(sorted((totals[start + day] - totals[start], weight) for start, weight in weights.items()))
        for day in range(1, HORIZON + 1)
    ]


def _percentiles(outcomes: Sequence[tuple[float, float]]) -> Estimate:
    reached = list(accumulate(weight for _, weight in outcomes))
    low, middle, high = (outcomes[bisect_left(reached, at * reached[-1])][0] for at in (BAND_TAIL, 0.5, 1 - BAND_TAIL))
    return Estimate(middle, middle - low, high - middle)
