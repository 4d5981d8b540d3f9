"""What a file's own words and figures settle, so that no warning is needed."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from pecule.statements.bank.identity import kind_of_account
from pecule.text import fold

# Not « date », « débit » or « description », which are English too.
_FRENCH_COLUMN = re.compile(
    r"\b(?:libelle|montant|solde|intitule|valeur|comptable|categorie|devise|date d operation)\b"
)
_DECIMAL_COMMA = re.compile(r"\d,\d\d?(?![\d,.])")
_MONEY_OUT = re.compile(
    r"\b(?:retrait|cb|carte|prlv|prelevements?|achat|paiement|emis|withdrawal|vers (?:le |mon )?(?:compte|cpt|ccp))\b"
)


def has_french_column(names: Iterable[str]) -> bool:
    return any(_FRENCH_COLUMN.search(fold(name)) for name in names)


def has_decimal_comma(amounts: Iterable[str]) -> bool:
    return any(map(_DECIMAL_COMMA.search, amounts))


def is_savings_file(account: str, file_name: str) -> bool:
    """The file's name speaks only when the account's does not."""
    kind = kind_of_account(account) or kind_of_account(PurePath(file_name).stem)
    return kind == "savings"


def says_money_out(label: str) -> bool:
    return bool(_MONEY_OUT.search(fold(label)))
