"""Puts the facts, the briefs and the rule writer's text together for the narration."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from pecule.budget.areas import Area
from pecule.budget.plan.build import Plan
from pecule.budget.response import FollowUp
from pecule.budget.score import TOP_SCORE
from pecule.budget.wording import writer
from pecule.budget.wording.action_facts import action_fact
from pecule.budget.wording.area_facts import area_facts
from pecule.budget.wording.month_facts import month_facts
from pecule.budget.wording.outlook import outlook_fact
from pecule.budget.wording.personal_facts import personal_facts
from pecule.budget.wording.phrases import shortened
from pecule.budget.wording.strain_facts import strain_facts
from pecule.budget.wording.tips import as_clause, other_tips, tip_for_area, tips_for_steps
from pecule.narration.language import FRENCH
from pecule.narration.prompt import build_prompt, read_prompt
from pecule.narration.references import clauses, fill
from pecule.narration.script import Fact, Passage, Script, Tone

MAX_PROMPT_CHARACTERS = 8000
# A model may leave any other fact out of the analysis.
_ESSENTIAL = (
    *("overdraft", "no_income", "income_fall", "deficit", "fees", "revolving", "collection", "instalments"),
    *("mean_income", "score", "one_off", "smoothed_score"),
)
_ANALYSIS_WORDS = 320
_PASSAGE_WORDS = 220
_SITUATIONS = {
    "difficulty": "foyer en difficulté : pas de félicitations, du soutien",
    "irregular": "revenus irréguliers",
    "tight": "budget équilibré, avec peu de marge",
    "comfortable": "budget équilibré, avec de la marge",
}


def write_script(areas: Sequence[Area], plan: Plan, follow_ups: Sequence[FollowUp]) -> Script:
    step_tips = tips_for_steps(plan)
    needed = [*strain_facts(plan.case), *month_facts(plan.case), outlook_fact(plan)]
    needed += [action_fact(step, number, plan) for number, step in enumerate(plan.steps, 1)]
    for groups in step_tips:
        needed += chain.from_iterable(groups)
    on_areas = [area_facts(area, number, plan) for number, area in enumerate(areas, 1)]
    needed += [about[0] for about in on_areas]
    area_tips = [tip_for_area(area.line, plan) if area.is_problem else None for area in areas]
    # The rule writer's last word fits the month, as no word of a model's own may.
    needed.append(Fact("last_word", None, as_clause(writer.closing_words(plan)), role="tip"))
    optional = [*personal_facts(plan, follow_ups), *(fact for about in on_areas for fact in about[1:])]
    facts = {fact.id: fact for fact in (*needed, *optional, *filter(None, area_tips))}

    passages = [_analysis(plan, facts)]
    for number, (area, tip) in enumerate(zip(areas, area_tips, strict=True), 1):
        passages.append(_area(area, number, tip, facts))
    for number, groups in enumerate(step_tips, 1):
        passages.append(_recommendation(number, groups, facts))
    closing = _filled(writer.encouragement(plan), facts)
    passages.append(
        Passage(
            "encouragement",
            "{outlook}, un fait personnel, puis {last_word} ou un mot",
            closing,
            ("outlook",),
            _PASSAGE_WORDS,
        )
    )

    unlisted = [tip for tip in other_tips(plan) if tip.id not in facts]
    script = Script(
        FRENCH,
        read_prompt("pecule.budget.wording", "system_prompt.md"),
        [*facts.values(), *unlisted],
        passages,
        context={"situation": _SITUATIONS[plan.case.strain.situation]},
        names=[shortened(line.name) for line in [area.line for area in areas] + [step.line for step in plan.steps]],
        is_closed=True,
        mood=_mood(plan),
        withheld=frozenset(tip.id for tip in unlisted),
    )
    spare = [fact for fact in needed if fact.id in ("score_change", "core", "choice", "income", "mean_deficit")]
    return _within_the_limit(script, [*spare, *optional])


def _filled(template: str, facts: dict[str, Fact]) -> str:
    return fill(template, clauses(facts.values()), FRENCH, facts.values())


def _listed(names: Iterable[str], separator: str = ", ") -> str:
    return separator.join(f"{{{name}}}" for name in names)


def _analysis(plan: Plan, facts: dict[str, Fact]) -> Passage:
    essential = tuple(name for name in _ESSENTIAL if name in facts)
    opening = None
    if essential[0] == "overdraft" or (plan.case.in_difficulty and facts[essential[0]].tone == "bad"):
        opening = essential[0]
    brief = f"avec {_listed(essential)}"
    if opening:
        brief += f" ; ouvre sur {{{opening}}}"
    text = _filled(writer.analysis(plan, facts), facts)
    return Passage("analysis", brief, text, essential, _ANALYSIS_WORDS, opens_with=opening)


def _area(area: Area, number: int, tip: Fact | None, facts: dict[str, Fact]) -> Passage:
    template = writer.area_comment(area, number, facts)
    brief = f"{{area_{number}}} ({'point faible' if area.is_problem else 'à surveiller'})"
    if tip:
        template += f" {{{tip.id}}}."
        brief += f", {{{tip.id}}}"
    return Passage("problem_areas", brief, _filled(template, facts), (f"area_{number}",), _PASSAGE_WORDS)


def _recommendation(number: int, groups: list[list[Fact]], facts: dict[str, Fact]) -> Passage:
    action = f"action_{number}"
    tips = tuple(tuple(tip.id for tip in group) for group in groups)
    template = _listed([action, *(group[0] for group in tips)], ". ") + "."
    brief = ", ".join([f"{{{action}}}", *(_listed(group, " ou ") for group in tips)])
    return Passage("recommendations", brief, _filled(template, facts), (action,), _PASSAGE_WORDS, tips=tips)


def _mood(plan: Plan) -> Tone:
    case = plan.case
    month = case.window.current
    # A holiday that a year's margin pays for calls for no words of comfort.
    if case.in_difficulty or (month.complete and max(month.total_compound, case.ordinary.compound) < 0):
        return "bad"
    # One good month of an irregular income is no habit to praise.
    if case.earnings.is_irregular:
        return "neutral"
    is_untroubled = not (case.strain.overdraft or case.strain.fees or case.strain.collected or case.earnings.has_fallen)
    saves_enough = month.money_map.meets("compound") and month.score >= TOP_SCORE - 1
    return "good" if month.complete and saves_enough and is_untroubled else "neutral"


def _within_the_limit(script: Script, optional: list[Fact]) -> Script:
    """Optional facts are withheld from the model, the last first, until the prompt fits."""
    while optional and _prompt_length(script) >= MAX_PROMPT_CHARACTERS:
        script = replace(script, withheld=script.withheld | {optional.pop().id})
    return script


def _prompt_length(script: Script) -> int:
    prompt = build_prompt(script)
    return len(prompt.system) + len(prompt.turns[0])
