"""Dates as statements print them, often with no year."""

import datetime as dt
import re
from collections.abc import Iterator
from typing import NamedTuple

from pecule.periods import Period
from pecule.statements.tables.dates import DateOrder, readings

_MONTH = r"(?:jan|f.?[vb]|mar|a[vp]r|ma[iy]|jui|ju[nl]|ao.?t?|aug|sep|oct|nov|d.?c)[^\W\d]{0,6}\.?"
_DATE = re.compile(
    r"(?<![\d/.,])(?:(?P<iso>\d{4}-\d\d-\d\d)"
    r"|(?P<day>\d\d?) ?(?P<mark>[/.-]) ?(?P<month>\d\d)(?:(?: ?(?P=mark) ?)(?P<year>\d{4}|\d\d))?"
    r"|(?P<spaced>\d\d \d\d 20\d\d)"
    rf"|(?P<day_then>\d\d?)(?:er)?[ -]?(?P<name>{_MONTH})(?:[ -]?(?P<year_after>20\d\d|\d\d(?![\d/.,:]| \d{{3}})))?"
    rf"|\b(?P<name_first>{_MONTH}) (?P<day_after>\d\d?),? (?P<year_last>20\d\d))(?!\d|,\d)",
    re.IGNORECASE,
)
MONTH_OR_YEAR = re.compile(rf"(?:{_MONTH}(?: 20\d\d)?|20\d\d)(?=$|\s)", re.IGNORECASE)
# Two numbers are a day and a month only in a cell of their own.
_SPACED = re.compile(r"^\d\d \d\d(?: \d\d)?(?=\t|$)")
# Has a 29 February, and stands for a year that is not printed.
_ANY_YEAR = "2000"


class PrintedDate(NamedTuple):
    # In any year, when it has none.
    date: dt.date
    has_year: bool
    start: int
    end: int


def printed_dates(text: str, order: DateOrder | None) -> Iterator[PrintedDate]:
    for found in _DATE.finditer(text):
        year = found["year"] or found["year_after"] or found["year_last"]
        if found["iso"]:
            written = found["iso"]
        elif found["spaced"]:
            written, year = found["spaced"].replace(" ", "/"), found["spaced"][-4:]
        elif found["day"]:
            written = f"{found['day']}/{found['month']}/{year or _ANY_YEAR}"
        else:
            day, name = found["day_then"] or found["day_after"], found["name"] or found["name_first"]
            written = f"{day} {name} {year or _ANY_YEAR}"
        both = readings(written)
        if date := both.mdy if order == "mdy" else both.dmy:
            yield PrintedDate(date, bool(year or found["iso"]), found.start(), found.end())


def leading_date(text: str, order: DateOrder | None) -> PrintedDate | None:
    text = _SPACED.sub(lambda found: found[0].replace(" ", "/"), text[:40])
    first = next(printed_dates(text, order), None)
    return first if first and first.start == 0 else None


def dated_in(day: dt.date, period: Period, not_before: dt.date = dt.date.min) -> dt.date:
    """That day and month, in the year that puts it in the period, or else nearest to it."""
    candidates = []
    for year in range(period.start.year - 1, period.end.year + 2):
        try:
            candidates.append(day.replace(year=year))
        except ValueError:
            continue

    def misfit(date: dt.date) -> tuple[int, bool]:
        return max((period.start - date).days, (date - period.end).days, 0), date < not_before

    return min(candidates, key=misfit, default=day)
