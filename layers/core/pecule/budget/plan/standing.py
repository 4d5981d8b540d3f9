"""The targets of earlier plans, which stay put until something changes."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from types import MappingProxyType
from typing import NamedTuple

from pecule.budget.plan.levers import easy_ceiling, is_a_need, lowest_ceiling
from pecule.budget.response import Action
from pecule.budget.window import Line, name_key
from pecule.money import ZERO

# A level that moved by less than this share has not changed.
DRIFT = Decimal("0.2")
# A ceiling on a want stands while it is within these ratios of the lowest and the easiest that a plan would now set.
TIGHTEST = Decimal("0.9")
LOOSEST = Decimal("1.4")


class StandingTargets(NamedTuple):
    # By `name_key`.
    ceilings: Mapping[str, Decimal] = MappingProxyType({})
    transfer: Decimal = ZERO
    live_on: Decimal = ZERO
    tax_provision: Decimal = ZERO

    def ceiling_on(self, line: Line) -> Decimal | None:
        ceiling = self.ceilings.get(name_key(line.name))
        lowest = lowest_ceiling(line) if is_a_need(line) else lowest_ceiling(line) * TIGHTEST
        if ceiling and lowest <= ceiling <= (easy_ceiling(line) or line.current) * LOOSEST:
            return ceiling
        return None

    def after(self, actions: Sequence[Action]) -> "StandingTargets":
        ceilings, transfer = dict(self.ceilings), self.transfer
        for action in actions:
            if action.kind == "save" and action.target > 0:
                transfer = action.target
            elif action.kind in ("reduce", "hold"):
                ceilings[name_key(action.category)] = action.target
        return self._replace(ceilings=ceilings, transfer=transfer)


def steadied(amount: Decimal, earlier: Decimal) -> Decimal:
    return earlier if abs(amount - earlier) <= earlier * DRIFT else amount
