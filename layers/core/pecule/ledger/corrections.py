"""What a household said about its rows. It outranks every rule and every guess."""

import datetime as dt
from collections.abc import Sequence
from typing import Literal

from pecule.ledger.categories import Category
from pecule.ledger.categorising.labels import read_label
from pecule.ledger.categorising.merchants import terms_in
from pecule.ledger.categorising.rules import category_named
from pecule.ledger.transactions import Transaction
from pecule.records import Amount, FrozenModel, Label


class Correction(FrozenModel):
    """It keeps the row that it was made on, so that a better reading of labels still finds that payee."""

    # As on the right of a rule.
    category: Label
    # `rows` holds for the rows named and no other; `payee` also for like rows, past and future.
    scope: Literal["rows", "payee"]
    rows: list[str]
    date: dt.date
    amount: Amount
    label: str
    # Given when it is stored.
    id: str = ""


class Corrections:
    """Given oldest first: of two that fit, the later wins, and one that names the row beats one for its payee."""

    def __init__(self, corrections: Sequence[Correction] = ()) -> None:
        self._by_row: dict[str, Category] = {}
        self._by_payee: dict[tuple[str, bool], Category] = {}
        for correction in corrections:
            category = category_named(correction.category)
            self._by_row.update(dict.fromkeys(correction.rows, category))
            if correction.scope == "payee" and (payee := _payee(correction.label)):
                self._by_payee[payee, correction.amount > 0] = category

    def category_of(self, transaction: Transaction) -> Category | None:
        if category := self._by_row.get(transaction.id):
            return category
        if not self._by_payee:
            return None
        return self._by_payee.get((_payee(transaction.label), transaction.amount > 0))


NO_CORRECTIONS = Corrections()


def _payee(label: str) -> str:
    wording = read_label(label)
    return next((term.brand for term in terms_in(wording) if term.brand), wording.payee)
