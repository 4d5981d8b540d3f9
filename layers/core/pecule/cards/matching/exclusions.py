"""The merchants and kinds of store that a card's terms leave out of its bonuses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from pecule.cards.inputs.wallet import Bonus, Card
from pecule.cards.matching import categories
from pecule.cards.matching.kinds import Kind
from pecule.cards.matching.scope import Codes, Target, scope_of, targets_in
from pecule.cards.matching.tokens import words
from pecule.text import one_line

LONGEST_CLAUSE = 500

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)\s+(?=[A-Z0-9])|\n[ \t\r]*\n|\n(?=[-*•] )")
_NOT = r"(?: not| never|n['’]t)"
# What is left out comes after these words: `groceries, excluding Walmart`.
_BEFORE_THE_LIST = re.compile(
    rf"\b(?:exclud(?:es?|ing)|exclusions?(?: include)?:?|except(?: for)?|other than|not including|not at|but not"
    rf"|(?:do|does|will){_NOT} (?:include|cover|apply (?:to|at))|not (?:earned|paid|valid|available) (?:at|on)"
    rf"|you(?: do| will| wo| can)?{_NOT} (?:earn|get|receive) [^,;:]{{1,40}}? (?:at|on|for)"
    r"|(?:not included|not eligible|excluded|ineligible)[^,;:]{0,40}:)(?!\w)"
)
# It comes before these: `Walmart is not a supermarket`.
_AFTER_THE_LIST = re.compile(
    rf"\b(?:(?:is|are) (?:excluded|ineligible)|(?:do|does|will|wo){_NOT} (?:count|qualify|earn|code)"
    rf"|(?:is|are){_NOT} (?:considered|classified|classed|treated|counted|included|eligible))\b"
)
# `Purchases at Walmart earn 1%`, unless that is on top of something, or past a cap.
_AT_THE_BASE_RATE = re.compile(
    r"purchases (?:made )?(?:at|from) (.+?) (?:will )?(?:only )?earn (?:only |just )?"
    r"(?:1 ?(?:%|x|point)|the (?:base|standard) )(?!.*\b(?:extra|more|additional|bonus|after|once|plus)\b)"
)
_LIST_UNDER_A_COLON = re.compile(r":[ \t\r]*((?:\n[ \t]*[-*•] [^\n]*)+)")
_BULLET = re.compile(r"\n[ \t]*[-*•] ")
_BOUGHT_AT = re.compile(r" (?:bought|purchased|purchases(?: made)?) (?:at|from) ")
_IS_NOT = re.compile(rf"\b(?:is|are){_NOT}\b")
_LIST_END = re.compile(r"[);]|\b(?:(?:and|but|then|plus) (?:earn\w*|get|\d)|which|where)\b|, \d")
_EXAMPLES = re.compile(r"\b(?:such as|like|for example|e\.g\.|i\.e\.|made at)|[():]")


@dataclass(frozen=True, slots=True)
class Exclusion:
    sentence: str
    left_out: tuple[Target | Codes, ...]
    # The categories that the sentence is about; none when it speaks of any bonus.
    of: frozenset[str]

    def applies(self, bonus: Bonus, kind: Kind) -> bool:
        offered = [target for target in scope_of(bonus.category).targets if isinstance(target, Target)]
        # A bonus that names this merchant is not the one that leaves it out.
        if any(target.name and target.matches(kind) for target in offered):
            return False
        own = {category for target in offered for category in target.categories}
        if self.of and not any(categories.related(one, other) for one in self.of for other in own):
            return False
        return any(_leaves_out(target, kind, own) for target in self.left_out)


def exclusion_of(card: Card, bonus: Bonus, kind: Kind) -> Exclusion | None:
    return next((exclusion for exclusion in _exclusions(card.terms) if exclusion.applies(bonus, kind)), None)


def sentences(terms: str) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(_LIST_UNDER_A_COLON.sub(_joined_if_left_out, terms)):
        yield " ".join(one_line(sentence).split())


def _joined_if_left_out(listing: re.Match[str]) -> str:
    """Bullets are sentences of their own, except under a line such as `Not included:`."""
    heading = listing.string[max(0, listing.start() - LONGEST_CLAUSE) : listing.start()]
    last_words = _SENTENCE_END.split(heading)[-1].rpartition("\n")[2]
    if not _BEFORE_THE_LIST.search(f"{last_words.lower()}:"):
        return listing[0]
    items = [item.strip(" .;,\r") for item in _BULLET.split(listing[1])[1:]]
    return f": {', '.join(items)}.\n"


def _leaves_out(target: Target | Codes, kind: Kind, offered: set[str]) -> bool:
    if isinstance(target, Codes) or target.name:
        return target.matches(kind)
    # In `1% on all but groceries`, groceries are not left out of their own bonus.
    if offered & set(target.categories) or set(target.categories) & set(categories.VAGUE):
        return False
    if kind.known and {kind.known.category, kind.known.run_by}.intersection(target.categories):
        return True
    return target.matches(kind)


@lru_cache(maxsize=256)
def _exclusions(terms: str) -> tuple[Exclusion, ...]:
    found = []
    subject: frozenset[str] = frozenset()
    for sentence in sentences(terms):
        for clause in sentence[:LONGEST_CLAUSE].lower().split(";"):
            left_out, rest = _sides(clause)
            # A sentence that names no category goes on about the last one named.
            subject = _categories_in(rest) or subject
            if left_out:
                found.append(Exclusion(sentence[:LONGEST_CLAUSE], targets_in(_EXAMPLES.sub(",", left_out)), subject))
    return tuple(found)


def _sides(clause: str) -> tuple[str, str]:
    """What a clause leaves out, and the rest of it."""
    if cue := _BEFORE_THE_LIST.search(clause):
        return _LIST_END.split(clause[cue.end() :], maxsplit=1)[0], clause[: cue.start()]
    if plain := _AT_THE_BASE_RATE.search(clause):
        return plain[1], clause[: plain.start()]
    cue = _AFTER_THE_LIST.search(clause)
    if cue is None and (is_not := _IS_NOT.search(clause)):
        # `are not supermarkets` says so too, and `are not limited` does not.
        named, other_words = categories.named_in(words(clause[is_not.end() :]))
        if named and set(other_words) <= {"a", "an", "u", "s"}:
            cue = is_not
    if cue is None:
        return "", clause
    left_out, rest = clause[: cue.start()].rpartition(" but ")[2], clause[cue.end() :]
    goods, *stores = _BOUGHT_AT.split(left_out, maxsplit=1)
    # In `gas bought at clubs`, the clubs are left out, and gas is the bonus.
    if stores and _categories_in(goods):
        return stores[0], f"{goods} {rest}"
    return left_out, rest


def _categories_in(text: str) -> frozenset[str]:
    return frozenset(categories.named_in(words(text))[0]) - set(categories.VAGUE)
