"""The emergency fund, and when each goal is reached."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from pecule.budget.months import MonthBalances
from pecule.budget.plan.circumstances import Circumstances
from pecule.budget.plan.levers import TRANSFER_STEP, round_down, round_up
from pecule.budget.plan.steady import SteadyIncome
from pecule.budget.profile import SavingsGoal
from pecule.budget.window import Window
from pecule.money import ZERO
from pecule.periods import LAST_MONTH, Month

# Months of income, within the Banque de France's guidance of 2 to 6.
LEAST_RESERVE = 2
RESERVE_MONTHS = 3
IRREGULAR_RESERVE_MONTHS = 6
MONTHS_OF_TAX_DUE = 3
# Of a month.
SMALLEST_RESERVE = Decimal("0.1")


class EmergencyFund(NamedTuple):
    # Savings and what lies idle on current accounts, less what goals have earmarked. None when no balance is known.
    balance: Decimal | None
    # A month of income, or of the steady sum.
    one_month: Decimal
    months_aimed_at: int

    @property
    def target(self) -> Decimal:
        return round_up(self.one_month * self.months_aimed_at, TRANSFER_STEP)

    @property
    def least(self) -> Decimal:
        """What it must hold before goals are served."""
        return round_up(self.one_month * min(self.months_aimed_at, RESERVE_MONTHS), TRANSFER_STEP)

    @property
    def spare(self) -> Decimal:
        """What it holds beyond its target, and goals may have."""
        return max(ZERO, (self.balance or ZERO) - self.target)

    @property
    def months(self) -> Decimal | None:
        return None if self.balance is None else round_down(self.balance / self.one_month, Decimal("0.1"))

    @property
    def is_full(self) -> bool:
        return self.balance is not None and self.balance >= self.target

    @property
    def missing_before_goals(self) -> Decimal:
        return ZERO if self.balance is None else max(ZERO, self.least - self.balance)


class GoalPace(NamedTuple):
    goal: SavingsGoal
    monthly_needed: Decimal
    reached: Month | None
    # Its part of what the emergency fund holds beyond its target.
    from_reserve: Decimal

    @property
    def left(self) -> Decimal:
        return max(ZERO, self.goal.amount - self.goal.saved)

    @property
    def is_funded(self) -> bool:
        return self.left <= self.from_reserve

    @property
    def is_on_time(self) -> bool:
        return self.is_funded or (self.reached is not None and self.reached <= Month.of(self.goal.date))


def emergency_fund(case: Circumstances, steady: SteadyIncome | None) -> EmergencyFund | None:
    balance = _available(case, steady)
    if balance is not None:
        balance = max(ZERO, balance - sum(goal.saved for goal in case.goals))
    if steady:
        fund = EmergencyFund(balance, steady.live_on, IRREGULAR_RESERVE_MONTHS)
    else:
        months = RESERVE_MONTHS if case.strain.situation == "comfortable" else LEAST_RESERVE
        fund = EmergencyFund(balance, case.earnings.usual, months)
    return fund if fund.one_month >= 1 else None


def _available(case: Circumstances, steady: SteadyIncome | None) -> Decimal | None:
    """Savings, and what current accounts hold beyond the coming month. An overdraft comes off them."""
    balances = case.window.current.balances or MonthBalances()
    if steady and balances.current is not None:
        return _beyond_the_coming_tax(balances.current + _savings(case.window), steady)
    current, coming_month = balances.current or ZERO, case.earnings.usual
    idle = max(ZERO, current - coming_month)
    # A small float says nothing of savings that no statement shows.
    if balances.savings is None and (not idle or idle < coming_month / 2):
        return None
    return _savings(case.window) + idle + min(ZERO, current)


def _savings(window: Window) -> Decimal:
    """Their balance or, with no statement of them, what was seen to go there."""
    balances = window.current.balances
    if balances and balances.savings is not None:
        return balances.savings
    return window.moved_to_savings


def _beyond_the_coming_tax(held: Decimal, steady: SteadyIncome) -> Decimal:
    """The coming month and a quarter's tax are spoken for, on whichever account they wait."""
    left = held - steady.live_on - steady.tax_provision * MONTHS_OF_TAX_DUE
    return left if left >= steady.live_on * SMALLEST_RESERVE else ZERO


def goal_paces(case: Circumstances, transfer: Decimal, fund: EmergencyFund | None) -> Iterator[GoalPace]:
    """Goals are served in date order: by the fund's spare, then by the transfer once the fund is built."""
    now = case.window.current.when
    to_save = fund.missing_before_goals if fund else ZERO
    spare = fund.spare if fund and not case.in_difficulty else ZERO
    for goal in sorted(case.goals, key=lambda goal: (goal.date, goal.name)):
        left = max(ZERO, goal.amount - goal.saved)
        from_reserve = min(left, spare)
        spare -= from_reserve
        missing = left - from_reserve
        to_save += missing
        reached = None
        if not missing:
            reached = now
        elif transfer and to_save / transfer <= LAST_MONTH.since(now):
            reached = now.plus(int(round_up(to_save / transfer)))
        yield GoalPace(goal, round_up(missing / max(1, Month.of(goal.date).since(now))), reached, from_reserve)
