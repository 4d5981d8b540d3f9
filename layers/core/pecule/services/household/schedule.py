"""Which month a moment belongs to, and the sweep that queues every household for it."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from pecule.budget.months import MonthData
from pecule.delivery.queue import CloseMonth, ContinueSweep
from pecule.periods import Month
from pecule.services.wiring import Wiring
from pecule.storage.formats import Run
from pecule.storage.household import Household

PARIS = ZoneInfo("Europe/Paris")
# Day and hour of the second run, as in template.yaml.
SECOND_RUN = (5, 8)
PAGE = 200


@dataclass(frozen=True, slots=True)
class Sweep:
    queued: int
    finished: bool


def month_due(scheduled_time: dt.datetime) -> Month:
    """The month itself on its last day, Paris time; on any other day, the month before."""
    tomorrow = scheduled_time.astimezone(PARIS).date() + dt.timedelta(days=1)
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


def catch_up(wiring: Wiring, name: str, month: MonthData, now: dt.datetime) -> None:
    """Queue a month that was just stored, if it is the one that the schedule last came for."""
    if not (month.complete and wiring.settings.queue_url):
        return
    local = now.astimezone(PARIS)
    missed_both_runs = month.when == Month.of(local).previous and (local.day, local.hour) >= SECOND_RUN
    if missed_both_runs or month.when in Household(wiring.store(), name).latest("run", Run, limit=1):
        wiring.queue().send([CloseMonth(household=name, month=month.when)])
