"""A sheet cut into its tables: some banks put several accounts in one file, each under its own titles."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from pecule.errors import Fault, UnreadableInputError
from pecule.statements.bank.tabular.guess import TEXTS, guess_columns, guess_date_column
from pecule.statements.bank.tabular.vocabulary import MONEY, named_columns
from pecule.statements.tables.amounts import is_amount
from pecule.statements.tables.dates import fits_date_column, is_date
from pecule.statements.tables.rows import Row
from pecule.statements.tables.summaries import is_balance, is_total
from pecule.statements.tables.table import (
    MAX_TITLE_ROWS,
    Table,
    cells_shown,
    column_position,
    is_words,
    possible_headers,
)
from pecule.text import one_line

# The place of the fault that marks a table which may be read once the user has named its columns.
COLUMNS_FAULT = "colonnes"

_NO_HEADER = Row(0, ())
_MAX_HEADER_CANDIDATES = 2000
# A column that the user names also stands in for these.
_REPLACES = {
    "amount": ("net", "debit", "credit"),
    "debit": ("amount", "net", "direction"),
    "credit": ("amount", "net", "direction"),
    "label": ("payee", "detail", "reference"),
}


@dataclass(frozen=True, slots=True)
class Section:
    titles: Sequence[Row]
    table: Table
    # Whether the date or the amount was found from the cells, for want of a known name.
    guessed: bool = False


def headed_sections(rows: Sequence[Row], given: Mapping[str, str]) -> list[Section]:
    headers = list(_headers(rows, given))
    if not headers:
        return []
    sections = []
    titles = rows[: headers[0][0]]
    for (start, columns), end in zip(headers, [*(start for start, _ in headers[1:]), len(rows)], strict=True):
        body = rows[start + 1 : end]
        kept = len(body) if end == len(rows) else _own_rows(body, columns["date"])
        sections.append(Section(titles, Table(rows[start], guess_columns(body[:kept], columns), body[:kept])))
        titles = body[kept:]
    return sections


def guessed_section(rows: Sequence[Row], given: Mapping[str, str]) -> Section:
    """For a sheet with no header, or one in unknown words."""
    date = column_position(given.get("date", ""), _NO_HEADER)
    date = guess_date_column(rows) if date is None else date
    start = next((index for index, row in enumerate(rows) if is_date(row.cell(date))), None)
    if date is None or start is None:
        widest = max(rows[:MAX_TITLE_ROWS], key=lambda row: len(row.cells))
        raise UnreadableInputError(
            f"Aucune colonne ne contient de dates : ce n'est pas une liste d'opérations. {_quoted(widest)}"
        )
    above = rows[start - 1] if start else _NO_HEADER
    header = above if is_words(above) and len(above.cells) >= len(rows[start].cells) - 1 else _NO_HEADER
    shown = header if header.cells else rows[start]
    width = max(len(row.cells) for row in rows)
    if unknown := [name for name in given.values() if column_position(name, header) not in range(width)]:
        raise _unknown_columns(f"Il n'y a pas de colonne « {one_line(unknown[0])} ».", shown)
    named = _with_given(named_columns(header.cells), {"date": str(date + 1), **given}, header)
    columns = guess_columns(rows[start:], named)
    if not _is_complete(columns):
        raise _unknown_columns(
            "La colonne des montants n'a pas été reconnue. Indiquez-la, par son nom ou son numéro (option "
            "--amount-column, ou --debit-column et --credit-column).",
            shown,
        )
    if not given and not columns.keys() & {"payee", "label", "detail", *TEXTS}:
        raise _unknown_columns("Aucune colonne ne contient de libellés : ce n'est pas une liste d'opérations.", shown)
    while not header.cells and start and _lost_its_date(rows[start - 1], columns):
        start -= 1
    titles = rows[: start - bool(header.cells)]
    return Section(titles, Table(header, columns, rows[start:]), guessed=not _is_complete(named))


def _unknown_columns(message: str, shown: Row) -> UnreadableInputError:
    return UnreadableInputError(message, [Fault(COLUMNS_FAULT, _quoted(shown))])


def _quoted(row: Row) -> str:
    return f"La ligne {row.line} contient : {cells_shown(row)}."


def has_amount(row: Row, columns: Mapping[str, int]) -> bool:
    return any(is_amount(row.cell(columns.get(meaning))) for meaning in MONEY)


def _headers(rows: Sequence[Row], given: Mapping[str, str]) -> Iterator[tuple[int, dict[str, int]]]:
    for index in islice(possible_headers(rows), _MAX_HEADER_CANDIDATES):
        row = rows[index]
        named = _with_sides_below(named_columns(row.cells), rows[index + 1 : index + 2])
        if any(column_position(name, row) not in range(len(row.cells)) for name in given.values()):
            continue
        columns = _with_given(named, given, row)
        # Columns given by number fit any row: it must still look like a header.
        looks_like_one = len(named) > 1 or any(not name.isdecimal() for name in given.values())
        if _is_complete(columns) and looks_like_one:
            yield index, columns


def _with_sides_below(named: dict[str, int], below: Sequence[Row]) -> dict[str, int]:
    """A merged « Montant » can stand over « Débit » and « Crédit »."""
    sides = next((named_columns(row.cells) for row in below if "date" in named and is_words(row)), {})
    if "date" in sides or not sides.keys() >= {"debit", "credit"}:
        return named
    return named | {"debit": sides["debit"], "credit": sides["credit"]}


def _is_complete(columns: Mapping[str, int]) -> bool:
    return "date" in columns and any(meaning in columns for meaning in MONEY)


def _with_given(named: Mapping[str, int], given: Mapping[str, str], header: Row) -> dict[str, int]:
    chosen = {meaning: index for meaning, name in given.items() if (index := column_position(name, header)) is not None}
    replaced = {other for meaning in chosen for other in _REPLACES.get(meaning, ())}
    kept = {meaning: index for meaning, index in named.items() if index not in chosen.values()}
    return {meaning: index for meaning, index in kept.items() if meaning not in replaced} | chosen


def _own_rows(body: Sequence[Row], date: int) -> int:
    """How many rows belong to this table. The others are the next one's titles."""
    end = next((index + 1 for index in reversed(range(len(body))) if fits_date_column(body[index].cell(date))), 0)
    while end < len(body) and any(is_balance(cell) or is_total(cell, dated=False) for cell in body[end].cells):
        end += 1
    return end


def _lost_its_date(row: Row, columns: Mapping[str, int]) -> bool:
    """With no header to mark the start, a first row with a bad date must not pass for a title."""
    return has_amount(row, columns) and not any(map(is_date, row.cells))
