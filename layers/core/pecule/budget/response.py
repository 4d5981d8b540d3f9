"""The advice, as callers receive it."""

from typing import Annotated, Literal

from pydantic import Field

from pecule.budget.months import Finding
from pecule.budget.score import BudgetBucket
from pecule.budget.sections import GoalProgress, Reserve, ScoreRange, SteadyBudget, UsualMonth, YearlyCalendar
from pecule.money import MAX_AMOUNT, ZERO
from pecule.narration.outcome import Narrated
from pecule.records import FrozenModel, Label, MonthKey, Number

# A bucket adds amounts up, so an action's figures may pass the bound on one amount.
Sum = Annotated[Number, Field(ge=-1000 * MAX_AMOUNT, le=1000 * MAX_AMOUNT)]
# What chose the plan. `difficulty`: overdrawn, in deficit or in costly debt. `tight`: balanced, with little left.
Situation = Literal["difficulty", "irregular", "tight", "comfortable"]


class ProblemArea(FrozenModel):
    category: str
    amount: Number
    trend: str
    # `watch` marks something to keep an eye on, where nothing is wrong.
    status: Literal["problem", "watch"] = "problem"
    at_stake: Number = ZERO
    comment: str = ""


class Action(FrozenModel):
    """`reduce` lowers spending; `hold` and `one_off` cap it; `save` sets money aside; `review` is a step to take."""

    kind: Label
    category: Label
    bucket: BudgetBucket
    current: Sum
    target: Sum
    monthly_gain: Sum


class FollowUp(FrozenModel):
    category: str
    target: Number
    # Both are null when the month does not show the category.
    actual: Number | None
    met: bool | None
    # By how much the target was beaten; negative when it was missed.
    margin: Number | None
    text: str = ""


class BucketShare(FrozenModel):
    bucket: BudgetBucket
    name: str
    amount: Number
    percentage: Number
    target: int
    met: bool
    trend: str


class AdviceResponse(Narrated):
    analysis: str
    problem_areas: Annotated[list[ProblemArea], Field(min_length=3, max_length=3)]
    recommendations: Annotated[list[str], Field(min_length=3, max_length=3)]
    encouragement: str
    month: MonthKey
    compared_with: MonthKey
    income: Number
    buckets: list[BucketShare]
    score: int
    score_label: str
    # The score with yearly bills and extra pay spread over the year, when the month had any.
    smoothed_score: int | None = None
    actions: Annotated[list[Action], Field(min_length=3, max_length=3)]
    projected_score: int
    # When the month had one-off spending or extra pay: the score of an ordinary month under the plan.
    projected_ordinary_score: int | None = None
    follow_up: list[FollowUp]
    findings: list[Finding]
    # Null, or empty, where it does not apply, and in advice stored before these existed.
    situation: Situation | None = None
    doubt: ScoreRange | None = None
    usual: UsualMonth | None = None
    steady_budget: SteadyBudget | None = None
    reserve: Reserve | None = None
    yearly: YearlyCalendar | None = None
    goals: list[GoalProgress] = []
