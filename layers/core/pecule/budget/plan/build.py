"""Three steps that a person can follow, chosen by the household's situation."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

from pecule.budget.months import MonthData
from pecule.budget.plan.ceilings import cuts_for, holds_for
from pecule.budget.plan.circumstances import Circumstances
from pecule.budget.plan.cuts import Cut, after
from pecule.budget.plan.priorities import always_sound, building, pressing, worthwhile
from pecule.budget.plan.savings import Savings
from pecule.budget.plan.standing import StandingTargets
from pecule.budget.plan.steps import STEPS, Reason, Step
from pecule.budget.request import AdviceRequest
from pecule.budget.score import MoneyMap
from pecule.budget.usual import MONTHS_OF_HABIT
from pecule.budget.window import MONTHS_ANALYSED, Window
from pecule.money import ZERO
from pecule.periods import Month


class Plan(NamedTuple):
    case: Circumstances
    steps: tuple[Step, ...]
    savings: Savings

    @property
    def cuts(self) -> list[Cut]:
        return [Cut(step.line, step.target) for step in self.steps if step.reason is Reason.CUT]

    @property
    def gain(self) -> Decimal:
        return sum((cut.gain for cut in self.cuts), ZERO)

    @property
    def projected(self) -> MoneyMap:
        """This month once the cuts are applied."""
        return after(self.case.window.current.money_map, self.cuts)

    @property
    def ordinary_projected(self) -> MoneyMap:
        return after(self.case.ordinary, self.cuts)

    @property
    def month_is_unusual(self) -> bool:
        return self.projected != self.ordinary_projected

    def has(self, reason: Reason) -> bool:
        return any(step.reason is reason for step in self.steps)


def make_plan(request: AdviceRequest, *, is_whole_history: bool = False) -> Plan:
    """Earlier plans are made again, so that targets stay put whether or not those were ever stored."""
    history = months_that_count(request.current_month.when, request.history)
    standing = StandingTargets()
    for position, month in enumerate(history):
        if position and month.when >= _first_replayed(request.current_month.when):
            window = Window.of(month, history[:position])
            standing = _standing_after(_plan(Circumstances.of(window, request.profile, request.goals, standing)))
    # The window is made from all of the history, so that its error can tell incomplete months from none.
    window = Window.of(request.current_month, history or request.history)
    if not is_whole_history and len(history) < MONTHS_ANALYSED:
        # A caller who sends the months analysed and no more has its earlier targets in `previous_actions`.
        standing = standing.after(request.previous_actions)
    return _plan(Circumstances.of(window, request.profile, request.goals, standing))


def months_that_count(month: Month, history: Iterable[MonthData]) -> list[MonthData]:
    """The complete months that a month's plan depends on, oldest first: those replayed, and the twelve before."""
    complete = sorted((other for other in history if other.complete), key=lambda other: other.when)
    first = _first_replayed(month).plus(-MONTHS_OF_HABIT)
    return max([other for other in complete if other.when >= first], complete[1 - MONTHS_ANALYSED :], key=len)


def _first_replayed(month: Month) -> Month:
    """A start that holds all year, and is far enough back for targets to have settled when it moves."""
    return Month(month.year - 1, 1)


def _plan(case: Circumstances) -> Plan:
    first = _filled([], pressing(case))
    cuts = cuts_for(case, _slots_for_cuts(case, first))
    steps = _filled(first, [Step(Reason.CUT, cut.line, cut.target) for cut in cuts])
    # Only the cuts that found a place pay for a transfer.
    savings = Savings.of(case, [Cut(step.line, step.target) for step in steps if step.reason is Reason.CUT])
    steps = _filled(steps, building(case, savings))
    steps = _filled(steps, chain(worthwhile(case), holds_for(case), always_sound(case, savings)))
    return Plan(case, tuple(steps), savings)


def _slots_for_cuts(case: Circumstances, first: Sequence[Step]) -> int:
    free = STEPS - len(first)
    if case.in_difficulty:
        return free
    to_build = len(list(building(case, Savings.of(case, []))))
    if case.earnings.is_irregular:
        return free - to_build
    # A rise is undone, but never at the price of all that the household should be building.
    return min(free, max(1, free - to_build), STEPS - 1)


def _filled(steps: Sequence[Step], candidates: Iterable[Step]) -> list[Step]:
    steps = list(steps)
    for candidate in candidates:
        if len(steps) >= STEPS:
            break
        if not any(candidate.clashes_with(step) for step in steps):
            steps.append(candidate)
    return steps


def _standing_after(plan: Plan) -> StandingTargets:
    savings = plan.savings
    standing = plan.case.standing.after([step.action for step in plan.steps])
    # Goals are paced by the transfer even in a month whose three steps leave it out.
    standing = standing._replace(transfer=savings.transfer or standing.transfer)
    if savings.steady:
        return standing._replace(live_on=savings.steady.live_on, tax_provision=savings.steady.tax_provision)
    return standing
