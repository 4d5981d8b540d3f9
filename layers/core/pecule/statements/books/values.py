"""A table's cells as dates, amounts and text, by meaning. Every unreadable cell is named with its line."""

import re
from collections.abc import Collection

from pecule.errors import Fault, InvalidInputError
from pecule.records import MAX_FAULTS_LISTED
from pecule.statements.books.reading import BookContents, Fields
from pecule.statements.tables.cells import read_amounts, read_dates
from pecule.statements.tables.currencies import currency_code, currency_named_in, single_currency
from pecule.statements.tables.dates import DateOrder, fits_date_column
from pecule.statements.tables.rows import Cell, Row
from pecule.statements.tables.summaries import is_total
from pecule.statements.tables.table import Table

NOTHING = {"", "-", "–", "—", "--", "[]", "n/a", "na", "null", "none"}
_DATES = ("date", "issued", "due", "paid_on", "week_end")
_BETWEEN_DATES = re.compile(
    r"[;|\n]|(?<=\d{4}-\d\d-\d\d)['\"]?(?:, *| +)(?=['\"]?\d{4}-)|(?<=[/.]\d{4})[, ]+(?=\d+[/.])"
)
_SIX_DIGITS = re.compile(r"([0-3]\d)([01]\d)([2-4]\d)")
_DASH = re.compile(r"[€£$₹]?\s*[-–—]\s*[€£$₹]?")
_PLAIN_DATE_LENGTH = len("2026-12-31")


class Values:
    def __init__(self, table: Table, amounts: Collection[str], order: DateOrder | None, reading: BookContents) -> None:
        self._table, self._reading = table, reading
        self._balances = table.columns.keys() & set(amounts) & {"balance", "to_pay"}
        self._faults: list[Fault] = []
        # Each row's fields, by line.
        self.rows: dict[int, Fields] = {}
        # The rows of one cell, such as a client's name above its invoices, by line.
        self.headings: dict[int, str] = {}
        self.order_is_assumed = False
        self._read_cells()
        self._read_dates(order)
        self._read_amounts(amounts)
        if self._faults:
            raise InvalidInputError("Some cells cannot be read.", self._faults[:MAX_FAULTS_LISTED])

    def _read_cells(self) -> None:
        left_out = []
        for row in self._table.rows:
            cells = {meaning: row.cell(index) for meaning, index in self._table.columns.items()}
            fields = {meaning: text for meaning, text in cells.items() if text.lower() not in NOTHING}
            # A spreadsheet's accounting format writes zero as a dash.
            fields |= {meaning: "0" for meaning in self._balances if _DASH.fullmatch(cells[meaning])}
            if _is_heading(row):
                self.headings[row.line] = row.cells[-1]
                left_out.append(row.line)
            elif _is_total(row, fields) or self._ends_the_header(row):
                left_out.append(row.line)
            elif self._table.overflows(row):
                self._fault(row.line, "has more cells than the header; put quotes around text that holds the delimiter")
            else:
                self.rows[row.line] = fields
                self._read_currency(row.line, fields)
        self._reading.remark_on_lines("Totals and notes were left out", "Totaux et notes non comptés", left_out)

    def _ends_the_header(self, row: Row) -> bool:
        """Tally breaks its longer names over two lines: « Pending », then « Amount »."""
        is_first = row.line == self._table.header.line + 1
        return is_first and not row.cell(0) and not any(map(str.isdigit, "".join(row.cells)))

    def _read_currency(self, line: int, fields: Fields) -> None:
        if text := fields.get("currency"):
            fields["currency"] = currency_code(text) or currency_named_in(text)
            if not fields["currency"]:
                self._fault(line, f"{text[:40]!r} is not a currency, such as EUR")

    def _read_dates(self, order: DateOrder | None) -> None:
        places = []
        for line, fields in self.rows.items():
            for meaning in _DATES:
                places += [(meaning, Cell(line, text)) for text in _date_texts(meaning, fields.pop(meaning, ""))]
        dates = read_dates([self._with_separators(cell) for _, cell in places], order)
        if cell := dates.ambiguous:
            self.order_is_assumed = True
            self._reading.remark(
                f"Dates such as {cell.text!r} (line {cell.line}) were read day first; if not, use --date-order mdy.",
                f"Les dates comme « {cell.text} » (ligne {cell.line}) sont lues jour d'abord ; sinon, ajoutez "
                "--date-order mdy.",
            )
        for (meaning, cell), date in zip(places, dates.values, strict=True):
            if date is None:
                self._fault(cell.line, f"{cell.text[:40]!r} is not a date")
            elif meaning == "paid_on":
                self.rows[cell.line].setdefault(meaning, []).append(date)
            else:
                self.rows[cell.line][meaning] = date

    def _with_separators(self, cell: Cell) -> Cell:
        """French accounting tools write 14 May 2026 as 140526."""
        if self._reading.is_french and (digits := _SIX_DIGITS.fullmatch(cell.text)):
            return Cell(cell.line, "/".join(digits.groups()))
        return cell

    def _read_amounts(self, meanings: Collection[str]) -> None:
        places = []
        for line, fields in self.rows.items():
            places += [(meaning, Cell(line, fields[meaning])) for meaning in meanings if meaning in fields]
        cells = [cell for _, cell in places]
        # Books have no third decimal, so `45,000` is in thousands. `45.000` could be a formula's result.
        has_dots = any("." in cell.text for cell in cells)
        amounts = read_amounts(cells, None if has_dots or self._reading.is_french else ".")
        for (meaning, cell), amount in zip(places, amounts.values, strict=True):
            self.rows[cell.line][meaning] = amount
            if amount is None:
                self._fault(cell.line, f"{cell.text[:40]!r} is not an amount")
        headers = [self._table.header.cell(self._table.columns.get(meaning)) for meaning in meanings]
        self._reading.currency = single_currency([*amounts.currencies, *map(currency_named_in, headers)])

    def _fault(self, line: int, message: str) -> None:
        self._faults.append(Fault(f"line {line}", message))


def _is_heading(row: Row) -> bool:
    """A lone date is a row cut short, but a lone timestamp is the day of the export."""
    text = row.cells[-1]
    is_cut_short = len(text) <= _PLAIN_DATE_LENGTH and fits_date_column(text)
    return sum(map(bool, row.cells)) == 1 and not is_cut_short


def _is_total(row: Row, fields: Fields) -> bool:
    if any(fits_date_column(fields.get(meaning, "")) for meaning in _DATES):
        return False
    return any(is_total(cell, dated=False) or cell.lower().endswith(" of total") for cell in row.cells)


def _date_texts(meaning: str, text: str) -> list[str]:
    parts = _BETWEEN_DATES.split(text) if meaning == "paid_on" else [text]
    return list(filter(None, (part.strip(" []'\"") for part in parts)))
