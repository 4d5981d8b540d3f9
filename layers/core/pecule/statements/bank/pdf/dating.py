"""A proved table's days: the years that its rows leave out come from its balances."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from pecule.errors import UnreadableInputError
from pecule.periods import ONE_DAY, Period
from pecule.statements.bank.draft import opening_day
from pecule.statements.bank.pdf.days import PrintedDate, dated_in, leading_date
from pecule.statements.bank.pdf.movements import PrintedRow
from pecule.statements.bank.pdf.proof import INSTEAD
from pecule.statements.tables.dates import DateOrder

# A card's purchases can be printed months after they were made.
_OUTSIDE_DAYS = 100


@dataclass(frozen=True, slots=True)
class Days:
    rows: list[dt.date]
    # The days at whose end the two balances held, when they are known.
    eve: dt.date | None
    end: dt.date | None
    start: dt.date | None


def days_of(
    movements: Sequence[PrintedRow],
    opened: dt.date | None,
    closed: dt.date | None,
    stated: Period | None,
    order: DateOrder | None,
) -> Days:
    if stated and (opened, closed) == (stated.start, stated.end + ONE_DAY):
        # Both balances are those of a morning.
        opened = closed = None
    start = opened + ONE_DAY if opened else None
    if stated and not opened:
        start = stated.start
    # A calendar month's opening balance may bear its first day.
    if opened and closed and Period(opened, closed).is_whole_months:
        start = opened
    if stated and not closed:
        closed = stated.end
    rows = _row_days(movements, _span(start, closed), order)
    if not start:
        start = min(rows, default=None)
    # A row dated before the opening balance leaves no day at whose end that balance held.
    is_a_days = not opened or opened <= min(rows, default=opened)
    eve = opening_day(opened, filter(None, [start, *rows])) if is_a_days else None
    return Days(rows, eve, max(filter(None, [closed, *rows]), default=None), eve + ONE_DAY if eve else start)


def _span(start: dt.date | None, end: dt.date | None) -> Period | None:
    if start and end:
        return Period(min(start, end), end)
    if start:
        return Period(start, start + dt.timedelta(364))
    return Period.ending(end, 365) if end else None


def _row_days(movements: Sequence[PrintedRow], span: Period | None, order: DateOrder | None) -> list[dt.date]:
    days: list[dt.date] = []
    for movement in movements:
        day = _day(leading_date(movement.date_text, order), span, days[-1] if days else dt.date.min)
        if day is None:
            raise UnreadableInputError(
                f"Ce relevé n'est pas importé : la date « {movement.date_text[:30]} », page {movement.line.page}, "
                f"ne se place pas dans sa période. {INSTEAD}"
            )
        days.append(day)
    return days


def _day(printed: PrintedDate | None, span: Period | None, previous: dt.date) -> dt.date | None:
    if printed is None or (span is None and not printed.has_year):
        return None
    if span is None:
        return printed.date
    day = printed.date if printed.has_year else dated_in(printed.date, span, previous)
    return day if max((span.start - day).days, (day - span.end).days) <= _OUTSIDE_DAYS else None
