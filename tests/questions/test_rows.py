"""The engine's figures against a count made row by row."""

import datetime as dt
from decimal import ROUND_HALF_UP, Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from pecule.periods import Period
from pecule.questions.answers.answering import tell
from pecule.questions.answers.voice import Voice
from pecule.questions.query import Bound, Filter, RowQuery
from pecule.questions.rows import QueryData, QueryRow

SPAN = Period(dt.date(2026, 1, 1), dt.date(2026, 4, 30))
VALUES = {"payee": ["Aube", "Brie", "Cèdre"], "category": ["Rent", "Food"], "account": ["Main", "Card"]}
DAYS = st.dates(SPAN.start, SPAN.end)
PERIODS = st.lists(DAYS, min_size=2, max_size=2).map(lambda days: Period(min(days), max(days)))
FILTERS = st.sampled_from([Filter(on=on, name=name) for on, names in VALUES.items() for name in names])
CENTS = st.integers(1, 9000).map(lambda cents: Decimal(cents) / 100)
MOVES = st.tuples(
    DAYS,
    CENTS | CENTS.map(lambda amount: -amount),
    st.sampled_from(["out", "out", "in", "saved", "moved"]),
    *map(st.sampled_from, VALUES.values()),
)
QUERIES = st.builds(
    RowQuery,
    measure=st.sampled_from(["total", "count", "average", "largest", "smallest", "list"]),
    flow=st.sampled_from(["out", "in", "net", "saved", "refunds", "credits", "debits", "all"]),
    only=st.lists(st.lists(FILTERS, min_size=1, max_size=2), max_size=2),
    without=st.lists(FILTERS, max_size=1),
    bounds=st.lists(st.builds(Bound, sign=st.sampled_from([">", "<="]), amount=CENTS), max_size=1),
    periods=st.lists(PERIODS, max_size=1),
    without_periods=st.lists(PERIODS, max_size=1),
    group_by=st.sampled_from([None, "payee", "month", "weekday"]),
)


def counted_by_hand(rows, query):
    """Each row that counts, with what it adds."""
    found = {}
    for row in rows:
        goes = {
            "net": row.side in ("in", "out"),
            "refunds": row.side == "out" and row.amount > 0,
            "credits": row.amount > 0,
            "debits": row.amount < 0,
            "all": True,
        }.get(query.flow, row.side == query.flow)
        adds = -row.amount if query.flow in ("out", "saved", "debits") else row.amount
        names = {(on, getattr(row, on)) for on in VALUES}
        checks = [goes]
        checks += [any((one.on, one.name) in names for one in group) for group in query.only]
        checks += [(one.on, one.name) not in names for one in query.without]
        checks += [period.start <= row.date <= period.end for period in query.periods]
        checks += [not period.start <= row.date <= period.end for period in query.without_periods]
        for bound in query.bounds:
            checks += [
                (abs(row.amount) > bound.amount) == (bound.sign == ">"),
                adds > 0 or query.flow in ("net", "all"),
            ]
        if all(checks):
            found[row.id] = adds
    return found


@settings(max_examples=250, derandomize=True, deadline=None)
@given(st.lists(MOVES, min_size=8, max_size=25), QUERIES)
def test_a_query_gives_what_a_count_by_hand_gives(moves, query):
    rows = [
        QueryRow(str(place), day, amount, side, payee, category, account=account)
        for place, (day, amount, side, payee, category, account) in enumerate(moves)
    ]
    told = tell(query, QueryData(SPAN.end, SPAN, lambda _: rows), Voice("en", str))
    expected = counted_by_hand(rows, told.query)
    sizes = [abs(adds) for adds in expected.values() if adds > 0 or told.query.flow in ("net", "all")]
    figures = {"total": sum(expected.values()), "list": sum(expected.values()), "count": len(sizes)}
    if sizes:
        mean = (sum(sizes) / len(sizes)).quantize(Decimal("0.01"), ROUND_HALF_UP)
        figures |= {"average": mean, "largest": max(sizes), "smallest": min(sizes)}
    assert {row.id for row in told.rows} == set(expected)
    assert told.value == figures.get(query.measure, 0)
    if query.measure == "total" and query.group_by and all(len(group) == 1 for group in query.only):
        assert sum(group.amount for group in told.groups) == figures["total"]
