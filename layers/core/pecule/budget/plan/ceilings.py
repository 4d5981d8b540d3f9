"""The plan's ceilings: cuts where the situation calls for them, and levels to hold."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from pecule.budget.doubt import score_range
from pecule.budget.plan.circumstances import Circumstances
from pecule.budget.plan.cuts import Cut, after, back_to_usual, choose_cuts
from pecule.budget.plan.levers import SMALLEST_CUT, Lever, easy_ceiling, is_a_need, lever_sets, takes_a_ceiling
from pecule.budget.plan.steps import Reason, Step
from pecule.budget.score import MoneyMap

# Of the usual income: a smaller cut is not worth one of three steps.
WORTH_A_STEP = Decimal("0.005")


def cuts_for(case: Circumstances, slots: int) -> list[Cut]:
    if slots <= 0:
        return []
    sets = lever_sets(case.window, case.one_offs, wants_only=case.in_difficulty)
    options = [_cuts_among(levers, case, slots) for levers in sets]
    fresh = max(options, key=lambda cuts: (_achievement(case.ordinary, cuts), bool(cuts)))
    if not fresh:
        return []
    kept = [_as_before(cut, case) for cut in fresh]
    kept = [cut for cut in kept if cut.gain >= _smallest_gain(case)]
    # A target moves only if moving it achieves something.
    return max(kept, fresh, key=lambda cuts: _achievement(case.ordinary, cuts))


def holds_for(case: Circumstances) -> Iterator[Step]:
    """Wants at a level that the household already keeps: first those that had a ceiling before."""
    window = case.window
    wants = [line for line in window.lines if not is_a_need(line)]
    wants.sort(key=lambda line: (case.standing.ceiling_on(line) is None, -line.usual))
    for line in [*wants, window.bucket_line("choice")]:
        if not (line.usual and takes_a_ceiling(line, window, case.one_offs)):
            continue
        standing = case.standing.ceiling_on(line)
        target = standing or easy_ceiling(line)
        if case.in_difficulty:
            target = min(target, line.usual)
        if line.current - target < _smallest_gain(case):
            yield Step(Reason.HOLD, line, target)
        elif standing:
            yield Step(Reason.CUT, line, target)


def _cuts_among(levers: list[Lever], case: Circumstances, slots: int) -> list[Cut]:
    money_map = case.ordinary
    if not _needs_an_effort(case):
        levers = [lever._replace(floor=lever.usual) for lever in levers]
    cuts = choose_cuts(money_map, levers, slots)
    if cuts or _has_room_to_spare(case):
        return cuts
    # Where a one-off alone explains the score, the month's other rises are still worth undoing.
    return back_to_usual(case.window.current.money_map, levers, slots)


def _has_room_to_spare(case: Circumstances) -> bool:
    """A trip or a yearly bill is no reason to trim the pleasures of a household whose other months pay for it."""
    return case.strain.situation == "comfortable" and len(case.window.past) > 1


def _smallest_gain(case: Circumstances) -> Decimal:
    if case.in_difficulty:
        return SMALLEST_CUT
    return max(SMALLEST_CUT, case.earnings.usual * WORTH_A_STEP)


def _needs_an_effort(case: Circumstances) -> bool:
    """Going below a habit takes a deficit, or wants that are truly too high. A score point alone is no reason."""
    month = case.window.current
    if case.in_difficulty:
        return True
    could_be_better = score_range(month)[1] > month.score
    return not could_be_better and not case.earnings.is_irregular and not case.ordinary.meets("choice")


def _as_before(cut: Cut, case: Circumstances) -> Cut:
    return Cut(cut.line, case.standing.ceiling_on(cut.line) or cut.target)


def _achievement(ordinary: MoneyMap, cuts: Sequence[Cut]) -> tuple[bool, int]:
    result = after(ordinary, cuts)
    return result.compound >= 0, result.score
