"""Where what a month leaves should go: yearly bills, the emergency fund, then goals."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple, Self

from pecule.budget.income import MONTHS_TO_TRUST, left_before_yearly_bills
from pecule.budget.plan.circumstances import Circumstances
from pecule.budget.plan.cuts import Cut
from pecule.budget.plan.levers import TRANSFER_STEP, round_down, round_up
from pecule.budget.plan.reserve import EmergencyFund, GoalPace, emergency_fund, goal_paces
from pecule.budget.plan.standing import DRIFT
from pecule.budget.plan.steady import SteadyIncome, steady_income
from pecule.budget.score import TARGETS
from pecule.budget.usual import MONTHS_OF_HABIT
from pecule.budget.window import Window
from pecule.money import ZERO
from pecule.periods import LAST_MONTH, Month

ONE_EURO = Decimal(1)
# A standing order that can still be paid is left alone until the right amount is this many times more, or less.
TRANSFER_DRIFT = Decimal("1.6")
# It takes more to raise it while some of the year's large bills are still unseen.
FIRST_YEAR_DRIFT = Decimal("2.5")
# The rest of the surplus stays on the account as slack.
SURPLUS_SAVED = Decimal("0.8")


class ComingBill(NamedTuple):
    due: Month
    label: str
    amount: Decimal


class Savings(NamedTuple):
    """`provision` and `transfer` together never exceed the mean surplus plus the plan's cuts."""

    bills: list[ComingBill]
    # Each month, for those bills; or, with none, against the next large purchase.
    provision: Decimal
    transfer: Decimal
    steady: SteadyIncome | None
    fund: EmergencyFund | None
    goals: list[GoalPace]

    @classmethod
    def of(cls, case: Circumstances, cuts: Sequence[Cut]) -> Self:
        bills, capacity = _coming_bills(case.window), _capacity(case, cuts)
        # The steady sum and the provision for tax already cover an irregular income's yearly bills.
        provision = ZERO if case.earnings.is_irregular else min(monthly_share(bills), round_down(capacity, ONE_EURO))
        transfer = _transfer(case, capacity, provision)
        if not bills:
            provision = _for_the_next_purchase(case, capacity - transfer)
        steady = steady_income(case) if case.earnings.is_irregular else None
        fund = emergency_fund(case, steady)
        return cls(bills, provision, transfer, steady, fund, list(goal_paces(case, transfer, fund)))

    @property
    def next_goal(self) -> GoalPace | None:
        """The first that still needs saving for; else the first that the reserve can pay for."""
        open_goals = [pace for pace in self.goals if pace.left]
        return min(open_goals, key=lambda pace: pace.is_funded, default=None)


def monthly_share(bills: Sequence[ComingBill]) -> Decimal:
    return round_up(sum((bill.amount for bill in bills), ZERO) / 12)


def _capacity(case: Circumstances, cuts: Sequence[Cut]) -> Decimal:
    if case.in_difficulty:
        return ZERO
    # Undoing a rise only restores the usual month; what goes below it is new money.
    lasting = sum((max(ZERO, min(cut.line.usual, cut.line.current) - cut.target) for cut in cuts), ZERO)
    return max(ZERO, case.earnings.dependable_surplus + lasting)


def _for_the_next_purchase(case: Circumstances, slack: Decimal) -> Decimal:
    """Out of what the transfer leaves, so that one purchase does not move it."""
    if not case.one_offs or case.one_offs[0].line.is_doubtful or case.earnings.is_irregular:
        return ZERO
    provision = min(round_up(case.one_offs[0].amount / 12), round_down(slack, ONE_EURO))
    return provision if provision >= TRANSFER_STEP else ZERO


def _transfer(case: Circumstances, capacity: Decimal, provision: Decimal) -> Decimal:
    earnings, available = case.earnings, capacity - provision
    transfer = available * SURPLUS_SAVED
    if len(case.window.year) < MONTHS_TO_TRUST:
        by_the_rule = earnings.usual * TARGETS["compound"] / 100
        if by_the_rule <= available:
            transfer = by_the_rule
    earlier = case.standing.transfer
    # An ordinary month may fall a little short of it, so long as the year does not.
    bearable = max(capacity, min(capacity * (1 + DRIFT), earnings.mean_surplus))
    is_affordable = earlier + provision <= bearable and not earnings.has_fallen
    most = TRANSFER_DRIFT if len(case.window.year) >= MONTHS_OF_HABIT else FIRST_YEAR_DRIFT
    if is_affordable and earlier and transfer > earlier:
        # Two good months raise the mean, but a higher order would then be missed in most others.
        transfer = max(earlier, min(transfer, (_left_by_most_months(case.window) - provision) * SURPLUS_SAVED))
    if is_affordable and earlier / TRANSFER_DRIFT <= transfer <= earlier * most:
        return earlier
    return round_down(transfer, TRANSFER_STEP)


def _left_by_most_months(window: Window) -> Decimal:
    """By three months in four."""
    surpluses = sorted(map(left_before_yearly_bills, window.year))
    return surpluses[len(surpluses) // 4]


def _coming_bills(window: Window) -> list[ComingBill]:
    bills = []
    for month in (*window.past, window.current):
        due = month.when.plus(12)
        for finding in month.findings:
            if finding.kind == "yearly_bill" and window.current.when < due <= LAST_MONTH:
                bills.append(ComingBill(due, finding.label, abs(finding.amount)))
    return bills
