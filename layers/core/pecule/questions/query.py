"""What can be asked of any list of rows: a measure, over money that goes one way, filtered, in some periods."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from pecule.periods import Period
from pecule.records import Amount, FrozenModel, Label, Number

MAX_QUESTION_LENGTH = 500
MAX_FILTERS = 40
MAX_PERIODS = 12
EARLIEST_YEAR, LATEST_YEAR = 1900, 2200

Tongue = Literal["fr", "en"]
Measure = Literal[
    "total", "count", "average", "per_day", "per_week", "per_month", "per_year", "share",
    "largest", "smallest", "list", "last", "first", "rank",
]  # fmt: skip
# `out` is spending net of refunds, `in` is income, and `net` one less the other. `saved` is what went to savings, net.
# `credits`, `debits` and `all` go by the sign alone, transfers between one's own accounts included.
Flow = Literal["out", "in", "net", "saved", "refunds", "credits", "debits", "all"]
Grouping = Literal["category", "payee", "account", "day", "weekday", "week", "month", "quarter", "year"]
# A `trait` is what a product says of a row besides its category: its trade, how it was paid. `words` are its label's.
Attribute = Literal["payee", "category", "account", "trait", "words"]


def _in_order(period: Period) -> Period:
    if period.start > period.end:
        raise ValueError("ends before it starts")
    if period.start.year < EARLIEST_YEAR or period.end.year > LATEST_YEAR:
        raise ValueError(f"must lie between {EARLIEST_YEAR} and {LATEST_YEAR}")
    return period


AskedPeriod = Annotated[Period, AfterValidator(_in_order)]


class Filter(FrozenModel):
    on: Attribute
    name: Label


class Bound(FrozenModel):
    """On the size of a payment, or of a sum."""

    sign: Literal[">", ">=", "=", "<=", "<"]
    amount: Amount


Filters = Annotated[list[Filter], Field(max_length=MAX_FILTERS)]
Periods = Annotated[list[AskedPeriod], Field(max_length=MAX_PERIODS)]


class RowQuery(FrozenModel):
    measure: Measure = "total"
    # None until the rows have said which way the subject's money goes.
    flow: Flow | None = None
    # A row must pass one filter of each list.
    only: Annotated[list[Filters], Field(max_length=MAX_FILTERS)] = []
    without: Filters = []
    bounds: Annotated[list[Bound], Field(max_length=4)] = []
    # An empty list means all that the rows cover. Several are set side by side.
    periods: Periods = []
    without_periods: Periods = []
    group_by: Grouping | None = None
    compare: bool = False
    # With the mean of the months before, and not with another period.
    against_usual: bool = False
    lowest_first: bool = False
    by_count: bool = False
    limit: Annotated[int | None, Field(ge=1, le=100)] = None
    # "The second largest".
    place: Annotated[int | None, Field(ge=2, le=100)] = None
    # On the figure or on each group's sum, where `bounds` are on one payment.
    threshold: Bound | None = None
    # « Combien coûte… » asks for today's price before the history.
    at_present: bool = False


class Slice(FrozenModel):
    """One bar of an answer's chart."""

    label: str
    amount: Number
    count: int
