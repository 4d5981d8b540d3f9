"""How the cash desk writes amounts, dates and counts."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from babel import Locale, localedata
from babel.core import get_global

from pecule.cash.fields import LanguageCode
from pecule.money import format_money, format_number, format_percent, rounded
from pecule.narration.language import ENGLISH, FRENCH, Language
from pecule.periods import Month, Period, english_day, french_date

MAX_LISTED = 5
_FRENCH_LEVELS = {"HIGH": "élevé", "MEDIUM": "moyen", "LOW": "faible"}


@dataclass(frozen=True, slots=True)
class Style:
    currency: str
    locale: str
    language: LanguageCode = "en"

    @property
    def is_french(self) -> bool:
        return self.language == "fr"

    @property
    def narration(self) -> Language:
        return FRENCH if self.is_french else ENGLISH

    def say(self, english: str, french: str) -> str:
        return FRENCH.typeset(french) if self.is_french else english

    def money(self, amount: Decimal) -> str:
        return format_money(amount, self.currency, self.locale)

    def roughly(self, amount: Decimal) -> str:
        """For an estimate, whose cents would claim a precision that it does not have."""
        return self.money(rounded(amount, 0))

    def percent(self, percentage: Decimal) -> str:
        return format_percent(percentage, self.language, 0)

    def ranked(self, amounts: Mapping[str, Decimal]) -> str:
        return self.listed([f"{name} ({self.money(amount)})" for name, amount in amounts.items()])

    def day(self, date: dt.date) -> str:
        return french_date(date) if self.is_french else english_day(date)

    def period(self, period: Period) -> str:
        if not self.is_french:
            return str(period)
        month = Month.of(period.start)
        return month.in_french if period == month.period else period.in_french

    def during(self, period: Period) -> str:
        if not self.is_french:
            return period.during
        month = Month.of(period.start)
        return f"en {month.in_french}" if period == month.period else period.in_french

    def counted(self, number: int, english: str, french: str) -> str:
        """Each word of the French noun takes the plural: « 2 factures réglées »."""
        if not self.is_french:
            return counted(number, english)
        if number > 1:
            french = " ".join(word.removesuffix("s") + "s" for word in french.split())
        return f"{format_number(number)}\xa0{french}"

    def listed(self, items: Sequence[str], most: int = MAX_LISTED) -> str:
        if not self.is_french:
            return listed(items, most)
        if len(items) > most + 1:
            items = [*items[:most], f"{format_number(len(items) - most)} autres"]
        return FRENCH.enumerate(items)

    def level(self, risk: str) -> str:
        return self.say(risk, _FRENCH_LEVELS[risk])


def style_for(currency: str, locale: str | None, language: LanguageCode) -> Style:
    if not locale:
        locale = "fr_FR" if language == "fr" else home_locale(currency)
    return Style(currency, locale, language)


@cache
def home_locale(currency: str) -> str:
    """A currency's code starts with its country's. The euro takes the household reports' format."""
    if currency == "EUR":
        return "fr_FR"
    country = currency[:2]
    if localedata.exists(f"en_{country}"):
        return f"en_{country}"
    language, script, *_ = get_global("likely_subtags").get(f"und_{country}", "en_None").split("_")
    # Other scripts would bring their own direction or symbols into an English sentence.
    is_usable = script == "Latn" and localedata.exists(f"{language}_{country}")
    return str(Locale(language, country)) if is_usable else "en"


def percent(percentage: Decimal) -> str:
    return format_percent(percentage, "en", 0)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], most: int = MAX_LISTED) -> str:
    shown = items if len(items) <= most + 1 else [*items[:most], f"{len(items) - most:,} more"]
    return ENGLISH.enumerate(shown)
