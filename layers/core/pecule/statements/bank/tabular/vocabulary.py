"""What banks call their columns, directions and statuses: vocabulary.toml."""

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files

from pecule.statements.tables.table import Synonyms, header_key, match_columns
from pecule.text import fold

_DATA = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))
_COLUMNS: Synonyms = _DATA["columns"]
_WORDS = {kind: {fold(word) or word for word in words} for kind, words in _DATA["words"].items()}
_NOT_BOOKED: dict[str, str] = {fold(word): reason for reason, words in _DATA["not_booked"].items() for word in words}
_SIGNS = dict.fromkeys(_WORDS["money_out"], -1) | dict.fromkeys(_WORDS["money_in"], 1)
_AMOUNT_OF_FEES = re.compile(r"^montant (?:frais|commissions?)\b(?! (?:inclus|compris|dedui))|\bfees? amount$")

MONEY = ("amount", "net", "debit", "credit")


def readable(text: str) -> str:
    """For matching only. In these words, a letter that a wrong decoding lost is nearly always « é »."""
    return text.replace("\ufffd", "é")


def named_columns(names: Sequence[str]) -> dict[str, int]:
    names = [readable(name) for name in names]
    words = [set(fold(name[:100]).split()) for name in names]
    other_money = _WORDS["other_money"] | ({"francs"} if any("euros" in name for name in words) else set())
    usable = [
        "" if own & other_money and not own & _WORDS["still_wanted"] else name
        for name, own in zip(names, words, strict=True)
    ]
    # « Montant des frais » must not pass for the amount.
    usable = ["" if _AMOUNT_OF_FEES.search(header_key(name[:100])) else name for name in usable]
    columns = match_columns(usable, _COLUMNS)
    first = columns.get("balance")
    if first is not None and names[first] in names[first + 1 :] and not columns.keys() & MONEY:
        # BoursoBank calls both its amount and its balance « Solde ».
        columns |= {"amount": first, "balance": names.index(names[first], first + 1)}
    return columns


@lru_cache(maxsize=256)
def direction(text: str) -> int | None:
    """-1 for money out, 1 for money in."""
    return _SIGNS.get(fold(readable(text[:30])) or text)


@lru_cache(maxsize=256)
def why_not_booked(status: str) -> str | None:
    return _NOT_BOOKED.get(fold(readable(status[:40])))


def is_refund(label: str) -> bool:
    return not _WORDS["refund"].isdisjoint(fold(label[:200]).split())


def is_card_repayment(label: str) -> bool:
    words = fold(label[:200])
    return any(phrase in words for phrase in _WORDS["card_repayment"])
