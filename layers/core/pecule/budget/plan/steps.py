"""One step of a plan, and the action that callers see of it."""

from decimal import Decimal
from enum import StrEnum, auto
from typing import NamedTuple

from pecule.budget.months import Finding
from pecule.budget.response import Action
from pecule.budget.window import Line
from pecule.money import ZERO, rounded

STEPS = 3


class Reason(StrEnum):
    """The catalogue of tips names them by their values."""

    FEES = auto()
    REVOLVING = auto()
    REVOLVING_WITH_HELP = auto()
    OVERDRAFT = auto()
    BENEFITS = auto()
    GET_HELP = auto()
    NO_INCOME = auto()
    INCOME_FELL = auto()
    BETTING = auto()
    FINDING = auto()
    LIVE_ON = auto()
    TAX_PROVISION = auto()
    EMERGENCY_FUND = auto()
    SAVE = auto()
    YEARLY = auto()
    ONE_OFF = auto()
    GOAL = auto()
    CUT = auto()
    HOLD = auto()
    SETTLE_DOUBT = auto()
    FIXED_COSTS = auto()
    DETAIL = auto()
    CHECK_IN = auto()


_KINDS = {
    Reason.CUT: "reduce",
    Reason.HOLD: "hold",
    Reason.SAVE: "save",
    Reason.ONE_OFF: "one_off",
    Reason.YEARLY: "provision",
    Reason.TAX_PROVISION: "provision",
}


class Step(NamedTuple):
    reason: Reason
    line: Line
    target: Decimal
    finding: Finding | None = None
    # What a `ONE_OFF` step sets aside each month.
    provision: Decimal = ZERO

    @property
    def is_ceiling(self) -> bool:
        return self.reason in (Reason.CUT, Reason.HOLD)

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

    def clashes_with(self, other: "Step") -> bool:
        """The same step twice, or two figures for the same money."""
        if self.is_ceiling and other.is_ceiling and self.line.bucket == other.line.bucket:
            return self.line.is_bucket or other.line.is_bucket or self.line.name == other.line.name
        if self.reason is other.reason and not self.is_ceiling:
            return True
        return self.line.name == other.line.name and not self.line.is_bucket


def to_do(reason: Reason, line: Line) -> Step:
    """A step that sets no figure: it asks no change of spending, and no transfer."""
    return Step(reason, line, ZERO if line.bucket == "compound" else max(ZERO, line.current))
