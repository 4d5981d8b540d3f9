"""Rows by category, by party or by date, and the whole months over which a mean can be taken."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence

from babel import Locale

from pecule.periods import Month, Period
from pecule.questions.answers.voice import Voice
from pecule.questions.query import Grouping, RowQuery, Slice
from pecule.questions.rows import QueryData, QueryRow, payments, total

BY_DATE: tuple[Grouping, ...] = ("day", "week", "month", "quarter", "year")
# A file's first and last rows seldom fall on the month's first and last days.
MISSING_DAYS_FORGIVEN = 3


def slices(rows: Sequence[QueryRow], query: RowQuery, by: Grouping, source: QueryData, voice: Voice) -> list[Slice]:
    """Dates in their order, months with nothing included; anything else from the largest."""
    groups: dict[str, list[QueryRow]] = defaultdict(list)
    if by == "month":
        groups |= {voice.month(month): [] for month in months_of(query, source)}
    for row in rows:
        groups[_label(row, by, voice)].append(row)
    found = [slice_of(label, own, query) for label, own in groups.items()]
    if by in BY_DATE:
        return found
    return sorted(found, key=lambda one: -abs(one.amount))


def slice_of(label: str, rows: Sequence[QueryRow], query: RowQuery) -> Slice:
    return Slice(label=label, amount=total(rows, query.flow), count=len(payments(rows, query.flow)))


def _label(row: QueryRow, by: Grouping, voice: Voice) -> str:
    month = row.month or Month.of(row.date)
    if by in ("category", "payee", "account"):
        return voice.title(getattr(row, by) or row.category)
    if by == "weekday":
        return str(Locale.parse(voice.language).days["format"]["wide"][row.date.weekday()])
    if by == "week":
        monday = voice.day(row.date - dt.timedelta(row.date.weekday()))
        return voice.say(f"week of {monday}", f"semaine du {monday}")
    if by == "quarter":
        return f"{voice.say('Q', 'T')}{(month.number + 2) // 3} {month.year}"
    if by == "year":
        return str(month.year)
    return voice.month(month) if by == "month" else voice.day(row.date)


def months_of(query: RowQuery, source: QueryData) -> list[Month]:
    months: set[Month] = set()
    for period in filter(None, map(source.covered, source.periods(query))):
        months.update(Month.of(period.start).through(Month.of(period.end)))
    return [month for month in sorted(months) if not _is_left_out(month.period, query)]


def whole_months(query: RowQuery, source: QueryData) -> list[Month]:
    """Those that the query asks for in full, that are over, and that the rows cover."""
    whole = []
    for month in months_of(query, source):
        is_asked = any(month.period.shared_with(period) == month.period for period in source.periods(query))
        covered = source.covered(month.period)
        is_covered = covered is not None and month.period.days - covered.days <= MISSING_DAYS_FORGIVEN
        if is_asked and is_covered and month.last_day <= source.today:
            whole.append(month)
    return whole


def days_of(query: RowQuery, source: QueryData) -> int:
    days: set[int] = set()
    for period in filter(None, map(source.covered, source.periods(query))):
        days.update(range(period.start.toordinal(), period.end.toordinal() + 1))
    for period in query.without_periods:
        days.difference_update(range(period.start.toordinal(), period.end.toordinal() + 1))
    return len(days)


def _is_left_out(period: Period, query: RowQuery) -> bool:
    return any(period.shared_with(other) == period for other in query.without_periods)
