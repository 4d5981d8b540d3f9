"""Sends each table of a file to the reader of its kind."""

from collections.abc import Sequence

from pecule.errors import InvalidInputError, UnreadableInputError
from pecule.statements.bank.tabular.sections import headed_sections
from pecule.statements.books.bank_file import read_bank_file
from pecule.statements.books.columns import TableKind, find_book_table, is_french
from pecule.statements.books.invoices import read_invoices
from pecule.statements.books.journal import read_journal
from pecule.statements.books.movements import is_owners_table, read_metrics, read_movements
from pecule.statements.books.other_accounts import refuse_double_entry, refuse_other_accounts
from pecule.statements.books.reading import BookContents, Hints
from pecule.statements.books.sides import debit_means
from pecule.statements.tables.rows import Row, Sheet
from pecule.statements.tables.table import MAX_TITLE_ROWS, Table, describe


def read_book_sheets(data: bytes, sheets: Sequence[Sheet], hints: Hints) -> dict[str, BookContents | None]:
    """By sheet name; None for a sheet that holds nothing known. A bank's file is read whole, under no name."""
    found = {sheet.name: find_book_table(sheet, hints.columns) for sheet in sheets}
    for sheet in sheets:
        pair = found[sheet.name]
        if pair and pair[0] == "transactions":
            refuse_other_accounts(pair[1], _titles(sheet, pair[1]), hints)
    if all(_is_for_the_bank_reader(sheet, found[sheet.name], hints) for sheet in sheets):
        reading = _through_the_bank_reader(data, sheets, [pair[1] for pair in found.values() if pair], hints)
        if reading:
            refuse_double_entry(reading)
            return {"": reading}
    readings: dict[str, BookContents | None] = dict.fromkeys(found)
    for sheet in sheets:
        if pair := found[sheet.name]:
            readings[sheet.name] = reading = _read(sheet, *pair, hints)
            refuse_double_entry(reading)
    return readings


def _is_for_the_bank_reader(sheet: Sheet, found: tuple[TableKind, Table] | None, hints: Hints) -> bool:
    if found is None:
        return True
    kind, table = found
    if kind != "transactions":
        return False
    if table.columns.keys() >= {"money_in", "money_out"} and not _bank_reader_knows_sides(sheet):
        return False
    titles = _titles(sheet, table)
    return (hints.debit or debit_means(table, titles)) == "out" and not is_owners_table(table, titles, hints)


def _bank_reader_knows_sides(sheet: Sheet) -> bool:
    """Otherwise it takes the first of two columns for money out, and a cash book starts with its receipts."""
    return any(section.table.columns.keys() >= {"debit", "credit"} for section in headed_sections(sheet.rows, {}))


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
