"""Finds the items that come back on a beat: payroll, rent, subscriptions."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from statistics import median_low

from pecule.ledger.patterns.cadence import Cadence
from pecule.ledger.patterns.series import RECENT, Series
from pecule.ledger.transactions import Transaction

Key = Callable[[Transaction], Hashable]

# The share of a run's gaps that must fall on the beat.
MIN_ON_BEAT = 0.7
# Amounts this close are taken for one item's.
SIMILAR = Decimal("1.12")
# Under a key with more movements than this, two alike are a coincidence.
MAX_CROWD_FOR_PAIR = 6


def grouped(transactions: Iterable[Transaction], key: Key) -> dict[Hashable, list[Transaction]]:
    groups = defaultdict(list)
    for item in transactions:
        groups[key(item)].append(item)
    return groups


def find_series(transactions: Iterable[Transaction], key: Key) -> list[Series]:
    """The series among movements that share a key and a direction, stopped ones included."""
    dated = sorted((item for item in transactions if item.amount), key=lambda item: item.date)
    if len({item.id for item in dated}) < len(dated):
        raise ValueError("Each transaction needs an id of its own.")
    found = []
    for group in grouped(dated, lambda item: (key(item), item.amount > 0)).values():
        found += _follow_price_changes(list(_search(key(group[0]), group, len(group))), group)
    return found


def _search(key: Hashable, run: list[Transaction], crowd: int, depth: int = 0) -> Iterator[Series]:
    """The run as one series or, failing that, the series in ever finer parts of it."""
    if len(run) < 2:
        return
    if series := _fit(key, run, crowd):
        yield series
    elif depth < len(_SPLITS):
        for part in _SPLITS[depth](run):
            yield from _search(key, part, crowd, depth + 1)


def _by_similar_amount(run: list[Transaction]) -> Iterable[list[Transaction]]:
    sizes = sorted({abs(item.amount) for item in run})
    cluster = {sizes[0]: 0}
    for smaller, size in pairwise(sizes):
        cluster[size] = cluster[smaller] + (size > smaller * SIMILAR)
    return grouped(run, lambda item: cluster[abs(item.amount)]).values()


def _by_amount(run: list[Transaction]) -> Iterable[list[Transaction]]:
    return grouped(run, lambda item: item.amount).values()


def _by_turn_in_day(run: list[Transaction]) -> Iterable[list[Transaction]]:
    """Equal wages paid to several people on one day are as many series."""
    days = grouped(run, lambda item: item.date).values()
    turn = {item.id: index for items in days for index, item in enumerate(items)}
    return grouped(run, lambda item: turn[item.id]).values()


def _by_time_of_month(run: list[Transaction]) -> Iterable[list[Transaction]]:
    """Two parts half a month apart, as with wages paid on the 15th and on the last day."""
    usual_day = median_low(item.date.day for item in run)
    return grouped(run, lambda item: (item.date.day - usual_day + 7) % 31 < 15).values()


_SPLITS = (_by_similar_amount, _by_amount, _by_turn_in_day, _by_time_of_month)


def _fit(key: Hashable, run: list[Transaction], crowd: int) -> Series | None:
    gap = median_low((later.date - earlier.date).days for earlier, later in pairwise(run))
    fits = []
    for cadence in Cadence:
        if abs(gap - cadence.days) > cadence.slack + bool(cadence.months):
            continue
        slips = [cadence.slip(earlier.date, later.date) for earlier, later in pairwise(run)]
        beats = [pair for pair, slip in zip(pairwise(run), slips, strict=True) if slip <= cadence.slack]
        kept = list({item.id: item for pair in beats for item in pair}.values())
        if len(beats) >= MIN_ON_BEAT * len(slips) and _convincing(kept, cadence, crowd) and _keeps_time(kept, cadence):
            fits.append((sum(slips), Series(key, cadence, tuple(kept))))
    return min(fits, key=lambda fit: fit[0])[1] if fits else None


def _convincing(run: Sequence[Transaction], cadence: Cadence, crowd: int) -> bool:
    """The more movements there were to pick from, and the less alike the amounts, the more occurrences it takes."""
    identical = len({item.amount for item in run}) == 1
    if identical and cadence.months and crowd <= MAX_CROWD_FOR_PAIR:
        return True
    picked = len(run) < MIN_ON_BEAT * crowd
    return len(run) >= 3 + (picked and not identical) + (cadence is Cadence.WEEKLY)


def _keeps_time(run: Sequence[Transaction], cadence: Cadence) -> bool:
    """Twice a month passes for fortnightly from one gap to the next, but drifts off the weekday."""
    if cadence.months:
        return True
    weekdays = grouped(run[-2 * RECENT :], lambda item: item.date.weekday())
    return max(map(len, weekdays.values())) > 0.6 * len(run[-2 * RECENT :])


def _follow_price_changes(found: list[Series], group: list[Transaction]) -> list[Series]:
    """Carry each series on through what falls on its beat at a new price: another series, or lone movements."""
    starts = {series.occurrences[0].id: series for series in found}
    inside = {item.id for series in found for item in series.occurrences[1:]}
    free = grouped((item for item in group if item.id not in inside), lambda item: item.date)
    joined = []
    for series in sorted(found, key=lambda series: series.occurrences[0].date):
        if starts.pop(series.occurrences[0].id, None) is None:
            continue
        run = list(series.occurrences)
        while sequel := _take_sequel(run[-1], series.cadence, free):
            later = starts.pop(sequel.id, None)
            run += later.occurrences if later else [sequel]
        joined.append(replace(series, occurrences=tuple(run)))
    return joined


def _take_sequel(last: Transaction, cadence: Cadence, free: dict[Hashable, list[Transaction]]) -> Transaction | None:
    due = cadence.after(last.date)
    days = [free.get(due + dt.timedelta(slip), []) for slip in range(-cadence.slack, cadence.slack + 1)]
    # Among several candidates, the beat says nothing about which one it is.
    if sum(map(len, days)) != 1:
        return None
    day = next(filter(None, days))
    return day.pop() if 1 / 2 <= day[0].amount / last.amount <= 2 else None
