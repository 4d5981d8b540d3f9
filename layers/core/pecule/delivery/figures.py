"""Finds the month's totals in a report's sentences, so that they can open their rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pecule.text import fold

_AMOUNT = re.compile(r"(−?[0-9]{1,3}(?:\s[0-9]{3})*(?:,[0-9]{2})?\s€)")
_AFTER_SENTENCE = re.compile(r"(?<=\. )")


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    written: str
    bucket: str | None = None
    line: str | None = None


def cut_at_figures(text: str, figures: Sequence[Figure]) -> Iterator[tuple[str, Figure | None]]:
    """The whole text, in pieces. An amount is a figure only in a sentence that names it: a target may equal a total."""
    for sentence in _AFTER_SENTENCE.split(text):
        words = f" {fold(sentence)} "
        named = [figure for figure in figures if f" {fold(figure.name)} " in words]
        for piece in _AMOUNT.split(sentence):
            fitting = [figure for figure in named if figure.written == piece]
            if len(fitting) == 1:
                # The same amount again is another month's.
                named.remove(fitting[0])
                yield piece, fitting[0]
            else:
                yield piece, None
