"""A household's question, and its answer."""

import datetime as dt
from typing import Annotated, Literal

from pydantic import Field

from pecule.periods import FIRST_MONTH, LAST_MONTH
from pecule.questions.query import MAX_QUESTION_LENGTH, RowQuery, Slice, Tongue
from pecule.records import Amount, FrozenModel, Number

MAX_CONTEXT_LENGTH = 20_000

Topic = Literal[
    "total", "count", "average", "share", "largest", "smallest", "list", "last", "first", "rank", "compare",
    "balance", "subscriptions", "fees", "left", "afford", "upcoming", "next_income", "debts", "findings",
    "help", "unknown",
]  # fmt: skip

EXAMPLES: dict[Tongue, list[str]] = {
    "fr": [
        "Combien j’ai dépensé en restos depuis juin ?",
        "Où est parti mon argent le mois dernier ?",
        "Mes courses mois par mois",
        "Quels sont mes abonnements ?",
        "Combien me reste-t-il jusqu’à la paie ?",
        "Puis-je me permettre un vélo à 400 € ?",
    ],
    "en": [
        "How much did I spend on restaurants since June?",
        "Where did my money go last month?",
        "Groceries month by month",
        "What are my subscriptions?",
        "How much is left until payday?",
        "Can I afford a €400 bike?",
    ],
}


class HouseholdQuestion(FrozenModel):
    question: Annotated[str, Field(max_length=MAX_QUESTION_LENGTH)]
    as_of: Annotated[dt.date, Field(ge=FIRST_MONTH.first_day, le=LAST_MONTH.last_day)] | None = None
    context: Annotated[
        str | None, Field(max_length=MAX_CONTEXT_LENGTH, description="The last answer's, for a follow-up")
    ] = None


class HouseholdQuery(RowQuery):
    intent: Topic
    # The price of what one wants to afford.
    amount: Amount | None = None


class HouseholdAnswer(FrozenModel):
    intent: Topic
    answer: str
    language: Tongue
    query: HouseholdQuery
    # The figure that was asked for, when there is one.
    value: Number | None = None
    # The ids of the rows that were counted.
    transactions: list[str] = []
    groups: list[Slice] = []
    # `time`: the groups follow the calendar. `rank`: they are to be compared.
    chart: Literal["time", "rank"] | None = None
    # Questions to offer next.
    examples: list[str] = []
    # To send back with the next question.
    context: str | None = None
    # Who read the question. The figures and the words are always code's.
    source: Literal["rules", "model"] = "rules"
    warnings: list[str] = []
