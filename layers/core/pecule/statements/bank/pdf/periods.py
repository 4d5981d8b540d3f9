"""The days that a statement says it covers. Offers, fees and cards print dates of their own."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pecule.periods import Period
from pecule.statements.bank.pdf.days import PrintedDate, dated_in, printed_dates
from pecule.statements.bank.pdf.lines import PrintedLine
from pecule.statements.tables.dates import DateOrder
from pecule.text import fold

_BETWEEN = re.compile(r"\s*(?:au|à|to|jusqu.au|[-–—])\s*", re.IGNORECASE)
_DAY_ALONE = re.compile(r"\bdu (?P<day>\d\d?)(?:er)? au $", re.IGNORECASE)
# These three are matched on the folded words before a date.
_OTHER_MATTER = re.compile(
    r"\b(?:offres?|valables?|validite|expir\w*|frais|taux|tarifs?|interets|agios|cotisations?|abonnements?|plafonds?"
    r"|prochaine?)\b"
)
_OWN_PERIOD = re.compile(
    r"^(?:du|de|from)?$|\d du$|\b(?:relev.?|extrait|p.?riode?|op.?ration|transaction|mouvement|compte|livret|arr.?t.?"
    r"|date|statement)s?\b"
)
_CLOSING_DAY = re.compile(r"\b(?:releve|extrait)\b.* au$|\barrete(?: des? comptes?)?(?: au| le)?$|^date d[ue] releve$")


def stated_period(lines: Sequence[PrintedLine], order: DateOrder | None) -> Period | None:
    for line in lines:
        for start, period in _periods_in(line.text, order):
            if _announces(line.text[:start], _OWN_PERIOD):
                return period
    return None


def closing_day(lines: Sequence[PrintedLine], order: DateOrder | None) -> dt.date | None:
    """As in « Relevé au 30/09/2026 » or « Date d'arrêté : 30 septembre 2026 »."""
    for line in lines:
        for printed in printed_dates(line.text, order):
            if printed.has_year and _announces(line.text[: printed.start].rstrip(), _CLOSING_DAY):
                return printed.date
    return None


def latest_day(lines: Sequence[PrintedLine], order: DateOrder | None) -> dt.date | None:
    days = []
    for line in lines:
        for printed in printed_dates(line.text, order):
            if printed.has_year and not _OTHER_MATTER.search(fold(line.text[: printed.start])):
                days.append(printed.date)
    return max(days, default=None)


def _announces(before: str, words: re.Pattern[str]) -> bool:
    """Whether the cell that `before` ends in has these words, on a line about nothing else."""
    cell = before.rpartition("\t")[2]
    return bool(words.search(fold(cell))) and not _OTHER_MATTER.search(fold(before))


def _periods_in(text: str, order: DateOrder | None) -> Iterator[tuple[int, Period]]:
    """Each with the position at which it starts."""
    dates = list(printed_dates(text, order))
    for first, last in pairwise(dates):
        if last.has_year and _BETWEEN.fullmatch(text[first.end : last.start]):
            start = _first_day(first, last.date)
            if start <= last.date:
                yield first.start, Period(start, last.date)
    for last in dates:
        # « du 1er au 30 septembre 2026 »
        found = _DAY_ALONE.search(text[: last.start])
        if found and last.has_year and 1 <= int(found["day"]) <= last.date.day:
            yield found.start(), Period(last.date.replace(day=int(found["day"])), last.date)


def _first_day(first: PrintedDate, last: dt.date) -> dt.date:
    if first.has_year:
        return first.date
    return dated_in(first.date, Period.ending(last, 365))
