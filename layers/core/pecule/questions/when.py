"""Single periods as people name them: a day, a month, a season, the last ninety days."""

import datetime as dt
import re
from collections.abc import Callable
from dataclasses import dataclass

from pecule.periods import ONE_DAY, Month, Period, add_months, month_end
from pecule.questions.amounts import CURRENCY
from pecule.questions.sentence import Piece


def _by_place(names: str, first: int = 1) -> dict[str, int]:
    return {name: place for place, group in enumerate(names.split(), first) for name in group.split("|")}


_MONTHS = _by_place(
    "january|jan|janvier|janv february|feb|fevrier|fev|fevr march|mar|mars april|apr|avril|avr may|mai june|jun|juin "
    "july|jul|juillet|juil|juill august|aug|aout september|sep|sept|septembre october|oct|octobre "
    "november|nov|novembre december|dec|decembre"
)
_WEEKDAYS = _by_place(
    "monday|lundi tuesday|mardi wednesday|mercredi thursday|jeudi friday|vendredi saturday|samedi sunday|dimanche", 0
)
_RANKS = _by_place(
    "first|1st|premier|1er|1 second|2nd|deuxieme|2eme|2 third|3rd|troisieme|3eme|3 fourth|4th|quatrieme|4eme|4"
)
# The weather service's seasons, which are whole months.
_SEASONS = {"printemps": 3, "spring": 3, "ete": 6, "summer": 6, "automne": 9, "autumn": 9, "fall": 9}
_SEASONS |= {"hiver": 12, "winter": 12}
_UNIT_DAYS = {"day": 1, "jour": 1, "j": 1, "week": 7, "semaine": 7, "fortnight": 14, "quinzaine": 15}
_UNIT_MONTHS = {"month": 1, "mois": 1, "quarter": 3, "trimestre": 3, "semestre": 6, "year": 12, "an": 12, "annee": 12}
_COUNTS = {"a": 1, "one": 1, "un": 1, "une": 1, "couple": 2, "few": 3, "quelques": 3}
_NEAR_DAYS = {"avant hier": -2, "day before yesterday": -2, "yesterday": -1, "hier": -1, "apres demain": 2}
_NEAR_DAYS |= {"tomorrow": 1, "demain": 1, "today": 0, "aujourd hui": 0, "ce matin": 0, "ce midi": 0, "ce soir": 0}
_NEAR_DAYS |= {"this morning": 0, "tonight": 0, "last night": -1, "hier soir": -1}
# A month or day named without its year is taken to be ahead when it is this near, unless the tense says.
SOON_DAYS = 45

_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
_WEEKDAY = "|".join(_WEEKDAYS)
_YEAR = rf"(?P<year>(?:19|20)\d\d)(?! (?:{CURRENCY})\b)"
_LAST = "derniere?s?|passee?s?|ecoulee?s?"
_NEXT = "prochaine?s?|a venir|qui (?:vient|viennent|arrive)"
_OF_YEAR = (
    rf"(?: (?:de |of |en |in )?(?:{_YEAR}|(?P<last_year>l an(?:nee)? (?:{_LAST})|last year)|"
    r"(?P<this_year>cette annee|this year|(?<=of )the year|(?<=de )l annee)))?"
)
_SIDE = rf"(?: (?P<after>{_LAST}|{_NEXT}))?"
_DAY = r"(?P<day>[0-3]?\d|premier)(?:st|nd|rd|th|er)?"
_DAYS = rf"(?:the |le )?{_DAY}(?: (?:to |and |au |et )?(?:le |the )?(?P<last>[0-3]?\d)(?:st|nd|rd|th)?)?"
_COUNT = rf"(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)})(?: of)?"
_UNIT = f"(?P<unit>{'|'.join((*_UNIT_DAYS, *_UNIT_MONTHS))})s?"
_NOT_A_SUM = rf"(?! (?:{CURRENCY}|k)\b)"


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
        month = _MONTHS.get(parts["month"]) or int(parts["month"])

        def in_year(year: int) -> Period:
            if "day" not in parts:
                return Month(year, month).period
            first = _RANKS.get(parts["day"]) or int(parts["day"])
            days = sorted({first, int(parts.get("last", first))})
            return Period(dt.date(year, month, days[0]), dt.date(year, month, days[-1]))

        return self._in_likeliest_year(in_year, parts)

    def part_of_year(self, parts: dict[str, str]) -> Piece:
        months = 3 if parts["size"][0] in "qt" else 6
        first = months * (_RANKS[parts["rank"]] - 1) + 1
        return self._in_likeliest_year(lambda year: Period.months_from(dt.date(year, first, 1), months), parts)

    def season(self, parts: dict[str, str]) -> Piece:
        first = _SEASONS[parts["season"]]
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
        if unit in _UNIT_DAYS:
            edge = self.today + dt.timedelta(step * count * _UNIT_DAYS[unit])
        else:
            edge = add_months(self.today, step * count * _UNIT_MONTHS[unit])
        return self.piece(Period(min(edge, self.today) + ONE_DAY, max(edge, self.today)))

    def ago(self, parts: dict[str, str]) -> Piece:
        return self.piece(self._unit(parts["unit"], -_count(parts)))

    def before_last(self, parts: dict[str, str]) -> Piece:
        return self.piece(self._unit(parts["unit"], -2))

    def relative(self, parts: dict[str, str]) -> Piece:
        return self.piece(self._unit(parts["unit"], _side(parts)))

    def _unit(self, unit: str, step: int) -> Period:
        """This week or month, or the one that many steps away."""
        if unit in _UNIT_MONTHS:
            months = _UNIT_MONTHS[unit]
            first = self.today.replace(day=1, month=self.today.month - (self.today.month - 1) % months)
            return Period.months_from(add_months(first, step * months), months)
        days = _UNIT_DAYS[unit]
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
        return self.piece(Period.ending(self.today + dt.timedelta(_NEAR_DAYS[parts["name"]]), 1))

    def weekday(self, parts: dict[str, str]) -> Piece:
        days_until = (_WEEKDAYS[parts["name"]] - self.today.weekday()) % 7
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
    return _COUNTS.get(count) or max(1, int(count))


def _side(parts: dict[str, str]) -> int:
    """-1 for the last one, 1 for the next, and 0 when the words do not say."""
    said = parts.get("side") or parts.get("after") or ""
    if re.fullmatch(f"last|past|{_LAST}", said):
        return -1
    if re.fullmatch(f"next|coming|within|dans|d ici|{_NEXT}", said):
        return 1
    return 0


_WHOLE = "full|whole|complete|calendar|complets|completes|entiers|pleins"
_SINCE_OR_UNTIL = "|".join(f"(?<={word} )" for word in ("depuis", "since", "avant", "before", "by", "until", "ici"))

# The first reader that fits some words takes them.
READERS: list[tuple[str, Callable[[Calendar, dict[str, str]], Piece | None]]] = [
    (r"(?P<year>\d{4})-(?P<month>\d\d)(?:-(?P<day>\d\d))?", Calendar.dated),
    (r"(?P<month>\d\d?)/(?P<year>\d{4})", Calendar.dated),
    (r"(?P<first>\d\d?)(?:/|[.-](?=\d+[.-]))(?P<second>\d\d?)(?:[/.-](?P<year>\d{4}|\d\d))?", Calendar.slashed),
    (rf"(?:(?:{_WEEKDAY}) )?(?<!top ){_DAYS} (?:of )?{_MONTH}{_SIDE}{_OF_YEAR}", Calendar.dated),
    (rf"{_MONTH} (?!le ){_DAYS}{_NOT_A_SUM}(?: ,)?{_OF_YEAR}", Calendar.dated),
    # `May` is a verb before a pronoun or another verb.
    (
        rf"(?:(?:ce )?mois d[e]? |month of )?(?:(?P<side>last|next) |this )?"
        rf"(?!may (?:i|we|not|be|have|run|go|pay|need)\b){_MONTH}{_SIDE}{_OF_YEAR}",
        Calendar.dated,
    ),
    (rf"(?P<size>[qtsh])(?P<rank>[1-4]){_OF_YEAR}", Calendar.part_of_year),
    (
        rf"(?P<rank>{'|'.join(_RANKS)})(?: e)? (?P<size>quarter|trimestre|semestre|half(?! of (?!the year|20)))"
        rf"{_OF_YEAR}",
        Calendar.part_of_year,
    ),
    (
        rf"(?:(?P<side>last|past|next) |(?:this|cet|ce|l|d|en|in|the) |(?!ete|fall))(?P<season>{'|'.join(_SEASONS)})"
        rf"{_SIDE}{_OF_YEAR}",
        Calendar.season,
    ),
    (rf"(?:la|cette) rentree(?! d argent)(?: scolaire| des classes)?{_SIDE}{_OF_YEAR}", Calendar.back_to_school),
    (rf"(?:{_SINCE_OR_UNTIL})(?P<limit>noel|christmas|xmas){_SIDE}{_OF_YEAR}", Calendar.christmas),
    (rf"(?:(?P<side>last) |this )?(?:noel|christmas|xmas){_SIDE}{_OF_YEAR}", Calendar.christmas),
    (rf"(?:l annee|(?:the )?year|(?P<lead>en|in)) {_YEAR}", Calendar.year),
    (rf"(?<!than )(?<!plus de )(?<!euros ){_YEAR}", Calendar.year),
    (
        rf"(?:(?:end|rest) of (?:the |this )?|(?:fin|reste) (?:du |de ce |de l |de |d ))(?P<unit>month|mois|year|annee)"
        rf"(?! (?:{_LAST}|{_NEXT}))|month end|eom",
        Calendar.rest_of,
    ),
    (r"(?P<letter>[yqm])(?:td|(?:ear|uarter|onth) to date)", Calendar.to_date),
    (rf"{_COUNT} {_UNIT} (?:ago|back)", Calendar.ago),
    (rf"(?:il )?y a {_COUNT} {_UNIT}", Calendar.ago),
    (rf"(?:the )?{_UNIT} before last", Calendar.before_last),
    (rf"avant derniere? {_UNIT}", Calendar.before_last),
    (
        rf"(?P<side>last|past|next|coming|within|dans|d ici) (?:a )?{_COUNT} (?:(?P<whole>{_WHOLE}) )?{_UNIT}",
        Calendar.rolling,
    ),
    (rf"(?:{_COUNT} )(?P<side>{_LAST}|{_NEXT}) {_UNIT}(?: (?P<whole>{_WHOLE}))?", Calendar.rolling),
    (rf"{_COUNT} {_UNIT} (?P<side>{_LAST}|{_NEXT})", Calendar.rolling),
    (rf"(?:(?P<since>depuis)|sur|en|in|over|pendant|for) {_COUNT} {_UNIT}(?: glissante?s?)?", Calendar.rolling),
    (rf"(?P<count>\d{{1,3}}) {_UNIT}(?: glissants?)?", Calendar.rolling),
    (r"(?:(?P<side>last|past|next|dernier)|this|ce) (?:week end|weekend)" + _SIDE, Calendar.weekend),
    (rf"(?:week end|weekend) (?P<after>{_LAST}|{_NEXT})", Calendar.weekend),
    (
        rf"(?P<side>past|(?<=the )(?:last|next|coming)(?! (?:full|quarter))|derniere(?= annee)) {_UNIT}",
        Calendar.rolling,
    ),
    (rf"(?:ce |cette )?{_UNIT} (?P<after>{_LAST}|{_NEXT})(?! fois)", Calendar.relative),
    (
        rf"(?P<side>this|last|next|coming|current|ce|cette|cet|dernier|derniere|prochain|prochaine) (?:(?:{_WHOLE}) )?"
        rf"(?!jours|semaines|days|weeks|months){_UNIT}(?: ci| complet)?",
        Calendar.relative,
    ),
    (rf"{_UNIT} (?:en cours|courante?|actuel|actuelle)", Calendar.relative),
    (
        r"(?<!jour )(?<!day )"
        r"(?:du|sur le|dans le|(?:de|sur|dans) (?:l|la)|(?<=debut )de?|(?:of|for|over|during) the|ma|mon|my) "
        r"(?P<unit>mois|annee|semaine|trimestre|month|year|week|quarter)"
        r"(?! (?:du |of |d avant|d apres|prec|suiv|before|after|par|where|ou |le plus|le moins))",
        Calendar.relative,
    ),
    (rf"(?P<name>{'|'.join(sorted(_NEAR_DAYS, key=len, reverse=True))})s?", Calendar.near_day),
    (rf"(?P<name>{_WEEKDAY}) (?P<after>{_LAST}|{_NEXT})", Calendar.weekday),
    # « Le samedi » is every Saturday.
    (
        rf"(?:(?P<side>last|next) |this |ce |(?<!le )(?<!les )(?<!every )(?<!chaque ))(?P<name>{_WEEKDAY})",
        Calendar.weekday,
    ),
    (
        r"(?:the (?=\d+[a-z])|le |(?<=jusqu )au )(?P<day>[0-3]?\d)(?:st|nd|rd|th|er)?" + _NOT_A_SUM,
        Calendar.day_of_month,
    ),
]
