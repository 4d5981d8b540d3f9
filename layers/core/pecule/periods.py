"""Months and spans of days: the one place that counts and names them."""

import datetime as dt
from calendar import monthrange
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Self

from babel import Locale

ONE_DAY = dt.timedelta(1)
_SATURDAY = 5


@dataclass(frozen=True, order=True, slots=True)
class Month:
    year: int
    number: int

    @classmethod
    def of(cls, day: dt.date) -> Self:
        return cls(day.year, day.month)

    @classmethod
    def parse(cls, key: str) -> Self:
        """From `2026-11`."""
        year, _, number = key.partition("-")
        return cls(int(year), int(number))

    def __str__(self) -> str:
        return f"{self.year:04}-{self.number:02}"

    @property
    def ordinal(self) -> int:
        """Months since year zero."""
        return self.year * 12 + self.number - 1

    def plus(self, months: int) -> "Month":
        year, months_into_year = divmod(self.ordinal + months, 12)
        return Month(year, months_into_year + 1)

    def since(self, earlier: "Month") -> int:
        return self.ordinal - earlier.ordinal

    def through(self, last: "Month") -> Iterator["Month"]:
        for step in range(last.since(self) + 1):
            yield self.plus(step)

    @property
    def previous(self) -> "Month":
        return self.plus(-1)

    @property
    def next(self) -> "Month":
        return self.plus(1)

    @property
    def first_day(self) -> dt.date:
        return dt.date(self.year, self.number, 1)

    @property
    def last_day(self) -> dt.date:
        return dt.date(self.year, self.number, monthrange(self.year, self.number)[1])

    @property
    def period(self) -> "Period":
        return Period(self.first_day, self.last_day)

    @property
    def name(self) -> str:
        """`novembre`."""
        return _french_months("wide")[self.number]

    @property
    def short_name(self) -> str:
        """`nov.`"""
        return _french_months("abbreviated")[self.number]

    @property
    def in_french(self) -> str:
        """`novembre 2026`."""
        return f"{self.name} {self.year}"


# The months that a household's budget can have.
FIRST_MONTH = Month(2000, 1)
LAST_MONTH = Month(2100, 12)


@dataclass(frozen=True, order=True, slots=True)
class Period:
    """Both ends are included."""

    start: dt.date
    end: dt.date

    @classmethod
    def ending(cls, end: dt.date, days: int) -> Self:
        return cls(end - dt.timedelta(days - 1), end)

    @classmethod
    def months_from(cls, date: dt.date, months: int = 1) -> Self:
        """Whole calendar months, from the one that holds `date`."""
        first = Month.of(date)
        return cls(first.first_day, first.plus(months - 1).last_day)

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1

    @property
    def is_whole_months(self) -> bool:
        return self.start.day == 1 and self.end == month_end(self.end)

    def __contains__(self, date: dt.date) -> bool:
        return self.start <= date <= self.end

    def until(self, last: dt.date) -> "Period":
        return Period(self.start, min(self.end, last))

    def shared_with(self, other: "Period") -> "Period | None":
        start, end = max(self.start, other.start), min(self.end, other.end)
        if start > end:
            return None
        return Period(start, end)

    def previous(self) -> "Period":
        """Months give the months before, and so does part of one: 1–11 April gives 1–11 March."""
        if self.start.day != 1:
            return Period.ending(self.start - ONE_DAY, self.days)
        months = Month.of(self.end).since(Month.of(self.start)) + 1
        start = add_months(self.start, -months)
        if self.is_whole_months:
            return Period(start, self.start - ONE_DAY)
        return Period(start, add_months(self.end, -months))

    def __str__(self) -> str:
        """In English: `March 2026`, `1–11 Apr 2026`."""
        end = english_day(self.end)
        if self.start == self.end:
            return end
        if self.start.year != self.end.year:
            return f"{english_day(self.start)} – {end}"
        if self.start.month != self.end.month:
            return f"{self.start.day} {self.start:%b} – {end}"
        if self.is_whole_months:
            return f"{self.start:%B %Y}"
        return f"{self.start.day}–{end}"

    @property
    def during(self) -> str:
        """`in March 2026`, `on 3 Mar 2026`, `over 1–11 Apr 2026`."""
        if self.days == 1:
            return f"on {self}"
        if self == Month.of(self.start).period:
            return f"in {self}"
        return f"over {self}"

    @property
    def in_french(self) -> str:
        """`le 3 mars 2026`, `du 1er au 11 avril 2026`."""
        end = french_date(self.end)
        if self.start == self.end:
            return f"le {end}"
        if self.start.year != self.end.year:
            return f"du {french_date(self.start)} au {end}"
        if self.start.month != self.end.month:
            return f"du {french_day(self.start)} au {end}"
        return f"du {_french_day_number(self.start)} au {end}"


BUDGET_DAYS = Period(FIRST_MONTH.first_day, LAST_MONTH.last_day)


def joined(periods: Iterable[Period], gap_days: int = 0) -> list[Period]:
    """In order, and made one where at most `gap_days` lie between two."""
    stretches: list[Period] = []
    for period in sorted(periods):
        if stretches and (period.start - stretches[-1].end).days <= gap_days + 1:
            stretches[-1] = Period(stretches[-1].start, max(period.end, stretches[-1].end))
        else:
            stretches.append(period)
    return stretches


def weekdays_between(earlier: dt.date, later: dt.date) -> int:
    """Neither of the two days counts."""
    days = (earlier + ONE_DAY * step for step in range(1, (later - earlier).days))
    return sum(day.weekday() < _SATURDAY for day in days)


def month_end(day: dt.date) -> dt.date:
    return Month.of(day).last_day


def add_months(day: dt.date, months: int) -> dt.date:
    """The same day of another month, or that month's last."""
    month = Month.of(day).plus(months)
    if day.day <= 28:
        return dt.date(month.year, month.number, day.day)
    return dt.date(month.year, month.number, min(day.day, month.last_day.day))


def english_day(date: dt.date) -> str:
    """`3 Mar 2026`."""
    return f"{date.day} {date:%b %Y}"


def french_day(date: dt.date) -> str:
    """`1er mars`."""
    return f"{_french_day_number(date)} {Month.of(date).name}"


def french_date(date: dt.date) -> str:
    """`1er mars 2026`."""
    return f"{french_day(date)} {date.year}"


def french_short_day(date: dt.date) -> str:
    """`1er déc.`"""
    return f"{_french_day_number(date)} {Month.of(date).short_name}"


def french_weekday(date: dt.date) -> str:
    """`samedi`."""
    return str(Locale.parse("fr_FR").days["format"]["wide"][date.weekday()])


def _french_day_number(date: dt.date) -> str:
    return "1er" if date.day == 1 else str(date.day)


@cache
def _french_months(width: str) -> dict[int, str]:
    return dict(Locale.parse("fr_FR").months["format"][width])
