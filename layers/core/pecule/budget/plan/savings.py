"""Where what a month leaves should go: yearly bills, the emergency fund, then goals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from pecule.budget.income import MONTHS_TO_TRUST
from pecule.budget.months import MonthBalances, MonthData
from pecule.budget.plan.circumstances import Circumstances
from pecule.budget.plan.cuts import Cut
from pecule.budget.plan.levers import round_down, round_up
from pecule.budget.plan.standing import DRIFT, steadied
from pecule.budget.profile import SavingsGoal
from pecule.budget.score import TARGETS
from pecule.budget.usual import MONTHS_OF_HABIT, mean
from pecule.budget.window import Window, name_key
from pecule.ledger.categories import TAXES, recognise
from pecule.money import ZERO, rounded
from pecule.periods import LAST_MONTH, Month

ONE_EURO = Decimal(1)
TRANSFER_STEP = Decimal(10)
# A standing order that can still be paid is left alone until the right amount is this many times more, or less.
TRANSFER_DRIFT = Decimal("1.6")
# It takes more to raise it while some of the year's large bills are still unseen.
FIRST_YEAR_DRIFT = Decimal("2.5")
# The rest of the surplus stays on the account as slack.
SURPLUS_SAVED = Decimal("0.8")
# The mean of an irregular income wanders by this share without anything having changed.
STEADY_DRIFT = Decimal("0.1")
# Months of income, within the Banque de France's guidance of 2 to 6.
LEAST_RESERVE = 2
RESERVE_MONTHS = 3
IRREGULAR_RESERVE_MONTHS = 6
MONTHS_OF_TAX_DUE = 3
# Of a month.
SMALLEST_RESERVE = Decimal("0.1")


@dataclass(frozen=True, slots=True)
class ComingBill:
    due: Month
    label: str
    amount: Decimal


@dataclass(frozen=True, slots=True)
class SteadyIncome:
    live_on: Decimal
    # Zero when the months show neither contributions nor tax.
    tax_provision: Decimal
    # What a month costs on average, tax apart.
    spending: Decimal
    needs: Decimal
    # The mean income does not pay for the steady sum and tax.
    is_out_of_reach: bool


@dataclass(frozen=True, slots=True)
class EmergencyFund:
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


@dataclass(frozen=True, slots=True)
class GoalPace:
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


@dataclass(frozen=True, slots=True)
class Savings:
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
        steady = _steady_income(case) if case.earnings.is_irregular else None
        fund = _emergency_fund(case, steady)
        return cls(bills, provision, transfer, steady, fund, list(_paces(case, transfer, fund)))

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
    surpluses = sorted(month.total_compound for month in window.year)
    return surpluses[len(surpluses) // 4]


def _coming_bills(window: Window) -> list[ComingBill]:
    bills = []
    for month in (*window.past, window.current):
        due = month.when.plus(12)
        for finding in month.findings:
            if finding.kind == "yearly_bill" and window.current.when < due <= LAST_MONTH:
                bills.append(ComingBill(due, finding.label, abs(finding.amount)))
    return bills


def _steady_income(case: Circumstances) -> SteadyIncome:
    months, earlier = case.window.year, case.standing.live_on
    provision = steadied(round_up(_monthly_taxes(months), TRANSFER_STEP), case.standing.tax_provision)
    # Setting a little too much aside does no harm.
    if provision < case.standing.tax_provision <= provision * TRANSFER_DRIFT:
        provision = case.standing.tax_provision
    needs, live_on = _needs(months), _sum_to_live_on(months, provision)
    # One month, lean or dear, does not move it: it must also be wrong without this one.
    candidates = (live_on, _sum_to_live_on(case.window.past, provision))
    if earlier >= needs and min(candidates) * (1 - STEADY_DRIFT) <= earlier <= max(candidates) * (1 + STEADY_DRIFT):
        live_on = earlier
    affordable = max(ZERO, case.earnings.usual - provision)
    is_out_of_reach = needs > affordable or live_on > affordable * (1 + STEADY_DRIFT)
    return SteadyIncome(live_on, provision, rounded(_spending(months), 0), needs, is_out_of_reach)


def _sum_to_live_on(months: Sequence[MonthData], provision: Decimal) -> Decimal:
    """What a month costs, as far as the mean income allows. Nobody can be told to live on less than rent and food."""
    affordable = round_down(mean([month.total_income for month in months]) - provision, TRANSFER_STEP)
    return max(_needs(months), min(round_up(_spending(months), TRANSFER_STEP), affordable))


def _spending(months: Sequence[MonthData]) -> Decimal:
    return max(ZERO, mean([month.total_core + month.total_choice - _taxes(month) for month in months]))


def _needs(months: Sequence[MonthData]) -> Decimal:
    return round_up(max(ZERO, mean([month.total_core - _taxes(month) for month in months])), TRANSFER_STEP)


def _monthly_taxes(months: Sequence[MonthData]) -> Decimal:
    """Short of a year, the mean sags between two quarterly bills: the months since the last one are left out."""
    paid = [_taxes(month) for month in months]
    average = mean(paid)
    while 1 < len(paid) < MONTHS_OF_HABIT and paid[-1] < average:
        paid.pop()
    return mean(paid)


def _taxes(month: MonthData) -> Decimal:
    paid = (amount for name, amount in month.category_breakdown.items() if recognise(name_key(name)) is TAXES)
    return max(ZERO, sum(paid, ZERO))


def _emergency_fund(case: Circumstances, steady: SteadyIncome | None) -> EmergencyFund | None:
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
    """Savings, and what current accounts hold beyond the coming month and a quarter's tax."""
    balances = case.window.current.balances or MonthBalances()
    spoken_for = steady.live_on + steady.tax_provision * MONTHS_OF_TAX_DUE if steady else case.earnings.usual
    idle = max(ZERO, (balances.current or ZERO) - spoken_for)
    if balances.savings is not None:
        return balances.savings + idle
    if steady and balances.current is not None:
        # The good months of an irregular income often wait on the current account.
        return idle if idle >= steady.live_on * SMALLEST_RESERVE else ZERO
    # A small float says nothing of savings that no statement shows.
    return idle if idle and idle >= spoken_for / 2 else None


def _paces(case: Circumstances, transfer: Decimal, fund: EmergencyFund | None) -> Iterator[GoalPace]:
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
