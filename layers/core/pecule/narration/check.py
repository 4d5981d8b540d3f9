"""Decides whether one field of a model's reply may be shown, and finishes it."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from pecule.narration.closed import RefusedProseError, close, with_vetted_tips
from pecule.narration.figures import find_figure
from pecule.narration.language import sentence
from pecule.narration.prompt import system_prompt
from pecule.narration.references import REFERENCE, clauses, fill, restore
from pecule.narration.script import Passage, Script

MAX_FIELD_LENGTH = 3000
MIN_WORDS = 2

_MARKUP = re.compile(r"[<>{}\[\]`*#|\\~^=@]|__|&\w+;|://|^\s*[-•] |\b(?:mailto|javascript|tel):")
_ADDRESS = re.compile(r"\bwww\.|\w\w\.[a-z]{2,}\b")
_AMOUNT_IN_NAME = re.compile(r"[%€$£¥₹]|\b(?:euros?|eur|dollars?|percent|pour ?cent)\b|\d ?(?:/|sur) ?\d")
_WORD = re.compile(r"[^\W\d_]+")
_COMMON_WORDS = {
    "fr": "le la les l un une des du de d et ou est sont vous votre vos pour avec dans sur par ce cet cette ces "
    "c qui que qu ne n pas plus mais au aux à en il elle se s ont été très bien chaque mois si déjà sans tout",
    "en": "the a an and or is are was were you your for with in on by this that these which not but at to of "
    "it its has have been very well each month if from than as be will so keep good spending",
    "other": "el los las y una es con su sus para por del más muy der die das und ist sie ihre nicht mit für "
    "gli che di sono per è não você seu uma het een van",
}
_COMMON = {code: frozenset(words.split()) for code, words in _COMMON_WORDS.items()}
_WORDS_WITHOUT_A_COMMON_ONE = 7
_PARROTED_WORDS = 8
_JARGON = frozenset({"json", "accolades", "markdown"})


class Verdict(NamedTuple):
    text: str = ""
    # Why the field is refused, said to the model in the repair call.
    problem: str | None = None
    # How many sentences of an accepted field lost the model's own words.
    trimmed: int = 0


def check(field: object, passage: Passage, script: Script) -> Verdict:
    if not isinstance(field, str) or not field.strip():
        return Verdict(problem="the text is missing")
    if len(field) > MAX_FIELD_LENGTH:
        return Verdict(problem=f"too long: {passage.max_words} words at most")
    table = clauses(script.facts)
    template = restore(" ".join(unicodedata.normalize("NFC", field).split()), table)
    if script.is_closed:
        template = with_vetted_tips(template, script)
    references = REFERENCE.findall(template)
    if unknown := [reference for reference in references if reference not in table]:
        return Verdict(problem=f"unknown reference {{{unknown[0]}}}")
    if problem := _fault_in_prose(template, script, has_reference=bool(references)):
        return Verdict(problem=problem)

    trimmed = 0
    if script.is_closed:
        try:
            closed = close(template, passage, script)
        except RefusedProseError as refusal:
            return Verdict(problem=str(refusal))
        template, trimmed = closed.template, closed.trimmed

    text = fill(_completed(template, passage), table, script.language, script.facts)
    if len(text.split(" ")) > passage.max_words:
        return Verdict(problem=f"too long: {passage.max_words} words at most once references are filled")
    return Verdict(text, passage.vet(text) if passage.vet else None, trimmed)


def _completed(template: str, passage: Passage) -> str:
    """With the facts that it cannot do without, and its tips."""
    cited = REFERENCE.findall(template)
    facts = [f"{{{name}}}." for name in passage.requires if name not in cited]
    tips = [f"{{{group[0]}}}." for group in passage.tips if not any(name in cited for name in group)]
    if passage.opens_with:
        return " ".join([sentence(template), *facts, *tips])
    return " ".join([*facts, sentence(template), *tips])


def _fault_in_prose(template: str, script: Script, *, has_reference: bool) -> str | None:
    prose = _without_names(_normalise(REFERENCE.sub(" _ ", template)), script)
    if _MARKUP.search(prose) or _ADDRESS.search(prose) or not prose.isprintable():
        return "links and markup are not allowed: write plain sentences"
    if figure := find_figure(prose, script.language.code):
        return f'a figure of your own ("{figure}"): use a reference, or leave it out'
    words = _WORD.findall(prose)
    if len(words) < MIN_WORDS and not has_reference:
        return "the text says nothing"
    if _parrots_instructions(words, script):
        return "this repeats the instructions: write to the reader instead"
    if not _is_in_language(words, script.language.code):
        return f"wrong language: write in {script.language.code!r}"
    return None


def _normalise(text: str) -> str:
    # NFKC turns ２ and ½ into plain digits.
    return " ".join(unicodedata.normalize("NFKC", text).lower().replace("’", "'").split())


def _without_names(prose: str, script: Script) -> str:
    """Set users' names aside, except those that would smuggle in an amount or markup."""
    for name in sorted({_normalise(name) for name in script.names}, key=len, reverse=True):
        looks_refusable = re.search(r"\d|\.\w", name) or " " in name
        if looks_refusable and _WORD.search(name) and not (_AMOUNT_IN_NAME.search(name) or _MARKUP.search(name)):
            alone = rf"(?<!\w){re.escape(name)}(?!\w|[ ,.]?\d| ?(?:euro|dollar|pour ?cent|percent))"
            prose = re.sub(alone, "_", prose)
    return prose


def _parrots_instructions(words: list[str], script: Script) -> bool:
    """Small models do, and it passes every other test."""
    return bool(_JARGON.intersection(words)) or not _runs(words).isdisjoint(_instruction_runs(system_prompt(script)))


@lru_cache(maxsize=16)
def _instruction_runs(instructions: str) -> set[tuple[str, ...]]:
    return _runs(_WORD.findall(_normalise(instructions)))


def _runs(words: list[str]) -> set[tuple[str, ...]]:
    return {tuple(words[start : start + _PARROTED_WORDS]) for start in range(len(words) - _PARROTED_WORDS + 1)}


def _is_in_language(words: list[str], code: str) -> bool:
    if any(ord(letter) > 0x24F for word in words for letter in word):
        return False
    counts = {language: sum(word in common for word in words) for language, common in _COMMON.items()}
    own = counts.pop(code)
    return own >= max(counts.values()) and (own > 0 or len(words) < _WORDS_WITHOUT_A_COMMON_ONE)
