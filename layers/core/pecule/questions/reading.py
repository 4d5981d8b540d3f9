"""Reads a question piece by piece, against a product's vocabulary and the names in its data."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pecule.periods import Period
from pecule.questions.amounts import AMOUNT_WORDS, read_ages, read_amounts, read_spelt_numbers
from pecule.questions.corrections import drop_what_is_corrected
from pecule.questions.cues import Cues
from pecule.questions.dates.spans import period_words, read_periods
from pecule.questions.dates.when import Calendar
from pecule.questions.lexicon import Phrases, engine_table, listed_pattern, tagged, weighty_words
from pecule.questions.names import Names, naming
from pecule.questions.query import Filter
from pecule.questions.sentence import Piece, Sentence
from pecule.questions.spelling import is_same_letters, nearest
from pecule.questions.words import language_of

_FILLER = frozenset({"harmless"})
_LONGEST_NAME = 3
_MIN_LABEL_WORD = 3
_MIN_RESPELT_FILLER = 6
_SHORT_TERM = 5
_CONJUGATED = re.compile(r"([a-z]{3,}?)(?:i?ons|i?ez|aient|ais|ait)")
_ARTICLES = ("le", "la", "l", "les", "un", "une", "mon", "ma", "mes", "notre", "nos", "eux")
_POSSESSIVES = ("mon", "ma", "mes", "notre", "nos", "my", "our")
# In French, « on » is a pronoun, as is the « en » of « j'en ai ».
_LEADS_TO_AN_OBJECT = {
    "fr": rf"\b(?:(?<!\b[jmnsty] )(?<!\bon )en|pour|frais de|achats? de)(?: (?:{'|'.join(_ARTICLES)}))?$",
    "en": r"\b(?:on|for)(?: (?:the|my|our))?$",
}
_LEADS_TO_A_PLACE = re.compile(r"\b(?:a|aux?|en|chez|in|at)$")
_SPENT_AT = re.compile(r"\b(?:depens|claqu|achat|achet)\w*(?: combien)? a$")
_ELIDED = re.compile(r"(j|(?:d|l|qu)(?=[aeiouh]))([a-z]{3,})")


class Vocabulary:
    """What a product's questions may say, whatever the data."""

    def __init__(self, table: Mapping[str, Mapping[str, str]]) -> None:
        self.terms = tagged(table["terms"])
        self.cues = Cues(table)

    @cached_property
    def words(self) -> frozenset[str]:
        return self.terms.words | self.cues.words | period_words() | AMOUNT_WORDS | weighty_words()


@dataclass(frozen=True, slots=True)
class Subjects:
    """What the data can be asked about."""

    names: Names
    # Everyday words for categories and trades.
    kinds: Phrases[tuple[Filter, ...]]
    # The words of the rows' labels.
    labels: Collection[str] = ()
    # Knows a party by its other names, even one that the data does not hold.
    recognise: Callable[[str], Filter | None] = field(default=lambda _: None)


def looks_ahead(sentence: Sentence) -> bool:
    return is_in_tense(sentence, "ahead")


def looks_back(sentence: Sentence) -> bool:
    return is_in_tense(sentence, "back")


def is_in_tense(sentence: Sentence, name: str) -> bool:
    return bool(re.search(listed_pattern(engine_table()["tense"][name]), sentence.text))


def read(
    sentence: Sentence, vocabulary: Vocabulary, subjects: Subjects, calendar: Calendar, earlier: Period | None = None
) -> None:
    """Claims all that can be understood. Raises `ImpossibleDateError` and `UnclearError`."""
    known = vocabulary.words | subjects.kinds.words
    subjects.names.claim(sentence, known)
    _recognise(sentence, subjects, known)
    _restore_apostrophes(sentence, subjects, known)
    _respell(sentence, vocabulary, subjects, known)
    subjects.names.claim(sentence, known)
    _recognise(sentence, subjects, known)
    read_spelt_numbers(sentence)
    read_ages(sentence)
    read_periods(sentence, calendar, earlier)
    read_amounts(sentence)
    _read_phrases(sentence, vocabulary, subjects)
    for place, piece in enumerate(sentence.pieces):
        if piece.word not in known and _is_label_word(piece, subjects):
            sentence.merge(place, place + 1, naming(Filter(on="words", name=piece.word)))
    drop_what_is_corrected(sentence)


def _is_label_word(piece: Piece, subjects: Subjects) -> bool:
    return not piece.is_claimed and len(piece.word) >= _MIN_LABEL_WORD and piece.word in subjects.labels


def _recognise(sentence: Sentence, subjects: Subjects, known: Collection[str]) -> None:
    for length in range(_LONGEST_NAME, 0, -1):
        for place in reversed(range(len(sentence.pieces) - length + 1)):
            words = sentence.words[place : place + length]
            if len(words) < length or any(word.isupper() for word in words):
                continue
            is_shop = place > 0 and sentence.words[place - 1] == "chez" and not subjects.kinds.longest(words)[0]
            if is_shop or any(word not in known and not word.isdigit() for word in words):
                party = subjects.recognise(" ".join(words))
                if party:
                    sentence.merge(place, place + length, naming(party))


def _restore_apostrophes(sentence: Sentence, subjects: Subjects, known: Collection[str]) -> None:
    """« Jvoudrais », « dessence »."""
    for place, piece in reversed(list(enumerate(sentence.pieces))):
        elided = _ELIDED.fullmatch(piece.word)
        if not elided or piece.word in known or piece.word in subjects.labels:
            continue
        # « Lille » is no « l'ille », nor « dune » a « d'une ».
        is_long_enough = elided[1] == "j" or len(elided[2]) > 3
        if is_long_enough and (elided[2] in known or elided[2] in subjects.names.words):
            lead = "je" if elided[1] == "j" and elided[2][0] not in "aeiouh" else elided[1]
            sentence.pieces[place : place + 1] = [Piece(lead, piece.said), Piece(elided[2], piece.said)]


def _respell(sentence: Sentence, vocabulary: Vocabulary, subjects: Subjects, known: Collection[str]) -> None:
    is_french = language_of(sentence.text, "fr") == "fr"
    things = (subjects.kinds.words - vocabulary.terms.meanings.keys()) | period_words() | set(subjects.names.words)
    for place, piece in enumerate(sentence.pieces):
        word = piece.word
        if piece.is_claimed or word in known or word in subjects.labels or not word.isalpha():
            continue
        if _is_a_relative(sentence, place):
            continue
        if form := _other_form(word, vocabulary, subjects):
            piece.word = form
            continue
        choice = nearest(word, [*known, *subjects.names.words], by_ear=is_french)
        if choice and not _may_stand_for(word, choice, vocabulary):
            choice = None
        if choice and choice not in things and _is_an_object(sentence, place) and not is_same_letters(word, choice):
            # « En montres » names a thing, and is no slip for « montre ».
            choice = None
        if choice and _is_a_proper_noun(sentence, place) and not _takes_a_capital(choice, subjects):
            # « En Corse » is no slip for « en course », nor « à rennes » for "rent".
            choice = None
        piece.word = choice or subjects.names.completed(word) or _label_word(word, subjects) or word


def _is_a_proper_noun(sentence: Sentence, place: int) -> bool:
    before = " ".join(sentence.words[:place])
    if _SPENT_AT.search(before):
        return True
    return sentence.pieces[place].said.istitle() and bool(_LEADS_TO_A_PLACE.search(before))


def _takes_a_capital(word: str, subjects: Subjects) -> bool:
    is_a_party = any(one.on in ("payee", "account") for one in subjects.kinds.meanings.get(word, ()))
    return is_a_party or word in subjects.names.words or word in period_words()


def _other_form(word: str, vocabulary: Vocabulary, subjects: Subjects) -> str | None:
    """ "Toners" is a label's "toner" before it is a slip, and « aimerions » is « aimerais »."""
    for form in (word.removesuffix("s"), f"{word}s"):
        if len(form) > _MIN_LABEL_WORD and form in subjects.labels and form not in vocabulary.words:
            return form
    if verb := _CONJUGATED.fullmatch(word):
        forms = (verb[1] + ending for ending in ("e", "ait", "ais", "er"))
        return next((form for form in forms if form in vocabulary.terms.meanings), None)
    return None


def _may_stand_for(word: str, choice: str, vocabulary: Vocabulary) -> bool:
    tags, is_a_cue = vocabulary.terms.meanings.get(choice), choice in vocabulary.cues.words
    if is_same_letters(word, choice):
        return True
    if tags is None:
        # "Trains" is not « traîne »: one letter for another, in a short word, must not choose the question.
        return not is_a_cue or len(choice) > _SHORT_TERM + 1 or len(word) != len(choice)
    if tags == _FILLER:
        # Taking a word for a filler drops it, so the likeness must be plain.
        return len(word) >= _MIN_RESPELT_FILLER and len(word) != len(choice)
    # "Hours" is not « hors », nor « perdu » « perçu ». A letter left out is a slip.
    return len(choice) > _SHORT_TERM or len(word) < len(choice)


def _label_word(word: str, subjects: Subjects) -> str | None:
    return nearest(word, subjects.labels) if len(word) >= _MIN_RESPELT_FILLER else None


def _read_phrases(sentence: Sentence, vocabulary: Vocabulary, subjects: Subjects) -> None:
    place = phrase_end = 0
    while place < len(sentence.pieces):
        words = sentence.words[place:]
        term_length, tags = vocabulary.terms.longest(words)
        if tags and "how_many_or_much" in tags and subjects.kinds.longest(words[1:])[0]:
            # In « mis combien de côté », the « de » belongs to what follows.
            term_length, tags = vocabulary.terms.longest(words[:1])
        kind_length, filters = subjects.kinds.longest(words)
        if filters and kind_length >= term_length:
            sentence.merge(place, place + kind_length, naming(*filters))
            place += 1
            continue
        if term_length == 1 and tags and "harmless" in tags and _is_a_lone_object(sentence, place, phrase_end):
            tags = None
        if tags == _FILLER and _is_a_relative(sentence, place):
            tags = None
        for piece in sentence.pieces[place : place + term_length]:
            piece.tags = tags or frozenset()
        place += max(term_length, 1)
        if term_length > 1:
            phrase_end = place


def _is_a_relative(sentence: Sentence, place: int) -> bool:
    """« Frère » alone is a way of speaking. « Mon frère » is someone whom no row names."""
    is_owned = place > 0 and sentence.words[place - 1] in _POSSESSIVES
    return is_owned and sentence.words[place] in engine_table()["words"]["relatives"].split()


def _is_an_object(sentence: Sentence, place: int, start: int = 0) -> bool:
    """Whether the word stands where one names what the money went on. Words before `start` do not count."""
    lead = _LEADS_TO_AN_OBJECT[language_of(sentence.text, "fr")]
    return bool(re.search(lead, " ".join(sentence.words[start:place])))


def _is_a_lone_object(sentence: Sentence, place: int, start: int) -> bool:
    """« Pour mon frère », "on running": a filler elsewhere, the word is here all that is asked about."""
    following = sentence.pieces[place + 1 : place + 2]
    is_last = all(piece.period or piece.word in (",", "en", "in") for piece in following)
    is_empty = sentence.pieces[place].word in engine_table()["words"]["no_object"].split()
    return is_last and not is_empty and _is_an_object(sentence, place, start)


def unknown_words(sentence: Sentence, allowed: Collection[str] = ()) -> list[str]:
    """What was typed and not understood. Neighbours make one phrase."""
    runs: list[list[str]] = [[]]
    for place, piece in enumerate(sentence.pieces):
        is_lost = not piece.is_claimed and piece.word not in allowed and piece.word != ","
        if is_lost or _is_unread_shop(sentence.pieces, place):
            runs[-1].append(piece.said)
        elif runs[-1]:
            runs.append([])
    return [" ".join(dict.fromkeys(run)) for run in runs if run]


def _is_unread_shop(pieces: Sequence[Piece], place: int) -> bool:
    """In « chez Total » or « chez moi », the word is no filler. In « chez O'Tacos », it is."""
    if not place or pieces[place - 1].word != "chez" or not pieces[place - 1].is_filler:
        return False
    leads_to_a_name = any(piece.word == "CLIENT" for piece in pieces[place + 1 : place + 2])
    return not (pieces[place].filters or pieces[place].word in _ARTICLES or leads_to_a_name)
