"""Bank files in; counted transactions, months and findings out."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field, GetPydanticSchema
from pydantic.json_schema import SkipJsonSchema

from pecule.budget.from_ledger import household_months
from pecule.budget.ledger_warnings import ledger_warnings, unknown_debits, unknown_share
from pecule.budget.months import MonthData
from pecule.errors import LimitExceededError
from pecule.ledger.categories import UNKNOWN, Bucket
from pecule.ledger.categorising.rules import NO_RULES, Rules
from pecule.ledger.counting.count import count, total
from pecule.ledger.entries import Entry
from pecule.ledger.merging import merge
from pecule.ledger.transactions import Statement
from pecule.records import FrozenModel, Number
from pecule.statements.bank.options import ReadOptions
from pecule.statements.bank.read import read_statement
from pecule.statements.tables.limits import MAX_ROWS

MAX_FILES = 500
MAX_TRANSACTIONS = 500_000
UNKNOWN_LABELS_SHOWN = 10

# Told the stage, how much of it is done, and its size.
Progress = Callable[[str, int, int], None]
ItemT = TypeVar("ItemT")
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

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(
            date=entry.date,
            amount=entry.amount,
            label=entry.transaction.label,
            account=entry.account,
            category=None if entry.category is UNKNOWN else entry.category.name,
            bucket=entry.bucket,
            month=str(entry.month),
        )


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


class ImportResult(FrozenModel):
    transactions: list[CountedTransaction]
    months: list[MonthData]
    skipped: list[SkippedRow]
    warnings: list[str]
    # EUR when no file says.
    currency: str
    unknown: UnknownSpending
    # What `transactions` were made from, for other services. It is no part of the answer.
    entries: SkipJsonSchema[Annotated[list[Entry], _OPAQUE]] = Field(exclude=True, repr=False)


def import_statements(
    files: Sequence[tuple[str, bytes]],
    options: ReadOptions,
    rules: Rules = NO_RULES,
    progress: Progress = lambda stage, done, size: None,
    max_rows: int = MAX_ROWS,
) -> ImportResult:
    statements = _read(files, options, progress, max_rows)
    ledger = merge(statements)
    transactions = ledger.transactions
    entries = count(_tracked(transactions, "Classement", len(transactions), progress), rules)
    month_count = len({entry.month for entry in entries})
    months = list(_tracked(household_months(entries, ledger), "Analyse", month_count, progress))
    from_readers = [
        f"{statement.name}\xa0: {warning}" if len(statements) > 1 else warning
        for statement in statements
        for warning in statement.warnings
    ]
    return ImportResult(
        transactions=[CountedTransaction.of(entry) for entry in entries],
        months=months,
        skipped=[
            SkippedRow(file=statement.name, line=row.line, reason=row.reason)
            for statement in statements
            for row in statement.skipped
        ],
        warnings=[*dict.fromkeys(from_readers), *ledger_warnings(entries, months, ledger)],
        currency=ledger.currency or "EUR",
        unknown=_unknown(entries),
        entries=entries,
    )


def _read(
    files: Sequence[tuple[str, bytes]], options: ReadOptions, progress: Progress, max_rows: int
) -> list[Statement]:
    if len(files) > MAX_FILES:
        raise LimitExceededError(f"At most {MAX_FILES} files can be imported at once.")
    statements, rows = [], 0
    for name, data in _tracked(files, "Lecture", len(files), progress):
        statements.append(read_statement(data, name, options, max_rows))
        rows += len(statements[-1].transactions)
        if rows > MAX_TRANSACTIONS:
            raise LimitExceededError(f"The files hold more than {MAX_TRANSACTIONS:,} transactions together.")
    return statements


def _tracked(items: Iterable[ItemT], stage: str, size: int, progress: Progress) -> Iterator[ItemT]:
    step = size // 100 + 1
    for done, item in enumerate(items):
        if done % step == 0:
            progress(stage, done, size)
        yield item


def _unknown(entries: Sequence[Entry]) -> UnknownSpending:
    debits = unknown_debits(entries)
    by_payee: dict[str, list[Entry]] = defaultdict(list)
    for entry in debits:
        by_payee[entry.payee or " ".join(filter(str.isalpha, entry.wording.words))].append(entry)
    largest = sorted(by_payee.items(), key=lambda item: -total(item[1], "choice"))[:UNKNOWN_LABELS_SHOWN]
    return UnknownSpending(
        amount=total(debits, "choice"),
        percentage=unknown_share(entries),
        largest=[
            UnknownLabel(
                label=alike[-1].transaction.label, pattern=pattern, count=len(alike), amount=total(alike, "choice")
            )
            for pattern, alike in largest
        ],
    )
