"""Three steps that a person can follow, aimed at the next score point."""

from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import chain

from pecule.budget.plan.cuts import SMALLEST_CUT, Cut, Lever, after, back_to_usual, choose_cuts
from pecule.budget.plan.one_offs import OneOff, find_one_offs
from pecule.budget.plan.steps import Reason, Step, always_sound, called_for
from pecule.budget.score import BudgetBucket, MoneyMap
from pecule.budget.window import Line, Window
from pecule.money import ZERO

STEPS = 3


@dataclass(frozen=True, slots=True)
class Plan:
    steps: tuple[Step, ...]
    one_offs: tuple[OneOff, ...]
    # This month once the cuts are applied.
    projected: MoneyMap
    # This month without its one-offs and extra pay, before and after the cuts.
    ordinary: MoneyMap
    ordinary_projected: MoneyMap

    @property
    def gain(self) -> Decimal:
        return self.ordinary_projected.compound - self.ordinary.compound

    @property
    def month_is_unusual(self) -> bool:
        return self.projected != self.ordinary_projected


def make_plan(window: Window) -> Plan:
    actual = window.current.money_map
    one_offs = [replace(found, line=_placed(found, window)) for found in find_one_offs(window)]
    ordinary = after(actual, [Cut(found.line, found.line.current - found.amount) for found in one_offs])
    if smoothed := window.current.smoothed:
        ordinary = replace(ordinary, income=min(actual.income, smoothed.total_income or actual.income))
    pressing = list(called_for(window, one_offs, ordinary))
    cuts = _cuts(window, ordinary, one_offs, pressing) if window.current.complete else []

    findings = {step.line.name: step.finding for step in pressing if step.finding}
    steps = [Step(Reason.CUT, cut.line, cut.target, findings.get(cut.line.name)) for cut in cuts]
    for step in chain(pressing, always_sound(window, ordinary, after(ordinary, cuts))):
        if len(steps) == STEPS:
            break
        if not any(_overlap(step, taken) for taken in steps):
            steps.append(step)
    steps.sort(key=lambda step: step.reason not in (Reason.NO_INCOME, Reason.INCOME_FELL, Reason.ONE_OFF))
    return Plan(tuple(steps), tuple(one_offs), after(actual, cuts), ordinary, after(ordinary, cuts))


def _placed(one_off: OneOff, window: Window) -> Line:
    """A purchase under an unknown name is in the bucket that rose with it."""
    buckets: tuple[BudgetBucket, ...] = ("core", "choice")
    risen = max(buckets, key=lambda bucket: window.bucket_line(bucket).rise)
    return replace(one_off.line, bucket=one_off.line.bucket or risen)


def _cuts(window: Window, ordinary: MoneyMap, one_offs: list[OneOff], pressing: list[Step]) -> list[Cut]:
    """Leave room for pressing steps, and name categories, unless doing otherwise achieves more."""
    free = STEPS - len(pressing)
    # Without income no point is in reach, and getting help matters more than a further cut.
    choices = range(max(STEPS - 1, free), STEPS + 1) if ordinary.income else [max(1, free)]
    # Where a one-off alone explains the score, the month's other rises are still worth undoing.
    options = [
        choose_cuts(ordinary, levers, slots) or back_to_usual(window.current.money_map, levers, slots)
        for levers in _lever_sets(window, one_offs)
        for slots in choices
    ]

    def achievement(cuts: list[Cut]) -> tuple[bool, bool, bool]:
        result = after(ordinary, cuts)
        return result.compound >= 0, result.score > ordinary.score, any(cut.gain >= SMALLEST_CUT for cut in cuts)

    return max(options, key=achievement)


def _lever_sets(window: Window, one_offs: list[OneOff]) -> list[list[Lever]]:
    money_map = window.current.money_map
    set_aside = {one_off.line.name for one_off in one_offs}
    free = [
        line
        for line in window.lines
        if line.reducible
        and line.name not in set_aside
        and line.bucket
        and line.current <= money_map.amount(line.bucket)
    ]
    levers = [Lever.of(line) for line in free]
    wants = window.bucket_line("choice")
    detailed = sum((line.current for line in window.lines if line.bucket == "choice"), ZERO)
    if wants.current <= 2 * detailed or any(one_off.line.bucket == "choice" for one_off in one_offs):
        return [levers]
    # Most of the wants are not detailed, so the whole bucket may stand in for its categories.
    untouchable = sum((line.current for line in window.lines if line.bucket == "choice" and not line.reducible), ZERO)
    return [levers, [Lever.of(wants, untouchable), *(lever for lever in levers if lever.line.bucket == "core")]]


def _overlap(step: Step, taken: Step) -> bool:
    """Two steps that set different figures for the same money would contradict each other."""
    if step.reason is Reason.HOLD and taken.reason in (Reason.CUT, Reason.ONE_OFF):
        whole_bucket = step.line.is_bucket or taken.line.is_bucket
        if whole_bucket and step.line.bucket == taken.line.bucket:
            return True
    if step.line.name != taken.line.name:
        return False
    return step.reason is taken.reason or not step.line.is_bucket
