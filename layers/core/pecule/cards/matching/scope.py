"""Which purchases a bonus covers, read from its category as an issuer would print it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from pecule.cards.matching import categories
from pecule.cards.matching.kinds import Kind
from pecule.cards.matching.names import bears
from pecule.cards.matching.tokens import Words, contains, words

_DOMESTIC = re.compile(r"\bu\.?s\.?a?(?!\w)|\bdomestic\b")
# `Flights booked directly with airlines or via Amex Travel` is any flight.
_ANY_CHANNEL = re.compile(r"\b(?:booked )?directly\b|\bor (?:via|through)\b.*")
_EXCEPT = re.compile(r"\b(?:excluding|excludes|except|not including|other than)\b")
_THROUGH = re.compile(r"\b(?:booked (?:through|via|on|with)|through|via)\b")
_SEPARATOR = re.compile(r"[,;/&+]|\b(?:and|or|including)\b")
_CODES = re.compile(r"\s*(?:(?:mccs?|merchant|category|codes?)[\s:_]*)*(\d{3,4})(?:\s*(?:[-–]|to)\s*(\d{3,4}))?\s*")
_UNNAMED = frozenset(words("rotating quarterly"))


@dataclass(frozen=True, slots=True)
class Codes:
    """One item of a list that is a merchant code, or a range of them: `5411`, `MCC 3000-3350`."""

    first: int
    last: int

    def matches(self, kind: Kind) -> bool:
        return kind.code is not None and self.first <= kind.code <= self.last

    def is_near(self, kind: Kind) -> bool:
        return kind.code is None and categories.of_code(self.first) in kind.categories


@dataclass(frozen=True, slots=True)
class Target:
    """One item of a list: `hotels`, `Amazon`, or several at once, as in `Delta flights`."""

    categories: tuple[str, ...]
    name: Words
    # As written: a merchant's name may hold a category's, as `Costco Wholesale` does.
    phrase: Words

    def matches(self, kind: Kind) -> bool:
        if self.name:
            if bears(kind.merchant, self.phrase):
                return True
            if self.name != kind.own_name and not bears(kind.merchant, self.name):
                return False
        return all(map(kind.is_a, self.categories))

    def is_near(self, kind: Kind) -> bool:
        return self.matches(kind) or any(map(kind.may_be, self.categories)) or contains(self.phrase, kind.merchant)


@dataclass(frozen=True, slots=True)
class BonusScope:
    label: Words
    targets: tuple[Target | Codes, ...]
    exceptions: tuple[Target | Codes, ...]
    # The portal that the purchase must go through.
    portal: Words
    domestic: bool

    def covers(self, kind: Kind) -> bool:
        if self._rules_out(kind):
            return False
        if kind.label and kind.label == self.label:
            return True
        through_portal = not self.portal or contains(kind.merchant, self.portal)
        return through_portal and any(target.matches(kind) for target in self.targets)

    def might_cover(self, kind: Kind) -> bool:
        """Whether only a condition that Pécule cannot check stands in the way."""
        is_near = any(target.is_near(kind) for target in self.targets)
        return (is_near or bool(_UNNAMED & set(self.label))) and not (self.covers(kind) or self._rules_out(kind))

    def _rules_out(self, kind: Kind) -> bool:
        return (self.domestic and kind.foreign) or any(target.matches(kind) for target in self.exceptions)


@lru_cache(maxsize=4096)
def scope_of(category: str) -> BonusScope:
    text, domestic = _DOMESTIC.subn(" ", category.lower())
    text, *exceptions = _EXCEPT.split(text, maxsplit=1)
    text, *portal = _THROUGH.split(_ANY_CHANNEL.sub(" ", text), maxsplit=1)
    return BonusScope(
        words(category), targets_in(text), targets_in("".join(exceptions)), words("".join(portal)), bool(domestic)
    )


def targets_in(text: str) -> tuple[Target | Codes, ...]:
    return tuple(filter(None, map(_target, _SEPARATOR.split(text))))


def _target(item: str) -> Target | Codes | None:
    if codes := _CODES.fullmatch(item):
        return Codes(int(codes[1]), int(codes[2] or codes[1]))
    phrase = words(item)
    named, name = categories.named_in(phrase)
    # In `all travel` and `grocery shopping`, the vague word adds nothing.
    narrow = [category for category in named if category not in categories.VAGUE]
    return Target(tuple(narrow or named[:1]), name, phrase) if named or name else None
