"""The steps of a plan that are not cuts: what a situation calls for, and what is always sound."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal
from enum import Enum, auto

from pecule.budget.months import Finding
from pecule.budget.plan.cuts import round_down
from pecule.budget.plan.one_offs import OneOff
from pecule.budget.response import Action
from pecule.budget.score import TOP_SCORE, MoneyMap
from pecule.budget.window import Line, Window, name_key
from pecule.money import ZERO, rounded

URGENT_FINDINGS = ("overdraft_risk", "double_charge", "fee_over_cap")
ACTIONABLE_FINDINGS = (*URGENT_FINDINGS, "overlapping_subscriptions", "bank_fees", "price_rise")
TRANSFER_STEP = Decimal(10)
# Beyond the target, some of the surplus stays on the account as slack.
SURPLUS_SAVED = Decimal("0.8")


class Reason(Enum):
    CUT = auto()
    HOLD = auto()
    ONE_OFF = auto()
    SAVE = auto()
    NO_INCOME = auto()
    INCOME_FELL = auto()
    GET_HELP = auto()
    FINDING = auto()
    FIXED_COSTS = auto()
    DETAIL = auto()
    EMERGENCY_FUND = auto()


_KINDS = {Reason.CUT: "reduce", Reason.HOLD: "hold", Reason.ONE_OFF: "one_off", Reason.SAVE: "save"}


@dataclass(frozen=True, slots=True)
class Step:
    """Every step has a figure that next month can be held to."""

    reason: Reason
    line: Line
    target: Decimal
    finding: Finding | None = None
    one_off: OneOff | None = None

    @property
    def action(self) -> Action:
        current, target = rounded(self.line.current), rounded(self.target)
        return Action(
            kind=_KINDS.get(self.reason, "review"),
            category=self.line.name,
            bucket=self.line.bucket or "core",
            current=current,
            target=target,
            monthly_gain=current - target if self.reason is Reason.CUT else ZERO,
        )


def called_for(window: Window, one_offs: list[OneOff], ordinary: MoneyMap) -> Iterator[Step]:
    """Most pressing first. `ordinary` is the month without its one-offs."""
    savings = window.bucket_line("compound")
    if not ordinary.income:
        yield Step(Reason.NO_INCOME, savings, ZERO)
    if window.income_fell:
        yield Step(Reason.INCOME_FELL, savings, max(ZERO, savings.current))
    if ordinary.compound < 0 and (window.deficit_is_repeated or not ordinary.income):
        yield _at_its_level(Reason.GET_HELP, window.bucket_line("core"))
    for one_off in one_offs[:1]:
        usual = max(one_off.line.current - one_off.amount, one_off.line.usual)
        yield Step(Reason.ONE_OFF, one_off.line, _round_up(min(usual, one_off.line.current)), one_off=one_off)
    if findings := [finding for finding in window.current.findings if finding.kind in ACTIONABLE_FINDINGS]:
        yield _act_on(max(findings, key=_urgency), window)


def always_sound(window: Window, ordinary: MoneyMap, projected: MoneyMap) -> Iterator[Step]:
    """Best first, and enough of them to complete any plan."""
    core, choice, savings = (window.bucket_line(bucket) for bucket in ("core", "choice", "compound"))
    if projected.compound < 0:
        yield _at_its_level(Reason.GET_HELP, core)
    if ordinary.income and not projected.meets("core"):
        yield _at_its_level(Reason.FIXED_COSTS, core)
    # A good month's extra income is no basis for a standing order.
    windfall = max(ZERO, projected.income - window.usual_income) if window.usual_income else ZERO
    surplus = projected.compound - windfall
    transfer = round_down(min(surplus, max(surplus * SURPLUS_SAVED, projected.target("compound"))), TRANSFER_STEP)
    if transfer > 0 and window.current.complete:
        yield Step(Reason.SAVE, savings, transfer)
    if ordinary.score == TOP_SCORE:
        yield Step(Reason.EMERGENCY_FUND, savings, ordinary.target("compound"))
    if not window.lines:
        yield _at_its_level(Reason.DETAIL, core)
    for line in sorted(window.lines, key=lambda line: (line.bucket == "core", -line.rise)):
        if line.reducible:
            yield _at_its_level(Reason.HOLD, line)
    if choice.current > 0:
        yield _at_its_level(Reason.HOLD, choice)
    yield _at_its_level(Reason.FIXED_COSTS, core)
    yield Step(Reason.EMERGENCY_FUND, savings, max(ZERO, min(projected.compound, ordinary.target("compound"))))
    yield _at_its_level(Reason.DETAIL, core)


def _at_its_level(reason: Reason, line: Line) -> Step:
    return Step(reason, line, _round_up(max(ZERO, line.current)))


def _round_up(amount: Decimal) -> Decimal:
    return amount.to_integral_value(ROUND_CEILING)


def _urgency(finding: Finding) -> tuple[bool, Decimal]:
    """An overdraft, or money to claim back, cannot wait; then comes what is worth most over a year."""
    return finding.kind in URGENT_FINDINGS, finding.monthly_saving * 12 or abs(finding.amount)


def _act_on(finding: Finding, window: Window) -> Step:
    key = name_key(finding.category or "")
    line = next((line for line in window.lines if name_key(line.name) == key), None)
    if line is None:
        savings = window.bucket_line("compound")
        return Step(Reason.FINDING, savings, max(ZERO, savings.current), finding)
    saved = finding.monthly_saving or (abs(finding.amount) if finding.kind == "double_charge" else ZERO)
    return Step(Reason.FINDING, line, _round_up(max(ZERO, line.current - saved)), finding)
