"""Single periods as people name them: a day, a month, a season, the last ninety days."""

import datetime as dt
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from pecule.periods import ONE_DAY, Month, Period, add_months, month_end
from pecule.questions.dates.calendar_words import (
    COUNTS,
    LAST,
    MONTHS,
    NEAR_DAYS,
    NEXT,
    RANKS,
    SEASONS,
    UNIT_DAYS,
    UNIT_MONTHS,
    WEEKDAYS,
)
from pecule.questions.sentence import Piece

# A month or day named without its year is taken to be ahead when it is this near, unless the tense says.
SOON_DAYS = 45


@dataclass(frozen=True, slots=True)
class Calendar:
    today: dt.date
    looks_ahead: bool = False
    looks_back: bool = True
    # Otherwise a week runs from Monday to Sunday.
    weeks_end_today: bool = False
    # How `3/4` is read. The answer spells the date out, so that a slip shows.
    month_first: bool = False

    def piece(self, period: Period, *, is_year_guessed: bool = False) -> Piece:
        mark = "WEEK" if period.days == 7 else "PAST"
        if period.start > self.today or (self.looks_ahead and period.end > self.today):
            mark = "FUTURE"
        return Piece(mark, "", period=period, is_year_guessed=is_year_guessed)

    def slashed(self, parts: dict[str, str]) -> Piece:
        first, second = parts["first"], parts["second"]
        is_month_first = int(second) > 12 or (int(first) <= 12 and self.month_first)
        month, day = (first, second) if is_month_first else (second, first)
        year = {"year": f"20{parts['year']}"[-4:]} if "year" in parts else {}
        return self.dated({"month": month, "day": day, **year})

    def dated(self, parts: dict[str, str]) -> Piece:
        month = MONTHS.get(parts["month"]) or int(parts["month"])

        def in_year(year: int) -> Period:
            if "day" not in parts:
                return Month(year, month).period
            first = RANKS.get(parts["day"]) or int(parts["day"])
            days = sorted({first, int(parts.get("last", first))})
            return Period(dt.date(year, month, days[0]), dt.date(year, month, days[-1]))

        return self._in_likeliest_year(in_year, parts)

    def part_of_year(self, parts: dict[str, str]) -> Piece:
        months = 3 if parts["size"][0] in "qt" else 6
        first = months * (RANKS[parts["rank"]] - 1) + 1
        # The next quarter is seldom named unless the tense says so.
        calendar = replace(self, looks_back=True)
        return calendar._in_likeliest_year(lambda year: Period.months_from(dt.date(year, first, 1), months), parts)

    def season(self, parts: dict[str, str]) -> Piece:
        first = SEASONS[parts["season"]]
        # The winter of a year is the one that ends in it.
        return self._in_likeliest_year(
            lambda year: Period.months_from(dt.date(year - first // 12, first, 1), 3), parts, may_straddle=True
        )

    def back_to_school(self, parts: dict[str, str]) -> Piece:
        return self.dated(parts | {"month": "9"})

    def christmas(self, parts: dict[str, str]) -> Piece:
        """The day, as a limit; otherwise its month, when the presents are bought."""
        return self.dated(parts | {"month": "12"} | ({"day": "25"} if "limit" in parts else {}))

    def _in_likeliest_year(
        self, in_year: Callable[[int], Period], parts: dict[str, str], *, may_straddle: bool = False
    ) -> Piece:
        this_year = self.today.year
        if parts.keys() & {"year", "last_year", "this_year"}:
            return self.piece(in_year(int(parts.get("year", this_year - ("last_year" in parts)))))
        side = _side(parts)
        years = [this_year + 1, this_year, this_year - 1]
        if side > 0 or (self.looks_ahead and not side):
            passed_days = 0 if side else 183
            year = next(year for year in reversed(years[:2]) if (self.today - in_year(year).end).days <= passed_days)
            return self.piece(in_year(year), is_year_guessed=True)
        reach = self.today + dt.timedelta(0 if self.looks_back else SOON_DAYS)
        for year in years if may_straddle or reach.year > this_year else years[1:]:
            period = in_year(year)
            if period.end < self.today if side else period.start <= reach:
                break
        return self.piece(period, is_year_guessed=True)

    def year(self, parts: dict[str, str]) -> Piece | None:
        year = int(parts["year"])
        if "lead" not in parts and not self.today.year - 15 <= year <= self.today.year + 1:
            return None
        return self.piece(Period.months_from(dt.date(year, 1, 1), 12))

    def rolling(self, parts: dict[str, str]) -> Piece:
        count, unit = _count(parts), parts["unit"]
        step = _side(parts) or (1 if self.looks_ahead and "since" not in parts else -1)
        if "whole" in parts:
            last = self._unit(unit, -1)
            return self.piece(Period(self._unit(unit, -count).start, last.end))
        if unit in UNIT_DAYS:
            edge = self.today + dt.timedelta(step * count * UNIT_DAYS[unit])
        else:
            edge = add_months(self.today, step * count * UNIT_MONTHS[unit])
            if self.today == month_end(self.today):
                edge = month_end(edge)
        return self.piece(Period(min(edge, self.today) + ONE_DAY, max(edge, self.today)))

    def ago(self, parts: dict[str, str]) -> Piece:
        return self.piece(self._unit(parts["unit"], -_count(parts)))

    def before_last(self, parts: dict[str, str]) -> Piece:
        return self.piece(self._unit(parts["unit"], -2))

    def relative(self, parts: dict[str, str]) -> Piece:
        return self.piece(self._unit(parts["unit"], _side(parts)))

    def _unit(self, unit: str, step: int) -> Period:
        """This week or month, or the one that many steps away."""
        if unit in UNIT_MONTHS:
            months = UNIT_MONTHS[unit]
            first = self.today.replace(day=1, month=self.today.month - (self.today.month - 1) % months)
            return Period.months_from(add_months(first, step * months), months)
        days = UNIT_DAYS[unit]
        if days == 7 and not self.weeks_end_today:
            return Period.ending(self.today + dt.timedelta(6 - self.today.weekday() + 7 * step), 7)
        if self.looks_ahead and not step:
            step = 1
        return Period.ending(self.today + dt.timedelta(days * step), days)

    def to_date(self, parts: dict[str, str]) -> Piece:
        unit = {"y": "year", "q": "quarter", "m": "month"}[parts["letter"]]
        return self.piece(self._unit(unit, 0).until(self.today))

    def rest_of(self, parts: dict[str, str]) -> Piece:
        last = month_end(self.today) if parts.get("unit", "m")[0] == "m" else self.today.replace(month=12, day=31)
        return self.piece(Period(min(self.today + ONE_DAY, last), last))

    def weekend(self, parts: dict[str, str]) -> Piece:
        sunday = self.today + dt.timedelta(6 - self.today.weekday())
        has_begun = self.today >= sunday - ONE_DAY
        step = _side(parts)
        if not step and not has_begun and not self.looks_ahead:
            step = -1
        return self.piece(Period.ending(sunday + dt.timedelta(weeks=step if has_begun else min(step, 0)), 2))

    def day_of_month(self, parts: dict[str, str]) -> Piece:
        day = int(parts["day"])
        month = Month.of(self.today)
        if self.looks_ahead and day <= self.today.day:
            month = month.next
        elif not self.looks_ahead and day > self.today.day:
            month = month.previous
        return self.piece(Period.ending(month.first_day.replace(day=day), 1))

    def near_day(self, parts: dict[str, str]) -> Piece:
        return self.piece(Period.ending(self.today + dt.timedelta(NEAR_DAYS[parts["name"]]), 1))

    def weekday(self, parts: dict[str, str]) -> Piece:
        days_until = (WEEKDAYS[parts["name"]] - self.today.weekday()) % 7
        side = _side(parts)
        if side > 0 or (self.looks_ahead and not side):
            step = days_until or 7
        elif days_until or side:
            step = days_until - 7
        else:
            step = 0
        return self.piece(Period.ending(self.today + dt.timedelta(step), 1))


def _count(parts: dict[str, str]) -> int:
    count = parts.get("count", "a")
    return COUNTS.get(count) or max(1, int(count))


def _side(parts: dict[str, str]) -> int:
    """-1 for the last one, 1 for the next, and 0 when the words do not say."""
    said = parts.get("side") or parts.get("after") or ""
    if re.fullmatch(f"last|past|{LAST}", said):
        return -1
    if re.fullmatch(f"next|coming|within|dans|d ici|{NEXT}", said):
        return 1
    return 0
