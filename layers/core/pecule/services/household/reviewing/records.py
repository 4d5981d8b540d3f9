"""What the review takes and gives."""

from typing import Annotated, Literal

from pydantic import Field

from pecule.records import FrozenModel, JsonMonth, Label, Number

QUESTIONS_LISTED = 50
MAX_QUESTIONS_LISTED = 500


class ReviewChoice(FrozenModel):
    # What to send as the answer: a category, as on the right of a rule.
    category: str
    # What the button says: « Loyer ou logement ».
    text: str


class ReviewQuestion(FrozenModel):
    id: str
    text: str
    payee: str
    transactions: list[str]
    # Of all its rows, without sign.
    amount: Number
    money_in: bool
    suggested: str
    suggested_by: Literal["rules", "model"]
    # The suggested one first. Any other category is an answer too.
    choices: list[ReviewChoice]


class MonthScore(FrozenModel):
    """A month's score as counted, and the range that its doubtful rows leave."""

    month: JsonMonth
    score: int
    lowest: int
    highest: int


class Review(FrozenModel):
    # Most useful first.
    questions: list[ReviewQuestion]
    # How many there are, listed or not.
    open: int
    # Of the latest complete month.
    score: MonthScore | None
    # How many questions have a model's suggestion, which one action accepts.
    model_suggestions: int = 0
    warnings: list[str] = []


class ReviewOptions(FrozenModel):
    limit: Annotated[int, Field(ge=1, le=MAX_QUESTIONS_LISTED)] = QUESTIONS_LISTED


class ReviewAnswer(FrozenModel):
    category: Label


class Answered(FrozenModel):
    # Removing these corrections undoes the answer.
    corrections: list[str]
    # How many rows it settled.
    rows: int
    before: MonthScore | None
    # What is left to ask, and the score now.
    review: Review
