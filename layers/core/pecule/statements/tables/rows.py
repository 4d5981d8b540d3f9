"""What a table is made of, whatever file held it."""

from dataclasses import dataclass
from typing import NamedTuple


class SheetNumber(str):
    """A number that a spreadsheet stored as one, so that its dot is known to be the decimal mark."""

    __slots__ = ()


class Row(NamedTuple):
    """Cells are trimmed, and the empty ones at the end are gone. A spreadsheet's dates are ISO text."""

    line: int
    cells: tuple[str, ...]
    # Whether commas set the cells apart, so that one of them may have been a decimal mark.
    by_commas: bool = False

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Sheet:
    """The rows that hold something. A text file is one sheet with no name."""

    name: str
    rows: list[Row]
    # Whether the text seems to stop in the middle of its last row.
    cut_short: bool = False
    # A hidden sheet is not read, so it has no rows.
    hidden: bool = False


class Cell(NamedTuple):
    line: int
    text: str


def trimmed(line: int, cells: list[str], *, by_commas: bool = False) -> Row:
    while cells and not cells[-1]:
        cells.pop()
    return Row(line, tuple(cells), by_commas)
