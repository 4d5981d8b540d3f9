"""The rows that a query runs on, and which of them it counts."""

import datetime as dt
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from pecule.money import ZERO
from pecule.periods import Month, Period, month_end
from pecule.questions.query import Bound, Filter, Flow, RowQuery
from pecule.text import fold

# `moved` is neither earned nor spent: it went from one of the owner's accounts to another.
Side = Literal["out", "in", "saved", "moved"]

_SIGNS = {">": operator.gt, ">=": operator.ge, "=": operator.eq, "<=": operator.le, "<": operator.lt}
_PAID_OUT: tuple[Flow, ...] = ("out", "saved", "debits")


@dataclass(frozen=True, slots=True)
class QueryRow:
    id: str
    date: dt.date
    # Money in is positive, so a refund is a positive row of side `out`.
    amount: Decimal
    side: Side
    payee: str
    category: str
    label: str = ""
    account: str = ""
    # The month that it counts for, when that is not its date's: pay that came early.
    month: Month | None = None

    def is_in(self, period: Period) -> bool:
        """Where a period starts or ends with a month, the row's own month decides."""
        if self.month is None:
            return self.date in period
        has_begun = self.month.last_day >= period.start if period.start.day == 1 else self.date >= period.start
        has_ended = self.month.first_day > period.end if period.end == month_end(period.end) else self.date > period.end
        return has_begun and not has_ended


@dataclass(frozen=True, slots=True)
class QueryData:
    today: dt.date
    # The days that the rows speak for.
    span: Period
    # At least the rows of a period, oldest first.
    rows_around: Callable[[Period], Sequence[QueryRow]]
    has_trait: Callable[[QueryRow, str], bool] = lambda row, name: False

    def covered(self, period: Period) -> Period | None:
        return period.shared_with(self.span)

    def periods(self, query: RowQuery) -> list[Period]:
        return query.periods or [Period(Month.of(self.span.start).first_day, month_end(self.span.end))]

    def passes(self, row: QueryRow, one: Filter) -> bool:
        if one.on == "trait":
            return self.has_trait(row, one.name)
        if one.on == "words":
            return says(row, one.name)
        return bool(getattr(row, one.on) == one.name)

    def about(self, query: RowQuery, periods: Iterable[Period]) -> list[QueryRow]:
        """The rows of the query's subject, whichever way they go."""
        found: dict[str, QueryRow] = {}
        for period in periods:
            for row in self.rows_around(period):
                if row.is_in(period) and self._is_about(row, query):
                    found[row.id] = row
        return sorted(found.values(), key=lambda row: row.date)

    def ever_about(self, only: list[list[Filter]]) -> list[QueryRow]:
        """The rows that bear these names, at any date."""
        return self.about(RowQuery(only=only), [self.span])

    def select(self, query: RowQuery, periods: Iterable[Period] | None = None) -> list[QueryRow]:
        rows = self.about(query, self.periods(query) if periods is None else periods)
        return [row for row in rows if _goes(row, query.flow) and _fits(row, query)]

    def _is_about(self, row: QueryRow, query: RowQuery) -> bool:
        if any(row.is_in(period) for period in query.without_periods):
            return False
        if any(self.passes(row, one) for one in query.without):
            return False
        return all(any(self.passes(row, one) for one in group) for group in query.only)

    def sides_with_no_row(self, query: RowQuery) -> list[Filter]:
        """In "wholesale or web sales", "sales" narrows one side only, and would leave the other at zero."""
        if not query.compare or len(query.only) < 2:
            return []
        rows = self.ever_about(query.only)
        sides = [one for group in query.only if len(group) > 1 for one in group]
        return [one for one in sides if not any(self.passes(row, one) for row in rows)]

    def settle(self, query: RowQuery) -> RowQuery:
        """With the flow that the subject's rows call for: one is paid by an employer, and pays into savings."""
        if not query.only:
            return query.model_copy(update={"flow": query.flow or "out"})
        lately = Period.ending(self.span.end, 366)
        rows = self.about(query, self.periods(query)) or self.about(query, [lately])
        return query.model_copy(update={"flow": _likeliest_flow(query, rows)})


def passing(rows: Sequence[QueryRow], query: RowQuery) -> list[QueryRow]:
    """Those that pass the query's names and amounts, whatever their dates and their direction."""
    always = Period(dt.date.min, dt.date.max)
    names_only = RowQuery(flow="all", only=query.only, without=query.without, bounds=query.bounds)
    return QueryData(always.end, always, lambda _: rows).select(names_only, [always])


def _likeliest_flow(query: RowQuery, rows: Sequence[QueryRow]) -> Flow:
    sides = Counter(row.side for row in rows)
    names_a_party = any(one.on in ("payee", "words") for group in query.only for one in group)
    if not rows:
        return query.flow or "out"
    if query.flow in ("in", "refunds"):
        expected: Side = "in" if query.flow == "in" else "out"
        has_others = any(row.amount > 0 and row.side != expected for row in rows)
        return "credits" if has_others and (names_a_party or not sides[expected]) else query.flow
    if query.flow == "out" and not sides["out"]:
        if sides["saved"]:
            return "saved"
        return "debits" if any(row.amount < 0 for row in rows) else "out"
    if query.flow:
        return query.flow
    if all(one.on == "account" for group in query.only for one in group):
        return "out" if sides["out"] and query.measure not in ("list", "last", "first", "count") else "all"
    side = sides.most_common(1)[0][0]
    return "all" if side == "moved" else side


def _goes(row: QueryRow, flow: Flow | None) -> bool:
    if flow in ("out", "in", "saved"):
        return row.side == flow
    if flow == "net":
        return row.side in ("out", "in")
    if flow == "refunds":
        return row.side == "out" and row.amount > 0
    if flow == "credits":
        return row.amount > 0
    return flow != "debits" or row.amount < 0


def _fits(row: QueryRow, query: RowQuery) -> bool:
    if query.bounds and not is_payment(row, query.flow):
        return False
    return all(meets(abs(row.amount), bound) for bound in query.bounds)


def meets(amount: Decimal, bound: Bound) -> bool:
    return bool(_SIGNS[bound.sign](amount, bound.amount))


def says(row: QueryRow, words: str) -> bool:
    return f" {_folded(words)} " in f" {_folded(row.label)} | {_folded(row.payee)} "


@lru_cache(maxsize=1 << 14)
def _folded(text: str) -> str:
    return fold(text)


def size(row: QueryRow, flow: Flow | None) -> Decimal:
    """What the row adds to a total of that flow."""
    return -row.amount if flow in _PAID_OUT else row.amount


def total(rows: Iterable[QueryRow], flow: Flow | None) -> Decimal:
    return sum((size(row, flow) for row in rows), ZERO)


def is_payment(row: QueryRow, flow: Flow | None) -> bool:
    """False for what goes against the flow, as a refund does."""
    return flow in ("net", "all") or size(row, flow) > 0


def payments(rows: Iterable[QueryRow], flow: Flow | None) -> list[QueryRow]:
    return [row for row in rows if is_payment(row, flow)]
