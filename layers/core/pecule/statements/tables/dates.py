"""One date as people write it."""

import datetime as dt
import re
from functools import lru_cache
from typing import Literal, NamedTuple

from pecule.text import fold

DateOrder = Literal["dmy", "mdy"]

_MONTH_NAMES = (
    "janvier janv jan january",
    "fevrier fevr fev feb february",
    "mars mar march",
    "avril avr apr april",
    "mai may",
    "juin jun june",
    "juillet juil jul july",
    "aout aou aug august",
    "septembre sept sep september",
    "octobre oct october",
    "novembre nov november",
    "decembre dec december",
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_WEEKDAY = r"(?:(?:lun|mar|mer|jeu|ven|sam|dim|mon|tue|wed|thu|fri|sat|sun)[a-z]* )?"
# The calendar date is taken as written, so a time and its offset are only recognised.
_TIME = re.compile(
    r"(?:T|,?\s+(?:(?:à|at|-)\s+)?)\d{1,2}[:h]\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?)?"
    r"\s*(?:[a-z]{1,4})?\s*(?:[+-]\d\d?:?(?:\d\d)?)?$",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/. ])(\d\d?)(?:\2|')(\d{4}|\d\d)")
_UNSEPARATED = re.compile(r"(\d\d)()(\d\d)(20\d\d)")
_DAY_THEN_NAME = re.compile(rf"{_WEEKDAY}(?P<day>\d\d?)(?:er|st|nd|rd|th)? ?(?P<month>[a-z]+) ?(?P<year>\d{{4}}|\d\d)")
_NAME_THEN_DAY = re.compile(rf"{_WEEKDAY}(?P<month>[a-z]+) (?P<day>\d\d?)(?:st|nd|rd|th)? (?P<year>\d{{4}}|\d\d)")
_LONGEST = 60
_YEARS = range(1900, 2200)
_CENTURY_PIVOT = 69
_SERIAL_EPOCH = dt.date(1899, 12, 30)
# A spreadsheet's day numbers from 1980 to 2064: a date column that lost its format shows them.
_SERIALS = range(29_221, 60_000)


class Readings(NamedTuple):
    """What a text means in each order. The two are equal when the order does not matter."""

    dmy: dt.date | None
    mdy: dt.date | None


_NO_DATE = Readings(None, None)


def is_date(text: str) -> bool:
    return readings(text) != _NO_DATE


def readings(text: str) -> Readings:
    return _readings(_TIME.sub("", text).lstrip("'")) if len(text) <= _LONGEST else _NO_DATE


def fits_date_column(text: str) -> bool:
    return readings_in_date_column(text) != _NO_DATE


def readings_in_date_column(text: str) -> Readings:
    """There, and only there, a bare number is a spreadsheet's day."""
    days = text.replace(",", ".").partition(".")
    if len(days[0]) == 5 and (days[0] + days[2]).isdecimal() and int(days[0]) in _SERIALS:
        day = _SERIAL_EPOCH + dt.timedelta(int(days[0]))
        return Readings(day, day)
    return readings(text)


@lru_cache(maxsize=8192)
def _readings(text: str) -> Readings:
    if found := _YEAR_LAST.fullmatch(text) or _UNSEPARATED.fullmatch(text):
        return Readings(_date(found[4], found[3], found[1]), _date(found[4], found[1], found[3]))
    day = None
    if (found := _YEAR_FIRST.fullmatch(text)) and (found[2] or len(text) == len("YYYYMMDD")):
        day = _date(found[1], found[3], found[4])
    elif found := _DAY_THEN_NAME.fullmatch(words := fold(text)) or _NAME_THEN_DAY.fullmatch(words):
        day = _date(found["year"], _MONTHS.get(found["month"], 0), found["day"])
    return Readings(day, day)


def _date(year: str, month: str | int, day: str) -> dt.date | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < _CENTURY_PIVOT else 1900
    try:
        return dt.date(number, int(month), int(day)) if number in _YEARS else None
    except ValueError:
        return None
