"""The invoice numbers that a movement's text cites."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pecule.cash.settling.bills import Debt
from pecule.text import fold

LONGEST_NUMBER_PARTS = 6
# A shorter number, or a year, turns up in labels by chance.
SHORTEST_SERIAL = 3
_PART = re.compile(r"\d+|[^\W\d_]+")
_DATE = re.compile(r"(?<![\w/.-])(?:\d\d?[/.]\d\d(?:[/.]\d\d(?:\d\d)?)?|\d{4}-\d\d-\d\d)(?![\w/-])")
_YEAR = re.compile(r"20[0-4]\d")
_REISSUE = re.compile(r"(.*\d) ?(?:bis|ter|r|rev|revised|rect\w*|corr\w*|modif\w*|v) ?\d?")
_INVOICE_WORDS = {"inv", "invoice", "invoices", "bill", "facture", "factures", "fact", "fac", "fa", "fc"}
_NUMBER_WORDS = {"n", "no", "nr", "num", "numero", "number"}


class Citation(NamedTuple):
    debt: Debt
    # The whole number with its letters, which nothing else could be.
    is_whole: bool
    # Follows a word such as « facture ».
    is_announced: bool
    # Long enough not to be there by chance.
    is_distinct: bool


def number_key(number: str) -> tuple[str, ...]:
    """`INV-0042`, `inv 42` and `INV42` are one number."""
    return tuple(part.lstrip("0") or "0" for part in _PART.findall(fold(number)))


def without_prefix(number: str) -> tuple[str, ...]:
    """One tool's INV-1049 is another's 1049."""
    key = number_key(number)
    return key[1:] if len(key) > 1 and key[0] in (*_INVOICE_WORDS, "f") else key


def reissue_of(number: str) -> tuple[str, ...]:
    """The key of the number that `F-41 bis` or `INV-41-v2` corrects; empty for any other."""
    reissue = _REISSUE.fullmatch(fold(number))
    return number_key(reissue[1]) if reissue else ()


def cites_a_number(text: str) -> bool:
    parts = _parts(text)
    return any(part.isdecimal() and _is_announced(parts, at) for at, part in enumerate(parts))


class Numbers:
    def __init__(self, debts: Iterable[Debt]) -> None:
        self._whole: dict[tuple[str, ...], list[Debt]] = defaultdict(list)
        self._serials: dict[tuple[str, ...], list[Debt]] = defaultdict(list)
        for debt in debts:
            key = number_key(debt.invoice.id)
            digits = tuple(part for part in key if part.isdecimal())
            if not digits:
                continue
            # A bank may drop the separators: F-2026-012 becomes F2026012.
            squeezed = number_key(fold(debt.invoice.id).replace(" ", ""))
            if digits != key:
                for spelling in {key, squeezed}:
                    self._whole[spelling].append(debt)
            for spelling in {digits, digits[-1:], tuple(filter(str.isdecimal, squeezed))}:
                self._serials[spelling].append(debt)

    def cited_in(self, text: str) -> list[Citation]:
        parts = _parts(text)
        citations: list[Citation] = []
        at = 0
        while at < len(parts):
            length, found = self._longest_at(parts, at)
            citations += found
            at += length
        return citations

    def shortened_in(self, text: str, cited: Sequence[Debt]) -> list[Debt]:
        """« SI-2161/62 » may also cite 2162: the same client's, by the digits that differ."""
        serial = number_key(cited[0].invoice.id)[-1]
        others: list[Debt] = []
        for part in _parts(text):
            if part.isdecimal() and len(part) < len(serial):
                for debt in self._serials.get((serial[: -len(part)] + part,), []):
                    if debt.client == cited[0].client and debt not in (*cited, *others):
                        others.append(debt)
        return others

    def _longest_at(self, parts: tuple[str, ...], at: int) -> tuple[int, list[Citation]]:
        for length in range(min(LONGEST_NUMBER_PARTS, len(parts) - at), 0, -1):
            key = parts[at : at + length]
            if key in self._whole:
                # « A1 » is also a road, and « F2 » a flat.
                is_whole = len("".join(key)) > SHORTEST_SERIAL
                return length, [Citation(debt, is_whole, _is_announced(parts, at), True) for debt in self._whole[key]]
            if key in self._serials:
                serial = "".join(key)
                is_distinct = len(serial) >= SHORTEST_SERIAL and not _YEAR.fullmatch(serial)
                is_announced = _is_announced(parts, at)
                return length, [Citation(debt, False, is_announced, is_distinct) for debt in self._serials[key]]
        return 1, []


def _parts(text: str) -> tuple[str, ...]:
    return number_key(_DATE.sub(" date ", text))


def _is_announced(parts: tuple[str, ...], at: int) -> bool:
    before = [part for part in parts[max(0, at - 2) : at] if part not in _NUMBER_WORDS]
    return bool(before) and before[-1] in _INVOICE_WORDS
