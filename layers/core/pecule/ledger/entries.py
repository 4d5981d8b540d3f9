"""A transaction once it is understood."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from pecule.ledger.categories import Bucket, Category
from pecule.ledger.categorising.labels import Wording
from pecule.ledger.transactions import Transaction
from pecule.periods import Month

# What gave the category. `default` is a guess from the sign: unknown spending, or income.
Basis = Literal["correction", "rule", "bank", "label", "ledger", "default"]


@dataclass(frozen=True, slots=True)
class Entry:
    transaction: Transaction
    category: Category
    basis: Basis
    # The budget month. It is the date's, except for pay that slipped.
    month: Month
    wording: Wording
    brand: str | None = None
    trade: str = ""

    @property
    def id(self) -> str:
        return self.transaction.id

    @property
    def date(self) -> dt.date:
        return self.transaction.date

    @property
    def amount(self) -> Decimal:
        return self.transaction.amount

    @property
    def account(self) -> str:
        return self.transaction.account

    @property
    def bucket(self) -> Bucket:
        return self.category.bucket

    @property
    def is_spending(self) -> bool:
        """Refunds are spending too, of the other sign."""
        return self.category.bucket in ("core", "choice")

    @property
    def payee(self) -> str:
        """Equal for one party's transactions. It may be a person's name: compare it, never send it."""
        return self.brand or self.wording.payee
