"""A transaction's lines: its date, its amount and its label, each told by where it stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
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
    for start, word in enumerate(line.words):
        after_weekday = start > 0 and _WEEKDAY.fullmatch(line.words[start - 1].text)
        if (after_weekday or header.is_under_date(word)) and (length := _date_length(line.words[start:], order)):
            return range(start, start + length)
        # A print shop's marks can stand in the margin, and a flag beside the date.
        is_a_flag = len(word.text) == 1 or _WEEKDAY.fullmatch(word.text)
        if word.left >= header.date.right or (word.right > header.date.left and not is_a_flag):
            break
    return range(0)


def month_or_year(line: PrintedLine, header: Header) -> range:
    """The positions of the words that finish a date begun on a line above."""
    if header.is_under_date(line.words[0]) and (found := MONTH_OR_YEAR.match(line.text)):
        return range(words_in(found[0]))
    return range(0)


def moved_by(line: PrintedLine, header: Header, *, dated: bool) -> tuple[PrintedAmount, Decimal] | None:
    """The amount in the line's money columns. One that ends a label counts only on a dated line with no other."""
    figures = [figure for figure in line.figures if header.column_of(figure) in ("debit", "credit", "amount")]
    apart = [figure for figure in figures if line.words[figure.start].opens_cell]
    if not apart and dated:
        apart = figures[-1:]
    if not apart:
        return None
    # Of a debit and a credit, one may be a filler zero.
    filled = [figure for figure in apart if figure.size]
    figure = (filled or apart)[-1]
    return figure, figure.size * (figure.sign or column_sign(figure, header))


def column_sign(figure: PrintedAmount, header: Header) -> int:
    return -1 if header.column_of(figure) == "debit" else 1


def label_words(
    line: PrintedLine, header: Header, date: range, amount: PrintedAmount | None, order: DateOrder | None
) -> list[Word]:
    """The line without its dates, its amounts, the bank's own reference and its one-letter flags."""
    taken = set(date)
    if header.is_date_first:
        taken.update(range(date.start))
    if date and date.stop < len(line.words) and _TIME.fullmatch(line.words[date.stop].text):
        taken.add(date.stop)
    if amount:
        taken.update(range(amount.start, amount.stop))
    for position, word in enumerate(line.words):
        if position not in taken and (date or amount) and word.text[0].isdecimal():
            taken.update(range(position, position + _other_date_length(line.words, position, header, order)))
    cells: list[list[Word]] = []
    for position, word in enumerate(line.words):
        if position in taken or header.is_in_margin(word):
            continue
        if word.opens_cell or not cells or position - 1 in taken:
            cells.append([])
        cells[-1].append(word)
    money_left = header.money[0].left
    cells = [cell for cell in cells if cell[0].left < money_left and (len(cell) > 1 or len(cell[0].text) > 1)]
    if "reference" in header.signature and amount and len(cells) > 1 and len(cells[-1]) == 1:
        cells.pop()
    return [word for cell in cells for word in cell]


def _date_length(words: Sequence[Word], order: DateOrder | None) -> int:
    text = text_of_words(words[:6])
    date = leading_date(text, order)
    return words_in(text[: date.end]) if date else 0


def _other_date_length(words: Sequence[Word], start: int, header: Header, order: DateOrder | None) -> int:
    """Of a value date: one under a date's header, or alone in its cell. A label keeps the dates that it holds."""
    length = _date_length(words[start:], order)
    if not length:
        return 0
    first, last, after = words[start], words[start + length - 1], words[start + length : start + length + 1]
    is_headed = any(first.left < term.right and term.left < last.right for term in header.dates)
    is_alone = first.opens_cell and all(word.opens_cell for word in after)
    return length if is_headed or is_alone else 0
