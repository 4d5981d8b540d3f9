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


def _names() -> dict[Words, str]:
    names = {}
    for category, entry in _TABLE.items():
        for name in (category, *entry.get("names", ())):
            names[words(name)] = category
    return names


def _hints() -> dict[Words, str]:
    hints = {name: category for name, category in NAMES.items() if category not in VAGUE}
    for category, entry in _TABLE.items():
        for hint in entry.get("hints", ()):
            hints[words(hint)] = category
    return hints


def _codes() -> dict[int, str]:
    codes = {}
    for category, entry in _TABLE.items():
        for span in entry.get("codes", ()):
            if isinstance(span, list):
                first, last = span
            else:
                first = last = span
            for code in range(first, last + 1):
                codes[code] = category
    return codes


NAMES = _names()
HINTS = _hints()
_CODES = _codes()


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
    if _TABLE[one].get("any_code") or _TABLE[other].get("any_code"):
        return True
    return not with_parent(one).isdisjoint(with_parent(other))


def synonyms(category: str) -> list[str]:
    names = []
    for known in sorted(with_parent(category)):
        names.append(known)
        names.extend(_TABLE[known].get("names", ()))
    return names
