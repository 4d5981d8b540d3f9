"""What each line of a PDF is, in reading order: a header, a movement, a balance, a total or a title."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from pecule.periods import Period
from pecule.statements.bank.pdf.accounts import account_in
from pecule.statements.bank.pdf.asides import is_remark, section_sign
from pecule.statements.bank.pdf.days import dated_in, printed_dates
from pecule.statements.bank.pdf.headers import Header, find_headers, summary_columns
from pecule.statements.bank.pdf.lines import (
    PrintedAmount,
    PrintedLine,
    Word,
    holds_only_amounts,
    text_of_words,
    with_amounts_below,
)
from pecule.statements.bank.pdf.movements import (
    PrintedRow,
    column_sign,
    date_cell,
    label_words,
    month_or_year,
    moving_figure,
    signed_amount,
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
    return [event for event in events if not _lacks_its_amount(event)]


def _lacks_its_amount(event: Event) -> bool:
    return isinstance(event, PrintedRow) and event.amount is None


def _sign_by_sections(movements: Sequence[PrintedRow]) -> None:
    """Only where one column holds every amount, and none has a sign."""
    for movement in movements:
        if movement.amount and (movement.amount < 0 or "debit" in movement.header.signature):
            return
    for movement in movements:
        if movement.amount and movement.section_sign:
            movement.amount *= movement.section_sign


def _sign_as_on_a_debt(movement: PrintedRow, line: PrintedLine, figure: PrintedAmount | None) -> None:
    """Purchases have no mark. A credit has a sign or « CR », which can stand on the next line."""
    if figure and not figure.sign:
        movement.amount = -figure.size
    elif movement.amount and (figure or line.words[-1].text == "CR"):
        movement.amount = abs(movement.amount)


def _has_its_amounts_below(line: PrintedLine, below: Sequence[PrintedLine]) -> bool:
    if line.figures or not below:
        return False
    return holds_only_amounts(below[0]) and below[0].y - line.y <= _NEXT_LINE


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
        self._is_a_debt = False
        self._used: set[int] = set()
        self._table_starts: dict[int, int] = {}
        for line in lines:
            if line.number in self._headers:
                self._table_starts.setdefault(line.page, line.number)

    def scan(self) -> list[Event]:
        for position, line in enumerate(self._lines):
            above = self._on_its_page(line, max(position - 1, 0), position)
            below = self._on_its_page(line, position + 1, position + 5)
            self._read_line(line, above, below)
        return self._events

    def _on_its_page(self, line: PrintedLine, start: int, stop: int) -> list[PrintedLine]:
        return [other for other in self._lines[start:stop] if other.page == line.page]

    def _read_line(self, line: PrintedLine, above: Sequence[PrintedLine], below: Sequence[PrintedLine]) -> None:
        """Each `_read_…` step takes the line if it is of its kind, and says whether it did."""
        if header := self._headers.get(line.number):
            self._start_table(header, line)
        elif line.number in self._used:
            self._events.append(line)
            self._let_label_go_on_from(line)
        elif self._read_summary(line, above, below) or self._read_sums(line, below):
            self._movement = self._last = None
        elif self._follows_movement(line) and is_remark(line.text):
            self._last = line
        elif not self._read_in_table(line, below):
            self._events.append(line)
            self._last = None

    def _start_table(self, header: Header, line: PrintedLine) -> None:
        if self._header and self._header.signature != header.signature:
            self._movement = None
        self._header, self._label_left = header, None
        self._used.update(header.lines)
        # It may hold the account's title too.
        self._events += [line, header]
        # A label can go on under the next page's header.
        self._let_label_go_on_from(line)

    def _let_label_go_on_from(self, line: PrintedLine) -> None:
        self._last = line if self._movement else None

    def _is_above_header(self, line: PrintedLine) -> bool:
        return line.number < self._table_starts.get(line.page, 0)

    def _follows(self, line: PrintedLine, within: float = _NEXT_LINE) -> bool:
        if self._last is None or self._last.page != line.page:
            return False
        return line.y - self._last.y <= within

    def _follows_movement(self, line: PrintedLine) -> bool:
        return self._movement is not None and self._follows(line)

    def _awaits_amount(self) -> bool:
        return self._movement is not None and self._movement.amount is None

    def _read_summary(self, line: PrintedLine, above: Sequence[PrintedLine], below: Sequence[PrintedLine]) -> bool:
        sides = summary_columns(line, [*above, *below])
        amounts = next((other for other in below if other.figures), None)
        if not sides or not amounts or len(amounts.figures) != 4:
            return False
        product = product_on(amounts, sides)
        self._is_a_debt = product.is_a_debt
        dates = [each.date for each in printed_dates(line.text, self._order) if each.has_year]
        opened = closed = None
        if len(dates) == 2:
            opened, closed = dates
        self._events += [replace(product.opening, date=opened), *product.totals, replace(product.closing, date=closed)]
        self._header = None
        return True

    def _read_sums(self, line: PrintedLine, below: Sequence[PrintedLine]) -> bool:
        if not _has_its_amounts_below(line, below):
            return self._read_sums_on(line, below)
        found = False
        for joined in with_amounts_below(line, below[0]):
            if self._read_sums_on(joined, below):
                self._used.add(below[0].number)
                found = True
        return found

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
            has_value_date = date.stop < len(line.words) and line.words[date.stop].text[0].isdecimal()
            if has_value_date and wording.kind == "unsaid":
                return True
            return wording.start > date.start or not wording.is_unmistakable
        if self._follows_movement(line):
            is_awaited = self._awaits_amount() and not wording.is_unmistakable
            is_in_its_text = not in_a_column and not line.words[wording.figure.start].opens_cell
            if is_awaited or is_in_its_text:
                return True
        return not (in_a_column or wording.is_unmistakable or wording.date)

    def _add_balance(self, wording: Caption, line: PrintedLine, below: Sequence[PrintedLine]) -> None:
        header = self._header
        self._section_sign = 0
        # An opening balance can stand just above its table, in its columns.
        if wording.kind != "closing" and below and below[0].y - line.y <= 2 * _NEXT_LINE:
            header = self._headers.get(below[0].number, header)
        figure = wording.figure
        if header and not figure.size:
            # The other column holds a filler zero.
            figure = moving_figure(line, header, dated=False) or figure
        sign = wording._replace(figure=figure).sign
        if not sign and header and line.words[figure.start].opens_cell:
            sign = column_sign(figure, header)
        amount = -figure.size if sign < 0 else figure.size
        self._events.append(PrintedBalance(wording.kind, self._date_of(wording), amount))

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

    def _read_in_table(self, line: PrintedLine, below: Sequence[PrintedLine]) -> bool:
        header = self._header
        if header is None:
            return False
        date = self._date_cell(line, below, header)
        if not date:
            return self._read_undated(line, below, header)
        figure = moving_figure(line, header, dated=True)
        movement = self._start_movement(line, header, text_of_words(line.words[date.start : date.stop]))
        self._extend(movement, line, header, figure, label_words(line, header, date, figure, self._order))
        return True

    def _read_undated(self, line: PrintedLine, below: Sequence[PrintedLine], header: Header) -> bool:
        """The rest of the movement above, the start of the next one's label, or another movement of the same day."""
        rest_of_date = range(0)
        if self._follows_movement(line):
            rest_of_date = month_or_year(line, header)
        figure = moving_figure(line, header, dated=False)
        words = label_words(line, header, rest_of_date, figure, self._order)
        if not figure:
            if self._read_section_title(line.text):
                return False
            if self._is_centred_on_next(line, below, header):
                self._label_above.append(text_of_words(words))
                return True
        movement = self._movement
        if movement is None:
            return False
        if figure and movement.amount is not None:
            if is_carried(text_of_words(words)):
                return False
            movement = self._start_movement(line, header, movement.date_text)
            movement.doubts.add("undated")
        elif rest_of_date:
            movement.date_text += " " + text_of_words(line.words[: rest_of_date.stop])
        elif not self._goes_on(line, header, figure, words):
            return False
        self._extend(movement, line, header, figure, words)
        return True

    def _goes_on(self, line: PrintedLine, header: Header, figure: PrintedAmount | None, words: list[Word]) -> bool:
        if not self._follows(line):
            return False
        if figure or not words:
            return True
        return self._is_aligned(line, words[0].left, header)

    def _extend(
        self, movement: PrintedRow, line: PrintedLine, header: Header, figure: PrintedAmount | None, words: list[Word]
    ) -> None:
        if figure:
            movement.amount = signed_amount(figure, header)
            movement.currency = figure.currency
        if self._is_a_debt and "amount" in header.signature:
            _sign_as_on_a_debt(movement, line, figure)
        if words and self._label_left is None:
            self._label_left = words[0].left
        movement.label.append(text_of_words(words))
        self._last = line

    def _read_section_title(self, text: str) -> bool:
        sign = section_sign(text)
        if sign is None or self._awaits_amount():
            return False
        self._section_sign = sign
        return True

    def _date_cell(self, line: PrintedLine, below: Sequence[PrintedLine], header: Header) -> range:
        """A narrow column leaves the day alone on its line."""
        date = date_cell(line, header, self._order)
        if date:
            return date
        first = line.words[0]
        is_a_day = len(first.text) <= 2 and first.text.isdecimal() and header.is_under_date(first)
        if is_a_day and any(month_or_year(other, header) for other in below[:2]):
            return range(1)
        return range(0)

    def _start_movement(self, line: PrintedLine, header: Header, date_text: str) -> PrintedRow:
        self._movement = PrintedRow(line, header, date_text, label=self._label_above, section_sign=self._section_sign)
        if self._is_above_header(line):
            self._movement.doubts.add("above_header")
        self._events.append(self._movement)
        self._label_above, self._label_left = [], None
        return self._movement

    def _is_centred_on_next(self, line: PrintedLine, below: Sequence[PrintedLine], header: Header) -> bool:
        """A label of several lines can be centred on its date, and so begin above it."""
        if not below or header.is_under_date(line.words[0]):
            return False
        gap_below = below[0].y - line.y
        if gap_below > _CENTRED_ABOVE or self._follows(line, within=1.5 * gap_below):
            return False
        return bool(self._date_cell(below[0], below[1:], header))

    def _is_aligned(self, line: PrintedLine, left: float, header: Header) -> bool:
        """Footers and section titles start further left than a label. An account's title can follow a header."""
        if self._label_left is None:
            return left >= header.date.right and not account_in([line])
        return left >= self._label_left - _OUTDENT
