"""A PDF's lines, and the amounts written on them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from pecule.statements.tables.currencies import currency_code
from pecule.statements.tables.limits import within

# In widths of the line's usual glyph: more than a space, even in a typewriter's font.
_CELL_GAP = 1.45
# In points: an amount alone on its line belongs to a line that near.
_OFF_ITS_LINE = 5
_MAX_WORDS = 1000
_SYMBOL = r"€|\$|£|¤|EUR|CHF|USD|CAD|GBP"
_FIGURE = (
    rf"(?<!\S)(?P<before>(?:[-+−–] ?)?(?:(?:[€$£]|(?<![^\t\n])EUR) ?)?(?:[-+−–] ?)?)"
    r"(?P<whole>\d{1,3}(?: \d{1,3}| ?[GROUP'’] ?\d{3}){0,3}|\d{4,9}) ?[MARK] ?(?P<cents>\d ?\d)(?![\d)/]|[.,]\d| ?%)"
    rf"(?P<after>(?: ?(?:{_SYMBOL}))?(?:[-+]| [-+](?=$|\t)| ?(?:CR|DB|DR)\b)?)\S*"
)
_WITH_COMMA = re.compile(_FIGURE.replace("GROUP", ".").replace("MARK", ","), re.ASCII)
_WITH_DOT = re.compile(_FIGURE.replace("GROUP", ",").replace("MARK", "."), re.ASCII)
_DAY_AND_MONTH = re.compile(r"[0-3]\d\.(?:0[1-9]|1[0-2])")
_MINUS = re.compile(r"[-−–]|DB|DR")
_PLUS = re.compile(r"\+|CR")
# In a last column, which gives each amount's direction.
_DEBIT_MARK = "D"
_CURRENCY = re.compile(_SYMBOL)
# Tick boxes and rules, which come out as stray glyphs.
_STRAY = re.compile(r"^[ý•·|_]+$|[þ¨\u25a0-\u27bf\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]+")
# Dots lead the eye to an amount, and stars guard it.
_LEADER = re.compile(r"\.{4,}")
_FILLED_AMOUNT = re.compile(r"[^.*]*(?P<filler>\.{3,}|^\*{2,})(?:\d{1,3}|\d[\d.]*,\d\d€?)")
_DATE_ON_LABEL = re.compile(r"\d\d[/.]\d\d(?:[/.]\d\d(?:\d\d)?)?(?=[A-Za-z]{2})")


class Word(NamedTuple):
    text: str
    left: float
    right: float
    # Whether more than a space comes before it.
    opens_cell: bool = True


class PrintedAmount(NamedTuple):
    """An amount, and the positions of the first of its line's words that it takes and of the one after."""

    size: Decimal
    # As written: 0 when it has none.
    sign: int
    currency: str | None
    start: int
    stop: int
    # Where its digits end, and where the currency that may follow them does.
    right: float
    end: float


@dataclass(frozen=True)
class PrintedLine:
    page: int
    # Counted through the whole document.
    number: int
    y: float
    words: Sequence[Word]
    figures: Sequence[PrintedAmount]

    @cached_property
    def text(self) -> str:
        return text_of_words(self.words)


def text_of_words(words: Sequence[Word]) -> str:
    """With a tab between cells, and a space between the words of one."""
    return "".join(("\t" if word.opens_cell else " ") + word.text for word in words)[1:]


def cells_of(words: Sequence[Word]) -> list[list[Word]]:
    cells: list[list[Word]] = []
    for word in words:
        if word.opens_cell or not cells:
            cells.append([])
        cells[-1].append(word)
    return cells


def words_in(text: str) -> int:
    return len(re.findall(r"[^ \t]+", text))


def read_lines(pages: Sequence[Any]) -> list[PrintedLine]:
    placed = []
    for page, lines in enumerate(pages, 1):
        for y, width, words in lines:
            within(len(words), _MAX_WORDS, "mots sur une ligne")
            if kept := list(_words(words, width)):
                placed.append((page, y, kept))
    pattern = _amount_pattern("\n".join(text_of_words(words) for _, _, words in placed))
    lines = [PrintedLine(page, n, y, words, _figures(words, pattern)) for n, (page, y, words) in enumerate(placed, 1)]
    return _with_amounts_on_their_lines(lines, pattern)


def _words(placed: Sequence[Any], width: float) -> Iterator[Word]:
    end = None
    for text, left, right in placed:
        kept = _STRAY.sub("", text[:500])
        if not kept or _LEADER.fullmatch(kept):
            continue
        word = Word(kept, left, right, end is None or left - end > _CELL_GAP * width)
        if found := _FILLED_AMOUNT.fullmatch(kept):
            before, amount = _cut(word, found.start("filler"), found.end("filler"))
            if before.text:
                yield before
            yield amount
        elif found := _DATE_ON_LABEL.match(kept):
            yield from _cut(word, found.end(), found.end())
        else:
            yield word
        end = right


def _cut(word: Word, stop: int, start: int) -> tuple[Word, Word]:
    """Its text up to `stop` and its text from `start`, as two cells."""
    glyph = (word.right - word.left) / len(word.text)
    first = word._replace(text=word.text[:stop], right=word.left + stop * glyph)
    return first, Word(word.text[start:], word.left + start * glyph, word.right)


def _amount_pattern(text: str) -> re.Pattern[str]:
    """One document's table has one decimal mark."""
    return max((_WITH_COMMA, _WITH_DOT), key=lambda pattern: _uses(pattern, text))


def _uses(pattern: re.Pattern[str], text: str) -> tuple[int, int]:
    """Amounts in a cell of their own, then all: small print may use the other mark. `05.10` is as often a date."""
    starts = [found.start() for found in pattern.finditer(text) if not _DAY_AND_MONTH.fullmatch(found[0])]
    return sum(text[start - 1] in "\t\n" for start in starts), len(starts)


def _figures(words: Sequence[Word], pattern: re.Pattern[str]) -> list[PrintedAmount]:
    text = text_of_words(words)
    figures = []
    for found in pattern.finditer(text):
        start = words_in(text[: found.start()])
        around = found["before"] + found["after"]
        # Some banks keep the sign at the left of its column.
        if start and words[start - 1].opens_cell and words[start - 1].text in ("-", "−", "+"):
            start -= 1
            around += words[start].text
        if text[found.end() :].strip() == _DEBIT_MARK:
            around += "-"
        symbol = _CURRENCY.search(around)
        digits = "".join(filter(str.isdecimal, found["whole"] + found["cents"]))
        figure = PrintedAmount(
            size=Decimal(digits).scaleb(-2),
            sign=-1 if _MINUS.search(around) else int(bool(_PLUS.search(around))),
            currency=currency_code(symbol[0]) if symbol else None,
            start=start,
            stop=words_in(text[: found.end()]),
            right=words[words_in(text[: found.end("cents")]) - 1].right,
            end=words[words_in(text[: found.end()]) - 1].right,
        )
        figures.append(figure)
    return figures


def holds_only_amounts(line: PrintedLine) -> bool:
    return sum(figure.stop - figure.start for figure in line.figures) == len(line.words)


def with_amounts_below(line: PrintedLine, amounts: PrintedLine) -> list[PrintedLine]:
    """As if the amounts followed their words: each its own cell, when there are as many."""
    cells = cells_of(line.words)
    if len(cells) != len(amounts.figures):
        return [_followed_by(line, amounts, amounts.figures)]
    pairs = zip(cells, amounts.figures, strict=True)
    return [_followed_by(replace(line, words=cell), amounts, [figure]) for cell, figure in pairs]


def _followed_by(line: PrintedLine, amounts: PrintedLine, figures: Sequence[PrintedAmount]) -> PrintedLine:
    shift = len(line.words) - figures[0].start
    words = [*line.words, *amounts.words[figures[0].start : figures[-1].stop]]
    moved = [figure._replace(start=figure.start + shift, stop=figure.stop + shift) for figure in figures]
    return replace(line, words=words, figures=moved)


def _with_amounts_on_their_lines(lines: list[PrintedLine], pattern: re.Pattern[str]) -> list[PrintedLine]:
    moved = set()
    for position, line in enumerate(lines):
        if not holds_only_amounts(line):
            continue
        near = {}
        for other in (position - 1, position + 1):
            if other in range(len(lines)) and other not in moved and lines[other].page == line.page:
                near[abs(lines[other].y - line.y)] = other
        if near and min(near) <= _OFF_ITS_LINE:
            host = lines[near[min(near)]]
            words = sorted([*host.words, *line.words], key=lambda word: word.left)
            within(len(words), _MAX_WORDS, "mots sur une ligne")
            lines[near[min(near)]] = PrintedLine(host.page, host.number, host.y, words, _figures(words, pattern))
            moved.add(position)
    return [line for position, line in enumerate(lines) if position not in moved]
