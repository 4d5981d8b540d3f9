"""The private persons that a question names."""

from collections.abc import Sequence

from pecule.ledger.entries import Entry
from pecule.questions.names import naming
from pecule.questions.query import Filter
from pecule.questions.sentence import Piece, Sentence
from pecule.records import MAX_LABEL_LENGTH
from pecule.text import fold


def name_people(sentence: Sentence, entries: Sequence[Entry]) -> None:
    """A person's name stands for the other party, not for every label that bears it: bills carry their holder's."""
    if not sentence.marked("LABEL"):
        return
    parties = {entry.payee_name: set(fold(entry.payee_name).split()) for entry in entries}
    people = {entry.payee_name for entry in entries if entry.is_person}
    place = 0
    while place < len(sentence.pieces):
        words = _label_words(sentence.pieces[place:])
        named = sorted(name for name, own in parties.items() if words and own.issuperset(words))
        if people.intersection(named):
            piece = naming(*(Filter(on="payee", name=name[:MAX_LABEL_LENGTH]) for name in named))
            piece.is_a_person = True
            sentence.merge(place, place + len(words), piece)
        place += 1


def _label_words(pieces: Sequence[Piece]) -> list[str]:
    words = []
    for piece in pieces:
        if piece.word != "LABEL":
            break
        words.append(piece.filters[0].name)
    return words
