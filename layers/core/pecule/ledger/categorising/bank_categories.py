"""What a bank's own category is worth."""

import re
from dataclasses import dataclass
from functools import lru_cache

from pecule.ledger.categories import (
    CARD_REPAYMENTS,
    CASH,
    INCOME,
    OWN_TRANSFERS,
    SHOPPING,
    SUBSCRIPTIONS,
    TAXES,
    UNKNOWN,
    Category,
    recognise,
)
from pecule.text import fold

_PARTS = re.compile(r"[&,/+]| et | and ")
# These tell how money moved, not what for.
_MEANS_OF_PAYMENT = re.compile(r"\b(virements?|vir|cheques?|chq|prelevements?|transfers?|cartes?|cards?)\b|^credit$")
# `CASH` alone can be the kind of account, or of payment, on every row of a file.
_WITHDRAWN = re.compile(r"\b(retraits?|withdrawals?|atm|dab)\b")
_CARD_TOTAL = re.compile(r"debit mensuel carte|prelevements? cartes? debit differe|credit card payment")
_EARNED = re.compile(r"\b(revenus?|entrees?|recus|salaires?|allocations?|retraites?|interets|income|inflow|ventes?)\b")
_REFUNDED = re.compile(r"\b(remboursements?|refunds?|reimbursements?)\b")
# A phone bill is filed under « Abonnements », and anything at all under « Shopping ».
_CATCH_ALL = (SUBSCRIPTIONS, SHOPPING)


@dataclass(frozen=True, slots=True)
class Opinion:
    category: Category | None = None
    # A vague opinion only serves when the label says nothing.
    vague: bool = True
    refund: bool = False


@lru_cache(maxsize=4096)
def bank_opinion(levels: tuple[str, ...], *, money_in: bool) -> Opinion:
    """From the finest level that means something. `levels` go from the broadest to the finest."""
    opinions = (_of_name(name[:100]) for name in reversed(levels))
    opinion = next((opinion for opinion in opinions if opinion.category), Opinion())
    if not money_in:
        return Opinion() if opinion.category is INCOME else opinion
    if opinion.category in (OWN_TRANSFERS, CARD_REPAYMENTS, TAXES):
        return opinion
    path = fold(" ".join(levels)[:300])
    if _REFUNDED.search(path):
        return Opinion(None if opinion.category is INCOME else opinion.category, refund=True)
    if _EARNED.search(path):
        return Opinion(INCOME, vague=_of_name(levels[-1][:100]).category is not INCOME)
    return opinion


def _of_name(name: str) -> Opinion:
    if _CARD_TOTAL.search(fold(name)):
        return Opinion(CARD_REPAYMENTS, vague=False)
    category = recognise(name)
    if category is None or category is UNKNOWN:
        return Opinion()
    if category is CASH and not _WITHDRAWN.search(fold(name)):
        return Opinion()
    if category.bucket not in ("excluded", "compound") and _MEANS_OF_PAYMENT.search(fold(name)):
        return Opinion()
    buckets = {part.bucket for part in map(recognise, _PARTS.split(name)) if part}
    return Opinion(category, vague=len(buckets) > 1 or category in _CATCH_ALL)
