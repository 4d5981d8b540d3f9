"""The start of a table whose columns were not understood, for the user to name them."""

from dataclasses import dataclass

from pecule.errors import PeculeError
from pecule.statements.bank.labels import tidy
from pecule.statements.bank.tabular.guess import guess_date_column
from pecule.statements.bank.tabular.sections import COLUMNS_FAULT
from pecule.statements.tables.dates import is_date
from pecule.statements.tables.rows import Row
from pecule.statements.tables.table import MAX_TITLE_ROWS, is_words, read_sheets

_ROWS_SHOWN = 5
_COLUMNS_SHOWN = 40
_LONGEST_CELL = 60


@dataclass(frozen=True, slots=True)
class TablePreview:
    """Rows are as wide as the header. `ReadOptions` names a column by its number, counted from 1."""

    # Empty names where the file has none.
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


def needs_columns(error: PeculeError) -> bool:
    """Whether the file that `read_statement` refused may be read once its columns are named."""
    return any(fault.place == COLUMNS_FAULT for fault in error.faults)


def preview_table(data: bytes) -> TablePreview:
    rows = max(read_sheets(data), key=lambda sheet: len(sheet.rows)).rows
    start = _first_of_body(rows)
    body = rows[start : start + _ROWS_SHOWN]
    header = Row(0, ())
    if start and is_words(rows[start - 1]):
        header = rows[start - 1]
    width = min(max(len(row.cells) for row in [header, *body]), _COLUMNS_SHOWN)
    return TablePreview(_shown(header, width), tuple(_shown(row, width) for row in body))


def _first_of_body(rows: list[Row]) -> int:
    date = guess_date_column(rows)
    for position, row in enumerate(rows):
        if is_date(row.cell(date)):
            return position
    widest = max(rows[:MAX_TITLE_ROWS], key=lambda row: len(row.cells))
    return rows.index(widest) + is_words(widest)


def _shown(row: Row, width: int) -> tuple[str, ...]:
    return tuple(tidy(row.cell(index))[:_LONGEST_CELL] for index in range(width))
