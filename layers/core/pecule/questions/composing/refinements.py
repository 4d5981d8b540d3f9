"""What sharpens a measure: a place in a ranking, a threshold on a sum, the present tense."""

from typing import Any

from pecule.questions.composing.tags import COMPARING_TAGS, ORDERED, PLACES, RATES
from pecule.questions.query import Grouping, Measure
from pecule.questions.reading import is_in_tense
from pecule.questions.scope import Scope
from pecule.questions.sentence import Sentence
from pecule.questions.unclear import UnclearError
from pecule.text import fold

_ON_ONE_PAYMENT = {"rows", "single", "each", "list", "when", "last", "first", "most", "least"}


def refinements(sentence: Sentence, scope: Scope, measure: Measure, group_by: Grouping | None) -> dict[str, Any]:
    """Raises `UnclearError`."""
    for piece in sentence.pieces:
        for tag in piece.tags & PLACES.keys():
            if measure not in ORDERED:
                raise UnclearError("scope", [piece.said])
            return {"place": PLACES[tag]}
    if _is_a_threshold(sentence, scope, measure, group_by):
        return {"threshold": scope.bounds.pop(), "measure": measure if measure in RATES else "total"}
    return {"at_present": not group_by and _asks_a_price(sentence, scope, measure)}


def _is_a_threshold(sentence: Sentence, scope: Scope, measure: Measure, group_by: Grouping | None) -> bool:
    """In "did I spend over 300 in May", the amount is set against the sum, and not against each payment."""
    if len(sentence.marked("BOUND")) != 1 or len(scope.bounds) != 1 or len(scope.periods) > 1:
        return False
    if sentence.tags & (_ON_ONE_PAYMENT | COMPARING_TAGS) or not _bound_follows_a_verb(sentence):
        return False
    if group_by:
        return True
    return "total" not in sentence.tags and measure != "count" and (bool(scope.periods) or measure in RATES)


def _bound_follows_a_verb(sentence: Sentence) -> bool:
    """« Dépensé plus de 100 € », but not « une dépense de plus de 100 € » or "purchases over 100"."""
    pieces = [piece for piece in sentence.pieces if not piece.is_filler]
    place = next(place for place, piece in enumerate(pieces) if piece.bounds)
    said = fold(pieces[place].said)
    if said.startswith("depasse"):
        return True
    if not place or said.startswith(("de ", "sup", "inf")):
        return False
    before = pieces[place - 1]
    is_a_noun = before.word.endswith("s") or before.word in ("achat", "purchase", "expense", "charge")
    return bool(before.tags & {"out", "in", "paid"}) and not is_a_noun


def _asks_a_price(sentence: Sentence, scope: Scope, measure: Measure) -> bool:
    """« Combien coûte Netflix », "rent per year"."""
    if not scope.only or scope.periods or scope.bounds or sentence.tags & {"all_time", "average", *COMPARING_TAGS}:
        return False
    if is_in_tense(sentence, "past"):
        return False
    return measure in ("per_month", "per_year") or (measure == "total" and is_in_tense(sentence, "present"))
