"""A transaction's lines: its date, its amount and its label, each told by where it stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain
from typing import Literal

from pecule.statements.bank.pdf.days import MONTH_OR_YEAR, leading_date
from pecule.statements.bank.pdf.headers import Header
from pecule.statements.bank.pdf.lines import PrintedAmount, PrintedLine, Word, text_of_words, words_in
from pecule.statements.tables.dates import DateOrder

# Why what looks like a transaction may be none. The balances decide.
Doubt = Literal["undated", "above_header", "other_table"]

_WEEKDAY = re.compile(
    r"(?:lun|mar|mer|jeu|ven|sam|dim)\.?|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche", re.IGNORECASE
)
_TIME = re.compile(r"\d\d:\d\d(?::\d\d)?")


@dataclass(slots=True)
class PrintedRow:
    line: PrintedLine
    header: Header
    date_text: str
    doubts: set[Doubt] = field(default_factory=set)
    label: list[str] = field(default_factory=list)
    amount: Decimal | None = None
    currency: str | None = None
    # The sign that the title of its section gives it, or 0.
    section_sign: int = 0


def date_cell(line: PrintedLine, header: Header, order: DateOrder | None) -> range:
    """The positions of the words that give a date under its header."""
    is_after_weekday = False
    for start, word in enumerate(line.words):
        if is_after_weekday or header.is_under_date(word):
            length = _date_length(line.words[start:], order)
            if length:
                return range(start, start + length)
        if not _may_precede_date(word, header):
            break
        is_after_weekday = bool(_WEEKDAY.fullmatch(word.text))
    return range(0)


def _may_precede_date(word: Word, header: Header) -> bool:
    """A print shop's marks can stand in the margin, and a flag or a weekday beside the date."""
    if word.left >= header.date.right:
        return False
    return word.right <= header.date.left or len(word.text) == 1 or bool(_WEEKDAY.fullmatch(word.text))


def month_or_year(line: PrintedLine, header: Header) -> range:
    """The positions of the words that finish a date begun on a line above."""
    if header.is_under_date(line.words[0]) and (found := MONTH_OR_YEAR.match(line.text)):
        return range(words_in(found[0]))
    return range(0)


def moving_figure(line: PrintedLine, header: Header, *, dated: bool) -> PrintedAmount | None:
    """The amount in the line's money columns. One that ends a label counts only on a dated line with no other."""
    figures = [figure for figure in line.figures if header.column_of(figure) in ("debit", "credit", "amount")]
    apart = [figure for figure in figures if line.words[figure.start].opens_cell]
    # Of a debit and a credit, one may be a filler zero.
    for figure in reversed(apart):
        if figure.size:
            return figure
    if apart:
        return apart[-1]
    if dated and figures:
        return figures[-1]
    return None


def signed_amount(figure: PrintedAmount, header: Header) -> Decimal:
    if figure.sign:
        return figure.size * figure.sign
    return figure.size * column_sign(figure, header)


def column_sign(figure: PrintedAmount, header: Header) -> int:
    return -1 if header.column_of(figure) == "debit" else 1


def label_words(
    line: PrintedLine, header: Header, date: range, amount: PrintedAmount | None, order: DateOrder | None
) -> list[Word]:
    """The line without its dates, its amounts, the bank's own reference and its one-letter flags."""
    cells = _cells_left(line, header, _dates_and_amount(line, header, date, amount, order))
    cells = [cell for cell in cells if cell[0].left < header.money[0].left and not _is_a_flag(cell)]
    ends_with_lone_word = len(cells) > 1 and len(cells[-1]) == 1
    if amount and "reference" in header.signature and ends_with_lone_word:
        cells.pop()
    return list(chain.from_iterable(cells))


def _dates_and_amount(
    line: PrintedLine, header: Header, date: range, amount: PrintedAmount | None, order: DateOrder | None
) -> set[int]:
    """The positions of their words."""
    taken = set(date)
    if header.is_date_first:
        taken.update(range(date.start))
    if date and date.stop < len(line.words) and _TIME.fullmatch(line.words[date.stop].text):
        taken.add(date.stop)
    if amount:
        taken.update(range(amount.start, amount.stop))
    if not date and not amount:
        return taken
    for position, word in enumerate(line.words):
        if position not in taken and word.text[0].isdecimal():
            length = _other_date_length(line.words, position, header, order)
            taken.update(range(position, position + length))
    return taken


def _cells_left(line: PrintedLine, header: Header, taken: set[int]) -> list[list[Word]]:
    cells: list[list[Word]] = []
    for position, word in enumerate(line.words):
        if position in taken or header.is_in_margin(word):
            continue
        if word.opens_cell or not cells or position - 1 in taken:
            cells.append([])
        cells[-1].append(word)
    return cells


def _is_a_flag(cell: Sequence[Word]) -> bool:
    return len(cell) == 1 and len(cell[0].text) == 1


def _date_length(words: Sequence[Word], order: DateOrder | None) -> int:
    text = text_of_words(words[:6])
    date = leading_date(text, order)
    return words_in(text[: date.end]) if date else 0


def _other_date_length(words: Sequence[Word], start: int, header: Header, order: DateOrder | None) -> int:
    """Of a value date: one under a date's header, or alone in its cell. A label keeps the dates that it holds."""
    length = _date_length(words[start:], order)
    if not length:
        return 0
    stop = start + length
    first, last = words[start], words[stop - 1]
    is_headed = any(first.left < term.right and term.left < last.right for term in header.dates)
    ends_its_cell = stop >= len(words) or words[stop].opens_cell
    if is_headed or (first.opens_cell and ends_its_cell):
        return length
    return 0
