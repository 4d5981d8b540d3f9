"""The vocabulary of `connecting_words.toml`, and what a stretch of a model's own prose is made of."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

_WORD = re.compile(r"[^\W_]+")
_PUNCTUATION = re.compile(r"[\w\s'.,;:!?…—–-]*")
_LISTS = ("plain", "time", "cause", "good", "bad", "watchful", "easy", "whole", "contrast", "negation")


@dataclass(frozen=True, slots=True)
class Prose:
    # The lists of the vocabulary that its words are in.
    kinds: frozenset[str]
    is_in_vocabulary: bool
    # A word that only a claim or a piece of advice would use.
    claim: str | None


def read_prose(text: str) -> Prose:
    plain = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    plain = _pattern("phrases").sub(" ", plain)
    found = [_kinds_of(word) for word in _WORD.findall(plain)]
    # Quotation marks and brackets can be irony, and an emoji a verdict.
    is_known = all(found) and _PUNCTUATION.fullmatch(plain) is not None
    claim = _pattern("claims").search(plain)
    return Prose(frozenset().union(*found), is_known, claim[0] if claim else None)


def _kinds_of(word: str) -> set[str]:
    exact = {kind for kind, words in _word_lists().items() if word in words}
    return exact or {kind for kind, words in _word_lists().items() if word.removesuffix("s") in words and len(word) > 4}


@cache
def _source() -> dict[str, str]:
    return tomllib.loads(files(__package__).joinpath("connecting_words.toml").read_text(encoding="utf-8"))


@cache
def _word_lists() -> dict[str, frozenset[str]]:
    return {kind: frozenset(_source()[kind].split()) for kind in _LISTS}


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(_source()[name].strip().splitlines())})")
