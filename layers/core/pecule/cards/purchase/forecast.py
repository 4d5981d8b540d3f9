"""The forecast tool: when each cap will be reached, and when it resets."""

import datetime as dt
import math
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from pecule.cards.caps import Usage
from pecule.cards.inputs.fields import Day, Handwritten, Name
from pecule.cards.inputs.request import History
from pecule.cards.inputs.wallet import MAX_BONUSES, MAX_CARDS, Bonus, CapPeriod, Card, Wallet
from pecule.money import ZERO, rounded
from pecule.records import FrozenModel, Number

PACE_DAYS = 90
# One large purchase on the first day of a period is not a daily habit.
MIN_PACE_DAYS = 7

Basis = Literal["history", "spent", "none"]


class ForecastRequest(Handwritten):
    wallet: Wallet
    date: Annotated[Day | None, Field(description="Today by default")] = None
    history: History = []


class CapForecast(FrozenModel):
    card_id: Name
    bonus: Annotated[int, Field(description="The bonus's place on the card, from 0")]
    category: Name
    cap: Number
    period: CapPeriod | None
    spent: Number
    left: Number
    daily_pace: Number
    basis: Annotated[Basis, Field(description="What the pace was taken from")]
    reached_on: Annotated[dt.date | None, Field(description="Null if the cap lasts out its period")]
    resets_on: Annotated[dt.date | None, Field(description="Null if the cap never resets")]


class CapOutlook(FrozenModel):
    caps: Annotated[list[CapForecast], Field(max_length=MAX_CARDS * MAX_BONUSES)]


def forecast(request: ForecastRequest, today: dt.date) -> CapOutlook:
    day = request.date or today
    history_start = min((past.date for past in request.history), default=day)
    caps = []
    for card in request.wallet:
        usage = Usage(card, request.history, day)
        caps += [
            _cap_forecast(card, place, bonus.cap, usage, day, history_start)
            for place, bonus in enumerate(card.bonuses)
            if bonus.cap is not None and bonus.runs_on(day)
        ]
    return CapOutlook(caps=caps)


def _cap_forecast(card: Card, place: int, cap: Decimal, usage: Usage, day: dt.date, start: dt.date) -> CapForecast:
    bonus, spent = card.bonuses[place], usage.spent(place)
    left = max(ZERO, cap - spent)
    dollars, days, basis = _pace(bonus, spent, usage.purchases[place], day, start)
    return CapForecast(
        card_id=card.card_id,
        bonus=place,
        category=bonus.category,
        cap=cap,
        period=bonus.period,
        spent=spent,
        left=left,
        daily_pace=rounded(dollars / days),
        basis=basis,
        reached_on=_reached_on(left, Fraction(dollars) / days, day, bonus.cap_span(day).end),
        resets_on=bonus.resets_on(day),
    )


def _pace(
    bonus: Bonus, spent: Decimal, purchases: list[tuple[dt.date, Decimal]], day: dt.date, history_start: dt.date
) -> tuple[Decimal, int, Basis]:
    """Dollars spent, and over how many days."""
    since = max(history_start, bonus.window.start, day - dt.timedelta(PACE_DAYS - 1))
    if recent := sum((amount for date, amount in purchases if date >= since), ZERO):
        return recent, _days(since, day), "history"
    first = bonus.cap_span(day).start
    if spent and first > dt.date.min:
        return spent, _days(first, bonus.spent_as_of or day), "spent"
    return ZERO, 1, "none"


def _days(first: dt.date, last: dt.date) -> int:
    return max(MIN_PACE_DAYS, (last - first).days + 1)


def _reached_on(left: Decimal, pace: Fraction, day: dt.date, last: dt.date) -> dt.date | None:
    if not left:
        return day
    if not pace:
        return None
    days = math.ceil(Fraction(left) / pace)
    return day + dt.timedelta(days) if days <= (last - day).days else None
