"""Names as comparable words, and the search for known phrases among them."""

import re
from collections.abc import Mapping
from typing import TypeVar

from pecule.text import fold

Words = tuple[str, ...]
T = TypeVar("T")

_LONGEST_PHRASE = 4
_APOSTROPHE = re.compile(r"['’]")
_PLURAL = re.compile(r"(?<=\w[^\Ws])s\b")
# So that `groceries` meets `grocery`, and `movies` meets `movie`.
_IE_ENDING = re.compile(r"(?<=\w\w)ie\b")


def words(text: str) -> Words:
    """`Trader Joe's` and `TRADER JOES` give the same words."""
    return tuple(_IE_ENDING.sub("y", _PLURAL.sub("", fold(_APOSTROPHE.sub("", text)))).split())


def contains(text: Words, phrase: Words) -> bool:
    return bool(phrase) and phrase[0] in text and f" {' '.join(phrase)} " in f" {' '.join(text)} "


def find(text: Words, known: Mapping[Words, T]) -> tuple[list[T], Words]:
    """What the known phrases in `text` stand for, each as long as it can be, and the words left over."""
    found: list[T] = []
    rest: list[str] = []
    while text:
        phrase = next((text[:size] for size in range(_LONGEST_PHRASE, 0, -1) if text[:size] in known), ())
        if phrase:
            found.append(known[phrase])
        else:
            rest.append(text[0])
        text = text[len(phrase) or 1 :]
    return found, tuple(rest)
