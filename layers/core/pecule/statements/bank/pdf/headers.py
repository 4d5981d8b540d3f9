"""A table's header on a page: which columns it has, and where."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from pecule.statements.bank.pdf.lines import PrintedAmount, PrintedLine, Word, cells_of, text_of_words
from pecule.statements.tables.currencies import currency_named_in
from pecule.text import fold

# Matched without spaces, since a PDF may put them anywhere, and with `.?` for an accent that a font may garble.
_MEANINGS = {
    "debit": r"(?:chequeset|argent)?(?:d.?bite?s?|sorties?|sortants?|retraits?|d.?penses|withdrawals?)"
    r"|(?:money|paid)out",
    "credit": r"(?:depotset|argent)?(?:cr.?dite?s?|entr.?es?|entrants?|recettes|deposits?)"
    r"|depots|versements|(?:money|paid)in",
    "amount": r"montants?|amount",
    "balance": r"solde|balance",
    "francs": r"(?:soit)?(?:en)?francs|contrevaleur",
    "value_date": r"(?:dated?e?)?valeur|(?:value|interest)date",
    "date": r"(?:booking|transaction)?dates?(?:(?:de|d|del)(?:op.?ration|r.?servation|comptabilisation))?|jour",
    "reference": r"r.?f.?rences?|ref",
    "label": r"libell.?s?|op.?rations?|nature|descriptions?|d.?tails?|d.?signation|intitul.?|transactions?|particulars"
    r"|motif|objet|mouvements?|ecritures?|commerce|commercant|beneficiaire|contrepartie|tiers|counterparty|payee",
    "other": r"comptable|compta|ope|type|euros?|eur|en|des|de|du|d|l|la|et|vos|argent|ttc|reservation|sens|exo|n",
}
_TERM = re.compile("|".join(f"(?P<{meaning}>{pattern})" for meaning, pattern in _MEANINGS.items()))
_MONEY_HINT = re.compile(r"bit|sort|retrait|pense|withdraw|out|montant|amount")
_NUMBER = re.compile(r"\d\d")
_MONEY = ("debit", "credit", "amount", "balance", "francs")
_KNOWN_SHARE = 0.6
_LONGEST = 200
# In points.
_BAND = 15
_DATE_AND_LABEL = 100
_LEFT_OF_DATE = 30
_RIGHT_OF_LAST = 80
_FLUSH = 3


class HeaderWord(NamedTuple):
    meaning: str
    left: float
    right: float


@dataclass(frozen=True, slots=True)
class Header:
    # From left to right.
    money: Sequence[HeaderWord]
    # The column whose date counts, and all those that hold dates.
    date: HeaderWord
    dates: Sequence[HeaderWord]
    # The meanings of its columns: the same on each page of one table, wherever they stand.
    signature: tuple[str, ...]
    currency: str | None
    is_date_first: bool
    lines: Sequence[int]

    def column_of(self, figure: PrintedAmount) -> str | None:
        """By its right edge, which is past the start of its own header however that is aligned."""
        if figure.right > self.money[-1].right + _RIGHT_OF_LAST:
            return None
        for column in self.money:
            # A short header may cover no more than the « EUR » of an amount that is flush with it.
            if figure.currency and abs(figure.end - column.right) <= _FLUSH:
                return column.meaning
        for column in reversed(self.money):
            if figure.right > column.left + 1:
                return column.meaning
        return None

    def is_in_margin(self, word: Word) -> bool:
        return self.is_date_first and word.left < self.date.left - _LEFT_OF_DATE

    def is_under_date(self, word: Word) -> bool:
        return self.date.left - _LEFT_OF_DATE <= word.left < self.date.right


def find_headers(lines: Sequence[PrintedLine]) -> dict[int, Header]:
    """By the number of the first line of each."""
    headers = {}
    for position, line in enumerate(lines):
        if names := _column_names(line):
            above, below = lines[max(position - 2, 0) : position], lines[position + 1 : position + 3]
            band = [*_in_band(above, line), names, *_in_band(below, line)]
            if header := _header(band):
                headers[band[0].number] = header
    return headers


def summary_columns(line: PrintedLine, around: Sequence[PrintedLine]) -> list[str]:
    """The order of `debit` and `credit`, if they head figures between an opening and a closing balance."""
    if line.figures or not _MONEY_HINT.search(squeezed(line.text)):
        return []
    near = [other for other in around if not other.figures and abs(other.y - line.y) <= _BAND]
    # A name can run over several lines, but a title such as « Résumé du solde » can stand as near.
    for band in ([line], [line, *near]):
        terms = sorted((term for each in band for term in _terms(each)), key=lambda term: term.left)
        meanings = [term.meaning for term in terms if term.meaning in _MONEY]
        if meanings in (["balance", "debit", "credit", "balance"], ["balance", "credit", "debit", "balance"]):
            return meanings[1:3]
    return []


@lru_cache(maxsize=4096)
def squeezed(text: str) -> str:
    return fold(text).replace(" ", "")


def _column_names(line: PrintedLine) -> PrintedLine | None:
    """The line, if it names money columns. « Débit » and « Crédit » may share theirs with the account's title."""
    text = squeezed(line.text)
    if line.figures or len(text) > _LONGEST or not _MONEY_HINT.search(text):
        return None
    sides = [term for term in _terms(line) if term.meaning in ("debit", "credit")]
    if _is_mostly_known(line) and not _NUMBER.search(line.text):
        return line
    if len(sides) < 2:
        return None
    names = replace(line, words=[word for word in line.words if word.left >= sides[-2].left])
    return names if names.words[0].opens_cell and _is_mostly_known(names) else None


def _money_columns(terms: Sequence[HeaderWord]) -> list[HeaderWord]:
    money = [term for term in terms if term.meaning in _MONEY]
    meanings = [term.meaning for term in money]
    if meanings.count("balance") > 1:
        return []
    if "debit" in meanings and "credit" in meanings:
        first = min(meanings.index("debit"), meanings.index("credit"))
        return [term for term in money[first:] if term.meaning != "amount"]
    if "amount" not in meanings:
        return []
    # Of a foreign amount and the account's, the account's comes last.
    last = max(term.left for term in money if term.meaning == "amount")
    return [term for term in money if term.left >= last and term.meaning not in ("debit", "credit")]


def _in_band(others: Sequence[PrintedLine], line: PrintedLine) -> Iterator[PrintedLine]:
    for other in others:
        if other.page != line.page or abs(other.y - line.y) > _BAND or other.figures:
            continue
        names = _without_numbered_cells(other)
        # The account's title can stand between the names of several columns.
        if (names.words == other.words or "\t" in names.text) and _is_mostly_known(names):
            yield names


def _without_numbered_cells(line: PrintedLine) -> PrintedLine:
    kept: list[Word] = []
    for cell in cells_of(line.words):
        if not any(map(str.isdecimal, text_of_words(cell))):
            kept += cell
    return replace(line, words=kept)


def _header(band: Sequence[PrintedLine]) -> Header | None:
    terms = sorted((term for line in band for term in _terms(line)), key=lambda term: term.left)
    money = _money_columns(terms)
    # A label may use a header's words, but not in several cells.
    if not money or not any("\t" in line.text for line in band):
        return None
    before = [term for term in terms if term.right <= money[0].left and term.meaning not in (*_MONEY, "other")]
    if not before or money[0].left - before[0].left < _DATE_AND_LABEL:
        return None
    dates = [term for term in terms if term.meaning in ("date", "value_date")]
    values = [term for term in dates if term.meaning == "value_date"]
    # « Date » can stand over « valeur ».
    booked = [term for term in dates if not any(term.left < each.right and each.left < term.right for each in values)]
    date = (booked or before)[0]
    return Header(
        money=money,
        date=date,
        dates=dates,
        signature=(*sorted({term.meaning for term in before}), *(term.meaning for term in money)),
        currency=currency_named_in(" ".join(line.text for line in band)),
        is_date_first=date.left <= before[0].left,
        lines=[line.number for line in band],
    )


def _is_mostly_known(line: PrintedLine) -> bool:
    known = sum(len(found[0]) for found, _, _ in _matches(line.words))
    return known >= _KNOWN_SHARE * len(squeezed(line.text))


def _terms(line: PrintedLine) -> list[HeaderWord]:
    return [HeaderWord(found.lastgroup or "", first.left, last.right) for found, first, last in _matches(line.words)]


def _matches(words: Sequence[Word]) -> Iterator[tuple[re.Match[str], Word, Word]]:
    """The longest runs of words that spell a known term, with the first and the last word of each."""
    pieces = [(piece, word) for word in words[:_LONGEST] for piece in fold(word.text).split()]
    start = 0
    while start < len(pieces):
        text, longest = "", None
        for stop in range(start, min(start + 16, len(pieces))):
            piece, word = pieces[stop]
            if stop > start and word.opens_cell and word is not pieces[stop - 1][1]:
                break
            text += piece
            if found := _TERM.fullmatch(text):
                longest = found, stop
        if longest:
            yield longest[0], pieces[start][1], pieces[longest[1]][1]
            start = longest[1]
        start += 1
