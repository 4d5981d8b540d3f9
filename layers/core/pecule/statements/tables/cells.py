"""A column of dates or of amounts. What one cell leaves open, the column decides.

A cell that is empty or unreadable gives None: the caller reports it, with its line.
"""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from pecule.errors import InvalidInputError
from pecule.money import format_number
from pecule.statements.tables.amounts import DecimalMark, Written, written
from pecule.statements.tables.dates import DateOrder, readings_in_date_column
from pecule.statements.tables.rows import Cell
from pecule.text import one_line


@dataclass(frozen=True, slots=True)
class Dates:
    values: list[dt.date | None]
    order: DateOrder
    # Set when every date fits both orders and none was given: the first cell that would change. Warn about it.
    ambiguous: Cell | None = None


@dataclass(frozen=True, slots=True)
class Amounts:
    values: list[Decimal | None]
    # The ISO codes of the currency signs met in the cells.
    currencies: frozenset[str]


def read_dates(cells: Sequence[Cell], order: DateOrder | None = None) -> Dates:
    """Day first, unless a date or `order` says otherwise. Pass a file's date columns together when they must agree."""
    both = [readings_in_date_column(cell.text) for cell in cells]
    pairs = list(zip(cells, both, strict=True))
    day_first = next((cell for cell, date in pairs if date.dmy and not date.mdy), None)
    month_first = next((cell for cell, date in pairs if date.mdy and not date.dmy), None)
    ambiguous = None
    if order:
        if against := month_first if order == "dmy" else day_first:
            raise InvalidInputError(
                f"L'ordre des dates demandé ({order}) ne convient pas à {_quote(against)}.",
                english=f"The date order {order} does not fit {_quote_in_english(against)}.",
            )
    elif day_first and month_first:
        raise InvalidInputError(
            f"Les dates mêlent deux ordres : {_quote(day_first)} commence par le jour, et {_quote(month_first)} par "
            "le mois. Écrivez-les toutes de la même façon.",
            english=f"The dates mix two orders: {_quote_in_english(day_first)} starts with the day, and "
            f"{_quote_in_english(month_first)} with the month. Write them all the same way.",
        )
    elif not day_first and not month_first:
        ambiguous = next((cell for cell, date in pairs if date.dmy != date.mdy), None)
    order = order or ("mdy" if month_first else "dmy")
    return Dates([date.dmy if order == "dmy" else date.mdy for date in both], order, ambiguous)


def read_amounts(cells: Sequence[Cell], decimal_mark: DecimalMark | None = None) -> Amounts:
    """`1,234` takes the mark of the other cells, else `decimal_mark`; with neither, it is refused by name."""
    both = [written(cell.text) for cell in cells]
    dots = any(amount.with_comma is None and amount.with_dot is not None for amount in both)
    commas = any(amount.with_dot is None and amount.with_comma is not None for amount in both)
    if dots != commas:
        decimal_mark = "." if dots else ","
    return Amounts(
        [_amount(cell, amount, decimal_mark) for cell, amount in zip(cells, both, strict=True)],
        frozenset(amount.currency for amount in both if amount.currency),
    )


def _amount(cell: Cell, amount: Written, mark: DecimalMark | None) -> Decimal | None:
    dot, comma = amount.with_dot, amount.with_comma
    if dot is None or comma is None or dot == comma:
        return comma if dot is None else dot
    if mark:
        return dot if mark == "." else comma
    small, large = sorted((dot, comma), key=abs)
    if amount.currency:
        # Money written with its sign has no third decimal.
        return large
    raise InvalidInputError(
        f"{_quote(cell)} peut valoir {format_number(large)} ou {format_number(small, places=3)}, et aucun autre "
        "montant ne permet de trancher. Écrivez-le avec deux décimales, ou sans séparateur de milliers.",
        english=f"{_quote_in_english(cell)} could be {large:f} or {small:f}, and no other amount settles it. "
        "Write it with two decimals, or without a thousands separator.",
    )


def _quote(cell: Cell) -> str:
    return f"« {one_line(cell.text)} » (ligne {cell.line})"


def _quote_in_english(cell: Cell) -> str:
    return f"{one_line(cell.text)!r} (line {cell.line})"
