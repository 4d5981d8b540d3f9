"""The three places where the most euros are at stake."""

from decimal import Decimal
from enum import IntEnum
from typing import NamedTuple

from pecule.budget.plan.build import Plan
from pecule.budget.plan.levers import DEEPEST_CUT
from pecule.budget.score import TARGETS, TOP_SCORE, BudgetBucket, MoneyMap, calculate_trend
from pecule.budget.window import NOTABLE_RISE, Line, Window
from pecule.ledger.categories import BANK_FEES, TAXES
from pecule.money import ZERO

AREAS = 3
MARKED_RISE = Decimal("0.15")
# Of the usual income.
NOTABLE_SHARE = Decimal("0.02")
# A category or a rise is worth a word from the larger of these: euros, and a share of the usual income.
SMALLEST_SUM = Decimal(30)
SMALLEST_SHARE = Decimal("0.01")


class Standing(IntEnum):
    # Costly fees, or a revolving credit.
    URGENT = 0
    PROBLEM = 1
    # The largest need, when needs are over their target without having risen.
    BURDEN = 2
    WATCH = 3


class Area(NamedTuple):
    line: Line
    at_stake: Decimal
    standing: Standing

    @property
    def is_problem(self) -> bool:
        return self.standing is not Standing.WATCH


def trend(line: Line) -> str:
    return "N/A" if line.previous is None else calculate_trend(line.current, line.previous)


def find_areas(window: Window, plan: Plan) -> list[Area]:
    areas = _ranked(_category_areas(window, plan))[:AREAS]
    taken = {area.line.name for area in areas}
    stand_ins = _ranked([_bucket_area(window, bucket) for bucket in TARGETS])
    areas += [area for area in stand_ins if area.line.name not in taken][: AREAS - len(areas)]
    return sorted(areas, key=lambda area: area.standing)


def _ranked(areas: list[Area]) -> list[Area]:
    return sorted(areas, key=lambda area: (area.standing, -area.at_stake, not area.line.reducible, -area.line.current))


def _category_areas(window: Window, plan: Plan) -> list[Area]:
    """A category's stake is its rise, plus its share of what wants cost too much by habit."""
    actual = window.current.money_map
    one_offs = {one_off.line.name for one_off in plan.case.one_offs}
    regular = [line for line in window.lines if line.name not in one_offs]
    habit = _habit_share(plan.case.ordinary, regular)
    burden = min(plan.case.ordinary.gap("core"), actual.gap("core")) - _rises(regular, "core")
    largest_need = next((line for line in regular if line.bucket == "core"), None)
    # One lean month of an irregular income would make a problem of everything.
    judged = [plan.case.ordinary] if plan.case.earnings.is_irregular else [actual, plan.case.ordinary]
    areas = []
    for line in window.lines:
        at_stake = line.rise
        if line.reducible and line.bucket == "choice" and line.name not in one_offs:
            at_stake += (line.current - line.rise) * habit
        if line.category is BANK_FEES and plan.case.strain.fees:
            areas.append(Area(line, line.current, Standing.URGENT))
        elif plan.case.strain.revolving and line.name == plan.case.strain.revolving.line.name:
            areas.append(Area(line, min(line.current, plan.case.strain.revolving.repaid), Standing.URGENT))
        elif not window.current.complete or comes_in_lumps(line, plan):
            areas.append(Area(line, at_stake, Standing.WATCH))
        elif _is_notable(line, at_stake, plan) and any(_costs_a_point(line, seen) for seen in judged):
            areas.append(Area(line, at_stake, Standing.PROBLEM))
        elif line is largest_need and burden >= max(NOTABLE_RISE, actual.income * NOTABLE_SHARE) and actual.income:
            areas.append(Area(line, min(burden, line.current), Standing.BURDEN))
        elif line.current < smallest_sum(plan):
            # Whatever its rise, so small a sum comes after the larger ones.
            areas.append(Area(line, ZERO, Standing.WATCH))
        else:
            areas.append(Area(line, at_stake, Standing.WATCH))
    return areas


def comes_in_lumps(line: Line, plan: Plan) -> bool:
    """Quarterly contributions have no usual month to be above."""
    return line.category is TAXES and plan.case.earnings.is_irregular


def _is_notable(line: Line, at_stake: Decimal, plan: Plan) -> bool:
    """A few more euros of food or fuel are not a household's problem."""
    if line.bucket == "core" and at_stake < max(line.usual * MARKED_RISE, plan.case.earnings.usual * NOTABLE_SHARE):
        return False
    return at_stake >= NOTABLE_RISE and line.current >= smallest_sum(plan)


def smallest_sum(plan: Plan) -> Decimal:
    return max(SMALLEST_SUM, plan.case.earnings.usual * SMALLEST_SHARE)


def _rises(lines: list[Line], bucket: BudgetBucket) -> Decimal:
    return sum((line.rise for line in lines if line.bucket == bucket), ZERO)


def _habit_share(money_map: MoneyMap, lines: list[Line]) -> Decimal:
    rises = _rises(lines, "choice")
    unexplained = max(money_map.gap("choice"), money_map.gap("compound") - _rises(lines, "core")) - rises
    base = money_map.choice - rises
    return min(DEEPEST_CUT, max(ZERO, unexplained) / base) if base > 0 else ZERO


def _costs_a_point(line: Line, money_map: MoneyMap) -> bool:
    if line.bucket is None:
        return money_map.score < TOP_SCORE
    return not (money_map.meets(line.bucket) and money_map.meets("compound"))


def _bucket_area(window: Window, bucket: BudgetBucket) -> Area:
    line = window.bucket_line(bucket)
    if gap := window.current.money_map.gap(bucket):
        return Area(line, gap, Standing.PROBLEM)
    return Area(line, max(ZERO, line.usual - line.current) if bucket == "compound" else line.rise, Standing.WATCH)
