"""How the cash desk writes amounts, dates and counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from babel import Locale, localedata
from babel.core import get_global

from pecule.money import format_money, format_percent, rounded
from pecule.narration.language import ENGLISH

MAX_LISTED = 5


@dataclass(frozen=True, slots=True)
class Style:
    currency: str
    locale: str

    def money(self, amount: Decimal) -> str:
        return format_money(amount, self.currency, self.locale)

    def roughly(self, amount: Decimal) -> str:
        """For an estimate, whose cents would claim a precision that it does not have."""
        return self.money(rounded(amount, 0))

    def ranked(self, amounts: Mapping[str, Decimal]) -> str:
        return listed([f"{name} ({self.money(amount)})" for name, amount in amounts.items()])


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
