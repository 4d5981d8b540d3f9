"""Finds the brands and trade words of `data/merchants/` in a label."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from pecule.ledger.categories import CATEGORIES, GROCERIES, UNKNOWN, Category
from pecule.ledger.categorising.labels import Wording, read_label, vocabulary
from pecule.text import fold

LONGEST_PHRASE = 6
LONGEST_NAME = 20
# Shorter beginnings are shared by too many unrelated names.
SHORTEST_STEM = 4
SHORTEST_GLUED_NAME = 7
SHORTEST_CUT_NAME = 8

# The lists of a group, which `data/merchants/README.md` explains, and how far each is trusted.
_RANKS = {"decisive": 0, "brands": 1, "leading": 1, "words": 1, "sidelines": 2, "hints": 3}
_GUESS_RANK = 2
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


@lru_cache(maxsize=1 << 14)
def terms_in(wording: Wording) -> tuple[Term, ...]:
    """The likeliest first: by trust, then by place, since a label names the merchant before the town."""
    found = [term for _, term in sorted(_scan(wording), key=lambda ranked: ranked[0]) if term.category is not UNKNOWN]
    if wording.channel == "card":
        found = [term for term in found if _fits_a_card(term, found)]
    if found and found[0].category is GROCERIES and found[0].brand:
        found.sort(key=lambda term: term.kind != "sidelines")
    return tuple(found)


def _fits_a_card(term: Term, found: list[Term]) -> bool:
    """A mistake here would hide a purchase: « Le Livret » can be a bookshop, and « débit différé » a mere mention."""
    if term.trade == "card_total":
        return not any(other.category.bucket in ("core", "choice") and other.kind != "hints" for other in found)
    return term.category.bucket not in ("compound", "excluded") or term.brand is not None


def _scan(wording: Wording) -> Iterator[tuple[int, Term]]:
    # Leclerc, Picard and Boulanger are also people.
    to_person = wording.personal and wording.channel in ("transfer", "cheque")
    position = 0
    while position < len(wording.words):
        words = wording.words[position : position + LONGEST_PHRASE]
        length, term = _longest(words)
        if term and term.brand and (to_person or not _is_brand_here(term, wording, position)):
            length, term = 1, None
        if term := term or (None if to_person else _by_stem(words[0])):
            # Where the town comes first, Orange may be that.
            yield _GUESS_RANK if term.kind == "leading" and wording.town_first else _RANKS[term.kind], term
        elif not to_person and (guess := _guess(words, leads=position == wording.start)):
            yield _GUESS_RANK, guess
        position += length


def _is_brand_here(term: Term, wording: Wording, position: int) -> bool:
    """`Paul` is a bakery on a card. With no such mark, `Paul Durand` and `Marie Picard` are people."""
    by_card = wording.channel == "card"
    if term.kind == "leading":
        leads = position <= wording.start or wording.town_first
        return leads and (by_card or not wording.personal or " " not in wording.payee)
    return by_card or position == 0 or wording.words[position - 1] not in vocabulary("first_name")


def _longest(words: tuple[str, ...]) -> tuple[int, Term | None]:
    """Spaces do not count, so that `MC DONALD S`, `MCDONALDS` and `McDonald's` are one name."""
    terms = _terms()
    for length in range(len(words), 0, -1):
        phrase = "".join(words[:length])
        if term := terms.get(phrase):
            return length, term
        if (term := terms.get(phrase[:-1])) and phrase[-1] in "sx" and len(phrase) > SHORTEST_STEM:
            return length, term
    return 1, None


def _by_stem(word: str) -> Term | None:
    stems = (_terms().get(f"{word[:end]}*") for end in range(min(len(word), LONGEST_NAME), SHORTEST_STEM - 1, -1))
    return next(filter(None, stems), None)


def _guess(words: tuple[str, ...], *, leads: bool) -> Term | None:
    """A name glued to another word (`CARREFOURMASSY`), or a brand cut short by the bank (`INTERMARC`)."""
    terms, word = _terms(), words[0]
    for size in range(min(len(word) - 1, LONGEST_NAME), SHORTEST_GLUED_NAME - 1, -1):
        for term in (terms.get(word[:size]), terms.get(word[-size:])):
            if term and term.kind in ("brands", "words") and term.category.bucket in ("core", "choice"):
                return term
    brands = _sorted_brands()
    for length in range(len(words) if leads else 0, 0, -1):
        cut = "".join(words[:length])
        at = bisect_left(brands, cut)
        if len(cut) >= SHORTEST_CUT_NAME and at < len(brands) and brands[at].startswith(cut):
            return terms[brands[at]]
    return None


@cache
def _sorted_brands() -> list[str]:
    return sorted(key for key, term in _terms().items() if term.kind == "brands")


@cache
def _terms() -> dict[str, Term]:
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
    for kind in _RANKS:
        for item in filter(str.strip, group.get(kind, "").split(",")):
            spellings = item.strip().split("|")
            brand = spellings[0] if kind in ("brands", "leading") else None
            term = Term(category, group.get("trade", ""), kind, brand, by_direct_debit)
            keys = {key for spelling in spellings for key in _keys(spelling)}
            yield from ((key, term) for key in keys)


def _keys(spelling: str) -> set[str]:
    forms = {fold(spelling), fold(spelling.replace("&", " et "))}
    forms |= {_ARTICLE.sub("", form) for form in forms}
    return {form.replace(" ", "") + "*" * spelling.endswith("*") for form in forms}


def is_savings_account(name: str) -> bool:
    return any(term.category.bucket == "compound" for term in terms_in(read_label(name)))
