"""Clauses around a question that say why it is asked: « Je fais mes comptes. », "my accountant wants this,"."""

import re
from collections.abc import Callable, Collection

from pecule.questions.answers.voice import Voice
from pecule.questions.lexicon import engine_table, listed_pattern
from pecule.questions.sentence import Sentence
from pecule.questions.words import plain_words

_BREAK = re.compile(r"(?<=[.!?;:,…])\s+|\s+[-–—]\s+")
_MIN_WORDS = 2
# With them, the question leans on what was said before it.
_LEANING = {"them", "again"}


def without_asides(question: str, read: Callable[[str], Sentence]) -> tuple[str, list[str]]:
    """The question that stands alone, and the clauses left out, which the answer must own up to."""
    kept: list[str] = []
    asides = []
    for clause in _BREAK.split(question.strip()):
        if _is_an_aside(clause, read, is_after=any(_asks(read(one)) for one in kept)):
            asides.append(clause.strip(" .!;:,…"))
        else:
            kept.append(clause)
    rest = " ".join(kept)
    if not asides or not _asks(sentence := read(rest)) or sentence.tags & _LEANING:
        return question, []
    return rest, asides


def _asks(sentence: Sentence) -> bool:
    return bool(sentence.tags - {"harmless", "and"}) or any(piece.word.isupper() for piece in sentence.pieces)


def _is_an_aside(clause: str, read: Callable[[str], Sentence], *, is_after: bool) -> bool:
    """It is about the speaker, and names no party, period or amount. After the question, only thanks are."""
    words = plain_words(clause)
    if len(words) < _MIN_WORDS or clause.endswith("?") or _has(words, "narrowing"):
        return False
    if not _has(words, "courtesy") and (is_after or not _has(words, "speaker")):
        return False
    has_a_name = any(len(word) > 1 and word[0].isupper() for word in re.findall(r"\w+", clause)[1:])
    pieces = read(clause).pieces
    is_read = any(piece.word.isupper() or piece.tags & {"without", "total", "in", "refunds"} for piece in pieces)
    if is_read or (has_a_name and not _has(words, "courtesy")):
        return False
    return not all(piece.is_claimed for piece in pieces)


def _has(words: Collection[str], kind: str) -> bool:
    return bool(re.search(listed_pattern(engine_table()["asides"][kind]), " ".join(words)))


def owned_up(asides: Collection[str], voice: Voice) -> str:
    quoted = voice.listed([voice.quoted(aside) for aside in asides])
    return voice.say(f"I took no account of {quoted}", f"je n’ai pas tenu compte de {quoted}")
