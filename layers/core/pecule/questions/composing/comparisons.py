"""What a comparison sets side by side, when the question names only one side."""

import datetime as dt
from typing import Any

from pecule.periods import Month, Period, add_months, month_end
from pecule.questions.query import RowQuery
from pecule.questions.scope import Scope
from pecule.questions.sentence import Sentence


def comparison(sentence: Sentence, scope: Scope, today: dt.date, earlier: RowQuery | None) -> dict[str, Any]:
    """Completes the scope, and gives the query's other fields."""
    fields = _sides(sentence, scope, today, earlier)
    if "trend" in sentence.tags and sentence.tags & {"most", "least"} and "group_by" not in fields:
        # What rose most is told by the comparison, and by no ranking.
        fields |= {"measure": "total", "group_by": None, "limit": None}
    return fields


def _sides(sentence: Sentence, scope: Scope, today: dt.date, earlier: RowQuery | None) -> dict[str, Any]:
    tags = sentence.tags
    if len(scope.periods) == 1 and sum(piece.period in scope.periods for piece in sentence.pieces) == 2:
        # In autumn, « cet été » and « l'été dernier » each name the same months.
        scope.periods.append(_years_before(scope.periods[0], 1))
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
    return [first, _years_before(first, years)]


def _years_before(period: Period, years: int) -> Period:
    end = add_months(period.end, -12 * years)
    return Period(add_months(period.start, -12 * years), month_end(end) if period.is_whole_months else end)
