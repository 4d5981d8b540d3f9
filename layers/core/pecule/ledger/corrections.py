"""What a household said about its rows. It outranks every rule and every guess."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from pecule.errors import InvalidInputError
from pecule.ledger.categories import Category
from pecule.ledger.categorising.payees import POCKET_MONEY, Party, like_amounts, party_of
from pecule.ledger.categorising.rules import category_named
from pecule.ledger.entries import Entry
from pecule.ledger.transactions import Transaction
from pecule.records import Amount, FrozenModel, Label

CorrectionScope = Literal["rows", "payee"]


class Correction(FrozenModel):
    """It keeps the row that it was made on, so that a better reading of labels still finds that payee."""

    # As on the right of a rule.
    category: Label
    # `rows` holds for the rows named and no other; `payee` also for like rows, past and future.
    scope: CorrectionScope
    rows: list[str]
    date: dt.date
    amount: Amount
    label: str
    # Given when it is stored.
    id: str = ""
    # The payee's other spellings, and the sizes of the rows that it was made on.
    other_labels: list[str] = []
    smallest: Amount | None = None
    largest: Amount | None = None
    # Withdrawals of several sizes: those between them may be a series with another use.
    sizes: list[Amount] = []

    @property
    def parties(self) -> list[Party]:
        return [party_of(Transaction(self.date, self.amount, label)) for label in (self.label, *self.other_labels)]


def correction_for(entries: Sequence[Entry], category: str, scope: CorrectionScope) -> Correction:
    """`entries` are of one sign. The correction keeps the latest."""
    latest = max(entries, key=lambda entry: entry.date)
    if category_named(category).bucket == "income" and latest.amount < 0:
        raise InvalidInputError("Une somme qui sort du compte ne peut pas être un revenu.")
    spellings = {party_of(entry.transaction): entry.transaction.label for entry in entries}
    party = party_of(latest.transaction)
    del spellings[party]
    sizes = sorted({abs(entry.amount) for entry in entries})
    return Correction(
        category=category,
        scope=scope,
        rows=[entry.id for entry in entries],
        date=latest.date,
        amount=latest.amount,
        label=latest.transaction.label,
        other_labels=sorted(spellings.values()),
        smallest=min(sizes),
        largest=max(sizes),
        sizes=sizes if party.kind == "nameless" and max(sizes) <= POCKET_MONEY else [],
    )


@dataclass(frozen=True, slots=True)
class _Reach:
    """The rows of one party that a correction holds for."""

    category: Category
    rows: frozenset[str]
    low: Decimal
    high: Decimal


class Corrections:
    """Given oldest first: of two that fit, the later wins, and one for single rows beats one for their payee."""

    def __init__(self, corrections: Sequence[Correction] = ()) -> None:
        self._by_row: dict[str, Category] = {}
        self._by_party: dict[Party, list[_Reach]] = defaultdict(list)
        for correction in corrections:
            category = category_named(correction.category)
            if correction.scope == "rows":
                self._by_row.update(dict.fromkeys(correction.rows, category))
            else:
                self._add_payee(correction, category)

    def _add_payee(self, correction: Correction, category: Category) -> None:
        size = abs(correction.amount)
        spans = [(one, one) for one in correction.sizes] or [(correction.smallest or size, correction.largest or size)]
        rows = frozenset(correction.rows)
        for party in correction.parties:
            for smallest, largest in spans:
                self._by_party[party].append(_Reach(category, rows, *like_amounts(party, smallest, largest)))

    def category_of(self, transaction: Transaction) -> Category | None:
        """Money out is never income."""
        category = self._by_row.get(transaction.id) or self._of_like_rows(transaction)
        if category and category.bucket == "income" and transaction.amount < 0:
            return None
        return category

    def _of_like_rows(self, transaction: Transaction) -> Category | None:
        if not self._by_party:
            return None
        reaches = self._by_party.get(party_of(transaction), [])
        for reach in reversed(reaches):
            if transaction.id in reach.rows:
                return reach.category
        for reach in reversed(reaches):
            if reach.low <= abs(transaction.amount) <= reach.high:
                return reach.category
        return None


NO_CORRECTIONS = Corrections()
