"""A stretch counted from one end of a period: « les deux premiers mois de l'année », "the last 10 days of May"."""

import datetime as dt
from decimal import Decimal
from functools import partial

from pecule.periods import ONE_DAY, Period, add_months
from pecule.questions.dates.calendar_words import MONTHS, RANKS, UNIT_DAYS, UNIT_MONTHS
from pecule.questions.dates.when import Calendar
from pecule.questions.sentence import Piece, Sentence

EDGE_WORDS = frozenset({"premiers", "premieres", "quarters", "trimestres", *RANKS})

_UNIT = f"(?P<unit>{'|'.join((*UNIT_DAYS, *UNIT_MONTHS))})s?"
_LINKS = ("of", "in", "de", "d", "du", "the", "l")
_OF_A_PERIOD = (
    rf"(?= (?:(?:{'|'.join(_LINKS)}) )+(?:this |last |cette |ce )?"
    rf"(?:{'|'.join(MONTHS)}|20\d\d|year|annee|an|month|mois)\b)"
)
_COUNT = r"(?P<count>[1-9]\d?)"
_PHRASES = [
    ("first", rf"first {_COUNT} {_UNIT}"),
    ("first", rf"{_COUNT} premiere?s? {_UNIT}"),
    ("last", rf"(?:last|final) {_COUNT} {_UNIT}"),
    ("last", rf"{_COUNT} derniere?s? {_UNIT}"),
    ("nth", rf"(?P<rank>{'|'.join(RANKS)})(?: e)? (?P<unit>semaine|week)"),
]


def mark_edges(sentence: Sentence) -> None:
    """Before the periods are read, or "2 weeks" would be counted back from today."""
    for end, phrase in _PHRASES:
        sentence.claim(phrase + _OF_A_PERIOD, partial(_edge, end))


def _edge(end: str, parts: dict[str, str]) -> Piece:
    # In small letters, so that one that finds no period stays an unknown word.
    count = RANKS[parts["rank"]] if "rank" in parts else int(parts["count"])
    return Piece(f"edge:{end}:{parts['unit']}", "", number=Decimal(count))


def read_edges(sentence: Sentence, calendar: Calendar) -> None:
    for start in reversed(range(len(sentence.pieces))):
        edge = sentence.pieces[start]
        if not edge.word.startswith("edge:"):
            continue
        place = start + 1
        while place < len(sentence.pieces) - 1 and sentence.words[place] in _LINKS:
            place += 1
        whole = sentence.pieces[place].period
        if whole:
            _, end, unit = edge.word.split(":")
            stretch = _stretch(whole, end, int(edge.number or 1), unit).shared_with(whole)
            if stretch:
                sentence.merge(start, place + 1, calendar.piece(stretch))


def _stretch(whole: Period, end: str, count: int, unit: str) -> Period:
    if end == "last":
        return Period(_moved(whole.end + ONE_DAY, -count, unit), whole.end)
    skipped = count - 1 if end == "nth" else 0
    return Period(_moved(whole.start, skipped, unit), _moved(whole.start, count, unit) - ONE_DAY)


def _moved(day: dt.date, count: int, unit: str) -> dt.date:
    if unit in UNIT_DAYS:
        return day + dt.timedelta(count * UNIT_DAYS[unit])
    return add_months(day, count * UNIT_MONTHS[unit])
