"""Which spending to lower, and how far, to reach the next score point."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from pecule.budget.plan.levers import SMALLEST_CUT, Lever, round_down
from pecule.budget.score import TARGETS, BudgetBucket, MoneyMap
from pecule.budget.window import Line
from pecule.money import ZERO

# Of income.
NEARLY_FREE = Decimal("0.02")


class Cut(NamedTuple):
    line: Line
    target: Decimal

    @property
    def gain(self) -> Decimal:
        return self.line.current - self.target


class Aim(NamedTuple):
    bucket: BudgetBucket
    need: Decimal


def after(money_map: MoneyMap, cuts: Sequence[Cut]) -> MoneyMap:
    core = sum(cut.gain for cut in cuts if cut.line.bucket == "core")
    choice = sum(cut.gain for cut in cuts if cut.line.bucket == "choice")
    return replace(money_map, core=money_map.core - core, choice=money_map.choice - choice)


def choose_cuts(money_map: MoneyMap, levers: Sequence[Lever], slots: int) -> list[Cut]:
    """At most `slots` cuts, largest first: the gentlest way to the next point, or else part of the way."""
    aims = _aims(money_map)
    if not aims:
        return []
    levers = [lever for lever in levers if lever.room >= SMALLEST_CUT]
    returns = back_to_usual(money_map, levers, slots)
    result = after(money_map, returns)
    if result.score > money_map.score and result.compound >= 0:
        return returns
    for aim in aims:
        if chosen := _enough([lever for lever in levers if _helps(lever, [aim])], aim, slots):
            cuts = _worthwhile(_reach(chosen, aim.need))
            others = [cut for cut in returns if all(cut.line is not taken.line for taken in cuts)]
            return _worthwhile([*cuts, *others][:slots])
    return _worthwhile([_best_effort(money_map, lever) for lever in levers if _helps(lever, aims)])[:slots]


def back_to_usual(money_map: MoneyMap, levers: Sequence[Lever], slots: int) -> list[Cut]:
    """The largest rises among those that cost a point, undone."""
    aims = _aims(money_map)
    useful = [lever for lever in levers if lever.easy >= SMALLEST_CUT and _helps(lever, aims)]
    return _worthwhile([Cut(lever.line, lever.usual) for lever in useful])[:slots]


def _helps(lever: Lever, aims: list[Aim]) -> bool:
    return any(aim.bucket in ("compound", lever.line.bucket) for aim in aims)


def _aims(money_map: MoneyMap) -> list[Aim]:
    """Cheapest first. No point is worth aiming at while it leaves a deficit."""
    deficit = max(ZERO, -money_map.compound)
    points = [Aim(bucket, max(gap, deficit)) for bucket in TARGETS if (gap := money_map.gap(bucket))]
    # Cutting wants far enough to win the savings point often wins their own on the way.
    near = money_map.income * NEARLY_FREE
    points.sort(key=lambda aim: (aim.bucket != "compound" or aim.need > near, aim.need))
    if deficit:
        points.append(Aim("compound", deficit))
    return points


def _enough(levers: list[Lever], aim: Aim, slots: int) -> list[Lever]:
    """The levers with most to give back easily, traded one by one for roomier ones until they suffice."""
    by_room = sorted(levers, key=lambda lever: -lever.room)
    by_ease = sorted(by_room, key=lambda lever: (-lever.easy, lever.line.bucket == "core"))
    for easy_ones in range(slots, -1, -1):
        chosen = by_ease[:easy_ones]
        chosen += [lever for lever in by_room[: 2 * slots] if lever not in chosen][: slots - len(chosen)]
        if sum(lever.room for lever in chosen) >= aim.need:
            return chosen
    return []


def _reach(levers: list[Lever], need: Decimal) -> list[Cut]:
    """Back to the usual level first; then further, where a floor leaves room."""
    targets = {lever: lever.usual for lever in levers}
    missing = need - sum((lever.easy for lever in levers), ZERO)
    pool = _pool(levers, missing)
    depth = sum(lever.usual - lever.floor for lever in pool)
    for lever in pool:
        exact = lever.usual - max(SMALLEST_CUT, missing * (lever.usual - lever.floor) / depth)
        targets[lever] = max(lever.floor, round_down(exact, SMALLEST_CUT))
    return [Cut(lever.line, target) for lever, target in targets.items()]


def _pool(levers: list[Lever], missing: Decimal) -> list[Lever]:
    """As few levers as share the effort without any giving more than half of what it could."""
    pool: list[Lever] = []
    for lever in sorted(levers, key=lambda lever: lever.floor - lever.usual):
        if lever.usual > lever.floor and sum(taken.usual - taken.floor for taken in pool) < 2 * missing:
            pool.append(lever)
    return pool


def _best_effort(money_map: MoneyMap, lever: Lever) -> Cut:
    """With no point in reach, only a deficit is worth the deepest cuts."""
    if money_map.compound < 0:
        return Cut(lever.line, lever.floor)
    halfway = max(lever.floor, round_down((lever.usual + lever.floor) / 2, SMALLEST_CUT))
    return Cut(lever.line, halfway)


def _worthwhile(cuts: list[Cut]) -> list[Cut]:
    return sorted((cut for cut in cuts if cut.gain >= SMALLEST_CUT), key=lambda cut: -cut.gain)
