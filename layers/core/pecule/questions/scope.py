"""Which of a question's names and periods are asked for, and which are left out."""

from dataclasses import dataclass, field

from pecule.periods import Period
from pecule.questions.composing.tags import COMPARING_TAGS
from pecule.questions.query import MAX_FILTERS, MAX_PERIODS, Bound, Filter
from pecule.questions.sentence import Piece, Sentence
from pecule.questions.unclear import UnclearError

_MAX_BOUNDS = 4


@dataclass(slots=True)
class Scope:
    only: list[list[Filter]] = field(default_factory=list)
    without: list[Filter] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)
    without_periods: list[Period] = field(default_factory=list)
    bounds: list[Bound] = field(default_factory=list)

    @property
    def has_subject(self) -> bool:
        return any(one.on != "account" for group in self.only for one in group)


def scope_of(sentence: Sentence) -> Scope:
    """Raises `UnclearError` for a name with several readings, and for an exclusion with no object."""
    for piece in sentence.pieces:
        if piece.is_ambiguous:
            raise UnclearError("choice", sorted(one.name for one in piece.filters))
    pieces = [piece for piece in sentence.pieces if not _is_transparent(piece)]
    left_out = _governed(pieces, "without", 1) | _governed(pieces, "without_the_former", -1)
    included = _governed(pieces, "including", 1)
    scope = Scope()
    last_name: int | None = None
    for place, piece in enumerate(pieces):
        scope.bounds += piece.bounds
        if piece.period and place in left_out:
            scope.without_periods.append(piece.period)
        elif piece.period:
            follows_a_period = place > 0 and pieces[place - 1].period is not None and place - 1 not in left_out
            _add_period(scope, piece.period, may_narrow=follows_a_period and not sentence.tags & COMPARING_TAGS)
        elif place in left_out:
            scope.without += piece.filters
        elif piece.filters and (scope.only or place not in included):
            between = pieces[last_name + 1 : place] if last_name is not None else []
            _add_name(scope, piece, is_alternative=place in included or _offers_a_choice(between))
            last_name = place
    scope.periods = list(dict.fromkeys(scope.periods))
    _check_size(scope, sentence)
    _check_parties(scope)
    return scope


def _is_transparent(piece: Piece) -> bool:
    """« Hors frais de transport » leaves out transport."""
    return piece.is_filler or (bool(piece.tags) and piece.tags <= {"out", "rows", "paid", "by_category"})


def _is_link(piece: Piece) -> bool:
    return piece.word == "," or "and" in piece.tags


def _offers_a_choice(between: list[Piece]) -> bool:
    return any(_is_link(piece) or piece.tags & {"versus", "compare"} for piece in between)


def _governed(pieces: list[Piece], tag: str, step: int) -> set[int]:
    """The places of the names, or else of the periods, that follow a word with that tag."""
    places: set[int] = set()
    for start, piece in enumerate(pieces):
        place = start + step
        if tag not in piece.tags or (0 <= place < len(pieces) and tag in pieces[place].tags):
            continue
        own: list[int] = []
        while 0 <= place < len(pieces):
            other = pieces[place]
            is_like_the_first = not own or bool(other.period) == bool(pieces[own[0]].period)
            follows_a_link = not own or place != own[-1] + step
            if (other.filters or other.period) and is_like_the_first and follows_a_link:
                own.append(place)
            elif other.filters and is_like_the_first:
                # « Hors essence chez Leclerc » is neither all fuel nor all of Leclerc.
                raise UnclearError("scope", [f"{pieces[own[-1]].said} {other.said}"])
            elif not _is_link(other) or (step < 0 and other.word == ","):
                break
            place += step
        if not own:
            raise UnclearError("scope", [piece.said])
        places.update(own)
    return places


def _add_period(scope: Scope, period: Period, *, may_narrow: bool) -> None:
    """With no word to part them, « en 2026 avant juin » is one period, and « mars avril » two."""
    if not may_narrow:
        scope.periods.append(period)
    elif shared := period.shared_with(scope.periods[-1]):
        scope.periods[-1] = shared
    elif period.is_whole_months == scope.periods[-1].is_whole_months:
        scope.periods.append(period)
    else:
        raise UnclearError("date")


def _add_name(scope: Scope, piece: Piece, *, is_alternative: bool) -> None:
    """« Lidl et Aldi » is either, and « essence chez Leclerc » is both. No row has two payees or two categories."""
    new = [one for one in piece.filters if not any(one in group for group in scope.only)]
    if not new:
        return
    last = scope.only[-1][-1] if scope.only else None
    if last and (is_alternative or (last.on == new[0].on and last.on in ("payee", "account"))):
        scope.only[-1] += new
    elif last and last.on == new[0].on == "category":
        raise UnclearError("choice", [last.name, new[0].name])
    else:
        scope.only.append(new)


def _check_parties(scope: Scope) -> None:
    """« Carrefour City ou Lidl » must not ask for rows that are both Carrefour's and Lidl's."""
    with_a_party = [group for group in scope.only if any(one.on == "payee" for one in group)]
    if len(with_a_party) > 1:
        between = scope.only[scope.only.index(with_a_party[0]) + 1]
        raise UnclearError("scope", [between[0].name])


def _check_size(scope: Scope, sentence: Sentence) -> None:
    names = sum(map(len, scope.only)) + len(scope.without)
    periods = len(scope.periods) + len(scope.without_periods)
    if names > MAX_FILTERS or periods >= MAX_PERIODS or len(scope.bounds) >= _MAX_BOUNDS:
        raise UnclearError("scope", [sentence.pieces[-1].said])
