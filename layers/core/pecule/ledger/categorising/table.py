"""The merchant table of `data/merchants/`, whose README explains its lists."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from pecule.ledger.categories import CATEGORIES, Category
from pecule.text import fold

_LISTS = ("decisive", "brands", "leading", "words", "sidelines", "hints")
_INITIALS = re.compile(r"\w \w")
# Labels drop it; a name of one word would be too common without it.
_ARTICLE = re.compile(r"^(l|le|la|les) (?=\w+ \w)")


@dataclass(frozen=True, slots=True)
class Term:
    category: Category
    # Finer than the category, where counting or a finding needs it: `video`, `card_total`.
    trade: str
    kind: str
    brand: str | None
    by_direct_debit: Category | None
    # Whether its first spelling has several words.
    is_phrase: bool

    @property
    def is_weak(self) -> bool:
        """It makes a guess: a word that only leans one way, a transfer's note, a name that had to be mended."""
        return self.kind in ("hints", "motive", "mended")


@cache
def terms_by_key() -> dict[str, Term]:
    return dict(table())


def table() -> Iterator[tuple[str, Term]]:
    """Every spelling in the data, without its spaces."""
    for file in sorted(files(__package__).joinpath("data/merchants").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            for group in tomllib.loads(file.read_text(encoding="utf-8"))["group"]:
                yield from _group_terms(group)


def _group_terms(group: dict[str, Any]) -> Iterator[tuple[str, Term]]:
    named = {category.name: category for category in CATEGORIES}
    category, by_direct_debit = named[group["category"]], named.get(group.get("by_direct_debit", ""))
    for kind in _LISTS:
        for item in filter(str.strip, group.get(kind, "").split(",")):
            spellings = item.strip().split("|")
            is_brand = kind in ("brands", "leading") or (kind == "decisive" and spellings[0][0].isupper())
            brand = spellings[0] if is_brand else None
            is_phrase = " " in fold(spellings[0])
            term = Term(category, group.get("trade", ""), kind, brand, by_direct_debit, is_phrase)
            keys = {key for spelling in spellings for key in _keys(spelling)}
            yield from ((key, term) for key in keys)


def _keys(spelling: str) -> set[str]:
    forms = {fold(spelling), fold(spelling.replace("&", " et "))}
    forms |= {_ARTICLE.sub("", form) for form in forms}
    keys = set()
    for form in forms:
        # `C&A` is not `CA`.
        key = form if _INITIALS.fullmatch(form) else form.replace(" ", "")
        if spelling[0] in "*^":
            key = f"{spelling[0]}{key}"
        elif spelling.endswith("*"):
            key = f"{key}*"
        keys.add(key)
    return keys
