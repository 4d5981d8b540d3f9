"""Lines that stand among a table's labels and belong to none: a section's title, a value date, a starred balance."""

import re

from pecule.text import fold

# In the plural, unlike a label's words.
_MONEY_IN = re.compile(
    r"(?:vos |autres )?(?:virements (?:sepa )?recus|operations (?:de depot|au credit|creditrices)"
    r"|remises (?:de )?cheques|versements|depots|credits|encaissements)\b"
)
_MONEY_OUT = re.compile(
    r"(?:vos |autres )?(?:paiements|prelevements(?! socia| fisca)|retraits|achats|debits|virements (?:sepa )?emis"
    r"|cheques (?:emis|payes)|frais (?:bancaires )?et cotisations"
    r"|operations (?:au debit|debitrices|(?:par )?cartes?))\b"
)
_EITHER = re.compile(r"(?:autres operations|operations diverses|virements|cheques)$")
_REMARK = re.compile(r"(?:date de valeur|value date)\W+[\d./]+$|\*+ ?solde\b.*\*$", re.IGNORECASE)


def section_sign(text: str) -> int | None:
    """Which way the money of the rows under this title goes: 0 if it does not say, and None if it is no title."""
    words = fold(text)
    if _MONEY_IN.match(words):
        return 1
    if _MONEY_OUT.match(words):
        return -1
    return 0 if _EITHER.match(words) else None


def is_remark(text: str) -> bool:
    return bool(_REMARK.match(text))
