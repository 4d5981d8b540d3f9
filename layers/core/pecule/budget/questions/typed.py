"""A query given as fields, by a program. Its names are read like a question's, and none is guessed."""

import datetime as dt
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from pecule.budget.questions.reading import scope_of_words
from pecule.budget.questions.records import HouseholdQuery
from pecule.budget.questions.row_topics import about_rows
from pecule.budget.questions.view import LedgerView
from pecule.periods import FIRST_MONTH, LAST_MONTH, Period
from pecule.questions.dates.spans import BEGINNING
from pecule.questions.query import AskedPeriod, Bound, Filter, Flow, Grouping, Measure, RowQuery
from pecule.questions.unclear import UnclearError
from pecule.records import FrozenModel, Label, NonNegativeAmount, parse

Day = Annotated[dt.date, Field(ge=FIRST_MONTH.first_day, le=LAST_MONTH.last_day)]
Wanted = Annotated[list[Label], Field(max_length=10)]


class TypedQuery(FrozenModel):
    # A misspelt filter must not pass for none.
    model_config = ConfigDict(extra="forbid")

    measure: Measure = "total"
    flow: Annotated[Flow | None, Field(description="Spending by default, or what the subject's rows call for")] = None
    payees: Annotated[Wanted, Field(description="Any of these shops, people, or words of a label")] = []
    categories: Annotated[Wanted, Field(description="Any of these categories or trades: restaurants, fuel")] = []
    accounts: Wanted = []
    excluding: Annotated[Wanted, Field(description="Payees, categories or accounts to leave out")] = []
    min_amount: NonNegativeAmount | None = None
    max_amount: NonNegativeAmount | None = None
    start: Day | None = None
    end: Day | None = None
    against: Annotated[AskedPeriod | None, Field(description="Another period, to compare with")] = None
    group_by: Grouping | None = None
    limit: Annotated[int | None, Field(ge=1, le=50, description="For largest, smallest, last, first, rank")] = None
    language: Literal["fr", "en"] = "fr"
    as_of: Day | None = None


def resolved(typed: TypedQuery, view: LedgerView) -> HouseholdQuery:
    """Raises `UnclearError` for a name that the ledger does not hold."""
    periods = []
    if typed.start or typed.end or typed.against:
        periods.append(Period(typed.start or BEGINNING, typed.end or max(view.today, typed.start or view.today)))
    if typed.against:
        periods.append(typed.against)
    bounds = []
    if typed.min_amount is not None:
        bounds.append(Bound(sign=">=", amount=typed.min_amount))
    if typed.max_amount is not None:
        bounds.append(Bound(sign="<=", amount=typed.max_amount))
    fields = {
        **typed.model_dump(include={"measure", "flow", "group_by", "limit"}),
        "only": [_filters(names, view) for names in (typed.categories, typed.payees, typed.accounts) if names],
        "without": _filters(typed.excluding, view),
        "bounds": bounds,
        "periods": periods,
        "compare": typed.against is not None,
    }
    return about_rows(parse(RowQuery, fields))


def _filters(names: list[str], view: LedgerView) -> list[Filter]:
    found: list[Filter] = []
    for name in names:
        exact = [Filter(on="account", name=name) for account in view.ledger.accounts if account.name == name]
        groups = [exact] if exact else scope_of_words(name, view).only
        if not groups:
            raise UnclearError("words", [name])
        # Several words of one name are looked for together.
        found += groups[0] if len(groups) == 1 else [Filter(on="words", name=name)]
    return list(dict.fromkeys(found))
