"""Crédit Mutuel and CIC write `PAIEMENT CB 0503 TOWN MERCHANT`, with nothing between the last two."""

import re

_BEFORE_TOWN = re.compile(r"(paiement (cb|psc|mob)|\d paiements) \d{4}")
_WORDS_BEFORE_TOWN = 3
# The bank cuts a town's name at this many characters.
_TOWN_WIDTH = 13
_ARTICLES = ("l", "le", "la", "les")
_OPENERS = (*_ARTICLES, "st", "ste", "saint", "sainte", "pont", "port", "mont", "bourg")
_LINKS = ("sur", "sous", "en", "de", "du", "des", "d", "st", "saint", "lez")


def starts_with_town(words: tuple[str, ...]) -> bool:
    return bool(_BEFORE_TOWN.match(" ".join(words[:_WORDS_BEFORE_TOWN])))


def after_town(words: tuple[str, ...]) -> int:
    """Where the merchant's name is likely to start. Zero when the label does not open with a town."""
    if not starts_with_town(words):
        return 0
    first = _WORDS_BEFORE_TOWN
    while first < len(words) and words[first].isdigit():
        first += 1
    last = first
    while last < len(words) and words[last] in _OPENERS:
        last += 1
    end = last + 1
    for stop in range(end + 2, min(end + 4, len(words))):
        if _continues(words[first:stop], words[end : stop - 1]):
            return stop
    return end


def _continues(town: tuple[str, ...], links: tuple[str, ...]) -> bool:
    """An article more often opens a shop's name, `BREST LE ZINC`, unless the town is then cut: `MONTIGNY LE B`."""
    if links[0] in _LINKS:
        return all(link in _ARTICLES for link in links[1:])
    return len(links) == 1 and links[0] in _ARTICLES and len(" ".join(town)) == _TOWN_WIDTH
