"""CSV and TSV text to rows."""

import csv
import re
from collections.abc import Iterator

from pecule.errors import UnreadableInputError
from pecule.statements.tables.dates import is_date
from pecule.statements.tables.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, within
from pecule.statements.tables.rows import Row, trimmed

_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([^"\n])"?[;,\t]*', re.IGNORECASE)
_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 2000
_MAX_LINES_PER_ROW = 40
_LINES_COMPARED = 8
_ENDS_IN_CENTS = re.compile(r"[.,]\d\d$")


def read_delimited(text: str) -> list[Row]:
    within(text.count("\n"), 4 * MAX_ROWS, "lignes")
    lines = text.split("\n")
    if declared := _DECLARED.fullmatch(lines[0]):
        lines[0] = ""
    delimiter = declared[1] if declared else _delimiter(lines)
    within(text.count(delimiter), MAX_CELLS, "cellules")
    within(max(line.count(delimiter) for line in lines), 4 * MAX_COLUMNS, "colonnes")
    rows = list(_rows(lines, delimiter))
    within(len(rows), MAX_ROWS, "lignes")
    if rows and rows[-1].line == len(lines) and lines[-1].count('"') % 2 and f'{delimiter}"' in lines[-1]:
        raise UnreadableInputError(
            f"Ce fichier est tronqué : la ligne {len(lines)} s'arrête entre des guillemets.",
            english=f"This file is cut short: line {len(lines)} stops inside quotes.",
        )
    return rows


def seems_cut_short(text: str) -> bool:
    """Whether an unended last line has fewer cells, or fewer decimals, than each of the lines before it."""
    *before, last = text[-_SAMPLE_WIDTH:].split("\n")[-_LINES_COMPARED:]
    before = before[1:]
    if not last[:1].isalnum() or not before or not any(map(str.isdecimal, last)):
        return False
    if all(map(_ENDS_IN_CENTS.search, before)):
        return not _ENDS_IN_CENTS.search(last)
    delimiter = _delimiter(before)
    widths = {line.count(delimiter) for line in before}
    return len(widths) == 1 and last.count(delimiter) < min(widths)


def split_single_column(rows: list[Row]) -> list[Row]:
    """A spreadsheet that expects another delimiter puts each whole line in its first column."""
    if not rows or any(len(row.cells) > 1 for row in rows):
        return rows
    inner = read_delimited("".join(row.cells[0].replace("\n", " ") + "\n" for row in rows))
    return [row._replace(line=rows[row.line - 1].line) for row in inner]


def _delimiter(lines: list[str]) -> str:
    """The one that sets the most dates apart: counting cells alone is misled by decimal commas."""
    sample = [line[:_SAMPLE_WIDTH] for line in lines[:_SAMPLE_LINES]]

    def merit(delimiter: str) -> tuple[int, int]:
        rows = [row.cells for row in _rows(sample, delimiter) if len(row.cells) > 1]
        return sum(any(map(is_date, cells)) for cells in rows), sum(map(len, rows))

    return max(_DELIMITERS, key=merit)


def _rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    start = 0
    while start < len(lines):
        if '"' in lines[start]:
            cells, used = _quoted_record(lines, start, delimiter)
        else:
            cells, used = lines[start].split(delimiter), 1
        row = trimmed(start + 1, [_plain(cell.strip()) for cell in cells], by_commas=delimiter == ",")
        if row.cells:
            yield row
        start += used


def _quoted_record(lines: list[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """The record's cells, and how many lines it takes. A stray quote never swallows the lines after it."""
    following = (lines[index] + "\n" for index in range(start, min(start + _MAX_LINES_PER_ROW, len(lines))))
    reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
        if not _holds_rows(lines[start : start + reader.line_num], delimiter):
            return cells, reader.line_num
    except csv.Error:
        pass
    line = lines[start]
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return [cell.strip(' "') for cell in line.split(delimiter)], 1
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)), 1


def _holds_rows(lines: list[str], delimiter: str) -> bool:
    """Whether a record's later lines are rows of their own, between two stray quotes: they have a date where it has."""
    if len(lines) == 1:
        return False
    first, *others = (line.split(delimiter) for line in lines)
    return any(
        len(cells) == len(first) and any(is_date(a) and is_date(b) for a, b in zip(first, cells, strict=True))
        for cells in others
    )


def _plain(cell: str) -> str:
    # ="00123" is how an export keeps a spreadsheet from dropping zeros.
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell
