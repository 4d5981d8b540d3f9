"""Which known word a slip of the fingers, or a spelling by ear, stands for."""

import re
from collections.abc import Collection
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

_SHORT_WORD = 4
_TWO_TYPOS_FROM = 8
_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in (
        ("ph", "f"),
        ("e?au", "o"),
        ("qu|ck|k", "c"),
        ("y", "i"),
        ("ss|c(?=[ei])|z", "s"),
        ("[ae][nm](?![aeiou])", "an"),
        (r"(.)\1", r"\1"),
        ("(?:er|ai[st]?|ee?s?|[stx])$", ""),
    )
]


def nearest(word: str, choices: Collection[str], *, by_ear: bool = True) -> str | None:
    """`by_ear` is for French, whose sounds these are: "quotes" is no « coûte »."""
    if len(word) < 3 or not word.isalpha():
        return None
    close = process.extract(word, choices, scorer=OSA.distance, score_cutoff=3, limit=None)
    slips = []
    for choice, distance, _ in close:
        if _is_slip(word, choice, distance) or (by_ear and _sounds_like(word, choice)):
            slips.append((distance, choice))
    if not slips:
        return None
    # Swapped letters are the commonest slip, then a letter left out.
    return min(slips, key=lambda slip: (slip[0], not is_same_letters(word, slip[1]), -len(slip[1]), slip[1]))[1]


def is_same_letters(word: str, choice: str) -> bool:
    return set(word) == set(choice)


def _sounds_like(word: str, choice: str) -> bool:
    is_long_enough = len(word) >= _SHORT_WORD and max(len(word), len(choice)) > _SHORT_WORD
    return is_long_enough and _sound(word) == _sound(choice)


def _is_slip(word: str, choice: str, distance: int) -> bool:
    longest = max(len(word), len(choice))
    if distance == 1 and is_same_letters(word, choice):
        return word[0] == choice[0] or longest > _SHORT_WORD
    # In a short word, another letter makes another word.
    if word[0] != choice[0] or longest <= _SHORT_WORD:
        return False
    if distance == 2:
        return len(word) >= _TWO_TYPOS_FROM and word[:3] == choice[:3]
    return distance == 1


@lru_cache(maxsize=4096)
def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = letters.sub(sound, word)
    return word
