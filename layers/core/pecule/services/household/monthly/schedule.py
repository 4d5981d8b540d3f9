"""Which month a moment belongs to, and the sweep that queues every household for it."""

import datetime as dt
from collections.abc import Callable, Collection
from dataclasses import dataclass

from pecule.budget.months import MonthData
from pecule.delivery.queue import CloseMonth, ContinueSweep
from pecule.periods import Month
from pecule.services.household.clock import in_france
from pecule.services.wiring import Wiring
from pecule.storage.formats import Run
from pecule.storage.household import Household

# Day and hour of the second run, as in template.yaml.
SECOND_RUN = (5, 8)
PAGE = 200
# How far back a month's advice looks.
MONTHS_OF_HISTORY = 12


@dataclass(frozen=True, slots=True)
class Sweep:
    queued: int
    finished: bool


def month_due(scheduled_time: dt.datetime) -> Month:
    """The month itself on its last day, Paris time; on any other day, the month before."""
    tomorrow = in_france(scheduled_time).date() + dt.timedelta(days=1)
    return Month.of(tomorrow).previous


def sweep(wiring: Wiring, month: Month, after: str, has_time: Callable[[], bool]) -> Sweep:
    """Queues one page at least, so that every hand-over makes progress."""
    store, queue = wiring.store(), wiring.queue()
    queued = 0
    while page := store.households(after, PAGE):
        queue.send([CloseMonth(household=household, month=month) for household in page])
        queued, after = queued + len(page), page[-1]
        if len(page) < PAGE:
            break
        if not has_time():
            queue.send([ContinueSweep(month=month, after=after)])
            return Sweep(queued, finished=False)
    return Sweep(queued, finished=True)


def catch_up(
    wiring: Wiring, name: str, changed: Collection[Month] | None, now: dt.datetime, delay_seconds: int = 0
) -> None:
    """Queues the month that the schedule last came for, when it or its history changed. None is for any change."""
    if not wiring.settings.queue_url or changed == []:
        return
    household = Household(wiring.store(), name)
    come_for = list(household.slots("run", Run, limit=1))
    local = in_france(now)
    # A household that arrives after the second run has no record of either.
    if (local.day, local.hour) >= SECOND_RUN:
        come_for.append(Month.of(local).previous)
    complete = [month for month in come_for if _is_complete(household, month)]
    if not complete:
        return
    due = max(complete)
    if changed is None or any(0 <= due.since(month) <= MONTHS_OF_HISTORY for month in changed):
        wiring.queue().send([CloseMonth(household=name, month=due)], delay_seconds)


def _is_complete(household: Household, month: Month) -> bool:
    stored = household.slot("month", month, MonthData).value
    return stored is not None and stored.complete
