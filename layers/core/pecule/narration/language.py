"""What the narration needs to know of a language in order to write it."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

_ELIDED = re.compile(r"\b(de|que|ne|se|lorsque|puisque|jusque|quoique) $", re.IGNORECASE)
_ELIDED_TOO_SOON = re.compile(r"(?:\bd|qu)’$", re.IGNORECASE)
_PREPOSITION = re.compile(r"\b(de|à) $", re.IGNORECASE)
_ARTICLE = re.compile(r"(les?) ")
_CONTRACTIONS = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}
_VOWEL = re.compile(r"[aàâeéèêëiîïoôœuùû]|h[aeéôuy](?:bi|ur|pi|te|ber|gi)", re.IGNORECASE)
_FRENCH_SPACE = re.compile(r" ([:;?!»])|(«) ")


class Language(NamedTuple):
    code: str
    conjunction: str
    # Appends a clause to the text before it.
    attach: Callable[[str, str], str]
    typeset: Callable[[str], str]
    # Says that some fields took the rule writer's text, and that all did. A household reads the French ones, so they
    # name neither the fields nor the cause, which is the operator's to see.
    partly_rules: str
    wholly_rules: str

    def enumerate(self, items: Sequence[str]) -> str:
        return f" {self.conjunction} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def capitalise(text: str) -> str:
    # A name such as « iPhone » or « eBay » keeps its spelling.
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def sentence(clause: str) -> str:
    return capitalise(clause) + ("" if clause.endswith((".", "!", "?", "…")) else ".")


def _attach_french(before: str, clause: str) -> str:
    tail = max(0, len(before) - 10)
    if _VOWEL.match(clause) and _ELIDED.search(before, tail):
        return f"{before[:-2]}’{clause}"
    if not _VOWEL.match(clause) and _ELIDED_TOO_SOON.search(before, tail):
        return f"{before[:-1]}e {clause}"
    if (article := _ARTICLE.match(clause)) and (preposition := _PREPOSITION.search(before, tail)):
        merged = _CONTRACTIONS[preposition[1].lower(), article[1]]
        merged = capitalise(merged) if preposition[1][0].isupper() else merged
        return f"{before[: preposition.start()]}{merged} {clause[article.end() :]}"
    return before + clause


def _typeset_french(text: str) -> str:
    spaced = _FRENCH_SPACE.sub(lambda match: f"\xa0{match[1]}" if match[1] else "«\xa0", text)
    return spaced.replace("'", "’")


FRENCH = Language(
    "fr",
    "et",
    _attach_french,
    _typeset_french,
    partly_rules="Une partie du texte du modèle n’a pas pu être retenue ; Pécule l’a rédigée lui-même.",
    wholly_rules="Ce texte a été rédigé sans le modèle, avec les mêmes chiffres.",
)
ENGLISH = Language(
    "en",
    "and",
    str.__add__,
    str,
    partly_rules="Part of the model's text could not be kept, so Pécule wrote it instead ({fields}).",
    wholly_rules="This text was written without the model, from the same figures. Cause: {cause}",
)
