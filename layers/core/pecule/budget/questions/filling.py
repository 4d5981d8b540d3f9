"""A model fills in the query when the rules cannot. It sees the question, and nothing of the ledger."""

from typing import Literal, get_args

from pecule.budget.questions.reading import read_against, scope_of_words
from pecule.budget.questions.records import HouseholdQuery
from pecule.budget.questions.row_topics import about_rows
from pecule.budget.questions.view import LedgerView
from pecule.errors import AdviceParseError
from pecule.narration.filling import TEXT, fill_in, one_of
from pecule.narration.prompt import read_prompt
from pecule.narration.script import Model
from pecule.questions.query import Flow, Grouping, Measure, RowQuery
from pecule.questions.scope import scope_of
from pecule.questions.unclear import UnclearError
from pecule.records import FrozenModel

_FIELDS = {
    "answerable": {"type": "boolean"},
    "measure": one_of(get_args(Measure)),
    "flow": one_of(["out", "in", "net", "saved", "refunds"]),
    "group_by": one_of(["none", *get_args(Grouping)]),
    "subject": TEXT,
    "excluded": TEXT,
    "period": TEXT,
}


class _FilledQuery(FrozenModel):
    answerable: bool
    measure: Measure
    flow: Flow
    group_by: Grouping | Literal["none"]
    subject: str
    excluded: str
    period: str


def fill_query(question: str, view: LedgerView, model: Model) -> HouseholdQuery | None:
    """None when the model finds no query in it. Raises an `AdviceGenerationError` when its reply cannot be used."""
    instructions = read_prompt("pecule.budget.questions", "filling.md")
    filled = fill_in(_FilledQuery, _FIELDS, instructions, question, view.today, model)
    if not filled.answerable:
        return None
    # The model's words go through the same readers as the household's, so a query names only what exists.
    try:
        own = scope_of(read_against(question, view, view.span))
        subject, excluded, period = (
            scope_of_words(text, view) for text in (filled.subject, filled.excluded, filled.period)
        )
    except UnclearError:
        raise AdviceParseError("The model's query names something that is not in the ledger.") from None
    # What the rules did read in the question stays.
    query = RowQuery(
        measure=filled.measure,
        flow=filled.flow,
        only=own.only + [group for group in subject.only if not any(set(group) & set(other) for other in own.only)],
        without=list(dict.fromkeys([*own.without, *(one for group in excluded.only for one in group)])),
        bounds=own.bounds,
        periods=own.periods or period.periods,
        without_periods=own.without_periods,
        group_by=None if filled.group_by == "none" else filled.group_by,
    )
    return about_rows(query)
