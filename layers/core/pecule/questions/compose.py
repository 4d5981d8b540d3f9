"""Puts what was read together as one query. Whatever cannot take part in it makes the question unclear."""

import datetime as dt
import re
from itertools import pairwise
from typing import Any, get_args

from pecule.periods import Month, Period, add_months, month_end
from pecule.questions.query import Bound, Filter, Flow, Grouping, Measure, RowQuery
from pecule.questions.scope import Scope, scope_of
from pecule.questions.sentence import Sentence
from pecule.questions.unclear import UnclearError
from pecule.text import fold

_RATES: tuple[Measure, ...] = ("per_day", "per_week", "per_month", "per_year")
_FLOW_TAGS = {"out", "in", "net", "refunds", "paid"}
_MEASURE_TAGS = {"count", "average", "share", "most", "least", "list", "last", "first", "when", "where", *_RATES}
_COMPARING_TAGS = {"versus", "compare", "trend", "usual"}
_SUMS_OF_MONEY = re.compile("frais|impot|agios|taxes|courses|charges|interets|aides|alloc|salaires|revenus|especes")
_ASKING_TAGS = {"by_category", "by_payee", "by_month", "by_week", "by_day", "by_weekday", "where"}
_MAX_LIMIT = 100
_SEVERAL = 5


def follows_up(sentence: Sentence) -> bool:
    """Whether the question leans on the last one: « et en mars ? », « par mois ? », "what about them?"."""
    tags = sentence.tags
    if tags & {"again", "them"} or (sentence.pieces and "and" in sentence.pieces[0].tags):
        return True
    names_a_subject = bool(scope_of(sentence).only)
    return not names_a_subject and not tags & _FLOW_TAGS and not ("rows" in tags and tags & _MEASURE_TAGS)


def compose(sentence: Sentence, today: dt.date, earlier: RowQuery | None = None) -> RowQuery:
    """`earlier` is the query that a follow-up leans on. Raises `UnclearError`."""
    scope, tags = scope_of(sentence), sentence.tags
    if ages := sentence.marked("AGE"):
        raise UnclearError("scope", [ages[0].said])
    if "share" in tags and len(scope.only) > 1:
        # « De mon salaire » names what the share is of, which the answer gives anyway.
        scope.only = _without_the_whole(sentence, scope)
    flow = _flow(tags, scope)
    says_something = tags & {"rows", *_FLOW_TAGS} or scope.only or scope.periods or scope.bounds
    if not (says_something or earlier or sentence.marked("SUM") or tags & _ASKING_TAGS):
        raise UnclearError("nothing")
    if earlier:
        flow = _inherit(scope, flow, tags, earlier)
    fields = _measure(sentence, scope, flow)
    asks_anew = tags & (_MEASURE_TAGS | _COMPARING_TAGS) or fields.get("group_by") or {"total", "out"} <= tags
    if earlier and not asks_anew and ("total" not in tags or scope.periods != earlier.periods):
        fields = earlier.model_dump(include={"measure", "group_by", "lowest_first", "by_count", "limit"})
    if fields["measure"] in ("first", "last") and len(scope.periods) > 1:
        # Most likely one period, in words that were read apart.
        raise UnclearError("date")
    fields |= _numbers(sentence, scope, fields)
    if tags & _COMPARING_TAGS and not {"in", "out"} <= tags:
        fields |= _comparison(sentence, scope, today, earlier)
    elif flow is None and not scope.only:
        flow = _flow_of_everything(tags, fields["measure"], is_of_a_size=bool(scope.bounds))
    return RowQuery(
        flow=flow,
        only=scope.only,
        without=scope.without,
        bounds=scope.bounds,
        periods=scope.periods,
        without_periods=scope.without_periods,
        **fields,
    )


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
        return None if _has_subject(scope) else "net"
    if {"in", "out"} <= tags:
        return "all" if _has_subject(scope) else "net"
    if "in" in tags:
        return "in"
    return "out" if "out" in tags else None


def _has_subject(scope: Scope) -> bool:
    return any(one.on != "account" for group in scope.only for one in group)


def _flow_of_everything(tags: frozenset[str], measure: Measure, *, is_of_a_size: bool) -> Flow:
    if ("rows" in tags or is_of_a_size) and measure in ("list", "last", "first", "count"):
        return "all"
    # A period alone asks how it went.
    return "net" if tags <= {"harmless", "show", "and", "again"} else "out"


def _inherit(scope: Scope, flow: Flow | None, tags: frozenset[str], earlier: RowQuery) -> Flow | None:
    is_whole_question = "total" in tags and flow is not None and "them" not in tags
    changes_subject = _has_subject(scope) and "them" not in tags
    changes_side = flow is not None and flow != earlier.flow and "them" not in tags
    if not (is_whole_question or changes_subject or changes_side):
        scope.only = [*map(list, earlier.only), *scope.only]
        scope.without = list(dict.fromkeys([*earlier.without, *scope.without]))
        scope.bounds = scope.bounds or list(earlier.bounds)
        flow = flow or earlier.flow
    elif changes_subject and tags & {"versus", "compare"} and len(earlier.only) == len(scope.only) == 1:
        scope.only = [list(dict.fromkeys([*earlier.only[0], *scope.only[0]]))]
    if not scope.periods:
        scope.periods = list(earlier.periods)
        scope.without_periods = scope.without_periods or list(earlier.without_periods)
    return flow


def _measure(sentence: Sentence, scope: Scope, flow: Flow | None) -> dict[str, Any]:
    tags = sentence.tags
    group_by = _grouping(tags, scope, flow)
    if tags & {"most", "least"}:
        return _extreme(sentence, scope, group_by, flow)
    measure: Measure = "total"
    rate = next((name for name in _RATES if name in tags), None)
    if "count" in tags or _counts_things(sentence):
        measure = "count"
    elif "share" in tags:
        measure = "share" if scope.only else "total"
        group_by = group_by or (None if scope.only else "category")
    elif "each" in tags:
        measure = "average"
    elif rate or "average" in tags:
        is_of_a_shop = any(one.on in ("payee", "words") for group in scope.only for one in group)
        is_of_one = re.search(r"\b(?:par|per|une?|an?|each) CATEGORY", sentence.text)
        names_a_row = any("rows" in piece.tags and not piece.word.endswith("s") for piece in sentence.pieces)
        measure = rate or ("average" if is_of_a_shop or is_of_one or names_a_row else "per_month")
    elif "first" in tags:
        measure = "first"
    elif tags & {"last", "when"} and not tags & _COMPARING_TAGS:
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
        return {"measure": "total", "group_by": None, "compare": True}
    if "when" in tags:
        group_by = "day" if "jour" in sentence.words or "day" in sentence.words else "month"
    if not group_by and "often" in tags:
        group_by = "payee"
    by_count = bool(tags & {"often", "count"})
    group_by = group_by or _finer_than(scope, flow)
    return {"measure": "rank", "group_by": group_by, "lowest_first": is_lowest, "by_count": by_count}


def _numbers(sentence: Sentence, scope: Scope, fields: dict[str, Any]) -> dict[str, Any]:
    """A number left over says how many rows to give, or is the size of the payment that is looked for."""
    found: dict[str, Any] = {}
    takes_limit = fields["measure"] in ("largest", "smallest", "last", "first", "rank")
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
    is_plural = any(piece.tags & {"rows", "out", "in"} and piece.word.endswith("s") for piece in sentence.pieces)
    if takes_limit and is_plural and fields["measure"] != "rank":
        found.setdefault("limit", _SEVERAL)
    return found


def _comparison(sentence: Sentence, scope: Scope, today: dt.date, earlier: RowQuery | None) -> dict[str, Any]:
    tags = sentence.tags
    if "usual" in tags:
        scope.periods = scope.periods[:1] or [Month.of(today).period]
        return {"measure": "total", "compare": True, "against_usual": True}
    if len(scope.periods) == 2:
        scope.periods = _of_one_length(*scope.periods)
    if len(scope.periods) > 1 or (any(len(group) > 1 for group in scope.only) and "trend" not in tags):
        return {"compare": True}
    if len(scope.only) > 1 and "trend" not in tags and not scope.periods:
        # « Plus chez Lidl qu'en restos »: « que » stands between the two.
        scope.only[-2:] = [scope.only[-2] + scope.only[-1]]
        return {"compare": True}
    if not scope.periods:
        return {"compare": True, "group_by": "month", "measure": "total"}
    period = scope.periods[0]
    if _is_yardstick(sentence):
        current = earlier.periods[0] if earlier and earlier.periods else _under_way(period, today)
        scope.periods = _of_one_length(current, period)
    elif "trend" in tags and period.days > 62:
        return {"compare": True, "group_by": "month", "measure": "total"}
    else:
        scope.periods = [period, period.previous()]
    if scope.periods[0] == scope.periods[1]:
        scope.periods[1] = period.previous()
    return {"compare": True}


def _is_yardstick(sentence: Sentence) -> bool:
    """Whether the one period named is what the present is set against: "more than last month"."""
    has_compared = False
    for piece in sentence.pieces:
        if piece.period:
            return False
        if "versus" in piece.tags or (has_compared and piece.word in ("que", "qu")):
            return True
        has_compared = has_compared or "compare" in piece.tags
    return False


def _under_way(like: Period, today: dt.date) -> Period:
    if not like.is_whole_months:
        steps = max(1, -((like.end - today).days // like.days))
        return Period.ending(like.end + dt.timedelta(steps * like.days), like.days)
    months = Month.of(like.end).since(Month.of(like.start)) + 1
    return Period.months_from(add_months(today, -(Month.of(today).since(Month.of(like.start)) % months)), months)


def _of_one_length(first: Period, second: Period) -> list[Period]:
    """« Novembre par rapport à l'an dernier » means last year's November."""
    is_a_year = second == Period.months_from(second.start.replace(month=1, day=1), 12)
    years = first.end.year - second.end.year
    if not is_a_year or first.days >= 300 or years < 1:
        return [first, second]
    end = add_months(first.end, -12 * years)
    return [first, Period(add_months(first.start, -12 * years), month_end(end) if first.is_whole_months else end)]
