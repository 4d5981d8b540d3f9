"""Sends each table of a file to the reader of its kind."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from pecule.errors import InvalidInputError, UnreadableInputError
from pecule.statements.books.bank_file import read_bank_file
from pecule.statements.books.columns import TableKind, find_book_table
from pecule.statements.books.invoices import read_invoices
from pecule.statements.books.journal import read_journal
from pecule.statements.books.movements import is_owners_table, read_metrics, read_movements
from pecule.statements.books.reading import Hints, Reading, signed_amount
from pecule.statements.books.sides import debit_means
from pecule.statements.tables.rows import Sheet
from pecule.statements.tables.table import MAX_TITLE_ROWS, Table, describe

# From this many rows, days that all come to zero are no coincidence.
MIN_DOUBLE_ENTRY = 6


def read_book_sheets(data: bytes, sheets: Sequence[Sheet], hints: Hints) -> dict[str, Reading | None]:
    """By sheet name; None for a sheet that holds nothing known. A bank's file is read whole, under no name."""
    found = [(sheet, find_book_table(sheet, hints.columns)) for sheet in sheets]
    only_movements = all(table is None or table[0] == "transactions" for _, table in found)
    readings: dict[str, Reading | None] = {}
    for sheet, table in found:
        readings[sheet.name] = _read(sheet, *table, hints, may_pass=only_movements) if table else None
    if not any(readings.values()):
        try:
            readings = {"": read_bank_file(data, sheets, hints)}
        except UnreadableInputError as error:
            if any(table for _, table in found):
                raise
            widest = max(sheets[0].rows[:MAX_TITLE_ROWS], key=lambda row: len(row.cells))
            raise UnreadableInputError(
                "No header names a date and an amount (transactions), or a due date (invoices): name them with "
                f"--column, as in --column due=HEADER. {describe(widest)}",
                error.faults,
            ) from None
    for sheet, table in found:
        # Beside a sheet of the owner's, a bank's is read in the same way.
        if table and "" not in readings and readings[sheet.name] is None:
            readings[sheet.name] = _read(sheet, *table, hints, may_pass=False)
    for reading in filter(None, readings.values()):
        _refuse_double_entry(reading)
    return readings


def _read(sheet: Sheet, kind: TableKind, table: Table, hints: Hints, *, may_pass: bool) -> Reading | None:
    """None passes the table on to the bank reader."""
    titles = [row for row in sheet.rows[:MAX_TITLE_ROWS] if row.line < table.header.line]
    if kind == "journal":
        return read_journal(table, hints)
    if kind == "invoices":
        return read_invoices(table, titles, hints)
    if kind == "metrics":
        return read_metrics(table, hints)
    debit = hints.debit or debit_means(table, titles)
    if may_pass and debit == "out" and not is_owners_table(table, titles, hints):
        return None
    return read_movements(table, debit, hints)


def _refuse_double_entry(reading: Reading) -> None:
    records = reading.records.get("transactions", [])
    days: dict[object, Decimal] = defaultdict(Decimal)
    for _, fields in records:
        if fields.keys() >= {"amount", "type"}:
            days[fields.get("date")] += signed_amount(fields)
    if len(records) >= MIN_DOUBLE_ENTRY and len(days) > 1 and not any(days.values()):
        raise InvalidInputError(
            "Every day comes to zero, as in double-entry books, so each movement would count both ways. "
            "Export the bank account alone, or name the account numbers with --column account=HEADER."
        )
