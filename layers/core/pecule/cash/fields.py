"""The kinds of value that the books hold."""

import datetime as dt
from typing import Annotated, Literal

from babel import Locale, UnknownLocaleError
from babel.numbers import is_currency
from pydantic import AfterValidator, Field

from pecule.records import MAX_LABEL_LENGTH
from pecule.text import one_line

MAX_TEXT_LENGTH = 1_000
FIRST_YEAR, LAST_YEAR = 1970, 2100


def _plausible(day: dt.date) -> dt.date:
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise ValueError(f"must be between {FIRST_YEAR} and {LAST_YEAR}")
    return day


def _tidy(text: str) -> str:
    return " ".join(one_line(text).split())


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("cannot be blank")
    return text


def _currency(code: str) -> str:
    if not is_currency(code.upper()):
        raise ValueError("must be an ISO 4217 code, such as INR, USD or EUR")
    return code.upper()


def _locale(name: str) -> str:
    try:
        return str(Locale.parse(name.replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        raise ValueError("must be a locale, such as en_IN or de_DE") from None


Date = Annotated[dt.date, AfterValidator(_plausible)]
Words = Annotated[str, Field(max_length=MAX_LABEL_LENGTH), AfterValidator(_tidy)]
Name = Annotated[Words, AfterValidator(_not_blank)]
LongText = Annotated[str, Field(max_length=MAX_TEXT_LENGTH), AfterValidator(_tidy)]
Currency = Annotated[str, Field(pattern=r"^[A-Za-z]{3}$", examples=["INR"]), AfterValidator(_currency)]
LocaleName = Annotated[str, Field(pattern=r"^[a-z]{2,3}([_-][A-Za-z0-9]{2,4}){0,2}$"), AfterValidator(_locale)]
Question = Annotated[LongText, AfterValidator(_not_blank)]
LanguageCode = Literal["en", "fr"]
