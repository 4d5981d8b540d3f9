"""The one way to read a table: CSV, TSV, xlsx, xls or ods, with its columns found by meaning.

table = read_table(data, {"date": ["date", "date *"], "amount": ["amount", "montant"]}, ["date", "amount"])
dates, amounts = read_dates(table.column("date")), read_amounts(table.column("amount"))
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import lru_cache

from pecule.errors import UnreadableInputError
from pecule.statements.tables import refusals
from pecule.statements.tables.amounts import is_amount
from pecule.statements.tables.content import is_workbook, text_of
from pecule.statements.tables.currencies import currency_named_in
from pecule.statements.tables.dates import is_date
from pecule.statements.tables.delimited import read_delimited, seems_cut_short, split_single_column
from pecule.statements.tables.rows import Cell, Row, Sheet
from pecule.text import fold, one_line

# Each meaning's header names, the best first. Case, accents, punctuation, small words, a currency and a remark
# in brackets do not count. `*` stands for any words, or none.
Synonyms = Mapping[str, Sequence[str]]

MAX_TITLE_ROWS = 60
_LONGEST_NAME = 80
_SMALL_WORDS = {"d", "de", "du", "des", "l", "la", "le", "en", "of", "the"}
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_REMARK = re.compile(r"\(.*\)|\[.*\]")


@dataclass(frozen=True, slots=True)
class Table:
    header: Row
    # The index of each meaning that was found.
    columns: Mapping[str, int]
    rows: Sequence[Row]

    def column(self, meaning: str) -> list[Cell]:
        """One cell for each row; all are empty when the table has no such column."""
        index = self.columns.get(meaning)
        return [Cell(row.line, row.cell(index)) for row in self.rows]

    def overflows(self, row: Row) -> bool:
        """Whether a row runs past the header, as it does when an unquoted delimiter has shifted its cells."""
        return len(row.cells) > len(self.header.cells)


def read_table(data: bytes, synonyms: Synonyms, required: Collection[str]) -> Table:
    """The rows under the first header that has every required meaning, in the first sheet that has one."""
    sheets = read_sheets(data)
    for sheet in sheets:
        if table := find_table(sheet, synonyms, set(required).issubset):
            return table
    raise _no_header(sheets, synonyms, required)


def find_table(sheet: Sheet, synonyms: Synonyms, is_header: Callable[[Collection[str]], bool]) -> Table | None:
    """The table under the first row whose meanings `is_header` accepts."""
    for position in possible_headers(sheet.rows[:MAX_TITLE_ROWS]):
        row = sheet.rows[position]
        columns = match_columns(row.cells, synonyms)
        if is_header(columns):
            return Table(row, columns, [body for body in sheet.rows[position + 1 :] if body.cells != row.cells])
    return None


def possible_headers(rows: Sequence[Row]) -> Iterator[int]:
    """The positions of the rows that could name columns."""
    for position, row in enumerate(rows):
        if is_words(row):
            yield position


def is_words(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(filled) > 1 and not any(is_date(cell) or is_amount(cell) for cell in filled)


def column_position(name: str, header: Row) -> int | None:
    """Where the column that a user named stands: by its header, or by its number from 1."""
    if name.isdecimal():
        return int(name) - 1 if int(name) else None
    # The exact name comes first, to tell `Montant (EUR)` from `Montant (CHF)`.
    for spelling in (str.casefold, header_key):
        names = [spelling(cell[:200]) for cell in header.cells]
        if spelling(name) and spelling(name) in names:
            return names.index(spelling(name))
    return None


def read_sheets(data: bytes, on_hidden: Callable[[str], None] = lambda name: None) -> list[Sheet]:
    """The visible sheets that hold something; there is at least one."""
    if not is_workbook(data):
        return text_sheets(text_of(data))
    from pecule.statements.tables.workbook import read_workbook

    sheets = read_workbook(data)
    for sheet in sheets:
        if sheet.hidden:
            on_hidden(sheet.name)
    return _filled(sheets)


def text_sheets(text: str) -> list[Sheet]:
    return _filled([Sheet("", read_delimited(text), seems_cut_short(text))])


def _filled(sheets: Sequence[Sheet]) -> list[Sheet]:
    filled = [replace(sheet, rows=rows) for sheet in sheets if (rows := split_single_column(sheet.rows))]
    if not filled:
        if any(sheet.hidden for sheet in sheets):
            raise refusals.ONLY_HIDDEN.error()
        raise refusals.EMPTY.error()
    return filled


def match_columns(names: Sequence[str], synonyms: Synonyms) -> dict[str, int]:
    """A column has one meaning. Whole names are served before those with `*`, and meanings in their given order."""
    keys = {index: header_key(name) for index, name in enumerate(names) if 0 < len(name) <= _LONGEST_NAME}
    columns: dict[str, int] = {}
    for loosely in (False, True):
        for meaning, patterns in synonyms.items():
            found = (
                index
                for pattern in patterns
                if ("*" in pattern) == loosely
                for index, key in keys.items()
                if _fits(key, pattern)
            )
            if meaning not in columns and (index := next(found, None)) is not None:
                columns[meaning] = index
                del keys[index]
    return columns


@lru_cache(maxsize=4096)
def header_key(name: str) -> str:
    """`Date de l'opération (UTC)` gives `date operation`."""
    words = fold(_CAMEL_HUMP.sub(" ", _REMARK.sub(" ", name))).split()
    return " ".join(word for word in words if word not in _SMALL_WORDS and not currency_named_in(word))


@lru_cache(maxsize=65536)
def _fits(key: str, pattern: str) -> bool:
    if "*" not in pattern:
        return bool(key) and key.replace(" ", "") == header_key(pattern).replace(" ", "")
    parts = [f" {part} " if part else "" for part in map(header_key, pattern.split("*"))]
    return fnmatchcase(f" {key.replace(' ', '  ')} ", "*".join(re.sub(r"(?<=\S) (?=\S)", "  ", part) for part in parts))


def _no_header(sheets: Sequence[Sheet], synonyms: Synonyms, required: Collection[str]) -> UnreadableInputError:
    rows = (row for sheet in sheets for row in sheet.rows[:MAX_TITLE_ROWS])
    closest = max(rows, key=lambda row: (len(match_columns(row.cells, synonyms)), len(row.cells)))
    found = match_columns(closest.cells, synonyms)
    missing = ", ".join(
        f"{meaning} (such as {synonyms[meaning][0].strip('* ')!r})" for meaning in required if meaning not in found
    )
    return UnreadableInputError(f"No header names a column for {missing}. {describe(closest)}")


def describe(row: Row) -> str:
    return f"Line {row.line} has: {cells_shown(row)}."


def cells_shown(row: Row) -> str:
    return one_line(" | ".join(cell[:40] for cell in row.cells[:20]))
