"""Reads a question's periods, then what is said around them: since, until, between, the month before."""

import datetime as dt
import re
from functools import cache, partial
from itertools import pairwise

from pecule.periods import ONE_DAY, Month, Period, add_months, month_end
from pecule.questions.dates.edges import EDGE_WORDS, mark_edges, read_edges
from pecule.questions.dates.period_phrases import READERS
from pecule.questions.dates.when import Calendar
from pecule.questions.query import EARLIEST_YEAR, LATEST_YEAR
from pecule.questions.sentence import Piece, Sentence

# Where a period starts when only its end is named.
BEGINNING = dt.date(EARLIEST_YEAR, 1, 1)

_ARTICLES = "(?: (?:le|la|l|the|du|de|d|of|a|au|en|in))*"
_START = "debut|start|beginning|early"
_PARTS = f"{_START}|mi|mid|milieu|middle|fin|end|late"
_FIRST_OR_LAST = "(?:premiere|first|derniere|last|deuxieme|seconde?) (?:semaine|week|quinzaine|moitie|half)"
_LIMITS = {
    "since": "depuis|since|a partir|starting(?: from)?|a compter",
    "after": "apres|after",
    "before": "avant|before",
    "until": "jusqu|jusque|until|till|up to|d ici|by",
}
_TO = re.compile(rf"(?:to|till|until|through|thru|a|au|jusqu|jusque){_ARTICLES}|")
_AND = re.compile(rf"(?:and|et){_ARTICLES}")
_BETWEEN = re.compile(rf"\b(?:between|entre){_ARTICLES}$")
_COMPARES = re.compile(r"\b(?:compar|chang|differen|ecart|vari|evolu|augment|baiss|grow|grew|increas|decreas)")
_UNIT = "(?P<unit>mois|month|semaine|week|annee|an|year|trimestre|quarter|jour|day|periode|period|celui|celle|one)"
_MONTHS_IN = {"mois": 1, "month": 1, "trimestre": 3, "quarter": 3, "annee": 12, "an": 12, "year": 12}
_STEPS = [
    (
        r"(?:meme|same) (?:mois|month|periode?|epoque|time|moment|date)(?: de| of)? "
        r"(?:l an(?:nee)? (?:derniere?|passee?|d avant|precedente?)|last year|a year (?:ago|earlier))",
        -12,
    ),
    (
        r"(?:l an(?:nee)? (?:derniere?|passee?)|last year) "
        r"(?:a la|au|sur la|at the) (?:meme|same) (?:epoque|periode|date|moment|time)",
        -12,
    ),
    (rf"{_UNIT} (?:d avant|precedente?|before(?! last)(?: that)?)|(?:previous|prior) (?P<same>\w+)|la veille", -1),
    (rf"{_UNIT} (?:d apres|suivante?|after(?: that)?)|following (?P<same>\w+)|le lendemain", 1),
]


class ImpossibleDateError(ValueError):
    """A day that does not exist, or that no ledger could hold."""


@cache
def period_words() -> frozenset[str]:
    patterns = [*(pattern for pattern, _ in READERS + _STEPS), *_LIMITS.values(), _PARTS]
    plain = re.sub(r"\(\?P<\w+>|\\\w|\[\w+\]", " ", " ".join(patterns))
    words = {"dernier", "derniers", "dernieres", "prochains", "precedent", "suivant", "passe"}
    for word in re.findall(r"[a-z?]{3,}", plain):
        words |= {word.replace("?", ""), re.sub(r".\?", "", word)}
    return frozenset(words | EDGE_WORDS | {"days", "weeks", "months", "years", "jours", "semaines", "annees", "ans"})


def read_periods(sentence: Sentence, calendar: Calendar, earlier: Period | None) -> None:
    """`earlier` is the last question's period, from which « le mois d'avant » is counted."""
    try:
        _mark_steps(sentence)
        mark_edges(sentence)
        for pattern, read in READERS:
            sentence.claim(pattern, partial(read, calendar))
        _read_year_apart(sentence, calendar)
        _read_steps(sentence, calendar, earlier)
        read_edges(sentence, calendar)
        _read_parts(sentence, calendar)
        _read_weeks_of(sentence, calendar)
        _read_ranges(sentence, calendar)
        _read_limits(sentence, calendar)
    except (ValueError, OverflowError) as error:
        raise ImpossibleDateError from error
    for piece in sentence.pieces:
        if piece.period and not BEGINNING <= piece.period.start <= piece.period.end <= dt.date(LATEST_YEAR, 12, 31):
            raise ImpossibleDateError


def _mark_steps(sentence: Sentence) -> None:
    for pattern, step in _STEPS:
        sentence.claim(pattern, partial(_step, step))


def _step(step: int, parts: dict[str, str]) -> Piece | None:
    unit = parts.get("unit") or parts.get("same") or "period"
    if not re.fullmatch(_UNIT, unit):
        return None
    return Piece(f"STEP:{step}:{unit.upper()}", "")


def _read_steps(sentence: Sentence, calendar: Calendar, earlier: Period | None) -> None:
    named = next((piece.period for piece in sentence.pieces if piece.period), None)
    for place, piece in enumerate(sentence.pieces):
        if piece.word.startswith("STEP:"):
            _, step, unit = piece.word.lower().split(":")
            base = named or earlier or _current(unit, calendar)
            sentence.merge(place, place + 1, calendar.piece(_stepped(base, int(step), unit)))


def _current(unit: str, calendar: Calendar) -> Period:
    name = unit if unit in (*_MONTHS_IN, "semaine", "week", "jour", "day") else "month"
    return calendar.relative({"unit": name}).period or Month.of(calendar.today).period


def _stepped(base: Period, step: int, unit: str) -> Period:
    if abs(step) > 1:
        return _shifted(base, step)
    if unit in _MONTHS_IN:
        # « L'année d'avant » after a month is that month a year earlier.
        months = _MONTHS_IN[unit]
        if base.days <= 31 * months and base.start.day == 1:
            return _shifted(base, step * months)
        return Period.months_from(add_months(base.start if step < 0 else base.end, step * months), months)
    if step < 0 and unit not in ("semaine", "week"):
        return base.previous()
    days = 7 if unit in ("semaine", "week") else base.days
    if step < 0:
        return Period.ending(base.start - ONE_DAY, days)
    if base.is_whole_months and days == base.days:
        return _shifted(base, Month.of(base.end).since(Month.of(base.start)) + 1)
    return Period.ending(base.end + dt.timedelta(days), days)


def _shifted(period: Period, months: int) -> Period:
    end = add_months(period.end, months)
    return Period(add_months(period.start, months), month_end(end) if period.is_whole_months else end)


def _lead(sentence: Sentence, place: int, pattern: str) -> tuple[str, int]:
    """The words of `pattern` just before a piece, and where they start."""
    before = " ".join(sentence.words[:place])
    found = re.search(rf"(?<!\S)({pattern}){_ARTICLES}$", before)
    if not found:
        return "", place
    return found[1], before.count(" ", 0, found.start())


def _read_year_apart(sentence: Sentence, calendar: Calendar) -> None:
    """« L'an dernier, en décembre »."""
    for place, (year, link, month) in enumerate(zip(*(sentence.pieces[step:] for step in range(3)), strict=False)):
        is_a_year = year.period is not None and year.period.days >= 365 and link.word in ("en", "in", "au", "a")
        if is_a_year and year.period and month.period and month.is_year_guessed:
            period = _shifted(month.period, 12 * (year.period.start.year - month.period.start.year))
            sentence.merge(place, place + 3, calendar.piece(period))
            return


def _read_weeks_of(sentence: Sentence, calendar: Calendar) -> None:
    for place in reversed(range(len(sentence.pieces))):
        period = sentence.pieces[place].period if place < len(sentence.pieces) else None
        said, start = _lead(sentence, place, "semaine|week") if period else ("", place)
        if period and said and period.days <= 8:
            week = Period.ending(period.start + dt.timedelta(6 - period.start.weekday()), 7)
            sentence.merge(start, place + 1, calendar.piece(week if period.days == 1 else period))


def _read_parts(sentence: Sentence, calendar: Calendar) -> None:
    for place in reversed(range(len(sentence.pieces))):
        piece = sentence.pieces[place] if place < len(sentence.pieces) else None
        if piece and piece.period and piece.period.is_whole_months:
            part, start = _lead(sentence, place, f"{_FIRST_OR_LAST}|{_PARTS}")
            # `Late in March` is about paying late.
            is_weekend = part == "end" and sentence.words[start - 1 : start] == ["week"]
            if part and not is_weekend and (part != "late" or start == place - 1):
                narrowed = calendar.piece(_part_of(piece.period, part), is_year_guessed=piece.is_year_guessed)
                sentence.merge(start, place + 1, narrowed)


def _part_of(period: Period, part: str) -> Period:
    days = period.days // 3
    if " " in part:
        days = 7 if part.endswith(("semaine", "week")) else period.days // 2
    if re.match(f"{_START}|premiere|first", part):
        return Period.ending(period.start + dt.timedelta(days - 1), days)
    if part.startswith("mi"):
        return Period.ending(period.start + dt.timedelta(2 * days - 1), days)
    if part.startswith(("deuxieme", "second")):
        return Period(period.start + dt.timedelta(days), period.start + dt.timedelta(min(2 * days, period.days - 1)))
    return Period.ending(period.end, days)


def _read_ranges(sentence: Sentence, calendar: Calendar) -> None:
    places = [place for place, piece in enumerate(sentence.pieces) if piece.period]
    taken = len(sentence.pieces)
    for first, second in reversed(list(pairwise(places))):
        if second >= taken:
            continue
        before, link = " ".join(sentence.words[:first]), " ".join(sentence.words[first + 1 : second])
        opening, closing = _in_the_same_years(sentence.pieces[first], sentence.pieces[second], link)
        is_range = _TO.fullmatch(link) or (_AND.fullmatch(link) and _BETWEEN.search(before))
        if not link and closing.shared_with(opening):
            # « Le 15 novembre ce mois-ci »: one narrows the other.
            continue
        is_comparison = _COMPARES.search(sentence.text) and len(places) == 2
        if is_range and not is_comparison and opening.start <= closing.end:
            _, start = _lead(sentence, first, "between|entre|depuis|since")
            sentence.merge(start, second + 1, calendar.piece(Period(opening.start, closing.end)))
            taken = start
        elif not sentence.pieces[second].is_year_guessed and opening != closing:
            sentence.pieces[first].period = opening
            sentence.pieces[first].is_year_guessed = False


def _in_the_same_years(first: Piece, second: Piece, link: str) -> tuple[Period, Period]:
    """« De novembre à février » and « mars et avril 2025 » leave a year unsaid."""
    assert first.period and second.period
    opening, closing = first.period, second.period
    if first.is_year_guessed and (len(link) <= len("jusqu au") and (second.is_year_guessed or closing.days <= 92)):
        opening = _shifted(opening, 12 * (closing.end.year - opening.start.year))
        if opening.start > closing.end:
            opening = _shifted(opening, -12)
    elif second.is_year_guessed:
        closing = _shifted(closing, 12 * (opening.start.year - closing.end.year))
        if closing.end < opening.start:
            closing = _shifted(closing, 12)
    return opening, closing


def _read_limits(sentence: Sentence, calendar: Calendar) -> None:
    for limit, words in _LIMITS.items():
        for place in reversed(range(len(sentence.pieces))):
            period = sentence.pieces[place].period if place < len(sentence.pieces) else None
            said, start = _lead(sentence, place, words) if period else ("", place)
            if period and said:
                # "Before the end of April" takes in its last days.
                is_an_end = limit == "before" and re.search(r"\b(?:end|fin)\b", sentence.pieces[place].said.lower())
                limited = _limited(period, "until" if is_an_end else limit, calendar.today)
                sentence.merge(start, place + 1, calendar.piece(limited))


def _limited(period: Period, limit: str, today: dt.date) -> Period:
    if limit == "since":
        return Period(period.start, max(today, period.end if period.start > today else today))
    if limit == "after":
        return Period(period.end + ONE_DAY, max(today, period.end + ONE_DAY))
    end = period.end
    # « Avant la fin du mois » takes in the rest of the month.
    if limit == "before" and period.start != today + ONE_DAY:
        end = period.start - ONE_DAY
    return Period(today + ONE_DAY if end > today else BEGINNING, end)
