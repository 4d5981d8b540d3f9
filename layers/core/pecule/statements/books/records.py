"""Turns the rows of a table into records like those of the JSON files."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from pecule.errors import Fault, InvalidInputError, UnreadableInputError
from pecule.statements.tables.cells import read_amounts, read_dates
from pecule.statements.tables.currencies import currency_code, currency_named_in, single_currency
from pecule.statements.tables.dates import DateOrder, is_date
from pecule.statements.tables.rows import Cell
from pecule.statements.tables.table import Table, describe
from pecule.text import fold

_DATES = ("date", "issueDate", "dueDate", "paymentHistory", "weekEndDate")
_AMOUNTS = ("amount", "amountPaid", "in", "out", "revenue", "expenses")
_DIRECTIONS = dict.fromkeys(("income", "in", "credit", "cr", "receipt", "revenue", "sale", "deposit"), "income")
_DIRECTIONS |= dict.fromkeys(("expense", "expenses", "out", "debit", "dr", "cost", "spend", "withdrawal"), "expense")
_NOTHING = {"", "-", "–", "—", "[]", "n/a", "na", "null", "none"}
_TOTAL = re.compile(r"(?:grand |sub ?)?totals?\b")
_BETWEEN_DATES = re.compile(r"[;|\n]|(?<=\d{4}-\d\d-\d\d)['\"]?[, ]+|(?<=[/.]\d{4})[, ]+(?=\d+[/.])")

Fields = dict[str, Any]


class TableReader:
    def __init__(self, table: Table, order: DateOrder | None) -> None:
        self.faults: list[Fault] = []
        self.warnings: list[str] = []
        self._table = _with_paid_column_understood(table)
        # Each row's fields, by line.
        self.rows: dict[int, Fields] = {}
        self._read_cells()
        self._read_dates(order)
        self._read_amounts()

    def _read_cells(self) -> None:
        for row in self._table.rows:
            cells = {meaning: row.cell(index) for meaning, index in self._table.columns.items()}
            fields = {meaning: text for meaning, text in cells.items() if text.lower() not in _NOTHING}
            is_dated = any(is_date(fields.get(meaning, "")) or fields.get(meaning, "").isdigit() for meaning in _DATES)
            is_total = any(_TOTAL.match(fold(cell)) for cell in row.cells)
            if not is_dated and (is_total or sum(map(bool, row.cells)) == 1):
                self.warnings.append(f"Line {row.line} is a total or a note, and was left out.")
            elif self._table.overflows(row):
                self._fault(row.line, "has more cells than the header; put quotes around text that holds the delimiter")
            else:
                self.rows[row.line] = fields

    def _read_dates(self, order: DateOrder | None) -> None:
        places = [
            (meaning, Cell(line, part))
            for line, fields in self.rows.items()
            for meaning in _DATES
            for part in _date_texts(meaning, fields.pop(meaning, ""))
        ]
        dates = read_dates([cell for _, cell in places], order)
        if cell := dates.ambiguous:
            self.warnings.append(
                f"Dates such as {cell.text!r} (line {cell.line}) were read day first; if not, use --date-order mdy."
            )
        for (meaning, cell), date in zip(places, dates.values, strict=True):
            if date is None:
                self._fault(cell.line, f"{cell.text[:40]!r} is not a date")
            elif meaning == "paymentHistory":
                self.rows[cell.line].setdefault(meaning, []).append(date)
            else:
                self.rows[cell.line][meaning] = date

    def _read_amounts(self) -> None:
        places = [(name, Cell(line, row[name])) for line, row in self.rows.items() for name in _AMOUNTS if name in row]
        cells = [cell for _, cell in places]
        # Books have no third decimal, so `45,000` is in thousands. `45.000` could be a formula's result.
        amounts = read_amounts(cells, None if any("." in cell.text for cell in cells) else ".")
        for (meaning, cell), amount in zip(places, amounts.values, strict=True):
            self.rows[cell.line][meaning] = amount
            if amount is None:
                self._fault(cell.line, f"{cell.text[:40]!r} is not an amount")
        headers = [self._table.header.cell(self._table.columns.get(meaning)) for meaning in _AMOUNTS]
        signed = single_currency([*amounts.currencies, *map(currency_named_in, headers)])
        for fields in self.rows.values():
            if "currency" in fields:
                fields["currency"] = currency_code(fields["currency"]) or fields["currency"]
        # A sign can stand for several currencies, so it only counts where none is stated.
        self.currency_of_signs = signed

    def as_invoices(self) -> None:
        if missing := [meaning for meaning in ("client", "amount") if meaning not in self._table.columns]:
            raise UnreadableInputError(f"No column names the invoices' {missing[0]}. {describe(self._table.header)}")
        if not {"status", "paymentHistory", "amountPaid"} & self._table.columns.keys():
            self.warnings.append("No column gives a payment date or a status, so every invoice is taken as unpaid.")
        for line, fields in self.rows.items():
            fields.setdefault("id", f"on line {line}")
            if fold(fields.get("status", "")) in {"yes", "y", "true", "x"}:
                fields["status"] = "paid"

    def as_transactions(self) -> None:
        """The direction comes from a type, from a column for each way, or from the amount's sign."""
        rows = self.rows.values()
        if "amount" not in self._table.columns:
            for fields in rows:
                if "in" in fields or "out" in fields:
                    _set_signed(fields, fields.get("in", 0) - abs(fields.get("out", 0)))
        elif any(fold(fields.get("type", "")) in _DIRECTIONS for fields in rows):
            _apply_types(list(rows))
        elif rows and not any(fields.get("amount", 0) < 0 for fields in rows):
            raise InvalidInputError(
                "Nothing tells income from expenses. Add a type column (income or expense), or make expenses negative."
            )
        else:
            for fields in rows:
                if "amount" in fields:
                    _set_signed(fields, fields["amount"])

    def _fault(self, line: int, message: str) -> None:
        self.faults.append(Fault(f"line {line}", message))


def _with_paid_column_understood(table: Table) -> Table:
    if "paid" not in table.columns:
        return table
    filled = [cell.text for cell in table.column("paid") if cell.text.lower() not in _NOTHING]
    meaning = "status"
    if any(map(is_date, filled)):
        meaning = "paymentHistory"
    elif any(re.search("[2-9]", text) for text in filled):
        meaning = "amountPaid"
    columns: Mapping[str, int] = {meaning: table.columns["paid"], **table.columns}
    return Table(table.header, columns, table.rows)


def _date_texts(meaning: str, text: str) -> list[str]:
    parts = _BETWEEN_DATES.split(text) if meaning == "paymentHistory" else [text]
    return list(filter(None, (part.strip(" []'\"") for part in parts)))


def _apply_types(rows: Sequence[Fields]) -> None:
    for fields in rows:
        if "type" in fields:
            fields["type"] = _DIRECTIONS.get(fold(fields["type"]), fields["type"])
    expenses = [fields for fields in rows if fields.get("type") == "expense" and "amount" in fields]
    # Where only some are negative, they may be refunds: the record's check then asks.
    if all(fields["amount"] <= 0 for fields in expenses):
        for fields in expenses:
            fields["amount"] = abs(fields["amount"])


def _set_signed(fields: Fields, amount: Decimal) -> None:
    fields.update(type="expense" if amount < 0 else "income", amount=abs(amount))
