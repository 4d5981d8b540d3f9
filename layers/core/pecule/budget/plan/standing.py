"""The targets of earlier plans, which stay put until something changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from pecule.budget.plan.levers import is_a_need, lowest_ceiling
from pecule.budget.plan.steps import Step
from pecule.budget.response import Action
from pecule.budget.window import Line, Window, name_key
from pecule.money import ZERO

# A level that moved by less than this share has not changed.
DRIFT = Decimal("0.2")


@dataclass(frozen=True, slots=True)
class Ceiling:
    target: Decimal
    # The category's usual level when the target was set.
    usual: Decimal


@dataclass(frozen=True, slots=True)
class StandingTargets:
    ceilings: Mapping[str, Ceiling] = field(default_factory=dict)
    transfer: Decimal = ZERO
    live_on: Decimal = ZERO
    tax_provision: Decimal = ZERO

    def ceiling_on(self, line: Line) -> Decimal | None:
        ceiling = self.ceilings.get(name_key(line.name))
        if ceiling is None or not is_near(line.usual, ceiling.usual):
            return None
        if is_a_need(line) and ceiling.target < lowest_ceiling(line):
            return None
        return ceiling.target

    def with_shown(self, actions: Sequence[Action], window: Window) -> "StandingTargets":
        ceilings, transfer = dict(self.ceilings), self.transfer
        for action in actions:
            line = window.line_named(action.category)
            if action.kind == "save" and action.target > 0:
                transfer = action.target
            elif action.kind in ("reduce", "hold") and line and action.target >= lowest_ceiling(line) * (1 - DRIFT):
                ceilings[name_key(line.name)] = Ceiling(action.target, line.usual)
        return replace(self, ceilings=ceilings, transfer=transfer)

    def ceilings_after(self, steps: Sequence[Step]) -> dict[str, Ceiling]:
        ceilings = dict(self.ceilings)
        for step in steps:
            if step.is_ceiling and step.target != self.ceiling_on(step.line):
                ceilings[name_key(step.line.name)] = Ceiling(step.target, step.line.usual)
        return ceilings


def is_near(amount: Decimal, earlier: Decimal) -> bool:
    return abs(amount - earlier) <= earlier * DRIFT


def steadied(amount: Decimal, earlier: Decimal) -> Decimal:
    return earlier if is_near(amount, earlier) else amount
