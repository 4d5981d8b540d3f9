"""A file of daily prices, as quote sites and brokers export it."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from decimal import Decimal

from pecule.errors import InvalidInputError
from pecule.statements.tables.amounts import DecimalMark
from pecule.statements.tables.cells import read_amounts, read_dates
from pecule.statements.tables.refusals import refusing_in_english
from pecule.statements.tables.rows import Cell
from pecule.statements.tables.table import Table, match_columns, read_table
from pecule.stocks.prices import DailyPrice
from pecule.text import fold, one_line

_COLUMNS = {
    # yfinance heads its column of dates with "Price".
    "date": ["date", "timestamp", "datetime", "day", "jour", "séance", "time", "price", "* date *"],
    "ticker": ["ticker", "symbol", "symbole"],
    "split": ["stock splits", "split", "splits", "split coefficient", "split ratio", "split factor", "division"],
    # Before the close, so that its loose pattern cannot mistake these two.
    "adjusted": [
        "* adj close",
        "* adjusted close",
        "* close adj",
        "* close adjusted",
        "* adjusted",
        "adj close *",
        "* ajusté",
        "* ajustée",
    ],
    "previous": ["* prev close", "* previous close"],
    "close": [
        *("close", "close last", "close price", "closing price", "clôture", "clot", "cours de clôture", "dernier"),
        *("fermer", "fermeture", "last", "last price", "price", "cours", "adj close", "adjusted close", "* close"),
        # A table copied from Yahoo's page has each header's tooltip after it.
        "close close price *",
    ],
    "high": ["high", "high price", "day high", "plus haut", "haut", "* high"],
    "low": ["low", "low price", "day low", "plus bas", "bas", "* low"],
}
_TICKER_IN_HEADER = re.compile(r"([A-Z^][A-Z0-9.=-]*)\.Close")
_SPLIT = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,20})?)(?: ?(?::|/|-?for-?|pour) ?([0-9]{1,6}))?", re.IGNORECASE)
_FRENCH_CLOSE = re.compile(r"\b(?:clot|dernier|cours|ferme)")
_PRICES = ("close", "high", "low", "adjusted")
_LINES_NAMED = 10


@dataclass(frozen=True, slots=True)
class PriceFile:
    prices: list[DailyPrice]
    ticker: str | None
    currency: str | None
    warnings: list[str]


@refusing_in_english()
def read_prices(data: bytes, ticker: str | None = None) -> PriceFile:
    """`ticker` picks one share out of a file that has several."""
    table, ticker = _one_share(_with_adjusted_close(read_table(data, _COLUMNS, ["date", "close"])), ticker)
    # Read together, so that the columns agree on their decimal mark.
    cells = [cell for meaning in _PRICES for cell in table.column(meaning)]
    amounts = read_amounts(cells, _likely_mark(table, cells))
    if len(amounts.currencies) > 1:
        raise InvalidInputError(f"The prices are in several currencies: {', '.join(sorted(amounts.currencies))}.")
    has_unnamed_column = _has_unnamed_column(table)
    prices, skipped = [], []
    for position, (row, date) in enumerate(zip(table.rows, _dates(table.column("date")), strict=True)):
        close, high, low, adjusted = map(_price, amounts.values[position :: len(table.rows)])
        # A decimal comma also makes a field more, but then the prices are out of order.
        in_order = bool(close and high and low and low <= close <= high)
        is_shifted = table.overflows(row) and not (has_unnamed_column and (in_order or not row.by_commas))
        if date and close and not is_shifted:
            prices.append(DailyPrice(date, close, high, low, adjusted, _split(row.cell(table.columns.get("split")))))
        else:
            skipped.append(row.line)
    if skipped and len(skipped) > len(prices):
        raise InvalidInputError(f"Most rows have no readable date and close: {_lines(skipped)}.")
    warnings = [f"Left out for want of a readable date and close: {_lines(skipped)}."] if skipped else []
    return PriceFile(prices, ticker, next(iter(amounts.currencies), None), warnings)


def _likely_mark(table: Table, cells: list[Cell]) -> DecimalMark | None:
    """Unlike money, a quote often has three decimals: 10.125 is no sign of a thousands separator."""
    if not any("," in cell.text for cell in cells):
        return "."
    return "," if _FRENCH_CLOSE.search(fold(table.header.cell(table.columns["close"]))) else None


def _with_adjusted_close(table: Table) -> Table:
    """« Adj Close » stands in for the close where it is alone, so beside one it is still unclaimed."""
    unclaimed = ["" if index in table.columns.values() else name for index, name in enumerate(table.header.cells)]
    return replace(table, columns={**match_columns(unclaimed, {"adjusted": _COLUMNS["adjusted"]}), **table.columns})


def _has_unnamed_column(table: Table) -> bool:
    """Euronext ends each row with a field that its header lacks."""
    longer = sum(len(row.cells) == len(table.header.cells) + 1 for row in table.rows)
    return 2 * longer > len(table.rows)


def _split(text: str) -> Decimal | None:
    """`4`, `0.1`, `3:2` or `1-for-10`. Days without one have 0, 1 or nothing."""
    written = _SPLIT.fullmatch(text)
    if written is None:
        return None
    new, old = Decimal(written[1].replace(",", ".")), Decimal(written[2] or 1)
    return new / old if new and old and new != old else None


def _one_share(table: Table, wanted: str | None) -> tuple[Table, str | None]:
    symbols = [cell.text.upper() for cell in table.column("ticker")]
    listed = sorted(set(symbols) - {""})
    if len(listed) < 2:
        in_header = _TICKER_IN_HEADER.fullmatch(table.header.cell(table.columns["close"]))
        return table, wanted or next(iter(listed), in_header[1] if in_header else None)
    if not wanted or wanted.upper() not in listed:
        some = one_line(", ".join(symbol[:20] for symbol in listed[:_LINES_NAMED]))
        raise InvalidInputError(f"The file has {len(listed)} shares ({some}): choose one of them with --ticker.")
    rows = [row for row, symbol in zip(table.rows, symbols, strict=True) if symbol == wanted.upper()]
    return replace(table, rows=rows), wanted


def _dates(cells: list[Cell]) -> list[dt.date | None]:
    dates = read_dates(cells)
    if not dates.ambiguous:
        return dates.values
    # Trading days follow each other: read in the wrong order, they would be months apart.
    return min(dates.values, read_dates(cells, "mdy").values, key=_span)


def _span(dates: list[dt.date | None]) -> dt.timedelta:
    return max(filter(None, dates)) - min(filter(None, dates))


def _price(amount: Decimal | None) -> Decimal | None:
    # Some sources write 0 for a day without trading.
    return amount if amount and amount > 0 else None


def _lines(lines: list[int]) -> str:
    if len(lines) == 1:
        return f"line {lines[0]}"
    named = ", ".join(map(str, lines[:_LINES_NAMED]))
    if len(lines) > _LINES_NAMED:
        named += f" and {len(lines) - _LINES_NAMED} more"
    return f"lines {named}"
