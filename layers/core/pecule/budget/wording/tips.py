"""Chooses from `tips.toml` the tips that fit a household, a step and a month."""

import tomllib
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from pecule.budget.findings.rights import right
from pecule.budget.income import MONTHS_TO_TRUST
from pecule.budget.plan.build import Plan
from pecule.budget.plan.circumstances import Circumstances
from pecule.budget.plan.steps import Reason, Step
from pecule.budget.window import Line
from pecule.ledger.categories import SUBSCRIPTIONS
from pecule.narration.language import FRENCH
from pecule.narration.script import Fact

# Above this, the cap on a fragile customer's fees would change something.
HEAVY_FEES = Decimal(25)
CHOICES_OFFERED = 2


class Tip(NamedTuple):
    name: str
    topics: list[str]
    text: str = ""
    right: str | None = None
    gist: str | None = None
    reference: str | None = None
    as_of: str | None = None
    needs: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    always: bool = False
    for_habits: bool = False
    cues: tuple[str, ...] = ()

    def suits(self, known: set[str]) -> bool:
        return known.issuperset(self.needs) and known.isdisjoint(self.unless)

    @property
    def fact(self) -> Fact:
        text = as_clause(right(self.right).sentence) if self.right else FRENCH.typeset(self.text)
        return Fact(f"tip_{self.name}", None, text, redacted=self.gist, role="tip", cues=tuple(self.cues))


@cache
def catalogue() -> list[Tip]:
    entries = tomllib.loads(files(__package__).joinpath("tips.toml").read_text(encoding="utf-8"))
    return [Tip(name, **entry) for name, entry in entries.items()]


def as_clause(sentence: str) -> str:
    return FRENCH.typeset(sentence[:1].lower() + sentence[1:].removesuffix("."))


def traits(plan: Plan) -> set[str]:
    """Only what the household said, or its months show."""
    case, fund = plan.case, plan.savings.fund
    known = {
        "children": bool(case.profile.children),
        "without_work": case.profile.status in ("retired", "unemployed"),
        "difficulty": case.in_difficulty,
        "heavy_fees": case.strain.fees > HEAVY_FEES,
        "may_get_benefits": case.in_difficulty or case.earnings.is_modest or case.earnings.has_fallen,
        "over_indebted": _may_be_over_indebted(case),
        "has_a_month_saved": bool(fund and fund.months and fund.months >= 1),
    }
    found = {trait for trait, applies in known.items() if applies}
    if case.profile.status:
        found.add(case.profile.status)
    return found


def _may_be_over_indebted(case: Circumstances) -> bool:
    """Debts that the months have long failed to pay for, or that a collector already has."""
    if not case.in_difficulty:
        return False
    is_long = len(case.window.year) >= MONTHS_TO_TRUST and case.earnings.mean_surplus < 0
    return bool(case.strain.collected or (is_long and case.strain.lasting_deficit and case.strain.revolving))


def tips_for_steps(plan: Plan) -> list[list[list[Fact]]]:
    """For each step, groups of tips: one of each group is given, the first by default. No tip serves two steps."""
    taken: set[str] = set()
    by_step = []
    for number, step in enumerate(plan.steps, 1):
        fitting = _fitting(step, plan, taken)
        choices = _in_turn([tip for tip in fitting if not tip.always], plan)[:CHOICES_OFFERED]
        given = [tip for tip in fitting if tip.always]
        taken.update(tip.name for tip in [*given, *choices])
        groups = [[tip.fact] for tip in given]
        if step.finding and step.finding.help:
            # A caller may have written it, so a model is not shown it.
            gist = "le droit ou l’aide qui peut s’appliquer"
            groups.append([Fact(f"tip_right_{number}", None, as_clause(step.finding.help), redacted=gist, role="tip")])
        if choices:
            groups.append([tip.fact for tip in choices])
        by_step.append(groups)
    return by_step


def tip_for_area(line: Line, plan: Plan) -> Fact | None:
    tips = _on(f"area:{line.category.name}", plan) if line.category else []
    if any(one_off.line.name == line.name for one_off in plan.case.one_offs):
        tips = [tip for tip in tips if not tip.for_habits]
    return tips[0].fact if tips else None


def other_tips(plan: Plan) -> list[Fact]:
    """Those that a model may think of by itself. Its wording of one is replaced by ours."""
    known = traits(plan) | {"difficulty", "may_get_benefits"}
    return [tip.fact for tip in catalogue() if tip.cues and tip.suits(known)]


def _fitting(step: Step, plan: Plan, taken: set[str]) -> list[Tip]:
    """A cut takes its category's own tips. So does a hold on subscriptions, which no weekly envelope would help."""
    if step.line.category and (step.reason is Reason.CUT or (step.is_ceiling and step.line.category is SUBSCRIPTIONS)):
        own = [tip for tip in _on(step.line.category.name, plan) if tip.name not in taken]
        if own:
            return own
    topic = step.finding.kind if step.finding else step.reason
    return [tip for tip in _on(topic, plan) if tip.name not in taken]


def _on(topic: str, plan: Plan) -> list[Tip]:
    known = traits(plan)
    return [tip for tip in catalogue() if topic in tip.topics and tip.suits(known)]


def _in_turn(tips: list[Tip], plan: Plan) -> list[Tip]:
    """The same tips for the same data, and others next month."""
    start = plan.case.window.current.when.ordinal % max(1, len(tips))
    return tips[start:] + tips[:start]
