"""A transaction once it is understood."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from pecule.ledger.categories import CASH, CHILDREN, HEALTH, HOUSING, Bucket, Category
from pecule.ledger.categorising.labels import Wording
from pecule.ledger.categorising.operations import operation_name
from pecule.ledger.transactions import Transaction
from pecule.periods import Month

# What the category rests on. A `guess` comes from a weak word or from other rows; `unknown`, from the sign alone.
Basis = Literal["correction", "rule", "bank", "merchant", "guess", "unknown"]
# From this `risk` on, a row is shown as doubtful and asked about.
DOUBTFUL = 20
# Doctors, landlords and childminders are paid under their own names.
_OFTEN_PEOPLE = (HEALTH, HOUSING, CHILDREN)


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
    # The chance, in percent, that the bucket is wrong. It is an estimate by kind of row.
    risk: int = 0
    # Whether the other side of this move between own accounts is in the ledger too.
    paired: bool = False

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

    @property
    def payee_name(self) -> str:
        """For the household's eyes only: « Leroy Merlin », « Josette Delmas », « Chèque »."""
        if self.category is CASH:
            return "Espèces"
        return self.brand or operation_name(self.wording, self.trade) or self.wording.name

    @property
    def is_person(self) -> bool:
        """Whether the other party looks like a private person."""
        return not self.brand and self.wording.personal and self.wording.channel not in ("card", "direct_debit")

    @property
    def may_name_person(self) -> bool:
        """If so, neither `payee_name` nor the label may go to a model or into an e-mail."""
        if self.brand:
            return False
        wording = self.wording
        if wording.personal or self.category in _OFTEN_PEOPLE:
            return True
        # A sole trader's company bears their name, and anyone can take a card through a payment service.
        if any(map(wording.says, ("first_name", "title", "wallet"))):
            return True
        return wording.channel not in ("card", "direct_debit") and self.transaction.account_kind != "card"

    @property
    def is_stated(self) -> bool:
        """Whether the household itself gave the category."""
        return self.basis in ("correction", "rule")

    @property
    def is_doubtful(self) -> bool:
        return self.risk >= DOUBTFUL
