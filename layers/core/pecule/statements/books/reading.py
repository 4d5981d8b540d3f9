"""What one table, or one bank file, gave."""

import datetime as dt
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from pecule.statements.tables.dates import DateOrder
from pecule.statements.tables.table import Table

Fields = dict[str, Any]
DebitMeans = Literal["in", "out"]


class Remark(NamedTuple):
    """The books' language is only known once every file is read."""

    english: str
    french: str


class BookLine(NamedTuple):
    # Where a fault in it is shown; empty when the source has no lines.
    place: str
    fields: Fields


@dataclass(frozen=True, slots=True)
class Hints:
    """What the user said about a file."""

    date_order: DateOrder | None = None
    # Headers or numbers, by meaning.
    columns: dict[str, str] = field(default_factory=dict)
    debit: DebitMeans | None = None
    holds_bills: bool = False


@dataclass(slots=True)
class BookContents:
    kind: str
    # By the name of the request's list.
    records: dict[str, list[BookLine]] = field(default_factory=dict)
    # Headers, by meaning.
    columns: dict[str, str] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
    # A sign such as `$` can stand for several currencies, so it only counts where none is stated.
    currency: str | None = None
    is_french: bool = False
    accounts: frozenset[str] = frozenset()
    # What those accounts held before the first transaction.
    opening_balance: Decimal | None = None

    def add(self, list_name: str, line: int | None, fields: Fields) -> None:
        stated = {name: value for name, value in fields.items() if value is not None}
        self.records.setdefault(list_name, []).append(BookLine(f"line {line}" if line else "", stated))

    def add_movement(self, line: int | None, date: dt.date | None, amount: Decimal, **details: str | None) -> None:
        direction = "expense" if amount < 0 else "income"
        self.add("transactions", line, {"date": date, "type": direction, "amount": abs(amount), **details})

    def show_columns(self, table: Table) -> None:
        for meaning, index in sorted(table.columns.items(), key=lambda pair: pair[1]):
            self.columns[meaning] = table.header.cell(index)[:80] or str(index + 1)

    def remark(self, english: str, french: str) -> None:
        self.remarks.append(Remark(english, french))

    def remark_on_lines(self, english: str, french: str, lines: list[int]) -> None:
        if lines:
            shown = ", ".join(map(str, lines[:8]))
            if len(lines) > 8:
                shown += "…"
            noun = ("lines", "lignes") if len(lines) > 1 else ("line", "ligne")
            self.remark(f"{english} ({noun[0]} {shown}).", f"{french} ({noun[1]} {shown}).")


def signed_amount(fields: Fields) -> Decimal:
    amount: Decimal = fields["amount"]
    return amount if fields["type"] == "income" else -amount
