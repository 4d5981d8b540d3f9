"""Puts what was read together as one query. Whatever cannot take part in it makes the question unclear."""

import datetime as dt
import re
from itertools import pairwise
from typing import Any, get_args

from pecule.periods import Period
from pecule.questions.composing import follow_ups
from pecule.questions.composing.comparisons import comparison
from pecule.questions.composing.leftovers import refuse_leftovers
from pecule.questions.composing.refinements import refinements
from pecule.questions.composing.tags import ASKING_TAGS, COMPARING_TAGS, FLOW_TAGS, MEASURE_TAGS, ORDERED, RATES
from pecule.questions.query import Bound, Filter, Flow, Grouping, Measure, RowQuery
from pecule.questions.scope import Scope, scope_of
from pecule.questions.sentence import Piece, Sentence
from pecule.questions.unclear import UnclearError
from pecule.text import fold

_SUMS_OF_MONEY = re.compile("frais|impot|agios|taxes|courses|charges|interets|aides|alloc|salaires|revenus|especes")
_MAX_LIMIT = 100
_SEVERAL = 5
_LATELY_DAYS = 30


def compose(sentence: Sentence, today: dt.date, earlier: RowQuery | None = None) -> RowQuery:
    """`earlier` is the query that a follow-up leans on. Raises `UnclearError`."""
    scope, tags = scope_of(sentence), sentence.tags
    if ages := sentence.marked("AGE"):
        raise UnclearError("scope", [ages[0].said])
    if "share" in tags and len(scope.only) > 1:
        # « De mon salaire » names what the share is of, which the answer gives anyway.
        scope.only = _without_the_whole(sentence, scope)
    flow = _flow(tags, scope)
    follow_ups.check_it_can_be_answered(sentence, scope, earlier)
    says_something = tags & {"rows", *FLOW_TAGS} or scope.only or scope.periods or scope.bounds
    if not (says_something or earlier or sentence.marked("SUM") or tags & ASKING_TAGS):
        raise UnclearError("nothing")
    if earlier:
        flow = follow_ups.inherit(sentence, scope, flow, earlier)
    fields = _measure(sentence, scope, flow)
    asks_anew = _asks_anew(sentence) or fields.get("group_by")
    if earlier and not asks_anew and ("total" not in tags or scope.periods != earlier.periods):
        fields = earlier.model_dump(include={"measure", "group_by", "lowest_first", "by_count", "limit", "place"})
        fields["compare"] = earlier.compare and len(scope.periods) > 1
    if fields["measure"] in ("first", "last") and len(scope.periods) > 1:
        # Most likely one period, in words that were read apart.
        raise UnclearError("date")
    if "lately" in tags and not scope.periods and fields["measure"] != "last" and not tags & COMPARING_TAGS:
        scope.periods = [Period.ending(today, _LATELY_DAYS)]
    fields |= _numbers(sentence, scope, fields)
    fields |= refinements(sentence, scope, fields["measure"], fields.get("group_by"))
    if tags & COMPARING_TAGS and not {"in", "out"} <= tags:
        fields |= comparison(sentence, scope, today, earlier)
    elif flow is None and not scope.only:
        flow = _flow_of_everything(tags, fields["measure"], is_of_a_size=bool(scope.bounds))
    query = RowQuery(
        flow=flow,
        only=scope.only,
        without=scope.without,
        bounds=scope.bounds,
        periods=scope.periods,
        without_periods=scope.without_periods,
        **fields,
    )
    refuse_leftovers(sentence, query)
    return query


def _asks_anew(sentence: Sentence) -> bool:
    """Whether a follow-up names its own measure. « Lesquelles ? » alone asks for the list."""
    tags = sentence.tags
    if "show" in tags and not any(piece.word.isupper() for piece in sentence.pieces):
        return True
    return bool(tags & (MEASURE_TAGS | COMPARING_TAGS)) or {"total", "out"} <= tags


def _without_the_whole(sentence: Sentence, scope: Scope) -> list[list[Filter]]:
    named = [piece for piece in sentence.pieces if piece.filters]
    wholes = [list(piece.filters) for piece in named if re.search("sala|pa[iy]|wage", fold(piece.said))]
    if not wholes:
        raise UnclearError("scope", [named[0].said])
    return [group for group in scope.only if group != wholes[0]]


def _flow(tags: frozenset[str], scope: Scope) -> Flow | None:
    if scope.only and "share" in tags:
        return None
    if "refunds" in tags:
        return "refunds"
    if "net" in tags and not tags & {"in", "out"}:
        return None if scope.has_subject else "net"
    if {"in", "out"} <= tags:
        return "all" if scope.has_subject else "net"
    if "in" in tags:
        return "in"
    return "out" if "out" in tags else None


def _flow_of_everything(tags: frozenset[str], measure: Measure, *, is_of_a_size: bool) -> Flow:
    if ("rows" in tags or is_of_a_size) and measure in ("list", "last", "first", "count"):
        return "all"
    # A period alone asks how it went.
    return "net" if tags <= {"harmless", "show", "and", "again", "all_time", "lately", "vague"} else "out"


def _measure(sentence: Sentence, scope: Scope, flow: Flow | None) -> dict[str, Any]:
    tags = sentence.tags
    group_by = _grouping(tags, scope, flow)
    if tags & {"most", "least"}:
        return _extreme(sentence, scope, group_by, flow)
    measure: Measure = "total"
    rate = next((name for name in RATES if name in tags), None)
    if "count" in tags or _counts_things(sentence):
        measure = "count"
    elif "share" in tags:
        has_a_part = bool(scope.only) or flow == "net"
        measure = "share" if has_a_part else "total"
        group_by = group_by or (None if has_a_part else "category")
    elif "each" in tags:
        measure = "average"
    elif rate or "average" in tags:
        is_of_a_shop = any(one.on in ("payee", "words") for group in scope.only for one in group)
        is_of_one = re.search(r"\b(?:par|per|une?|an?|each) CATEGORY", sentence.text)
        names_a_row = any("rows" in piece.tags and not piece.word.endswith("s") for piece in sentence.pieces)
        measure = rate or ("average" if is_of_a_shop or is_of_one or names_a_row else "per_month")
    elif "first" in tags:
        measure = "first"
    elif tags & {"last", "when"} and not tags & COMPARING_TAGS:
        measure, group_by = "last", None
    elif not group_by and ("list" in tags or ("total" not in tags and (tags & {"show", "rows"} or scope.bounds))):
        measure = "list"
    return {"measure": measure, "group_by": group_by}


def _counts_things(sentence: Sentence) -> bool:
    """« Combien de restos »."""
    for piece, following in pairwise(sentence.pieces):
        if "how_many_or_much" in piece.tags and following.filters and following.said.lower().endswith("s"):
            return "out" not in sentence.tags and not _SUMS_OF_MONEY.search(fold(following.said))
    return False


def _grouping(tags: frozenset[str], scope: Scope, flow: Flow | None) -> Grouping | None:
    names: tuple[Grouping, ...] = get_args(Grouping)
    asked = [name for name in reversed(names) if f"by_{name}" in tags]
    calendar = [name for name in asked if name not in ("category", "payee", "account")]
    if len(calendar) > 1:
        raise UnclearError("nothing")
    if asked and asked[0] != "category":
        return asked[0]
    if asked or "where" in tags:
        return _finer_than(scope, flow)
    return None


def _finer_than(scope: Scope, flow: Flow | None) -> Grouping:
    """Within one category, or in money received, what tells rows apart is the other party."""
    is_one_kind = any(len(group) == 1 and group[0].on in ("category", "trait") for group in scope.only)
    return "payee" if is_one_kind or flow == "in" else "category"


def _extreme(sentence: Sentence, scope: Scope, group_by: Grouping | None, flow: Flow | None) -> dict[str, Any]:
    tags = sentence.tags
    is_lowest = "least" in tags
    if "single" in tags or not (group_by or "overall" in tags):
        return {"measure": "smallest" if is_lowest else "largest", "group_by": None}
    if group_by in (None, "category", "payee") and (len(scope.periods) > 1 or any(len(one) > 1 for one in scope.only)):
        return {"measure": _compared_measure(tags), "group_by": None, "compare": True}
    if "when" in tags:
        group_by = "day" if "jour" in sentence.words or "day" in sentence.words else "month"
    if not group_by and "often" in tags:
        group_by = "payee"
    by_count = bool(tags & {"often", "count"})
    group_by = group_by or _finer_than(scope, flow)
    return {"measure": "rank", "group_by": group_by, "lowest_first": is_lowest, "by_count": by_count}


def _compared_measure(tags: frozenset[str]) -> Measure:
    if tags & {"often", "count"}:
        return "count"
    return "average" if "each" in tags else "total"


def _numbers(sentence: Sentence, scope: Scope, fields: dict[str, Any]) -> dict[str, Any]:
    """A number left over says how many rows to give, or is the size of the payment that is looked for."""
    found: dict[str, Any] = {}
    takes_limit = fields["measure"] in ORDERED
    for piece in sentence.marked("COUNT", "SUM"):
        number = piece.number or 0
        if piece.word == "COUNT" and takes_limit and "limit" not in found and 1 <= number <= _MAX_LIMIT:
            found["limit"] = int(number)
        elif not scope.bounds and (piece.word == "SUM" or "rows" in sentence.tags):
            scope.bounds.append(Bound(sign="=", amount=number))
            if fields["measure"] == "total":
                found["measure"] = "list"
        else:
            raise UnclearError("words", [piece.said])
    if takes_limit and any(map(_names_several_rows, sentence.pieces)) and fields["measure"] != "rank":
        found.setdefault("limit", _SEVERAL)
    return found


def _names_several_rows(piece: Piece) -> bool:
    is_plural = piece.said.lower().endswith("s") and piece.word not in ("us", "nous")
    return is_plural and bool(piece.tags & {"rows", "out", "in"})
