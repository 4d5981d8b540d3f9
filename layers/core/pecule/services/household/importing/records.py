"""What an import answers."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import Field, GetPydanticSchema
from pydantic.json_schema import SkipJsonSchema

from pecule.budget.ledger_warnings import unknown_debits, unknown_share
from pecule.budget.months import MonthData
from pecule.ledger.categories import UNKNOWN, Bucket
from pecule.ledger.counting.count import total
from pecule.ledger.entries import Basis, Entry
from pecule.records import FrozenModel, Number

UNKNOWN_LABELS_SHOWN = 10
# Keeps a type out of validation and of the published schema.
_OPAQUE = GetPydanticSchema(lambda _, handler: handler(Any))


class CountedTransaction(FrozenModel):
    date: dt.date
    amount: Number
    label: str
    account: str
    category: str | None
    bucket: Bucket
    # The month that it counts in: its date's, except for pay that slipped across a month's end.
    month: str
    basis: Basis

    @classmethod
    def of(cls, entry: Entry, **more: Any) -> Self:
        return cls(
            date=entry.date,
            amount=entry.amount,
            label=entry.transaction.label,
            account=entry.account,
            category=None if entry.category is UNKNOWN else entry.category.name,
            bucket=entry.bucket,
            month=str(entry.month),
            basis=entry.basis,
            **more,
        )


class LedgerTransaction(CountedTransaction):
    id: str
    payee: str
    doubtful: bool
    # For a part of a split row: that row's id.
    split_from: str | None

    @classmethod
    def of(cls, entry: Entry, **more: Any) -> Self:
        split_from = entry.transaction.split_from or None
        return super().of(entry, id=entry.id, payee=entry.payee_name, doubtful=entry.is_doubtful, split_from=split_from)


class SkippedRow(FrozenModel):
    file: str
    line: int
    reason: str


class UnknownLabel(FrozenModel):
    label: str
    # The words that would match it in a rules file.
    pattern: str
    count: int
    amount: Number


class UnknownSpending(FrozenModel):
    amount: Number
    percentage: Number
    largest: list[UnknownLabel]

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> Self:
        debits = unknown_debits(entries)
        by_payee: dict[str, list[Entry]] = defaultdict(list)
        for entry in debits:
            by_payee[entry.payee or " ".join(filter(str.isalpha, entry.wording.words))].append(entry)
        labels = []
        for pattern, alike in by_payee.items():
            label = alike[-1].transaction.label
            labels.append(UnknownLabel(label=label, pattern=pattern, count=len(alike), amount=total(alike, "choice")))
        labels.sort(key=lambda label: -label.amount)
        return cls(
            amount=total(debits, "choice"), percentage=unknown_share(entries), largest=labels[:UNKNOWN_LABELS_SHOWN]
        )


class ImportResult(FrozenModel):
    transactions: Sequence[CountedTransaction]
    months: list[MonthData]
    skipped: list[SkippedRow]
    warnings: list[str]
    # EUR when no file says.
    currency: str
    unknown: UnknownSpending
    # What `transactions` were made from, for other services. It is no part of the answer.
    entries: SkipJsonSchema[Annotated[list[Entry], _OPAQUE]] = Field(exclude=True, repr=False)


class LedgerImport(ImportResult):
    """`transactions` are the files' own rows, and `months` those that changed."""

    transactions: Sequence[LedgerTransaction]
    added: int
    already_known: int
    import_id: str


class ListedImport(FrozenModel):
    id: str
    at: dt.datetime
    files: list[str]
    accounts: list[str]
    rows: int
    first_day: dt.date | None
    last_day: dt.date | None


class ImportList(FrozenModel):
    # The latest first.
    imports: list[ListedImport]


class UndoneImport(FrozenModel):
    import_id: str
    removed: int
    # Its rows that another import brought too.
    kept: int
    months: list[MonthData]
