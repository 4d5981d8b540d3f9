"""The vocabulary of `connecting_words.toml`, and what a stretch of a model's own prose is made of."""

import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from pecule.narration.script import Tone

_WORD = re.compile(r"[^\W_]+")
_PUNCTUATION = re.compile(r"[\w\s'.,;:!?…—–-]*")
# The month under review is no other time.
_THIS_MONTH = re.compile(
    r"\b(le|ce|un|votre|beau|bon|joli|excellent) mois\b(?! (?:dernier|d'|de |prochain|suivant|sur|avant|après))"
)
_LISTS = (
    *("plain", "frames", "copula", "effort", "heart", "cheer", "soon", "time", "cause", "negation"),
    *("good", "bad", "watchful", "easy", "whole"),
)
_BESIDE_A_FACT = frozenset({"frames", "copula", "good", "bad", "watchful", "easy", "whole"})
_OPINIONS = frozenset({"effort", "good", "bad", "watchful", "easy"})


class Prose(NamedTuple):
    # The lists of the vocabulary that its words are in.
    kinds: frozenset[str]
    # Made of known words, which do not add up to a statement.
    asserts_nothing: bool
    may_frame_a_fact: bool
    may_follow_advice: bool
    # A word that only a claim or a piece of advice would use.
    claim: str | None

    @property
    def encourages(self) -> bool:
        return not self.kinds.isdisjoint({*_OPINIONS, "heart"})


def phrasebook(mood: Tone) -> dict[str, Any]:
    """What a model is offered to say in a month of that mood."""
    book = _source("phrasebook")
    return {"before": book["before"], "alone": book["alone"][mood]}


def read_prose(text: str) -> Prose:
    plain = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    for name, stand_in in (
        ("fillers", " "),
        ("steps", " étape "),
        ("phrases", " courage "),
        ("praise", " bravo "),
        ("reassurance", " facile "),
    ):
        plain = _pattern(name).sub(stand_in, plain)
    is_unsafe = _pattern("unsafe").search(plain) is not None
    plain = _THIS_MONTH.sub(r"\1 bilan", plain)
    found = [_kinds_of(word) for word in _WORD.findall(plain)]
    kinds = frozenset[str]().union(*found)
    # Quotation marks and brackets can be irony, and an emoji a verdict.
    is_known = all(found) and _PUNCTUATION.fullmatch(plain) is not None
    asserts = is_unsafe or ("copula" in kinds and kinds.isdisjoint(_OPINIONS))
    claim = _pattern("claims").search(plain)
    return Prose(
        kinds,
        asserts_nothing=is_known and not asserts,
        may_frame_a_fact=all(word & _BESIDE_A_FACT for word in found),
        may_follow_advice=all("cheer" in word for word in found),
        claim=claim[0] if claim else None,
    )


def _kinds_of(word: str) -> set[str]:
    lists = _word_lists()
    forms = {word}
    if len(word) > 4 and not any(word in words for words in lists.values()):
        forms.add(word.removesuffix("s"))
    return {kind for kind, words in lists.items() if not words.isdisjoint(forms)}


@cache
def _source(name: str = "connecting_words") -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _word_lists() -> dict[str, frozenset[str]]:
    return {kind: frozenset(_source()[kind].split()) for kind in _LISTS}


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(_source()[name].strip().splitlines())})")
