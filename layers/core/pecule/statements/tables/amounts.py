"""One amount as people write it."""

import re
import unicodedata
from decimal import Decimal
from typing import Literal, NamedTuple

from pecule.money import MAX_AMOUNT, rounded
from pecule.statements.tables.currencies import CURRENCY_PATTERN, currency_code
from pecule.statements.tables.rows import SheetNumber

DecimalMark = Literal[".", ","]

_TYPOGRAPHY = str.maketrans("−–—‐’'", "----  ", "\u200e")
_AMOUNT = re.compile(
    rf"(?P<before>[-+( ]*(?:(?P<prefix>{CURRENCY_PATTERN})[-+( ]*)?)"
    r"(?P<digits>[.,]?\d(?:[\d., ]*\d)?)(?P<exponent>E[-+]\d\d?)?"
    rf"(?P<after>[-+) ]*(?:(?P<suffix>{CURRENCY_PATTERN})[-+) ]*)?)(?P<side>CR|DR|DB)?",
    re.IGNORECASE | re.ASCII,
)
# Groups are of three digits, or of two before the last one in India.
_WITH_MARK = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}(?:[{group} ]\d{{2,3}})*[{group} ]\d{{3}})(?:[{mark}](\d+))?")
    for mark, group in (".,", ",.")
}
# Some banks write a reversal as the minus of a debit.
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1, "+-": -1, "-+": -1, "--": 1}
_LONGEST = 48
_DECIMALS_KEPT = 10


class Written(NamedTuple):
    """What a text means with each decimal mark. The two are equal when the mark does not matter."""

    with_dot: Decimal | None
    with_comma: Decimal | None
    currency: str | None = None


NO_AMOUNT = Written(None, None)


def is_amount(text: str) -> bool:
    return written(text) != NO_AMOUNT


def written(text: str) -> Written:
    if not 0 < len(text) <= _LONGEST:
        return NO_AMOUNT
    found = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY))
    if not found:
        return NO_AMOUNT
    sign = _SIGNS.get("".join(mark for mark in found["before"] + found["after"] if mark in "-+()"))
    # A minus on each side, as in `-5-`, is no double minus.
    if sign is None or ("-" in found["before"] and "-" in found["after"]):
        return NO_AMOUNT
    if found["side"] and found["side"].upper() != "CR":
        sign = -1
    dot = _value(found, ".", sign)
    comma = dot if isinstance(text, SheetNumber) else _value(found, ",", sign)
    if dot is None and comma is None:
        return NO_AMOUNT
    symbol = found["prefix"] or found["suffix"]
    return Written(dot, comma, currency_code(symbol) if symbol else None)


def _value(found: re.Match[str], mark: str, sign: int) -> Decimal | None:
    parts = _WITH_MARK[mark].fullmatch(found["digits"])
    if not parts:
        return None
    whole = parts[1].replace(" ", "").replace(",", "").replace(".", "")
    value = Decimal(f"{whole or 0}.{parts[2] or ''}{found['exponent'] or ''}")
    if value > MAX_AMOUNT:
        return None
    if len(parts[2] or "") > _DECIMALS_KEPT or found["exponent"]:
        # Float noise goes, and with it any amount small enough to overflow a ratio.
        value = rounded(value, _DECIMALS_KEPT)
    return -value if sign < 0 else value
