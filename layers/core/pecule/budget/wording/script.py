"""Puts the facts, the briefs and the rule writer's text together for the narration."""

from pecule.budget.areas import Area
from pecule.budget.plan.build import Plan
from pecule.budget.response import FollowUp
from pecule.budget.window import Window
from pecule.budget.wording import writer
from pecule.budget.wording.action_facts import action_fact, tip
from pecule.budget.wording.area_facts import area_comment, area_context, area_fact
from pecule.budget.wording.month_facts import month_facts
from pecule.budget.wording.phrases import shortened
from pecule.narration.language import FRENCH
from pecule.narration.prompt import read_prompt
from pecule.narration.references import clauses, fill
from pecule.narration.script import Fact, Passage, Script

# A model may leave any other fact out of the analysis.
_ESSENTIAL = ("score", "no_income", "income_fall", "deficit", "one_off", "smoothed_score")
_ANALYSIS_WORDS = 260


def write_script(window: Window, areas: list[Area], plan: Plan, follow_ups: list[FollowUp]) -> Script:
    facts = _facts(window, areas, plan, follow_ups)
    table = clauses(facts)

    def text(template: str) -> str:
        return fill(template, table, FRENCH)

    essential = tuple(name for name in _ESSENTIAL if name in table)
    brief = f"3 à 5 phrases, dont {', '.join(f'{{{name}}}' for name in essential)}"
    passages = [Passage("analysis", brief, text(writer.analysis(window, table)), essential, _ANALYSIS_WORDS)]
    for number, area in enumerate(areas, 1):
        comment = area_comment(area, number, window, plan, has_context=f"area_{number}_context" in table)
        brief = f"{{area_{number}}} : {_nature(area, plan)}"
        passages.append(Passage("problem_areas", brief, text(comment), (f"area_{number}",)))
    for number, step in enumerate(plan.steps, 1):
        recommendation = f"{text(f'{{action_{number}}}.')} {FRENCH.typeset(tip(step, number, window))}".strip()
        brief = f"{{action_{number}}}, et comment s’y prendre"
        passages.append(Passage("recommendations", brief, recommendation, (f"action_{number}",)))
    closing = text(writer.encouragement(window, plan))
    passages.append(Passage("encouragement", "{outlook}, puis une phrase", closing, ("outlook",)))

    return Script(
        FRENCH,
        read_prompt("pecule.budget.wording", "system_prompt.md"),
        facts,
        passages,
        names=[shortened(line.name) for line in [area.line for area in areas] + [step.line for step in plan.steps]],
        hide_conventions=_hide_targets,
    )


def _facts(window: Window, areas: list[Area], plan: Plan, follow_ups: list[FollowUp]) -> list[Fact]:
    facts = list(month_facts(window, plan, follow_ups))
    for number, area in enumerate(areas, 1):
        facts += filter(None, (area_fact(area, number, window), area_context(area, number, window)))
    return facts + [action_fact(step, number, window) for number, step in enumerate(plan.steps, 1)]


def _nature(area: Area, plan: Plan) -> str:
    line = area.line
    status = "point faible" if area.is_problem else "simple point à surveiller, pas un problème"
    if any(one_off.line.name == line.name for one_off in plan.one_offs):
        return f"{status} ; dépense sans doute ponctuelle"
    return status if line.reducible or line.is_bucket else f"{status} ; ne propose pas de le réduire"


def _hide_targets(prose: str) -> str:
    # Its patterns are compiled on import, and only a model's text needs them.
    from pecule.budget.wording.targets import hide_targets

    return hide_targets(prose)
