"""What a row is besides its category: its trade, how it was paid, a need or a want."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from pecule.ledger.entries import Entry
from pecule.questions.lexicon import read_table
from pecule.text import fold

BY_CARD = "Par carte"
DIRECT_DEBITS = "Prélèvements"
MORTGAGE = "Crédit immobilier"
PAY = "Salaires"
RENT = "Loyer"
TAX_REFUNDS = "Versements du fisc"
TRANSFERS = "Virements"
_WEEKDAYS = ("lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi", "dimanche")
_SATURDAY = 5
ONCE_A_WEEK = {"Le week-end", *(f"Le {name}" for name in _WEEKDAYS)}


def _is_by_card(entry: Entry) -> bool:
    # Some banks give a purchase no prefix.
    is_bare_purchase = entry.wording.channel == "other" and entry.category.reducible
    return entry.wording.channel == "card" or entry.transaction.account_kind == "card" or is_bare_purchase


def _is_on(weekday: int, entry: Entry) -> bool:
    return entry.date.weekday() == weekday


_TOLD_BY_CODE: dict[str, Callable[[Entry], bool]] = {
    BY_CARD: _is_by_card,
    DIRECT_DEBITS: lambda entry: entry.wording.channel == "direct_debit",
    TRANSFERS: lambda entry: entry.wording.channel == "transfer",
    "Chèques": lambda entry: entry.wording.channel == "cheque",
    "Le week-end": lambda entry: entry.date.weekday() >= _SATURDAY,
    **{f"Le {name}": partial(_is_on, day) for day, name in enumerate(_WEEKDAYS)},
    "En semaine": lambda entry: entry.date.weekday() < _SATURDAY,
    "Nécessités": lambda entry: entry.bucket == "core",
    "Envies": lambda entry: entry.bucket == "choice",
}


def kinds_table() -> dict[str, Any]:
    return read_table("pecule.budget.questions", "kinds.toml")


@cache
def trades() -> dict[str, dict[str, Any]]:
    return {trade["name"]: trade for trade in kinds_table()["trade"]}


def is_told_by_label(name: str) -> bool:
    return name in trades() and name not in _TOLD_BY_CODE


def is_of_any_category(name: str) -> bool:
    """A day or a way of paying, which an unclassified row has too."""
    return name in _TOLD_BY_CODE and name not in ("Nécessités", "Envies")


def has_trait(entry: Entry, name: str) -> bool:
    if name in _TOLD_BY_CODE:
        return _TOLD_BY_CODE[name](entry)
    trade = trades().get(name)
    if trade is None:
        return False
    if "any_of" in trade:
        return any(has_trait(entry, part) for part in trade["any_of"])
    if "within" in trade and entry.category.name not in trade["within"]:
        return False
    text = (
        f"{entry.wording.channel.upper()} {' '.join(entry.wording.words)} | {fold(entry.brand or '')} | {entry.trade}"
    )
    return bool(re.search(trade["labels"], text)) and not ("unless" in trade and re.search(trade["unless"], text))
