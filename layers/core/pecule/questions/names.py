"""The parties, categories and accounts that a question names, in full or in part."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from pecule.questions.query import Filter
from pecule.questions.sentence import Piece, Sentence
from pecule.questions.spelling import nearest
from pecule.questions.words import plain_words

MARKS = {"payee": "CLIENT", "category": "CATEGORY", "account": "ACCOUNT", "trait": "CATEGORY", "words": "LABEL"}
# Words of a name that do not identify it.
_MINOR_WORDS = """
and et co company corp gmbh inc limited llc llp ltd plc private pvt sa sarl sas sasu eurl the le la les l de du des d
s e au
"""
_MINOR = frozenset(_MINOR_WORDS.split())
_POINTS_AT_A_NAME = frozenset({"chez", "at"})
_MIN_PREFIX = 4


def naming(*filters: Filter, is_ambiguous: bool = False) -> Piece:
    return Piece(MARKS[filters[0].on], "", filters=filters, is_ambiguous=is_ambiguous)


class Names:
    def __init__(self, filters: Iterable[Filter], *, whole_only: bool = False) -> None:
        self._whole_only = whole_only
        self._parts = {one: _significant(plain_words(one.name)) for one in filters}
        self._holders: dict[str, list[Filter]] = defaultdict(list)
        for one, parts in self._parts.items():
            for word in dict.fromkeys([*parts, "".join(parts), "".join(plain_words(one.name))]):
                self._holders[word].append(one)

    @property
    def words(self) -> Collection[str]:
        return self._holders.keys()

    def completed(self, word: str) -> str | None:
        """The word of a name that `word` is the beginning of."""
        if len(word) < _MIN_PREFIX or not word.isalpha():
            return None
        return min((other for other in self._holders if other.startswith(word)), key=len, default=None)

    def claim(self, sentence: Sentence, vocabulary: Collection[str]) -> None:
        """A word of the `vocabulary` counts only beside another word of the name, or after « chez »."""
        place = 0
        while place < len(sentence.pieces):
            words = sentence.words
            length, found = self._longest(words[place:])
            run = _significant(words[place : place + length])
            before = words[place - 1] if place else ""
            whole = [one for one in found if "".join(self._parts[one]) == "".join(run)]
            is_telling = any(word not in vocabulary and len(word) > 1 and not word.isdigit() for word in run)
            is_pointed_at = before in _POINTS_AT_A_NAME
            if self._whole_only:
                found = whole
            if found and (is_telling or (whole and (len(run) > 1 or is_pointed_at))):
                found = whole[:1] or found
                sentence.merge(place, place + length, naming(*found, is_ambiguous=len(found) > 1))
            place += 1

    def _longest(self, words: Sequence[str]) -> tuple[int, list[Filter]]:
        if words[0] in _MINOR:
            return 0, []
        lengths = {one: self._matched(words, one) for one in self._holders.get(words[0], ())}
        best = max(lengths.values(), default=0)
        return best, [one for one, length in lengths.items() if length == best]

    def _matched(self, words: Sequence[str], name: Filter) -> int:
        """How many words follow the name, in its order."""
        own = plain_words(name.name)
        left = own[own.index(words[0]) + 1 :] if words[0] in own else []
        length = 1
        for place, word in enumerate(words[1:], 2):
            if word in left:
                left = left[left.index(word) + 1 :]
                # « Dupont et Martin » are two, even if one is « Dupont et Fils ».
                if word not in _MINOR or not left:
                    length = place
            elif word not in _MINOR:
                break
        return length

    def resolve(self, text: str) -> list[Filter]:
        """Those that some words could name, typos allowed: for a name given as an argument."""
        words = _significant(plain_words(text))
        read = [word if word in self._holders else self.completed(word) or nearest(word, self.words) for word in words]
        found = [one for one, parts in self._parts.items() if read and set(read) <= {*parts, "".join(parts)}]
        return [one for one in found if self._parts[one] == read] or found


def _significant(words: Sequence[str]) -> list[str]:
    return [word for word in words if word not in _MINOR] or list(words)
