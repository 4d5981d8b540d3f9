"""Words that were read, and that the query does not answer to. They are refused, as unknown words are."""

from itertools import pairwise

from pecule.questions.composing.tags import RATES
from pecule.questions.query import RowQuery
from pecule.questions.sentence import Piece, Sentence
from pecule.questions.unclear import UnclearError

_ONE_ROW = ("largest", "smallest", "last", "first")
_UNGROUPED = (*_ONE_ROW, "average", "share")
# Each orders the rows its own way, and a query has one order.
_ORDERS = {"most", "least", "first", "last"}
_FOR_EACH = ("par", "chaque", "per", "by", "each", "every")


def refuse_leftovers(sentence: Sentence, query: RowQuery) -> None:
    """Raises `UnclearError`."""
    for find in (_vague_limit, _dearer_of_two, _second_measure, _lost_grouping, _lost_in_a_comparison):
        if pieces := find(sentence, query):
            raise UnclearError("scope", [" ".join(dict.fromkeys(piece.said for piece in pieces))])


def _tagged(sentence: Sentence, *tags: str) -> list[Piece]:
    return [piece for piece in sentence.pieces if piece.tags.intersection(tags)]


def _vague_limit(sentence: Sentence, query: RowQuery) -> list[Piece]:
    """« Petite » changes nothing in « une petite idée », and does in « mes petites dépenses »."""
    if query.bounds:
        return []
    for pair in pairwise(sentence.pieces):
        for vague, other in (pair, pair[::-1]):
            if "vague" in vague.tags and other.tags & {"out", "rows"}:
                return [vague]
    return []


def _dearer_of_two(sentence: Sentence, query: RowQuery) -> list[Piece]:
    """« Le moins cher entre Aldi et Lidl » asks about prices, which no single payment tells."""
    if query.measure not in ("largest", "smallest") or sentence.tags & {"out", "in", "rows", "single"}:
        return []
    has_sides = len(sentence.marked("CLIENT", "CATEGORY", "LABEL")) > 1 and any(len(group) > 1 for group in query.only)
    return _tagged(sentence, "most", "least") if has_sides else []


def _second_measure(sentence: Sentence, query: RowQuery) -> list[Piece]:
    """« La dernière grosse dépense », « le plus gros panier moyen », « la plus grosse de chaque mois »."""
    if len(sentence.tags & _ORDERS) > 1:
        return _tagged(sentence, max(sentence.tags & _ORDERS))
    if query.measure == "rank":
        return _tagged(sentence, "each")
    if query.measure in ("largest", "smallest"):
        return _tagged(sentence, "average", *RATES)
    return []


def _lost_grouping(sentence: Sentence, query: RowQuery) -> list[Piece]:
    """« Le panier moyen par magasin », « par commerçant et par compte », "how many shops"."""
    pieces = [piece for piece in sentence.pieces if not piece.is_filler or piece.word in _FOR_EACH]
    for before, piece in pairwise(pieces):
        groupings = {tag.removeprefix("by_") for tag in piece.tags if tag.startswith("by_")}
        if groupings == {"payee"} and before.tags & {"count", "how_many_or_much"} and query.measure != "rank":
            return [before, piece]
        if not groupings or before.word not in _FOR_EACH:
            continue
        # Within one category, its parties stand for « par poste ».
        is_kept = query.group_by in groupings or (query.group_by == "payee" and "category" in groupings)
        if query.measure in _UNGROUPED or not (is_kept or query.compare):
            return [before, piece]
    return []


def _lost_in_a_comparison(sentence: Sentence, query: RowQuery) -> list[Piece]:
    """Only sums, counts and means per payment are set side by side."""
    if not query.compare:
        return []
    if query.measure in _ONE_ROW:
        return _tagged(sentence, *_ORDERS)
    if query.measure in ("per_day", "per_week", "share"):
        return _tagged(sentence, query.measure)
    return []
