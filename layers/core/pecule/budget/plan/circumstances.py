"""All that a plan is made from."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from pecule.budget.income import Earnings
from pecule.budget.plan.cuts import Cut, after
from pecule.budget.plan.one_offs import OneOff, find_one_offs
from pecule.budget.plan.standing import StandingTargets
from pecule.budget.profile import Profile, SavingsGoal
from pecule.budget.score import MoneyMap
from pecule.budget.situation import Strain
from pecule.budget.window import Window


class Circumstances(NamedTuple):
    window: Window
    profile: Profile
    goals: Sequence[SavingsGoal]
    earnings: Earnings
    strain: Strain
    one_offs: Sequence[OneOff]
    # This month without its one-offs and extra pay, or on the mean of an irregular income.
    ordinary: MoneyMap
    standing: StandingTargets

    @classmethod
    def of(cls, window: Window, profile: Profile, goals: Sequence[SavingsGoal], standing: StandingTargets) -> Self:
        month, earnings, one_offs = window.current, Earnings.of(window, profile), find_one_offs(window)
        ordinary = after(month.money_map, [Cut(found.line, found.line.current - found.amount) for found in one_offs])
        if earnings.is_irregular:
            ordinary = replace(ordinary, income=earnings.usual)
        elif month.smoothed and month.smoothed.total_income:
            ordinary = replace(ordinary, income=min(month.total_income, month.smoothed.total_income))
        strain = Strain.of(window, earnings, ordinary, profile)
        return cls(window, profile, goals, earnings, strain, one_offs, ordinary, standing)

    @property
    def in_difficulty(self) -> bool:
        return self.strain.situation == "difficulty"
