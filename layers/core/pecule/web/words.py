"""How the templates write figures and name things."""

import re
from decimal import Decimal

from pecule.budget.score import BUCKET_NAMES
from pecule.money import format_money, format_number, rounded

BUCKETS: dict[str, str] = {"income": "Revenus"}
BUCKETS.update({str(bucket): name for bucket, name in BUCKET_NAMES.items()}, excluded="Hors budget")
_FLAGS = re.compile(r"\s\((?:options? --|`pecule )[^)]*\)|, ou restaurez sous un autre nom")


def money(amount: Decimal | int, currency: str = "EUR") -> str:
    return _with_minus(format_money(Decimal(amount), currency))


def about(amount: Decimal | int, currency: str = "EUR") -> str:
    """Without cents, for an estimate or a chart."""
    return money(rounded(Decimal(amount), 0), currency)


def movement(amount: Decimal, currency: str = "EUR") -> str:
    """With its cents and its sign, as on a statement."""
    written = _with_minus(format_money(amount, currency, always_cents=True))
    return f"+{written}" if amount > 0 else written


def as_typed(amount: Decimal | None) -> str:
    return "" if amount is None else format_number(amount, places=2)


def counted(number: int, one: str, several: str = "") -> str:
    """`1 opération`, `1 200 opérations`."""
    noun = one if number < 2 else several or f"{one}s"
    return f"{format_number(number)}\xa0{noun}"


def without_flags(text: str) -> str:
    """Messages name what only the command line has. Here, options are on the form."""
    return _FLAGS.sub("", text).replace("avec --replace", "avec l’option «\xa0Remplacer\xa0»")


def _with_minus(text: str) -> str:
    return text.replace("-", "−")
