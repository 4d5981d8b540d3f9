"""Currencies as files name them."""

import re
from collections.abc import Iterable

from pecule.errors import InvalidInputError

_CODES = (
    "EUR USD GBP CHF CAD AUD NZD INR JPY CNY HKD SGD SEK NOK DKK ISK PLN CZK HUF RON BGN TRY "
    "MAD TND DZD XOF XAF XPF MUR ZAR AED ILS BRL MXN THB"
)
_NAMES = {code: code for code in _CODES.split()} | {
    "€": "EUR",
    "EURO": "EUR",
    "EUROS": "EUR",
    "$": "USD",
    "US$": "USD",
    "$US": "USD",
    "CA$": "CAD",
    "A$": "AUD",
    "£": "GBP",
    "₹": "INR",
    "RS": "INR",
    "RS.": "INR",
    "¥": "JPY",
}
CURRENCY_PATTERN = "|".join(re.escape(name) for name in sorted(_NAMES, key=len, reverse=True))
_NAMED = re.compile(rf"(?<![a-z])(?:{CURRENCY_PATTERN})(?![a-z])", re.IGNORECASE | re.ASCII)
_ANY_CODE = re.compile(r"[A-Z]{3}")


def currency_code(text: str) -> str | None:
    """The ISO code of a text that is only a currency: `€`, `euros`, `usd`."""
    name = text.strip().upper()
    return _NAMES.get(name) or (name if _ANY_CODE.fullmatch(name) else None)


def currency_named_in(text: str) -> str | None:
    """`Amount (EUR)` gives `EUR`."""
    found = _NAMED.search(text)
    return currency_code(found[0]) if found else None


def single_currency(codes: Iterable[str | None]) -> str | None:
    found = sorted({code for code in codes if code})
    if len(found) > 1:
        raise InvalidInputError(
            f"Ce fichier mêle des devises ({', '.join(found[:10])}), qui ne s'additionnent pas. "
            "Exportez-en une seule à la fois.",
            english=f"This file mixes currencies ({', '.join(found[:10])}). Export one at a time.",
        )
    return found[0] if found else None
