"""A year of expected spending."""

import calendar
import datetime as dt
from decimal import Decimal
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from pecule.cards.inputs.fields import FIRST_YEAR, LAST_YEAR, Dollars, Handwritten, Name
from pecule.cards.inputs.request import Outlay
from pecule.cards.inputs.wallet import Wallet
from pecule.money import ZERO, rounded
from pecule.periods import Period

MAX_LINES = 60


class Spending(Outlay):
    category: Name
    per_year: Annotated[Dollars | None, Field(description="Dollars, spread evenly over the months")] = None
    per_month: Annotated[
        Dollars | Annotated[list[Dollars], Field(min_length=12, max_length=12)] | None,
        Field(description="Dollars each month, or twelve amounts from January"),
    ] = None

    @model_validator(mode="after")
    def _has_one_amount(self) -> Self:
        if (self.per_year is None) == (self.per_month is None):
            raise ValueError("give either per_year or per_month")
        return self

    def during(self, span: Period) -> Decimal:
        """Whole cents, which add up to the year's amount however the year is cut."""
        return self._so_far(span.end, span.end.day) - self._so_far(span.start, span.start.day - 1)

    def _so_far(self, day: dt.date, days: int) -> Decimal:
        """The months before that of `day`, and so many days of its own."""
        monthly = self.per_month if isinstance(self.per_month, list) else [self._even_month] * 12
        part = monthly[day.month - 1] * days / calendar.monthrange(day.year, day.month)[1]
        return rounded(sum(monthly[: day.month - 1], part))

    @property
    def _even_month(self) -> Decimal:
        return self.per_month if isinstance(self.per_month, Decimal) else (self.per_year or ZERO) / 12


def _from_table(given: object) -> object:
    """`{"groceries": 6000}` is short for one line a category, in dollars a year."""
    if not isinstance(given, dict):
        return given
    return [
        {"category": category, **(line if isinstance(line, dict) else {"per_year": line})}
        for category, line in given.items()
    ]


Lines = Annotated[list[Spending], Field(min_length=1, max_length=MAX_LINES)]


class AllocationRequest(Handwritten):
    wallet: Wallet
    spending: Annotated[Lines, BeforeValidator(_from_table, json_schema_input_type=Lines | dict[str, Dollars])]
    year: Annotated[int | None, Field(ge=FIRST_YEAR, le=LAST_YEAR, description="This year by default")] = None
