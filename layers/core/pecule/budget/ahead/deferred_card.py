"""What a deferred card has bought, and the current account has not paid yet."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import median

from pecule.budget.ahead.recent import Holding
from pecule.ledger.categories import CARD_REPAYMENTS
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.cadence import Cadence
from pecule.money import ZERO
from pecule.periods import ONE_DAY, add_months, month_end

MAX_DAYS_DEFERRED = 65
TOTALS_AVERAGED = 3
_UNTIL = re.compile(r"\bau (\d\d)[/.](\d\d)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class CardDebt:
    purchases: list[Entry]
    # The monthly totals that current accounts paid for it, oldest first.
    totals: list[Entry]
    # The last total adds up from purchases, so the ones after those are surely unpaid.
    is_proven: bool
    date: dt.date

    @property
    def amount(self) -> Decimal:
        return max(ZERO, -sum((entry.amount for entry in self.purchases), ZERO))

    @property
    def usual_total(self) -> Decimal:
        return median([-entry.amount for entry in self.totals[-TOTALS_AVERAGED:]] or [ZERO])


def is_card_total(entry: Entry) -> bool:
    return entry.amount < 0 and (entry.category is CARD_REPAYMENTS or entry.trade == "card_total")


def card_debts(entries: Sequence[Entry], holdings: Sequence[Holding], day: dt.date) -> list[CardDebt]:
    cards = [holding.name for holding in holdings if holding.kind == "card"]
    totals = [entry for entry in entries if is_card_total(entry) and entry.account not in cards]
    debts = []
    for card in cards:
        purchases = [entry for entry in entries if entry.account == card and entry.category is not CARD_REPAYMENTS]
        if purchases and (day - purchases[-1].date).days <= MAX_DAYS_DEFERRED:
            debts.append(_debt(purchases, totals, day, is_only_card=len(cards) == 1))
    return debts


def _debt(purchases: list[Entry], totals: list[Entry], day: dt.date, *, is_only_card: bool) -> CardDebt:
    last_days = {total.id: _last_day_paid(purchases, total) for total in totals}
    own = [total for total in totals if last_days[total.id]]
    if is_only_card and (not own or (totals and totals[-1].payee == own[-1].payee and _is_later(totals[-1], own[-1]))):
        own += totals[-1:]
    if not own or (day - own[-1].date).days > MAX_DAYS_DEFERRED:
        unpaid = [entry for entry in purchases if entry.date >= day.replace(day=1)]
        return CardDebt(unpaid, [], is_proven=False, date=month_end(day + ONE_DAY))
    last_paid = last_days[own[-1].id]
    unpaid = [entry for entry in purchases if entry.date > (last_paid or _stated_last_day(own[-1]))]
    return CardDebt(unpaid, own, is_proven=last_paid is not None, date=max(_next_debit(own), day + ONE_DAY))


def _stated_last_day(total: Entry) -> dt.date:
    """From `DEPENSES CARTE AU 18/11/26`, or else the day of the debit."""
    stated = _UNTIL.search(total.transaction.label)
    if stated:
        for days_before in range(MAX_DAYS_DEFERRED):
            day = total.date - ONE_DAY * days_before
            if (day.day, day.month) == (int(stated[1]), int(stated[2])):
                return day
    return total.date


def _is_later(total: Entry, earlier: Entry) -> bool:
    """By a month, unlike another card's total of the same week."""
    return Cadence.MONTHLY.beats(earlier.date, total.date) > 0


def _next_debit(totals: list[Entry]) -> dt.date:
    last = totals[-1].date
    if (month_end(last) - last).days < Cadence.MONTHLY.slack:
        return month_end(add_months(last, 1))
    return add_months(last, 1)


def _last_day_paid(purchases: list[Entry], total: Entry) -> dt.date | None:
    """The end of the latest run of days whose purchases make the total, to the cent."""
    by_day: dict[dt.date, Decimal] = defaultdict(Decimal)
    for entry in purchases:
        if 0 <= (total.date - entry.date).days <= MAX_DAYS_DEFERRED:
            by_day[entry.date] += entry.amount
    running, seen, found = ZERO, {ZERO}, None
    for day in sorted(by_day):
        running += by_day[day]
        if running - total.amount in seen:
            found = day
        seen.add(running)
    return found
