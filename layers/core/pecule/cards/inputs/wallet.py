"""The cards that someone holds."""

import datetime as dt
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from pecule.cards.inputs.fields import Day, Dollars, Handwritten, Name, Typed, between
from pecule.money import ZERO
from pecule.narration.language import ENGLISH
from pecule.periods import ONE_DAY, Month, Period
from pecule.text import fold

MAX_CARDS = 100
MAX_BONUSES = 40
MAX_TERMS_LENGTH = 50_000

_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_PERIOD_SPELLINGS = {"annual": "year", "annually": "year", **{f"{period}ly": period for period in _MONTHS}}


def _period_name(given: object) -> object:
    if not isinstance(given, str):
        return given
    name = fold(given).removeprefix("calendar ")
    return _PERIOD_SPELLINGS.get(name, name)


def _joined(combine: Callable[[list[str]], str]) -> BeforeValidator:
    """Lets a text be written as a list."""

    def join(given: object) -> object:
        if isinstance(given, list) and all(isinstance(item, str | int) for item in given):
            return combine(list(map(str, given)))
        return given

    return BeforeValidator(join, json_schema_input_type=str | list[str])


CapPeriod = Annotated[Literal["month", "quarter", "year"], BeforeValidator(_period_name)]
Rate = Annotated[
    Typed,
    Field(ge=0, le=1000, description="Points per dollar: 5 is 5% back when a point is worth 1 cent"),
    between(minimum=0, maximum=1000),
]
Hundredths = Annotated[Typed, Field(ge=0, le=100), between(minimum=0, maximum=100)]


class Bonus(Handwritten):
    category: Annotated[
        Name,
        _joined(ENGLISH.enumerate),
        Field(description="Categories, merchants or merchant codes; several share the cap"),
    ]
    rate: Rate
    cap: Annotated[Dollars | None, Field(description="Dollars of spending that earn the rate, each period")] = None
    period: CapPeriod | None = None
    spent: Annotated[Dollars | None, Field(description="Dollars of the cap used in the current period")] = None
    spent_as_of: Annotated[Day | None, Field(description="When `spent` was read: it lapses with its period")] = None
    starts: Day | None = Field(None, alias="from")
    until: Day | None = None

    @model_validator(mode="after")
    def _starts_before_it_ends(self) -> Self:
        if self.window.start > self.window.end:
            raise ValueError(f"`from` ({self.starts}) is later than `until` ({self.until})")
        return self

    @property
    def window(self) -> Period:
        return Period(self.starts or dt.date.min, self.until or dt.date.max)

    def runs_on(self, day: dt.date) -> bool:
        return self.window.start <= day <= self.window.end

    def cap_span(self, day: dt.date) -> Period:
        """The days that share one cap with `day`: its calendar period, within the bonus's own dates."""
        if self.period is None:
            return self.window
        length = _MONTHS[self.period]
        first = Month.of(day).plus(-((day.month - 1) % length))
        calendar = Period.months_from(first.first_day, length)
        return Period(max(calendar.start, self.window.start), min(calendar.end, self.window.end))

    def resets_on(self, day: dt.date) -> dt.date | None:
        last = self.cap_span(day).end
        return last + ONE_DAY if last < self.window.end else None

    def stated_spending(self, day: dt.date) -> Decimal | None:
        """`spent`, unless it was read in another period than that of `day`."""
        span = self.cap_span(day)
        return self.spent if span.start <= (self.spent_as_of or day) <= span.end else None


class Card(Handwritten):
    card_id: Name
    card_name: Name
    issuer: Name
    network: Annotated[Name, Field(examples=["Visa", "Mastercard", "Amex", "Discover"])]
    base_rate: Rate
    point_value_cents: Hundredths = Field(1, validate_default=True)
    foreign_fee_percent: Hundredths = Field(0, validate_default=True)
    annual_fee: Dollars = Field(0, validate_default=True)
    terms: Annotated[str, Field(max_length=MAX_TERMS_LENGTH), _joined("\n\n".join)] = ""
    bonuses: Annotated[list[Bonus], Field(max_length=MAX_BONUSES)] = []

    def fee_per_dollar(self, *, foreign: bool) -> Decimal:
        return self.foreign_fee_percent / 100 if foreign else ZERO

    def value_per_dollar(self, rate: Decimal, *, foreign: bool) -> Decimal:
        return rate * self.point_value_cents / 100 - self.fee_per_dollar(foreign=foreign)


def _distinct(cards: list[Card]) -> list[Card]:
    card_id, count = Counter(card.card_id for card in cards).most_common(1)[0]
    if count > 1:
        raise ValueError(f"{count} cards have the card_id {card_id!r}")
    return cards


Wallet = Annotated[list[Card], Field(min_length=1, max_length=MAX_CARDS), AfterValidator(_distinct)]
