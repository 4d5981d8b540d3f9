"""Amounts are Decimal inside, and are rounded half up once, where they are shown."""

import re
from decimal import ROUND_HALF_UP, Decimal
from functools import cache

from babel import Locale
from babel.numbers import NumberPattern, format_decimal, get_currency_symbol, parse_pattern

ZERO = Decimal(0)
MAX_AMOUNT = Decimal(10) ** 12
# Thousands stand apart by a space or a dot. Three digits after a comma could be thousands or decimals: neither is read.
_WHOLE = r"[0-9]{1,3}(?: [0-9]{3}){1,3}|[1-9][0-9]{0,2}(?:\.[0-9]{3}){1,3}(?!\.)|[0-9]{1,12}"
_TYPED = re.compile(rf"([-+]?) ?({_WHOLE})(?:[,.]([0-9]{{1,2}})| ?€ ?([0-9]{{2}}))? ?(k)? ?(?:€|euros?|eur)?")


def rounded(value: Decimal, places: int = 2) -> Decimal:
    # Adding zero turns -0.00 into 0.00.
    return value.quantize(_last_place(places), ROUND_HALF_UP) + ZERO


def share(part: Decimal, whole: Decimal) -> Decimal:
    """`part` as a percentage of `whole`, to one decimal; 0.0 when there is no whole."""
    return rounded(part * 100 / whole if whole else ZERO, 1)


def typed_amount(text: str) -> Decimal | None:
    """`1 234,50 €`, `1.234,5`, `12.5`, `12€50` or `3k`, as a person types it. None for anything else."""
    found = _TYPED.fullmatch(" ".join(text.lower().replace("−", "-").split()))
    if not found:
        return None
    sign, whole, decimals, cents, thousands = found.groups()
    amount = Decimal(sign + re.sub("[ .]", "", whole))
    if fraction := decimals or cents:
        amount = Decimal(f"{amount}.{fraction}")
    return amount * 1000 if thousands else amount


def format_money(amount: Decimal, currency: str = "EUR", locale: str = "fr_FR", *, always_cents: bool = False) -> str:
    """`1 234,50 €`, `₹2,15,500`: a whole amount drops its cents unless they are asked for."""
    amount = rounded(amount)
    whole = amount == amount.to_integral_value() and not always_cents
    # Babel's own `format_currency` also looks up the currency's plural name, which takes a third of its time.
    figure: str = _currency_pattern(locale, whole).apply(amount, _locale(locale))
    return figure.replace("¤", get_currency_symbol(currency, _locale(locale)))


def format_number(value: Decimal | int, locale: str = "fr_FR", places: int = 1) -> str:
    """At most `places` decimals, without trailing zeros."""
    return format_decimal(rounded(Decimal(value), places), locale=_locale(locale), decimal_quantization=False)


def format_percent(percentage: Decimal | int, locale: str = "fr_FR", places: int = 1) -> str:
    """`12,5 %` or `12.5%`, from a value that is already a percentage."""
    suffix = _locale(locale).percent_formats[None].suffix[0]
    return f"{format_number(percentage, locale, places)}{suffix}"


@cache
def _last_place(places: int) -> Decimal:
    return Decimal(1).scaleb(-places)


@cache
def _locale(name: str) -> Locale:
    return Locale.parse(name)


@cache
def _currency_pattern(locale: str, whole: bool) -> NumberPattern:
    pattern: str = _locale(locale).currency_formats["standard"].pattern
    if whole:
        pattern = pattern.replace(".00", "")
    return parse_pattern(pattern)
