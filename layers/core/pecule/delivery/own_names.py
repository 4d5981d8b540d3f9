"""Which of a caller's names an e-mail may show: none that makes a sentence, a link or a number to call."""

import re
from functools import cache

from pecule.ledger.categories import CATEGORIES
from pecule.ledger.categorising.table import table
from pecule.text import fold

_WORD = "[A-Za-zÀ-ÖØ-öø-ÿœŒ]{1,16}"
_JOINT = "(?:[ -]| & | (?:à|au|aux|de|de la|des|du|en|et) | (?:de l|d)['’])"
_SHORT_NAME = re.compile(f"{_WORD}(?:{_JOINT}{_WORD})?")
_A_FEW_WORDS = re.compile(f"{_WORD}(?:(?: & |, |[ '’-]){_WORD}){{0,4}}")
# « Appelez Paul » is two words, and a sentence.
_ORDER = re.compile(r"(?!chez\b)\w+ez\W", re.IGNORECASE)


def shown_name(name: str) -> str | None:
    """One or two words (« Cadeaux de Noël »), a few of the categories' own, or a brand that Pécule knows."""
    if _SHORT_NAME.fullmatch(name) and not _ORDER.match(name):
        return name
    if _A_FEW_WORDS.fullmatch(name) and _stems(name) <= _category_stems():
        return name
    return brand_named(name)


def brand_named(name: str) -> str | None:
    return _brands().get(fold(name))


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in fold(text).split()}


@cache
def _category_stems() -> set[str]:
    return _stems(" ".join(f"{category.name} {category.synonyms}" for category in CATEGORIES))


@cache
def _brands() -> dict[str, str]:
    # A mail client would make a link of « Booking.com ».
    return {fold(term.brand): term.brand.replace(".", " ") for _, term in table() if term.brand}
