"""Finds the brands and trade words of `data/merchants/` in a label."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache

from pecule.ledger.categories import CHILDREN, DINING, GROCERIES, HOUSING, SAVINGS, TRAVEL, UNKNOWN
from pecule.ledger.categorising.labels import ARTICLES, Wording, read_label, vocabulary
from pecule.ledger.categorising.table import Term, terms_by_key
from pecule.ledger.categorising.towns import after_town

LONGEST_PHRASE = 6
LONGEST_NAME = 20
# Shorter beginnings are shared by too many unrelated names.
SHORTEST_STEM = 4
SHORTEST_ENDING = 3
SHORTEST_GLUED_NAME = 7
SHORTEST_CUT_NAME = 8
SHORTEST_CUT_WORD = 5
# Banks cut a name at about this length, or further.
SHORTEST_CUT_PAYEE = 11
MAX_COMPLETIONS = 8

# How far each kind of term is trusted. Two are in no list of the table: a name that was `mended`, and a
# transfer's `motive`.
_RANKS = {"decisive": 0, "brands": 1, "leading": 1, "words": 1, "motive": 1, "sidelines": 2, "mended": 2, "hints": 3}


@lru_cache(maxsize=1 << 14)
def terms_in(wording: Wording) -> tuple[Term, ...]:
    """The likeliest first: by trust, then by place, since a label names the merchant before the town."""
    found = [term for term in _scan(wording) if term.category is not UNKNOWN and _fits_the_channel(term, wording)]
    found.sort(key=lambda term: _rank(term, wording))
    if wording.channel == "card":
        found = [term for term in found if _fits_a_card(term, found) and not _is_namesake(term, found)]
        if _is_named_venue(wording):
            found.sort(key=lambda term: term.kind != "words" or term.category not in (DINING, TRAVEL))
    if found and found[0].category is GROCERIES and found[0].brand:
        found.sort(key=lambda term: term.kind != "sidelines")
    return tuple(found)


def is_savings_account(name: str) -> bool:
    return any(term.category.bucket == "compound" for term in terms_in(read_label(name)))


def _rank(term: Term, wording: Wording) -> int:
    # Where the town comes first, Orange may be that.
    if term.kind == "leading" and wording.town_first:
        return _RANKS["mended"]
    return _RANKS[term.kind]


def _fits_the_channel(term: Term, wording: Wording) -> bool:
    """« Studio » is a home in a transfer, and anything but that on a card."""
    if term.kind != "hints" or term.category.bucket not in ("core", "choice"):
        return True
    if wording.channel in ("transfer", "cheque"):
        return term.category in (HOUSING, CHILDREN)
    if wording.channel == "direct_debit":
        return term.category not in (DINING, GROCERIES)
    return term.category is not HOUSING or (wording.channel == "other" and wording.personal)


def _fits_a_card(term: Term, found: list[Term]) -> bool:
    """A mistake here would hide a purchase: « Le Livret » can be a bookshop, and « débit différé » a mere mention."""
    if term.trade == "card_total":
        return not any(other.category.bucket in ("core", "choice") and other.kind != "hints" for other in found)
    if term.category.bucket in ("compound", "excluded"):
        return term.brand is not None or term.trade == "top_up"
    return True


def _is_namesake(term: Term, found: list[Term]) -> bool:
    """A trade says more than a brand that is also a common word: `STAR KEBAB` runs no bus."""
    if term.kind != "leading" or term.category.bucket not in ("core", "choice"):
        return False
    return any(other.kind == "words" and other.category is not term.category for other in found)


def _is_named_venue(wording: Wording) -> bool:
    """`LE GARAGE BAR` is a bar, and `LE GARAGE DU BAR` a garage."""
    name = wording.words[wording.start : wording.end]
    return bool(wording.article) and len(name) > 1 and name[1] in vocabulary("venue")


def _scan(wording: Wording) -> Iterator[Term]:
    by_hand = wording.channel in ("transfer", "cheque")
    # No phrase runs into a purchase's closing `CARTE 4821`: `NETFLIX.COM CARTE` is no card commission.
    purchase = wording.words[: wording.end] if wording.channel == "card" else wording.words
    position = 0
    while position < len(wording.words):
        length, term = _longest(purchase if position < len(purchase) else wording.words, position)
        # Leclerc, Picard and Boulanger are also people, and a transfer's note can name any shop.
        is_note = by_hand and (wording.personal or position > wording.end > wording.start)
        if term and term.brand and not _is_brand_here(term, wording, position, is_note=is_note):
            length, term = 1, None
        is_name = by_hand and wording.personal and wording.words[position] in wording.person.split()
        if is_name and term and term.kind == "words" and term.category.bucket == "choice":
            length, term = 1, None
        if term is None and not is_name:
            term = _by_stem(wording.words[position])
        if term is None and not is_note:
            term = _mended(wording, position) or _by_ending(wording.words[position])
        if term and is_note and term.kind in ("words", "sidelines") and term.category.bucket in ("core", "choice"):
            term = replace(term, kind="motive")
        if term and not term.brand and not term.is_weak and position + length <= after_town(wording.words):
            # What stands before the merchant's name is likely a town: `ECOLE VALENTI DECATHLON`.
            term = replace(term, kind="mended")
        if term:
            yield term
        position += length
    if opener := _opener(wording):
        yield opener


def _opener(wording: Wording) -> Term | None:
    """A short form that means something only before a name: `INTER OSTWALD`, `CH LAVAL`."""
    name = wording.words[wording.start : wording.end]
    if len(name) < 2 or wording.article or wording.has_title:
        return None
    _, listed = _longest(wording.words, wording.start)
    return None if listed else terms_by_key().get(f"^{name[0]}")


def _is_brand_here(term: Term, wording: Wording, position: int, *, is_note: bool) -> bool:
    """`Paul` is a bakery on a card. With no such mark, `Paul Durand` and `Marie Picard` are people."""
    if is_note:
        # A broker's account bears its holder's name, and the note names the broker.
        if wording.personal and position > wording.start + 1 and term.category is SAVINGS:
            return term.kind == "brands"
        # Payers of benefits and insurers often sign in the note alone.
        return not wording.personal and term.category.bucket != "choice" and term.kind == "brands"
    by_card = wording.channel == "card"
    if term.kind == "leading":
        # « Le Match » and « La Casa » are bars.
        if by_card and position and wording.words[position - 1] in ARTICLES and not wording.town_first:
            return False
        leads = position <= wording.start or wording.town_first
        return leads and (by_card or not wording.personal or " " not in wording.payee)
    return by_card or position == 0 or wording.words[position - 1] not in vocabulary("first_name")


def _longest(words: tuple[str, ...], position: int) -> tuple[int, Term | None]:
    """Spaces do not count, so that `MC DONALD S`, `MCDONALDS` and `McDonald's` are one name."""
    if not _may_begin_a_term(words[position]):
        return 1, None
    terms = terms_by_key()
    for end in range(min(position + LONGEST_PHRASE, len(words)), position, -1):
        phrase = "".join(words[position:end])
        term = terms.get(phrase)
        if term is None and len(phrase) > SHORTEST_STEM and phrase[-1] in "sx":
            term = terms.get(phrase[:-1])
        if len(phrase) == end - position:
            term = _by_initials(words, position, end)
        if term:
            return end - position, term
    return 1, None


@lru_cache(maxsize=1 << 14)
def _may_begin_a_term(word: str) -> bool:
    return bool(_completions(word) or (word[-1] in "sx" and word[:-1] in terms_by_key()))


def _by_initials(words: tuple[str, ...], start: int, end: int) -> Term | None:
    """Single letters are a name only when there are no more of them: PayPal's `S.C.A` is not C&A."""
    neighbours = words[max(start - 1, 0) : start] + words[end : end + 1]
    if any(len(word) == 1 and word.isalpha() for word in neighbours):
        return None
    letters = words[start:end]
    return terms_by_key().get(" ".join(letters)) or terms_by_key().get("".join(letters))


@lru_cache(maxsize=1 << 14)
def _by_stem(word: str) -> Term | None:
    terms = terms_by_key()
    for end in range(min(len(word), LONGEST_NAME), SHORTEST_STEM - 1, -1):
        if term := terms.get(f"{word[:end]}*"):
            return term
    return None


@lru_cache(maxsize=1 << 14)
def _by_ending(word: str) -> Term | None:
    if _is_someones_name(word):
        return None
    terms = terms_by_key()
    for size in range(min(len(word) - SHORTEST_ENDING, SHORTEST_GLUED_NAME), SHORTEST_ENDING - 1, -1):
        if term := terms.get(f"*{word[-size:]}"):
            return term
    return None


def _is_someones_name(word: str) -> bool:
    return word in vocabulary("first_name") or word in vocabulary("surname")


def _mended(wording: Wording, position: int) -> Term | None:
    term = _unglued(wording.words[position]) or _completed(wording, position)
    return replace(term, kind="mended") if term else None


@lru_cache(maxsize=1 << 14)
def _unglued(word: str) -> Term | None:
    """A name glued to another word: `CARREFOURMASSY`, or a shorter one to a town: `LIDLNANTES`."""
    terms = terms_by_key()
    for size in range(min(len(word) - 1, LONGEST_NAME), SHORTEST_STEM - 1, -1):
        if size >= SHORTEST_GLUED_NAME:
            parts = [word[:size], word[-size:]]
        elif word[size:] in vocabulary("town") or word[size:] in vocabulary("glued"):
            parts = [word[:size]]
        else:
            continue
        for term in map(terms.get, parts):
            if term and term.kind in ("brands", "words") and term.category.bucket in ("core", "choice"):
                return term
    return None


def _completed(wording: Wording, position: int) -> Term | None:
    """A name that the bank cut short: `INTERMARC`, `ADEO*LEROY MERL`, `CONTROLE TECHNIQ`."""
    words = wording.words
    if position < wording.start or not words[position].isalpha() or not _may_begin_a_term(words[position]):
        return None
    for end in range(min(position + LONGEST_PHRASE, len(words)), position, -1):
        cut = "".join(words[position:end])
        if len(cut) >= SHORTEST_CUT_NAME and (position == wording.start or end > position + 1):
            kinds = ("brands", "words") if end > position + 1 else ("brands",)
            completions = [term for term in _completions(cut) if term.kind in kinds]
            if completions and _agree(completions):
                return completions[0]
    word = words[position]
    is_last = wording.payee.endswith(word) and len(" ".join(words[wording.start : position + 1])) >= SHORTEST_CUT_PAYEE
    if not is_last or len(word) < SHORTEST_CUT_WORD or _is_someones_name(word):
        return None
    # « Maison » and « grand » are whole words, not the start of « maison de retraite » or « grande phie ».
    completions = [term for term in _completions(word) if term.kind == "words" and not term.is_phrase]
    return completions[0] if completions and _agree(completions) else None


def _completions(cut: str) -> list[Term]:
    keys = _sorted_keys()
    first = bisect_left(keys, cut)
    return [terms_by_key()[key] for key in keys[first : first + MAX_COMPLETIONS] if key.startswith(cut)]


def _agree(terms: list[Term]) -> bool:
    return terms[0].category.bucket in ("core", "choice") and all(term.category is terms[0].category for term in terms)


@cache
def _sorted_keys() -> list[str]:
    return sorted(terms_by_key())
