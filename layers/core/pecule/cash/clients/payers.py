"""When each client really pays, learnt from its signed delays: paying early counts as negative."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, median

from pecule.cash.books import Bill

# An invoice weighs this much of the next one.
DECAY = 0.85
MEMORY = 40
# The other clients' habit counts for this many invoices of a client's own, and their spread for this many.
POOL_WEIGHT = 0.1
POOL_SPREAD_WEIGHT = 10
# Days of spread assumed before any payment is seen, and however regular the payments are.
UNKNOWN_SPREAD = 7
MIN_SPREAD = 1
# Huber's mean: a delay counts for one spread at most, so that one dispute is not a habit. It settles in a few rounds.
ROUNDS = 6
MAX_WAIT_DAYS = 365


@dataclass(frozen=True, slots=True)
class Payer:
    """A client's delay in days, as Student's law with two degrees of freedom.

    Its heavy tail says what owners know: the longer an invoice has waited, the longer it is likely to wait.
    """

    # Those of the settled invoices, oldest first.
    delays: tuple[int, ...]
    usual_delay: float
    spread: float

    def late_probability(self, bill: Bill) -> float:
        return 1.0 if bill.days_overdue > 0 else self._unpaid(0) / self._unpaid(bill.days_overdue - 1)

    def paid_within(self, bill: Bill, days: int) -> float:
        return 1 - self._unpaid(bill.days_overdue + days) / self._unpaid(bill.days_overdue)

    def expected_date(self, bill: Bill) -> dt.date:
        """The median day, given that the invoice is still unpaid."""
        level = 1 - self._unpaid(bill.days_overdue)
        delay = self.usual_delay + self.spread * level * sqrt(2 / (1 - level**2))
        return bill.due + dt.timedelta(min(max(round(delay), bill.days_overdue + 1), self._limit(bill)))

    def _limit(self, bill: Bill) -> int:
        return max(bill.days_overdue, 0) + MAX_WAIT_DAYS

    def _unpaid(self, delay: int) -> float:
        """The chance that an invoice is still unpaid at the end of that day."""
        distance = (delay + 0.5 - self.usual_delay) / self.spread
        return 0.5 - distance / (2 * sqrt(2 + distance**2))


def learn(bills: Sequence[Bill]) -> dict[str, Payer]:
    delays: dict[str, list[int]] = {bill.client: [] for bill in bills}
    waiting = defaultdict(list)
    for bill in sorted(bills, key=lambda bill: bill.due):
        if bill.settled:
            delays[bill.client].append((bill.settled - bill.due).days)
        elif bill.owed:
            waiting[bill.client].append(bill.days_overdue)
    known = [own for own in delays.values() if own]
    pool_delay = median(map(median, known)) if known else 0
    gaps = [gap for own in known if len(own) > 1 for gap in _gaps(own)]
    pool_spread = (sum(gaps) + UNKNOWN_SPREAD) / (len(gaps) + 1)
    return {client: _payer(own, waiting[client], pool_delay, pool_spread) for client, own in delays.items()}


def _gaps(delays: Sequence[int]) -> list[float]:
    centre = median(delays)
    return [abs(delay - centre) for delay in delays]


def _payer(delays: list[int], waiting: list[int], pool_delay: float, pool_spread: float) -> Payer:
    if not delays:
        return Payer((), pool_delay, max(pool_spread, UNKNOWN_SPREAD))
    spread = (sum(_gaps(delays)) + POOL_SPREAD_WEIGHT * pool_spread) / (len(delays) - 1 + POOL_SPREAD_WEIGHT)
    spread = max(spread, MIN_SPREAD)
    # An open invoice that has already waited longer than usual is news about the client too.
    centre = median(delays)
    evidence = [*delays, *(days for days in waiting if days > centre)][-MEMORY:]
    weights = [DECAY**age for age in reversed(range(len(evidence)))]
    for _ in range(ROUNDS):
        centre = fmean([min(max(delay, centre - spread), centre + spread) for delay in evidence], weights)
    return Payer(tuple(delays), fmean([centre, pool_delay], [sum(weights), POOL_WEIGHT]), spread)
