"""What a source says: its transactions and balances, before anything is made of them."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal

from pecule.periods import Period

# A `card` has a deferred debit or a credit line. A `wallet`, such as PayPal, pays from another account.
AccountKind = Literal["current", "savings", "card", "loan", "wallet"]


@dataclass(frozen=True, slots=True)
class Transaction:
    """One booked movement, as its source gave it. Money in is positive."""

    date: dt.date
    amount: Decimal
    label: str
    account: str = ""
    # The source's own category, from the broadest level to the finest.
    source_category: tuple[str, ...] = ()
    # Whose account it is, when the file says.
    holder: str = ""
    # A reader sets it when the file says; the ledger sets it on every row.
    account_kind: AccountKind | None = None
    # The source's own id for the movement, when it has one that outlives a download.
    bank_id: str = ""
    # Pécule's own: what tells two equal movements apart. A reader leaves it empty.
    id: str = ""
    # For a part of a row that the household split: that row's id.
    split_from: str = ""


def numbered(transactions: Iterable[Transaction]) -> list[Transaction]:
    """With their positions as ids, for transactions that no ledger keeps."""
    return [replace(transaction, id=str(position)) for position, transaction in enumerate(transactions)]


@dataclass(frozen=True, slots=True)
class Balance:
    """What an account held at the end of a day."""

    account: str
    date: dt.date
    amount: Decimal


@dataclass(frozen=True, slots=True)
class Skipped:
    line: int
    reason: str


@dataclass(frozen=True, slots=True)
class Reading:
    """How a file was read, in digests."""

    content: str
    options: str
    # Of the dates and amounts.
    figures: str

    def contradicts(self, other: "Reading") -> bool:
        return self.content == other.content and self.options != other.options and self.figures != other.figures


@dataclass(frozen=True, slots=True)
class Statement:
    """All that one bank file holds."""

    name: str
    transactions: tuple[Transaction, ...]
    skipped: tuple[Skipped, ...] = ()
    warnings: tuple[str, ...] = ()
    currency: str | None = None
    # Each account's opening and closing balances, when known. An opening one is dated the day before it applies.
    balances: tuple[Balance, ...] = ()
    # First and last day covered, when the file states them.
    period: Period | None = None
    # The format and, for a table, its column names: equal for two exports of one bank.
    layout: str = ""
    # The `bank_id`s of earlier rows that the source takes back, because it deleted or replaced them.
    withdrawn: tuple[str, ...] = ()
    # No part of what the file says, so none of its digest.
    reading: Reading | None = field(default=None, repr=False, compare=False)
