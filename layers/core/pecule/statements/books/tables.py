"""Sends each table of a file to the reader of its kind."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from pecule.errors import InvalidInputError, UnreadableInputError
from pecule.statements.books.bank_file import read_bank_file
from pecule.statements.books.columns import TableKind, find_book_table, is_french
from pecule.statements.books.invoices import read_invoices
from pecule.statements.books.journal import read_journal
from pecule.statements.books.movements import is_owners_table, read_metrics, read_movements
from pecule.statements.books.reading import BookContents, Hints, signed_amount
from pecule.statements.books.sides import debit_means
from pecule.statements.tables.rows import Row, Sheet
from pecule.statements.tables.table import MAX_TITLE_ROWS, Table, describe, header_key

# From this many rows, days that all come to zero are no coincidence.
MIN_DOUBLE_ENTRY = 6
_OWED_ACCOUNT = re.compile(r"(?:\d+ \W?\s*)?(?:accounts (?:receiv|pay)able|debtors|creditors)", re.IGNORECASE)


def read_book_sheets(data: bytes, sheets: Sequence[Sheet], hints: Hints) -> dict[str, BookContents | None]:
    """By sheet name; None for a sheet that holds nothing known. A bank's file is read whole, under no name."""
    found = {sheet.name: find_book_table(sheet, hints.columns) for sheet in sheets}
    for kind, table in filter(None, found.values()):
        if kind == "transactions":
            _refuse_whole_ledger(table)
            _refuse_unpaid_documents(table)
    if all(_is_for_the_bank_reader(sheet, found[sheet.name], hints) for sheet in sheets):
        reading = _through_the_bank_reader(data, sheets, [pair[1] for pair in found.values() if pair], hints)
        if reading:
            _refuse_double_entry(reading)
            return {"": reading}
    readings: dict[str, BookContents | None] = dict.fromkeys(found)
    for sheet in sheets:
        if pair := found[sheet.name]:
            readings[sheet.name] = reading = _read(sheet, *pair, hints)
            _refuse_double_entry(reading)
    return readings


def _is_for_the_bank_reader(sheet: Sheet, found: tuple[TableKind, Table] | None, hints: Hints) -> bool:
    if found is None:
        return True
    kind, table = found
    if kind != "transactions":
        return False
    titles = _titles(sheet, table)
    return (hints.debit or debit_means(table, titles)) == "out" and not is_owners_table(table, titles, hints)


def _through_the_bank_reader(
    data: bytes, sheets: Sequence[Sheet], tables: Sequence[Table], hints: Hints
) -> BookContents | None:
    """None hands the tables back."""
    try:
        return read_bank_file(data, sheets, hints)
    except InvalidInputError:
        # The bank reader asks what `45,000` means, where English books have no third decimal.
        if not tables or any(is_french(table.header) for table in tables):
            raise
        return None
    except UnreadableInputError:
        if tables:
            raise
        widest = max(sheets[0].rows[:MAX_TITLE_ROWS], key=lambda row: len(row.cells))
        raise UnreadableInputError(
            "No header names a date and an amount (transactions), or a due date (invoices): name them with "
            f"--column, as in --column due=HEADER. {describe(widest)}"
        ) from None


def _titles(sheet: Sheet, table: Table) -> list[Row]:
    return [row for row in sheet.rows[:MAX_TITLE_ROWS] if row.line < table.header.line]


def _read(sheet: Sheet, kind: TableKind, table: Table, hints: Hints) -> BookContents:
    titles = _titles(sheet, table)
    if kind == "journal":
        return read_journal(table, hints)
    if kind == "invoices":
        return read_invoices(table, titles, hints)
    if kind == "metrics":
        return read_metrics(table, hints)
    return read_movements(table, hints.debit or debit_means(table, titles), hints)


def _refuse_whole_ledger(table: Table) -> None:
    """QuickBooks lists each movement under both of its accounts, and does not say which accounts are the bank's."""
    if header_key(table.header.cell(table.columns.get("category"))) not in ("split", "related account"):
        return
    headings = {row.cells[-1] for row in table.rows if sum(map(bool, row.cells)) == 1}
    both_ways = sorted(headings.intersection(cell.text for cell in table.column("category")))
    if len(both_ways) > 1:
        raise InvalidInputError(
            f"This ledger lists each movement under two accounts, such as {both_ways[0][:40]!r} and "
            f"{both_ways[1][:40]!r}, and does not say which are the bank's. Export each bank account alone."
        )


def _refuse_unpaid_documents(table: Table) -> None:
    """In a list of every kind of entry, a sale would count once as an invoice and again as its payment."""
    for row in table.rows:
        kind = row.cell(table.columns.get("type"))
        if kind.lower() in ("invoice", "bill") and any(map(_OWED_ACCOUNT.match, row.cells)):
            raise InvalidInputError(
                f"Line {row.line} is no movement of money: its type is {kind!r}. This list mixes every account, so "
                "export each bank account alone (its register), and the invoices in a file of their own."
            )


def _refuse_double_entry(reading: BookContents) -> None:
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
