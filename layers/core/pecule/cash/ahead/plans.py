"""What the owner knows or supposes about the weeks to come."""

import datetime as dt
from typing import Literal, Self

from pydantic import Field, model_validator

from pecule.cash.fields import Date, Name
from pecule.ledger.patterns.cadence import Cadence
from pecule.periods import Period
from pecule.records import Amount, FrozenModel

QUARTER_DAYS = 91
MAX_WEEKS_AHEAD = 26
MAX_PLANNED = 200
_CADENCES = {"week": Cadence.WEEKLY, "month": Cadence.MONTHLY, "quarter": Cadence.QUARTERLY, "year": Cadence.YEARLY}


class PlannedItem(FrozenModel):
    """A movement that the books do not show yet: a tax, a loan, a purchase, a hire."""

    label: Name
    date: Date
    # Money in is positive.
    amount: Amount
    every: Literal["week", "month", "quarter", "year"] | None = None
    until: Date | None = None

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> Self:
        if self.until and self.until < self.date:
            raise ValueError(f"until {self.until} is before date {self.date}")
        return self

    def dates(self, period: Period) -> list[dt.date]:
        if self.every is None:
            return [self.date] if self.date in period else []
        last = min(period.end, self.until or period.end)
        dates = []
        beat, date = 0, self.date
        while date <= last:
            if date >= period.start:
                dates.append(date)
            beat += 1
            date = _CADENCES[self.every].after(self.date, beat)
        return dates


class LatePayment(FrozenModel):
    """A client pays its open invoices that many days later than expected, or never when `days` is null."""

    client: Name
    days: int | None = Field(None, ge=1, le=365)


class WhatIf(FrozenModel):
    late: list[LatePayment] = Field([], max_length=MAX_PLANNED)
    items: list[PlannedItem] = Field([], max_length=MAX_PLANNED)
