"""The parts of the advice that look beyond the month. Each carries its finished French `text`."""

import datetime as dt

from pecule.records import FrozenModel, MonthKey, Number


class ScoreRange(FrozenModel):
    """Doubtful money could change the score."""

    amount: Number
    lowest: int
    highest: int
    # Those that would settle it, most useful first.
    questions: list[str]
    text: str


class UsualMonth(FrozenModel):
    # How many complete months it rests on.
    months: int
    income: Number
    spending: Number
    # The mean of what each month left, good and bad ones together.
    surplus: Number
    text: str


class SteadyBudget(FrozenModel):
    """How to live on an irregular income."""

    live_on: Number
    # For contributions and tax, each month; null when the months show none.
    provision: Number | None
    text: str


class Reserve(FrozenModel):
    """The emergency fund."""

    # Both are null when no savings balance is known.
    balance: Number | None
    months: Number | None
    target: Number
    text: str


class YearlyBill(FrozenModel):
    # When it should next fall due.
    month: MonthKey
    label: str
    amount: Number
    text: str


class YearlyCalendar(FrozenModel):
    bills: list[YearlyBill]
    monthly_provision: Number
    text: str


class GoalProgress(FrozenModel):
    name: str
    amount: Number
    date: dt.date
    # What it takes each month to be on time.
    monthly_needed: Number
    # At the plan's pace; null when the plan leaves nothing for it.
    reached: MonthKey | None
    on_time: bool
    text: str
