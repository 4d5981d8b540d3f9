"""The household's latest pay, as its rows tell it."""

import datetime as dt

from pecule.budget.questions.traits import PAY
from pecule.periods import Period
from pecule.questions.query import Filter, RowQuery
from pecule.questions.rows import QueryData, QueryRow

RECENT_PAY_DAYS = 62


def recent_pay(source: QueryData, until: dt.date) -> list[QueryRow]:
    """Oldest first."""
    query = RowQuery(flow="in", only=[[Filter(on="trait", name=PAY)]])
    return source.select(query, [Period.ending(until, RECENT_PAY_DAYS)])
