"""Whether a merchant's name stands for a brand or a trade. One word in common does not make it so."""

import tomllib
from importlib.resources import files

from pecule.cards.matching import categories
from pecule.cards.matching.tokens import Words, contains, find, words

_LISTS = tomllib.loads(files(__package__).joinpath("names.toml").read_text(encoding="utf-8"))
_COMMON_WORDS = frozenset(words(_LISTS["common_words"]))
_BESIDE_A_BRAND = frozenset(words(_LISTS["beside_a_brand"]))
_OTHER_TRADES = frozenset(words(_LISTS["other_trades"]))
_OPENING_TRADES = frozenset(words(_LISTS["opening_trades"]))
_COMPANY_FORMS = frozenset(words("inc llc corp co company"))


def bears(merchant: Words, brand: Words) -> bool:
    """`Delta Air Lines 006` bears the name Delta, and `Delta Dental` does not."""
    if not contains(merchant, brand):
        return False
    if len(brand) > 1:
        return True
    name = _before_any_number(merchant)
    if not _OTHER_TRADES.isdisjoint(set(name) - set(brand)):
        return False
    if brand[0] not in _COMMON_WORDS:
        return True
    _, other_words = find(name, categories.HINTS)
    return _BESIDE_A_BRAND.union(brand).issuperset(other_words)


def trade_of(merchant: Words) -> str | None:
    """A trade ends a name, as in `Hotel Street Pizza`. Only some can open one too, as in `Hotel Nikko`."""
    name = _before_any_number(merchant)
    if not _OTHER_TRADES.isdisjoint(find(name, categories.HINTS)[1]):
        return None
    for start in reversed(range(len(name))):
        found, after = find(name[start:], categories.HINTS)
        if not found:
            continue
        # The longest phrase that ends there: `food delivery` before `delivery`.
        whole, _ = find(name, categories.HINTS)
        if _BESIDE_A_BRAND.issuperset(after) or name[start] in _OPENING_TRADES:
            return whole[-1]
        return None
    return None


def may_be_a_utility(merchant: Words) -> bool:
    """`Southwest Gas` heats homes, and `Joe's Gas Station` does not."""
    name = [word for word in _before_any_number(merchant) if word not in _COMPANY_FORMS]
    return tuple(name[-1:]) == words("gas")


def _before_any_number(merchant: Words) -> Words:
    """On a statement, a store's number comes between its name and its town."""
    for position, word in enumerate(merchant):
        if position and any(character.isdigit() for character in word):
            return merchant[:position]
    return merchant
