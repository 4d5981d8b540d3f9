"""Tables of phrases. Commas part them; `(a|b)` is either, and `?` makes a letter or a group optional."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Generic, TypeVar

MeaningT = TypeVar("MeaningT")

_CHOICE = re.compile(r"\(([^()]*)\)(\??)|(\w)\?")


@cache
def read_table(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))


def engine_table() -> dict[str, Any]:
    return read_table("pecule.questions", "terms.toml")


def phrases_of(listing: str) -> set[str]:
    return {phrase for pattern in re.split(r",\s+", listing.strip()) for phrase in _spelt_out(pattern)}


def listed_pattern(listing: str) -> str:
    """For a list whose phrases are regular expressions."""
    phrases = re.sub(r",\s+", "|", listing.strip())
    return rf"\b(?:{phrases})\b"


def _spelt_out(pattern: str) -> Iterator[str]:
    choice = _CHOICE.search(pattern)
    if choice is None:
        yield " ".join(pattern.split())
        return
    options = [choice[3], ""] if choice[3] else choice[1].split("|")
    if choice[2]:
        options.append("")
    for option in options:
        yield from _spelt_out(pattern[: choice.start()] + option + pattern[choice.end() :])


class Phrases(Generic[MeaningT]):
    def __init__(self, meanings: Mapping[str, MeaningT]) -> None:
        self.meanings = meanings
        self.words = frozenset(word for phrase in meanings for word in phrase.split())
        self._longest = max((phrase.count(" ") + 1 for phrase in meanings), default=0)

    def longest(self, words: Sequence[str]) -> tuple[int, MeaningT | None]:
        """The longest phrase that `words` start with: its length and its meaning."""
        for length in range(min(self._longest, len(words)), 0, -1):
            phrase = " ".join(words[:length])
            if phrase in self.meanings:
                return length, self.meanings[phrase]
        return 0, None


def tagged(*tables: Mapping[str, str]) -> Phrases[frozenset[str]]:
    """The engine's terms, then a product's, which win. A key holds the tags that its phrases carry."""
    meanings = dict.fromkeys(engine_table()["words"]["harmless"].split(), frozenset({"harmless"}))
    for table in (engine_table()["terms"], *tables):
        for tags, listing in table.items():
            meanings |= dict.fromkeys(phrases_of(listing), frozenset(tags.split()))
    return Phrases(meanings)


@cache
def weighty_words() -> frozenset[str]:
    return frozenset(engine_table()["words"]["weighty"].split())
