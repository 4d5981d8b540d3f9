"""The spending categories of `categories.toml`, by name and by merchant code."""

import tomllib
from importlib.resources import files

from pecule.cards.matching.tokens import Words, find, words

EVERYTHING = "everything"
VAGUE = (EVERYTHING, "other", "shopping")

_TABLE = tomllib.loads(files(__package__).joinpath("categories.toml").read_text(encoding="utf-8"))
_FILLER = frozenset(
    words("at on in the for with purchases purchased spending select eligible worldwide")
    + words("stores services market com")
)

NAMES = {words(name): category for category, entry in _TABLE.items() for name in (category, *entry.get("names", ()))}
HINTS = {
    **{name: category for name, category in NAMES.items() if category not in VAGUE},
    **{words(hint): category for category, entry in _TABLE.items() for hint in entry.get("hints", ())},
}
_CODES = {
    code: category
    for category, entry in _TABLE.items()
    for span in entry.get("codes", ())
    for code in (range(span[0], span[1] + 1) if isinstance(span, list) else [span])
}


def named_in(label: Words) -> tuple[list[str], Words]:
    """The categories that a label names, and its other words that carry a meaning."""
    found, rest = find(label, NAMES)
    return list(dict.fromkeys(found)), tuple(word for word in rest if word not in _FILLER)


def of_code(code: int) -> str | None:
    return _CODES.get(code)


def with_parent(category: str) -> frozenset[str]:
    return frozenset({category, _TABLE[category].get("parent", category)})


def related(one: str, other: str) -> bool:
    """Whether one merchant can be described by both."""
    return bool(with_parent(one) & with_parent(other)) or any(_TABLE[name].get("any_code") for name in (one, other))


def synonyms(category: str) -> list[str]:
    return [name for known in sorted(with_parent(category)) for name in (known, *_TABLE[known].get("names", ()))]
