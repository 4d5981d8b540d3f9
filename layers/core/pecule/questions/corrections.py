"""What a speaker takes back: « chez Lidl, non pardon, chez Auchan »."""

from pecule.questions.sentence import Piece, Sentence
from pecule.questions.unclear import UnclearError


def drop_what_is_corrected(sentence: Sentence) -> None:
    """The name, period or amount after a correction replaces the last of its kind. Raises `UnclearError`."""
    while marks := [place for place, piece in enumerate(sentence.pieces) if "correction" in piece.tags]:
        place = marks[0]
        mark = sentence.pieces[place]
        said_before = [one for one in range(place) if _kind(sentence.pieces[one])]
        if not said_before:
            # It corrects the last question.
            mark.tags = frozenset({"again"})
            continue
        new = next(filter(None, map(_kind, sentence.pieces[place:])), None)
        alike = [one for one in said_before if _kind(sentence.pieces[one]) == new]
        if not alike:
            raise UnclearError("scope", [mark.said])
        pauses = [one for one, piece in enumerate(sentence.pieces) if piece.word == "," and abs(one - place) == 1]
        dropped = {place, alike[-1], *pauses}
        sentence.pieces = [piece for one, piece in enumerate(sentence.pieces) if one not in dropped]


def _kind(piece: Piece) -> str | None:
    if piece.period:
        return "period"
    if piece.filters:
        return "name"
    return "amount" if piece.bounds or piece.number is not None else None
