"""What tells accounts and movements apart: an account's kind, and which of a file's ids are real."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from pecule.ledger.transactions import AccountKind, Transaction
from pecule.text import fold

# The first that fits: « Compte de dépôt carte » is a current account.
_KINDS: dict[AccountKind, re.Pattern[str]] = {
    "wallet": re.compile(r"\bpaypal\b"),
    "current": re.compile(
        r"\b(?:courant|cheques?|ccp|cchq|de depots?|a vue|eurocompte|checking|current|valeur actuelle)\b"
    ),
    "savings": re.compile(
        r"\b(?:livret|ldds?|lep|pel|cel|pea|csl|savings|assurance vie|compte a terme"
        r"|(?<!caisse d )(?<!caisse )epargne)\b"
    ),
    "loan": re.compile(r"\b(?:pret|emprunt|credit (?:immobilier|auto|conso\w*)|loan|mortgage)\b"),
    "card": re.compile(r"^carte\b|\b(?:credit card|carte de credit|debit differe|american express|amex)\b"),
}
_PLACEHOLDER = re.compile(r"[\W0]*|not ?provided|nonref|none|null|n/?a", re.IGNORECASE)
_LONGEST_ID = 255


@lru_cache(maxsize=256)
def kind_of_account(name: str) -> AccountKind | None:
    words = fold(name)
    for kind, pattern in _KINDS.items():
        if pattern.search(words):
            return kind
    return None


def with_real_ids(transactions: Sequence[Transaction]) -> list[Transaction]:
    """Without the ids that another download would give to another movement: fillers, repeats and row numbers."""
    uses = Counter((row.account, row.bank_id) for row in transactions)
    numbered = _accounts_with_row_numbers(transactions)
    kept = []
    for row in transactions:
        repeated = uses[row.account, row.bank_id] > 1
        if row.bank_id and (repeated or row.account in numbered or not _is_id(row.bank_id)):
            kept.append(replace(row, bank_id=""))
        else:
            kept.append(row)
    return kept


def _is_id(text: str) -> bool:
    return len(text) <= _LONGEST_ID and text.isprintable() and not _PLACEHOLDER.fullmatch(text)


def _accounts_with_row_numbers(transactions: Sequence[Transaction]) -> set[str]:
    """A count of rows never goes far past their number, even where some were skipped."""
    ceiling = 2 * len(transactions) + 10
    accounts = {row.account for row in transactions}
    for row in transactions:
        is_small_number = row.bank_id.isdecimal() and len(row.bank_id) <= _LONGEST_ID and int(row.bank_id) <= ceiling
        if row.bank_id and not is_small_number:
            accounts.discard(row.account)
    return accounts
