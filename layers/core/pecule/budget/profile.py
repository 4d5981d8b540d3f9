"""What a household may say about itself. All of it is optional, and nothing is assumed in its place."""

import datetime as dt
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, ConfigDict, Field

from pecule.money import ZERO
from pecule.periods import FIRST_MONTH, LAST_MONTH
from pecule.records import FrozenModel, NonNegativeAmount
from pecule.text import fold, one_line

MAX_PEOPLE = 20
MAX_GOALS = 20
LONGEST_GOAL_NAME = 80

WorkStatus = Literal["employee", "self-employed", "student", "retired", "unemployed"]


class Profile(FrozenModel):
    # A misspelt key would silently give advice for someone else.
    model_config = ConfigDict(extra="forbid")

    adults: Annotated[int, Field(ge=1, le=MAX_PEOPLE)] | None = None
    children: Annotated[int, Field(ge=0, le=MAX_PEOPLE)] | None = None
    status: WorkStatus | None = None
    # How far below zero the bank lets the account go.
    overdraft: NonNegativeAmount | None = None


def _a_name(name: str) -> str:
    if not one_line(name).strip():
        raise ValueError("donnez un nom à ce projet")
    return one_line(name).strip()


def _above_zero(amount: NonNegativeAmount) -> NonNegativeAmount:
    if not amount:
        raise ValueError("le montant doit être supérieur à zéro")
    return amount


class SavingsGoal(FrozenModel):
    model_config = ConfigDict(extra="forbid")

    # Shown to the household, and never sent to a model.
    name: Annotated[str, Field(max_length=LONGEST_GOAL_NAME), AfterValidator(_a_name)]
    amount: Annotated[NonNegativeAmount, AfterValidator(_above_zero)]
    date: Annotated[dt.date, Field(ge=FIRST_MONTH.first_day, le=LAST_MONTH.last_day)]
    # What is already set aside for it.
    saved: NonNegativeAmount = ZERO

    def is_named(self, name: str) -> bool:
        return (fold(self.name) or self.name) == (fold(name) or name)


def _each_once(goals: Sequence[SavingsGoal]) -> Sequence[SavingsGoal]:
    for position, goal in enumerate(goals):
        if any(other.is_named(goal.name) for other in goals[:position]):
            raise ValueError(f"deux projets s’appellent « {goal.name} »")
    return goals


SavingsGoals = Annotated[list[SavingsGoal], Field(max_length=MAX_GOALS), AfterValidator(_each_once)]
