"""Amounts and dates as French people type them."""

import datetime as dt
import re
from decimal import Decimal

from pecule.errors import InvalidInputError
from pecule.money import MAX_AMOUNT, typed_amount
from pecule.periods import FIRST_MONTH, LAST_MONTH, Month
from pecule.text import fold

_ISO_DATE = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
_DATE = re.compile(r"(?:le )?(?:([0-9]{1,2})(?:er)? )?([0-9]{1,2}|[a-z]{3,}) ([0-9]{4}|[0-9]{2})")
_NOT_A_DATE = "Écrivez une date comme 30/06/2027 ou « juin 2027 »."


def unsigned_amount(text: str) -> Decimal:
    amount = typed_amount(text)
    if amount is None or amount.is_signed():
        raise InvalidInputError("Écrivez un montant comme 1\xa0250 ou 49,90, sans signe.")
    if amount > MAX_AMOUNT:
        raise InvalidInputError("Ce montant est trop grand.")
    return amount


def typed_date(text: str) -> dt.date:
    """`30/06/2027`, `30.6.27`, `1er juin 2027`. A month alone, `juin 2027` or `06/2027`, means its last day."""
    if iso := _ISO_DATE.fullmatch(text.strip()):
        year, month_words, day = iso.groups()
    elif french := _DATE.fullmatch(fold(text)):
        day, month_words, year = french.groups()
    else:
        raise InvalidInputError(_NOT_A_DATE)
    # « 12/06 » is more often a day without its year than a month of 2006.
    if not day and month_words.isdigit() and len(year) == 2:
        raise InvalidInputError("Précisez l’année sur quatre chiffres, comme 30/06/2027.")
    month = Month(int(year) + 2000 if len(year) == 2 else int(year), _month_number(month_words))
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
