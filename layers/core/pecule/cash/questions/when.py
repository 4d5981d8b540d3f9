"""The periods that a question names."""

import calendar
import datetime as dt
import re
from collections.abc import Callable
from dataclasses import dataclass

from pecule.periods import ONE_DAY, Period, add_months, month_end

_MONTHS = {name.lower()[:size]: n for n, name in enumerate(calendar.month_name) if n for size in (3, 9)} | {"sept": 9}
_WEEKDAYS = [name.lower() for name in calendar.day_name]
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {name: number for number, name in enumerate(_NUMBERS.split(), 1)}
_COUNTS |= {"a": 1, "couple": 2, "few": 3, "thirty": 30, "sixty": 60, "ninety": 90}
_UNIT_DAYS = {"day": 1, "week": 7, "fortnight": 14}
_UNIT_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_LINKS = "today yesterday tomorrow this last next coming between since until till ytd mtd"
_UNITS = [unit + plural for unit in (*_UNIT_DAYS, *_UNIT_MONTHS) for plural in ("", "s")]
PERIOD_WORDS = frozenset([*_MONTHS, *_WEEKDAYS, *_COUNTS, *_UNITS, *_LINKS.split()])
# A month or day named without its year is taken to be ahead when it is this near, unless the tense says.
NEAR_DAYS = 45
EARLIEST_YEAR = 1900

_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_ORDINAL = r"(?:st|nd|rd|th)?"
_DAYS = rf"(?:the )?(?P<day>[0-3]?\d){_ORDINAL}(?: (?:to |and )?(?P<last>[0-3]?\d){_ORDINAL})?"
_COUNT = rf"(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)})(?: of)?"
_UNIT = f"(?P<unit>{'|'.join((*_UNIT_DAYS, *_UNIT_MONTHS))})s?"
_JOINS_A_RANGE = re.compile(r" (?:to|till|until|through) ")


@dataclass(frozen=True, slots=True)
class Calendar:
    today: dt.date
    looks_ahead: bool
    looks_back: bool

    def find(self, text: str) -> tuple[str, list[Period]]:
        """The text with PAST, WEEK or FUTURE in place of each period, and the periods in order.

        Raises `ValueError` for a day that does not exist, or that no books could hold.
        """
        found: list[tuple[int, int, Period]] = []
        for pattern, read in _READERS:
            for match in pattern.finditer(text):
                if not any(start < match.end() and match.start() < end for start, end, _ in found):
                    found.append((*match.span(), read(self, match.groupdict())))
        if any(period.start.year < EARLIEST_YEAR for *_, period in found):
            raise ValueError("too long ago")
        marked, periods, position = "", list[Period](), 0
        for start, end, period in sorted(found, key=lambda item: item[0]):
            before, position = text[position:start], end
            if periods and periods[-1].start <= period.start and _is_range(marked, before):
                periods[-1] = Period(start=periods[-1].start, end=period.end)
                continue
            if before.endswith("since "):
                period = Period(start=min(period.start, self.today), end=self.today)
            periods.append(period)
            marked += before + self._mark(period)
        return marked + text[position:], periods

    def _mark(self, period: Period) -> str:
        if period.start > self.today or (self.looks_ahead and period.end > self.today):
            return "FUTURE"
        return "WEEK" if period.days == 7 else "PAST"

    def dated(self, parts: dict[str, str]) -> Period:
        name = parts["month"]
        month = _MONTHS.get(name) or int(name)

        def in_year(year: int) -> Period:
            if not parts.get("day"):
                return Period.months_from(dt.date(year, month, 1))
            days = sorted({int(parts["day"]), int(parts.get("last") or parts["day"])})
            return Period(start=dt.date(year, month, days[0]), end=dt.date(year, month, days[-1]))

        return self._in_likeliest_year(in_year, parts.get("year"))

    def quarter(self, parts: dict[str, str]) -> Period:
        month = 3 * int(parts["number"]) - 2
        return self._in_likeliest_year(lambda year: Period.months_from(dt.date(year, month, 1), 3), parts["year"])

    def _in_likeliest_year(self, in_year: Callable[[int], Period], stated: str | None) -> Period:
        period = in_year(int(stated or self.today.year))
        if stated:
            return period
        if self.looks_ahead:
            return in_year(self.today.year + 1) if (self.today - period.end).days > 183 else period
        reach = 0 if self.looks_back else NEAR_DAYS
        return in_year(self.today.year - 1) if (period.start - self.today).days > reach else period

    def year(self, parts: dict[str, str]) -> Period:
        return Period.months_from(dt.date(int(parts["year"]), 1, 1), 12)

    def rolling(self, parts: dict[str, str]) -> Period:
        count, unit = _count(parts), parts["unit"]
        step = 1 if parts["side"] in {"next", "coming", "in", "within"} else -1
        if unit in _UNIT_DAYS:
            edge = self.today + dt.timedelta(step * count * _UNIT_DAYS[unit])
        else:
            edge = add_months(self.today, step * count * _UNIT_MONTHS[unit])
        return Period(start=min(edge, self.today) + ONE_DAY, end=max(edge, self.today))

    def relative(self, parts: dict[str, str]) -> Period:
        """This, last or next week or month, or some weeks or months ago. Weeks end today."""
        unit = parts["unit"]
        step = (
            -_count(parts) if parts.get("count") else {"last": -1, "next": 1, "coming": 1}.get(parts.get("side", ""), 0)
        )
        if unit in _UNIT_DAYS:
            days = _UNIT_DAYS[unit]
            return Period.ending(self.today + dt.timedelta(days * (step or self.looks_ahead)), days)
        months = _UNIT_MONTHS[unit]
        first = self.today.replace(day=1, month=self.today.month - (self.today.month - 1) % months)
        return Period.months_from(add_months(first, step * months), months)

    def to_date(self, parts: dict[str, str]) -> Period:
        return self.relative({"unit": "year" if parts["letter"] == "y" else "month"}).until(self.today)

    def rest_of_month(self, _: dict[str, str]) -> Period:
        last = month_end(self.today)
        return Period(start=min(self.today + ONE_DAY, last), end=last)

    def day_of_month(self, parts: dict[str, str]) -> Period:
        day = int(parts["day"])
        step = int(day <= self.today.day) if self.looks_ahead else -int(day > self.today.day)
        return Period.ending(add_months(self.today, step).replace(day=day), 1)

    def named_day(self, parts: dict[str, str]) -> Period:
        if (name := parts["name"]) in _WEEKDAYS:
            gap = _WEEKDAYS.index(name) - self.today.weekday()
            step = gap % 7 or 7 if self.looks_ahead else -(-gap % 7)
        else:
            step = {"yesterday": -1, "today": 0, "tomorrow": 1}[name]
        return Period.ending(self.today + dt.timedelta(step), 1)


def _count(parts: dict[str, str]) -> int:
    count = parts.get("count") or "a"
    return _COUNTS.get(count) or max(1, int(count))


def _is_range(marked: str, between: str) -> bool:
    if between == " and ":
        return bool(re.search(r"(?<!difference )(?<!changed )(?<!change )between \w+$", marked))
    return bool(_JOINS_A_RANGE.fullmatch(between)) and not re.search(r"compar|chang", marked)


_READERS = [
    (re.compile(rf"\b(?:{pattern})\b"), read)
    for pattern, read in (
        (rf"{_YEAR} (?P<month>[01]\d)(?: (?P<day>[0-3]\d))?", Calendar.dated),
        (rf"{_DAYS} (?:of )?{_MONTH}(?: {_YEAR})?", Calendar.dated),
        (rf"{_MONTH} {_DAYS}(?: {_YEAR})?(?! 000)", Calendar.dated),
        # `May` is a verb before a pronoun or another verb.
        (rf"(?:last |this )?(?!may (?:i|we|not|be|have|run|go|pay|need)\b){_MONTH}(?: {_YEAR})?", Calendar.dated),
        (rf"q(?P<number>[1-4])(?: {_YEAR})?", Calendar.quarter),
        (rf"(?:(?<=in )|(?<=for )|(?<=of )){_YEAR}", Calendar.year),
        (r"(?:end|rest) of (?:the |this )?month|month end|eom", Calendar.rest_of_month),
        (r"(?P<letter>[ym])(?:td|(?:ear|onth) to date)", Calendar.to_date),
        (r"(?:(?<=on )|(?<=by ))the (?P<day>[0-3]?\d)(?:st|nd|rd|th)", Calendar.day_of_month),
        (rf"{_COUNT} {_UNIT} ago", Calendar.relative),
        (rf"(?P<side>last|past|next|coming|in|within) (?:a )?{_COUNT} {_UNIT}", Calendar.rolling),
        (rf"(?P<side>past|(?<=the )(?:last|next|coming)) {_UNIT}", Calendar.rolling),
        (rf"(?P<side>this|last|next|coming|current) {_UNIT}", Calendar.relative),
        (rf"(?:last |next |this )?(?P<name>today|yesterday|tomorrow|{'|'.join(_WEEKDAYS)})s?", Calendar.named_day),
    )
]
