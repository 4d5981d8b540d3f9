"""A product's own questions, told by their turns of phrase. The first cue of its table that fits wins.

A cue fits when the question holds one phrase of each list in `needs`, and none of `unless`. Phrases are regular
expressions between commas, matched on folded, respelt words. `...` skips up to four words, and `<name>` is a list of
the table's [words] or one of the engine's terms. Capitals are the marks of what was read: CLIENT, CATEGORY, PAST, WEEK,
FUTURE, SUM. A `guess` rests on too little to be sure of. An `open` cue lets unknown words pass: they can only name what
is bought (purchases.py), or the question is declined anyway.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pecule.questions.lexicon import engine_table


@dataclass(frozen=True, slots=True)
class Cue:
    intent: Any
    focus: Any
    is_guess: bool
    is_open: bool
    needs: tuple[str, ...]
    unless: str | None

    def fits(self, text: str) -> bool:
        if not all(re.search(pattern, text) for pattern in self.needs):
            return False
        return not (self.unless and re.search(self.unless, text))


class Cues:
    def __init__(self, table: Mapping[str, Any]) -> None:
        self._lists = engine_table()["terms"] | table.get("words", {})
        self._cues = [self._cue(entry) for entry in table["cue"]]
        self._words: dict[str, set[str]] = {}
        for cue in self._cues:
            self._words.setdefault(cue.intent, set()).update(_words_in(" ".join(cue.needs)))

    def first(self, text: str) -> Cue | None:
        return next((cue for cue in self._cues if cue.fits(text)), None)

    def words_of(self, *intents: str) -> set[str]:
        return set().union(*(self._words.get(intent, ()) for intent in intents))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self.words_of(*self._words))

    def _cue(self, entry: Mapping[str, Any]) -> Cue:
        unless = self._pattern(entry["unless"]) if "unless" in entry else None
        needs = tuple(map(self._pattern, entry["needs"]))
        return Cue(entry["intent"], entry.get("focus"), "guess" in entry, "open" in entry, needs, unless)

    def _pattern(self, phrases: str) -> str:
        whole = re.sub(r"<(\w+)>", lambda name: f"({self._lists[name[1]].strip()})", phrases.strip())
        alternatives = re.sub(r",\s+", "|", whole).replace("...", r"(\S+ ){0,4}")
        return rf"(?<!\w)({alternatives})(?!\w)"


def _words_in(pattern: str) -> set[str]:
    """`payee?s?` stands for four words."""
    found = set()
    for word in re.findall(r"(?<![\\a-z])[a-z][a-z?]*", pattern):
        forms = {""}
        for letter in re.findall(r"[a-z]\??", word):
            longer = {form + letter[0] for form in forms}
            forms = longer | forms if letter.endswith("?") else longer
        found |= forms
    return found - {""}
