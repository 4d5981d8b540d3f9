"""Spans of days, and the earlier span that each is fairly compared with."""

import datetime as dt
from typing import Self

from pecule.cash.wording.style import day
from pecule.ledger.patterns.cadence import add_months
from pecule.records import FrozenModel

ONE_DAY = dt.timedelta(1)


class Period(FrozenModel):
    """Both ends are included."""

    start: dt.date
    end: dt.date

    @classmethod
    def ending(cls, end: dt.date, days: int) -> Self:
        return cls(start=end - dt.timedelta(days - 1), end=end)

    @classmethod
    def months_from(cls, date: dt.date, months: int = 1) -> Self:
        """Whole calendar months, from the one that holds `date`."""
        start = date.replace(day=1)
        return cls(start=start, end=add_months(start, months) - ONE_DAY)

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1

    @property
    def is_whole_months(self) -> bool:
        return self.start.day == 1 and (self.end + ONE_DAY).day == 1

    def __contains__(self, date: dt.date) -> bool:
        return self.start <= date <= self.end

    def until(self, last: dt.date) -> "Period":
        return Period(start=self.start, end=min(self.end, last))

    def previous(self) -> "Period":
        """Months give the months before, and so does part of one: 1–11 April gives 1–11 March."""
        if self.start.day != 1:
            return Period.ending(self.start - ONE_DAY, self.days)
        months = (self.end.year - self.start.year) * 12 + self.end.month - self.start.month + 1
        start = add_months(self.start, -months)
        return Period(start=start, end=self.start - ONE_DAY if self.is_whole_months else add_months(self.end, -months))

    def __str__(self) -> str:
        if self.start == self.end:
            return day(self.end)
        if self.start.replace(day=1) != self.end.replace(day=1):
            same_year = self.start.year == self.end.year
            return f"{day(self.start)[:-5] if same_year else day(self.start)} – {day(self.end)}"
        return f"{self.start:%B %Y}" if self.is_whole_months else f"{self.start.day}–{day(self.end)}"

    @property
    def during(self) -> str:
        """`in March 2026`, `on 3 Mar 2026`, `over 1–11 Apr 2026`."""
        name = str(self)
        return f"{'on' if self.days == 1 else 'in' if name[0].isalpha() else 'over'} {name}"
