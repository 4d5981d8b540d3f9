"""Which client or supplier a movement names. Banks drop legal forms, cut names short and add words of their own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pecule.text import fold

LONGEST_NAME_WORDS = 6
# A name cut short is still one from this many letters.
SHORTEST_CUT = 12
SHORTEST_HINT = 4
_FORMS = (
    "sa sas sasu sarl eurl sci snc scop selarl ei ets ste ltd limited llc llp plc inc corp pvt gmbh bv co cie and et"
)
_COMMON = (
    "the le la les de du des l d of m mr mme maison atelier studio agence cabinet societe groupe group company "
    "sons fils hotel hotels cafe restaurant boulangerie garage software foods services solutions consulting conseil "
    "france paris international retail traders enterprises distributors shop store bank banque client invoice facture"
)
_FORM_WORDS = frozenset(_FORMS.split())
_COMMON_WORDS = frozenset(_COMMON.split())


class Naming(NamedTuple):
    # Empty when no one party is surely named.
    sure: str
    # The others that a word of the text hints at.
    possible: frozenset[str]


class Parties:
    def __init__(self, names: Iterable[str]) -> None:
        self._whole: dict[str, set[str]] = defaultdict(set)
        self._short: dict[str, set[str]] = defaultdict(set)
        self._hints: dict[str, set[str]] = defaultdict(set)
        self._exact: dict[str, str] = {}
        self._found: dict[tuple[str, str], Naming] = {}
        for name in names:
            self._exact.setdefault(fold(name), name)
            words = _name_words(name)
            whole = "".join(words)
            self._whole[whole].add(name)
            for length in range(SHORTEST_CUT, len(whole)):
                self._short[whole[:length]].add(name)
            own = [word for word in words if word not in _COMMON_WORDS and len(word) >= SHORTEST_HINT]
            for word in own:
                self._hints[word].add(name)
            own_name = "".join(word for word in words if word not in _COMMON_WORDS)
            if own:
                self._short[own_name].add(name)

    def named_in(self, payee: str, label: str) -> Naming:
        if not self._exact:
            return Naming("", frozenset())
        if (payee, label) not in self._found:
            self._found[payee, label] = self._search(payee, label)
        return self._found[payee, label]

    def _search(self, payee: str, label: str) -> Naming:
        if fold(payee) in self._exact:
            return Naming(self._exact[fold(payee)], frozenset())
        payee_words, label_words = _name_words(payee), _name_words(label)
        possible = self._hinted([*payee_words, *label_words])
        phrases = [*_phrases(payee_words), *_phrases(label_words)]
        # A stated payee with a word of its own is someone else: Morel Transport is not Atelier Morel.
        short_phrases = ["".join(payee_words)] if payee else phrases
        for known, tried in ((self._whole, phrases), (self._short, short_phrases)):
            found = _longest_named(known, tried)
            if len(found) == 1:
                sure = found.pop()
                return Naming(sure, self._hinted(set(label_words) - set(_name_words(sure))))
            if found:
                return Naming("", possible | found)
        return Naming("", possible)

    def _hinted(self, words: Iterable[str]) -> frozenset[str]:
        names: set[str] = set()
        for word in words:
            names |= self._hints.get(word, set())
        return frozenset(names)


def _longest_named(known: dict[str, set[str]], phrases: Sequence[str]) -> set[str]:
    """« Martin Bois » does not also name « Martin »."""
    met = [phrase for phrase in phrases if phrase in known]
    names: set[str] = set()
    for phrase in met:
        if not any(phrase != other and phrase in other for other in met):
            names |= known[phrase]
    return names


def _name_words(text: str) -> list[str]:
    words = fold(text).split()
    return [word for word in words if word not in _FORM_WORDS] or words


def _phrases(words: Sequence[str]) -> Iterator[str]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + LONGEST_NAME_WORDS, len(words)) + 1):
            yield "".join(words[start:end])
