"""A question as pieces. Each reader claims the pieces that it understands, and what is left was not understood."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal

from pecule.periods import Period
from pecule.questions.query import Bound, Filter


@dataclass(slots=True)
class Piece:
    # A folded word, or in capitals the mark that stands for what was read: NAME, PAST, SUM...
    word: str
    # As it was typed.
    said: str
    # What the words of `terms.toml` mean here.
    tags: frozenset[str] = frozenset()
    period: Period | None = None
    # Whether the period's year was left for us to guess.
    is_year_guessed: bool = False
    number: Decimal | None = None
    bounds: tuple[Bound, ...] = ()
    # Any of these.
    filters: tuple[Filter, ...] = ()
    # Whether the filters are rival readings of one name.
    is_ambiguous: bool = False
    is_a_person: bool = False

    @property
    def is_claimed(self) -> bool:
        return bool(self.tags) or self.word.isupper()

    @property
    def is_filler(self) -> bool:
        return "harmless" in self.tags


class Sentence:
    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.pieces = list(pieces)

    @property
    def words(self) -> list[str]:
        return [piece.word for piece in self.pieces]

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def tags(self) -> frozenset[str]:
        return frozenset().union(*(piece.tags for piece in self.pieces))

    def marked(self, *marks: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.word in marks]

    def merge(self, start: int, end: int, piece: Piece) -> None:
        piece.said = " ".join(dict.fromkeys(old.said for old in self.pieces[start:end]))
        self.pieces[start:end] = [piece]

    def claim(self, pattern: str, read: Callable[[dict[str, str]], Piece | None]) -> None:
        """Puts what `read` makes of each match's named groups in its place. None leaves the words alone."""
        text = self.text
        for match in reversed(list(re.finditer(rf"(?<!\S)(?:{pattern})(?!\S)", text))):
            piece = read({name: value for name, value in match.groupdict().items() if value})
            if piece:
                start = text.count(" ", 0, match.start())
                self.merge(start, start + match[0].count(" ") + 1, piece)
