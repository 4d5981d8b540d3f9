"""An irregular income: the sum to live on, and the provision for contributions and tax."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from pecule.budget.months import MonthData
from pecule.budget.plan.circumstances import Circumstances
from pecule.budget.plan.levers import TRANSFER_STEP, round_down, round_up
from pecule.budget.plan.standing import steadied
from pecule.budget.usual import MONTHS_OF_HABIT, mean
from pecule.budget.window import name_key
from pecule.ledger.categories import TAXES, recognise
from pecule.money import ZERO, rounded

# The mean of an irregular income wanders by this share without anything having changed.
STEADY_DRIFT = Decimal("0.1")
# A provision up to this many times too high is left alone: setting a little too much aside does no harm.
PROVISION_DRIFT = Decimal("1.6")


class SteadyIncome(NamedTuple):
    live_on: Decimal
    # Zero when the months show neither contributions nor tax.
    tax_provision: Decimal
    # What a month costs on average, tax apart.
    spending: Decimal
    needs: Decimal
    # The mean income does not pay for the steady sum and tax.
    is_out_of_reach: bool


def steady_income(case: Circumstances) -> SteadyIncome:
    months, earlier = case.window.year, case.standing.live_on
    provision = steadied(round_up(_monthly_taxes(months), TRANSFER_STEP), case.standing.tax_provision)
    if provision < case.standing.tax_provision <= provision * PROVISION_DRIFT:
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
