"""Which spending a plan may set a ceiling on, and how low."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import NamedTuple, Self

from pecule.budget.plan.one_offs import OneOff
from pecule.budget.usual import mean
from pecule.budget.window import MONTHS_ANALYSED, Line, Window
from pecule.ledger import categories
from pecule.money import ZERO, rounded

# How far below its usual level a want may be taken. A need never goes below it.
DEEPEST_CUT = Decimal("0.30")
SMALLEST_CUT = Decimal(5)
# Monthly sums to set aside, or to live on, are multiples of this.
TRANSFER_STEP = Decimal(10)
# A ceiling on less is not worth one of three steps.
SMALLEST_CEILING = Decimal(20)
# A ratio to the usual level, past which an amount is not that level any more.
BURSTY = Decimal("1.15")


class Lever(NamedTuple):
    """A line that can be lowered: with little effort to `usual`, and never below `floor`."""

    line: Line
    usual: Decimal
    floor: Decimal

    @classmethod
    def of(cls, line: Line, untouchable: Decimal = ZERO) -> Self:
        floor = min(line.current, lowest_ceiling(line, untouchable))
        if line.rise and line.usual:
            return cls(line, max(floor, min(line.current, easy_ceiling(line))), floor)
        return cls(line, line.current, floor)

    @property
    def easy(self) -> Decimal:
        return self.line.current - self.usual

    @property
    def room(self) -> Decimal:
        return self.line.current - self.floor


def is_a_need(line: Line) -> bool:
    return line.bucket == "core" or line.category is categories.GROCERIES


def _has_settled_higher(line: Line) -> bool:
    """One dear month of food or fuel asks for nothing, once there are months enough to tell it from a drift."""
    recent = [line.current] if len(line.past) < MONTHS_ANALYSED else [line.current, line.past[-1]]
    return min(recent) > line.usual * BURSTY


def easy_ceiling(line: Line) -> Decimal:
    """The usual level. Spending that comes in bursts passes it one month in two, so its mean is allowed for."""
    average = rounded(mean(line.past or [line.current]), 0)
    if average <= line.usual * BURSTY:
        return line.usual
    return min(average, line.usual * 2)


def lowest_ceiling(line: Line, untouchable: Decimal = ZERO) -> Decimal:
    level = line.usual or line.current
    if is_a_need(line):
        # Nor below the mean, which large shops now and then put above the middle month.
        return round_up(max(level, mean(line.past or [level])))
    return max(SMALLEST_CEILING, round_up(untouchable + max(ZERO, level - untouchable) * (1 - DEEPEST_CUT)))


def takes_a_ceiling(line: Line, window: Window, one_offs: Sequence[OneOff]) -> bool:
    """Fees, betting, one trip, instalments and guesses are no allowance to keep to."""
    if not (window.current.complete and line.reducible and line.bucket) or line.is_doubtful:
        return False
    if line.current > window.current.money_map.amount(line.bucket):
        return False
    parts = [other for other in window.lines if other.bucket == "choice"] if line.is_bucket else [line]
    set_aside = {one_off.line.name for one_off in one_offs}
    for part in parts:
        if part.name in set_aside or _is_no_allowance(part) or window.findings_on(part, "instalments"):
            return False
    return (line.usual or line.current) >= SMALLEST_CEILING


def _is_no_allowance(line: Line) -> bool:
    if line.category is categories.TRAVEL:
        return len(line.past) < 2 or min(line.past[-3:]) <= 0
    is_occasional = not line.usual and line.category not in (categories.DINING, categories.SUBSCRIPTIONS)
    return line.category is categories.TOBACCO_AND_BETS or (line.reducible and is_occasional)


def lever_sets(window: Window, one_offs: Sequence[OneOff], *, wants_only: bool) -> list[list[Lever]]:
    """The categories; then, where most wants are not detailed, the whole bucket in their place."""
    lines = [line for line in window.lines if takes_a_ceiling(line, window, one_offs)]
    lines = [line for line in lines if not is_a_need(line) or (not wants_only and _has_settled_higher(line))]
    levers = [Lever.of(line) for line in lines]
    wants = window.bucket_line("choice")
    detailed = [line for line in window.lines if line.bucket == "choice"]
    if wants.current <= 2 * sum(line.current for line in detailed) or not takes_a_ceiling(wants, window, one_offs):
        return [levers]
    untouchable = sum((line.current for line in detailed if not line.reducible), ZERO)
    return [levers, [Lever.of(wants, untouchable), *(lever for lever in levers if lever.line.bucket == "core")]]


def round_down(amount: Decimal, step: Decimal) -> Decimal:
    return (amount / step).to_integral_value(ROUND_FLOOR) * step


def round_up(amount: Decimal, step: Decimal = Decimal(1)) -> Decimal:
    return (amount / step).to_integral_value(ROUND_CEILING) * step
