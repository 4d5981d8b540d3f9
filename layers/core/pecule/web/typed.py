"""Amounts and dates as French people type them."""

import datetime as dt
import re
from decimal import Decimal

from pecule.errors import InvalidInputError
from pecule.money import MAX_AMOUNT, typed_amount
from pecule.periods import FIRST_MONTH, LAST_MONTH, Month, add_months
from pecule.text import fold

_ISO_DATE = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
_LEAD_IN = re.compile(r"^(?:(?:pour|avant|d ici|en|fin|a|au|le|la|l) )+")
_COUNTS = ("un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix")
_DELAY = re.compile(rf"(?:dans )?([0-9]{{1,3}}|{'|'.join(_COUNTS)}) (mois|ans?)")
_NEXT = re.compile(r" prochaine?$")
_YEAR = re.compile(r"(?:^| )([0-9]{4})$")
_DAY_AND_MONTH = re.compile(r"(?:([0-9]{1,2})(?:er)? )?([0-9]{1,2}|[a-z]{3,})")
# The first day of each, since the money must be there by then. A year alone means its end.
_OCCASIONS = {
    "printemps": "20 3",
    "ete": "21 6",
    "rentree": "1 9",
    "automne": "22 9",
    "hiver": "21 12",
    "noel": "25 12",
    "": "31 12",
}
_MINUS_SIGNS = ("-", "−", "–")
_NOT_A_DATE = "Écrivez une date comme 30/06/2027, «\xa0juin 2027\xa0» ou «\xa0dans 6 mois\xa0»."


def unsigned_amount(text: str) -> Decimal:
    return _size(text, "Écrivez un montant comme 1\xa0250 ou 49,90, sans signe.")


def signed_amount(text: str) -> Decimal:
    written = text.strip()
    how_to_write = "Écrivez un montant comme 1\xa0250, 49,90 ou −120."
    if written.startswith(_MINUS_SIGNS):
        return -_size(written[1:], how_to_write)
    return _size(written.removeprefix("+"), how_to_write)


def _size(text: str, how_to_write: str) -> Decimal:
    amount = typed_amount(text)
    if amount is None or amount.is_signed():
        raise InvalidInputError(how_to_write)
    if amount > MAX_AMOUNT:
        raise InvalidInputError("Ce montant est trop grand.")
    return amount


def typed_deadline(text: str, today: dt.date) -> dt.date:
    """`30.6.27`, `1er juin 2027`, `dans 6 mois`, `Noël`. A month means its last day; without a year, the next one."""
    if iso := _ISO_DATE.fullmatch(text.strip()):
        return _date(int(iso[1]), _month_number(iso[2]), iso[3])
    words = _LEAD_IN.sub("", fold(text))
    if delay := _DELAY.fullmatch(words):
        count = int(delay[1]) if delay[1].isdigit() else _COUNTS.index(delay[1]) + 1
        later = add_months(today, count if delay[2] == "mois" else count * 12)
        return _date(later.year, later.month, str(later.day))
    if words == "mois prochain":
        return Month.of(today).next.last_day
    if words in ("an prochain", "annee prochaine"):
        return _date(today.year + 1, 12, None)
    words, says_next = _NEXT.subn("", words)
    within_year, year = _without_year(words)
    written = _DAY_AND_MONTH.fullmatch(_OCCASIONS.get(within_year, within_year))
    # A lone number could be a day, a month or a delay.
    if not written or not words or (within_year.isdigit() and year is None):
        raise InvalidInputError(_NOT_A_DATE)
    day, month = written[1], _month_number(written[2])
    if year is None:
        # In June, « juin » is this month and « juin prochain » is next year's.
        deciding_day = 1 if says_next else Month(today.year, month).last_day.day
        has_passed = (month, int(day or deciding_day)) <= (today.month, today.day)
        year = today.year + 1 if has_passed else today.year
    return _date(year, month, day)


def _without_year(words: str) -> tuple[str, int | None]:
    if year := _YEAR.search(words):
        return words[: year.start()], int(year[1])
    before, _, last = words.rpartition(" ")
    # « 12/06 » is the 12th of June, and « 06/27 » is June 2027.
    if not before or len(last) != 2 or not last.isascii() or not last.isdigit() or (before.isdigit() and last <= "12"):
        return words, None
    return before, 2000 + int(last)


def _date(year: int, month_number: int, day: str | None) -> dt.date:
    month = Month(year, month_number)
    if not FIRST_MONTH <= month <= LAST_MONTH:
        raise InvalidInputError(f"L’année doit être comprise entre {FIRST_MONTH.year} et {LAST_MONTH.year}.")
    if not day:
        return month.last_day
    if not 1 <= int(day) <= month.last_day.day:
        raise InvalidInputError(f"Il n’y a pas de {int(day)} {month.in_french}.")
    return month.first_day.replace(day=int(day))


def _month_number(words: str) -> int:
    fitting = []
    for month in FIRST_MONTH.through(FIRST_MONTH.plus(11)):
        if words.lstrip("0") == str(month.number) or fold(month.name).startswith(words):
            fitting.append(month.number)
    if len(fitting) != 1:
        raise InvalidInputError(_NOT_A_DATE)
    return fitting[0]
