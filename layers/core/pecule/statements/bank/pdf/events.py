"""What each line of a PDF is, in reading order: a header, a movement, a balance, a total or a title."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from pecule.periods import Period
from pecule.statements.bank.pdf.accounts import account_in
from pecule.statements.bank.pdf.asides import is_remark, section_sign
from pecule.statements.bank.pdf.days import dated_in, printed_dates
from pecule.statements.bank.pdf.headers import Header, find_headers, summary_columns
from pecule.statements.bank.pdf.lines import PrintedLine, holds_only_amounts, text_of_words, with_amounts_below
from pecule.statements.bank.pdf.movements import (
    PrintedRow,
    column_sign,
    date_cell,
    label_words,
    month_or_year,
    moved_by,
)
from pecule.statements.bank.pdf.products import product_on
from pecule.statements.bank.pdf.sums import Caption, PrintedBalance, PrintedTotal, is_carried, wordings
from pecule.statements.tables.dates import DateOrder

# A line that is none of the others is a title.
Event = Header | PrintedRow | PrintedBalance | PrintedTotal | PrintedLine

# In points.
_NEXT_LINE = 22
_CENTRED_ABOVE = 7
_OUTDENT = 8


def read_events(lines: Sequence[PrintedLine], period: Period | None, order: DateOrder | None) -> list[Event]:
    events = _Scanner(lines, period, order).scan()
    _sign_by_sections([event for event in events if isinstance(event, PrintedRow)])
    return [event for event in events if not isinstance(event, PrintedRow) or event.amount is not None]


def _sign_by_sections(movements: Sequence[PrintedRow]) -> None:
    """Only where one column holds every amount, and none has a sign."""
    if any(each.amount and (each.amount < 0 or "debit" in each.header.signature) for each in movements):
        return
    for movement in movements:
        if movement.amount and movement.section_sign:
            movement.amount *= movement.section_sign


class _Scanner:
    def __init__(self, lines: Sequence[PrintedLine], period: Period | None, order: DateOrder | None) -> None:
        self._lines, self._period, self._order = lines, period, order
        self._headers = find_headers(lines)
        self._events: list[Event] = []
        self._header: Header | None = None
        self._movement: PrintedRow | None = None
        # The line that the movement's label could go on from, and where that label starts.
        self._last: PrintedLine | None = None
        self._label_left: float | None = None
        self._label_above: list[str] = []
        self._section_sign = 0
        self._used: set[int] = set()
        self._table_starts: dict[int, int] = {}
        for line in lines:
            if line.number in self._headers:
                self._table_starts.setdefault(line.page, line.number)

    def scan(self) -> list[Event]:
        for position, line in enumerate(self._lines):
            below = [other for other in self._lines[position + 1 : position + 5] if other.page == line.page]
            above = [other for other in self._lines[max(position - 1, 0) : position] if other.page == line.page]
            if header := self._headers.get(line.number):
                self._start_table(header, line)
            elif line.number in self._used:
                self._events.append(line)
                self._last = line if self._movement else None
            elif self._read_summary(line, above, below) or self._read_sums(line, below):
                self._movement = self._last = None
            elif self._movement and self._follows(line) and is_remark(line.text):
                self._last = line
            elif not self._header or not self._read_in_table(line, below, self._header):
                self._events.append(line)
                self._last = None
        return self._events

    def _start_table(self, header: Header, line: PrintedLine) -> None:
        if self._header and self._header.signature != header.signature:
            self._movement = None
        self._header, self._label_left = header, None
        self._used.update(header.lines)
        # It may hold the account's title too.
        self._events += [line, header]
        # A label can go on under the next page's header.
        self._last = line if self._movement else None

    def _is_above_header(self, line: PrintedLine) -> bool:
        return line.number < self._table_starts.get(line.page, 0)

    def _follows(self, line: PrintedLine) -> bool:
        return bool(self._last and self._last.page == line.page and line.y - self._last.y <= _NEXT_LINE)

    def _read_summary(self, line: PrintedLine, above: Sequence[PrintedLine], below: Sequence[PrintedLine]) -> bool:
        sides = summary_columns(line, [*above, *below])
        amounts = next((other for other in below if other.figures), None)
        if not sides or not amounts or len(amounts.figures) != 4:
            return False
        product = product_on(amounts, sides)
        dates = [each.date for each in printed_dates(line.text, self._order) if each.has_year]
        opened, closed = dates if len(dates) == 2 else (None, None)
        self._events += [replace(product.opening, date=opened), *product.totals, replace(product.closing, date=closed)]
        self._header = None
        return True

    def _read_sums(self, line: PrintedLine, below: Sequence[PrintedLine]) -> bool:
        if line.figures or not below or not holds_only_amounts(below[0]) or below[0].y - line.y > _NEXT_LINE:
            return self._read_sums_on(line, below)
        read = [self._read_sums_on(joined, below) for joined in with_amounts_below(line, below[0])]
        if any(read):
            self._used.add(below[0].number)
        return any(read)

    def _read_sums_on(self, line: PrintedLine, below: Sequence[PrintedLine]) -> bool:
        found = [wording for wording in wordings(line, self._order) if not self._is_a_label(wording, line)]
        if found and not self._header:
            # Above the table, a balance can share its line with the account's number.
            self._events.append(line)
        for wording in found:
            if wording.is_balance:
                self._add_balance(wording, line, below)
            else:
                self._add_totals(wording, line, alone=len(found) == 1)
        return bool(found)

    def _is_a_label(self, wording: Caption, line: PrintedLine) -> bool:
        header = self._header
        if not header:
            return False
        in_a_column = header.column_of(wording.figure) is not None
        if date := date_cell(line, header, self._order):
            has_value_date = any(word.text[0].isdecimal() for word in line.words[date.stop : date.stop + 1])
            if has_value_date and wording.kind == "unsaid":
                return True
            return wording.start > date.start or not wording.is_unmistakable
        if self._movement and self._follows(line):
            is_awaited = self._movement.amount is None and not wording.is_unmistakable
            is_in_its_text = not in_a_column and not line.words[wording.figure.start].opens_cell
            if is_awaited or is_in_its_text:
                return True
        return not (in_a_column or wording.is_unmistakable or wording.date)

    def _add_balance(self, wording: Caption, line: PrintedLine, below: Sequence[PrintedLine]) -> None:
        header, self._section_sign = self._header, 0
        # An opening balance can stand just above its table, in its columns.
        if wording.kind != "closing" and below and below[0].y - line.y <= 2 * _NEXT_LINE:
            header = self._headers.get(below[0].number, header)
        if header and not wording.figure.size and (moved := moved_by(line, header, dated=False)):
            # The other column holds a filler zero.
            wording = wording._replace(figure=moved[0])
        sign = wording.sign
        if not sign and header and line.words[wording.figure.start].opens_cell:
            sign = column_sign(wording.figure, header)
        self._events.append(PrintedBalance(wording.kind, self._date_of(wording), wording.figure.size * (sign or 1)))

    def _date_of(self, wording: Caption) -> dt.date | None:
        if wording.date and wording.date.has_year:
            return wording.date.date
        if not wording.date or not self._period:
            return None
        day = self._period.start if wording.kind == "opening" else self._period.end
        return dated_in(wording.date.date, Period(day, day))

    def _add_totals(self, wording: Caption, line: PrintedLine, *, alone: bool) -> None:
        if wording.side:
            self._events.append(PrintedTotal(wording.side, wording.figure.size, wording.is_grand_total))
        elif self._header and alone:
            for figure in line.figures:
                side = self._header.column_of(figure)
                if side in ("debit", "credit", "amount"):
                    self._events.append(PrintedTotal(side, figure.size, wording.is_grand_total))

    def _read_in_table(self, line: PrintedLine, below: Sequence[PrintedLine], header: Header) -> bool:
        date = self._date_cell(line, below, header)
        rest_of_date = month_or_year(line, header) if self._movement and self._follows(line) else range(0)
        figure, amount = moved_by(line, header, dated=bool(date)) or (None, None)
        words = label_words(line, header, date or rest_of_date, figure, self._order)
        label = text_of_words(words)
        movement = self._movement
        if date:
            movement = self._start_movement(line, header, text_of_words(line.words[date.start : date.stop]))
        elif not figure and self._read_section_title(line.text):
            return False
        elif not figure and self._is_centred_on_next(line, below, header):
            self._label_above.append(label)
            return True
        elif movement is None or (figure and movement.amount is not None and is_carried(label)):
            return False
        elif figure and movement.amount is not None:
            movement = self._start_movement(line, header, movement.date_text)
            movement.doubts.add("undated")
        elif rest_of_date:
            movement.date_text += " " + text_of_words(line.words[: rest_of_date.stop])
        elif not self._follows(line) or (not figure and words and not self._is_aligned(line, words[0].left, header)):
            return False
        if figure:
            movement.amount, movement.currency = amount, figure.currency
        if words and self._label_left is None:
            self._label_left = words[0].left
        movement.label.append(label)
        self._last = line
        return True

    def _read_section_title(self, text: str) -> bool:
        sign = section_sign(text)
        if sign is None or (self._movement and self._movement.amount is None):
            return False
        self._section_sign = sign
        return True

    def _date_cell(self, line: PrintedLine, below: Sequence[PrintedLine], header: Header) -> range:
        """A narrow column leaves the day alone on its line."""
        first = line.words[0]
        if len(first.text) <= 2 and first.text.isdecimal() and header.is_under_date(first):
            date = date_cell(line, header, self._order)
            if not date and any(month_or_year(other, header) for other in below[:2]):
                return range(1)
        return date_cell(line, header, self._order)

    def _start_movement(self, line: PrintedLine, header: Header, date_text: str) -> PrintedRow:
        self._movement = PrintedRow(line, header, date_text, label=self._label_above, section_sign=self._section_sign)
        if self._is_above_header(line):
            self._movement.doubts.add("above_header")
        self._events.append(self._movement)
        self._label_above, self._label_left = [], None
        return self._movement

    def _is_centred_on_next(self, line: PrintedLine, below: Sequence[PrintedLine], header: Header) -> bool:
        """A label of several lines can be centred on its date, and so begin above it."""
        if not below or below[0].y - line.y > _CENTRED_ABOVE or header.is_under_date(line.words[0]):
            return False
        if self._last and self._last.page == line.page and line.y - self._last.y <= 1.5 * (below[0].y - line.y):
            return False
        return bool(self._date_cell(below[0], below[1:], header))

    def _is_aligned(self, line: PrintedLine, left: float, header: Header) -> bool:
        """Footers and section titles start further left than a label. An account's title can follow a header."""
        if self._label_left is None:
            return left >= header.date.right and not account_in([line])
        return left >= self._label_left - _OUTDENT
