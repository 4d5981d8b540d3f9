"""The rule writer: templates over the month's facts."""

from collections.abc import Mapping
from decimal import Decimal

from pecule.budget.areas import Area
from pecule.budget.plan.build import Plan
from pecule.budget.plan.priorities import needs_help
from pecule.budget.score import TARGETS, TOP_SCORE
from pecule.budget.wording.phrases import pick
from pecule.narration.script import Fact

# Times the usual income.
UNUSUALLY_GOOD = Decimal("1.2")
_IN_DIFFICULTY = (
    *("overdraft", "no_income", "income_fall", "deficit", "compound", "mean_deficit", "fees", "revolving"),
    *("collection", "instalments", "one_off", "income", "mean_income", "score", "smoothed_score"),
)
_ON_IRREGULAR_INCOME = (
    *("overdraft", "income", "no_income", "deficit", "compound", "mean_income", "one_off", "fees", "collection"),
    *("instalments", "score"),
)
_CLOSINGS = {
    "incomplete": ("D’ici là, prenez ces chiffres comme un simple point d’étape.",),
    "no_income": ("Un mois sans revenu ne dit rien de votre gestion, et des aides existent pour le traverser.",),
    "stuck": (
        "Cette situation ne tient pas qu’à votre volonté, et vous pouvez vous faire accompagner.",
        "Une démarche à la fois : la première suffit pour cette semaine.",
        "Demander de l’aide tôt laisse davantage de solutions.",
    ),
    "income_fell": (
        "Une baisse de revenus n’est pas une faute de gestion, et y regarder tôt vous laisse le choix des moyens.",
    ),
    "deficit": (
        "L’équilibre est à votre portée : commencez par la première action dès cette semaine.",
        "Un mois dans le rouge se rattrape, surtout quand on s’y prend tout de suite.",
    ),
    "irregular": (
        "Un mois creux n’est pas un échec, ni un bon mois une habitude : c’est l’année qui compte.",
        "Plus votre réserve grandit, moins un mois creux pèse.",
    ),
    "one_off": ("Une grosse dépense ne défait pas de bonnes habitudes : le mois prochain en dira davantage.",),
    "good_month": ("Ce mois a rapporté plus que d’ordinaire : gardez-en le surplus, sans compter qu’il revienne.",),
    "perfect": (
        "Bravo : votre budget est solide, et la régularité fera le reste.",
        "Félicitations : vous financez le présent sans sacrifier l’avenir.",
    ),
    "within_reach": (
        "C’est à votre portée : commencez par la première action, et faites le point dans un mois.",
        "Inutile de tout changer : quelques gestes tenus dans la durée y suffisent.",
    ),
    "steady": (
        "La règle 50/30/20 n’est qu’un repère : une marge qui dure compte plus que le score.",
        "Avancez par étapes : c’est la régularité qui fait la différence.",
    ),
}


def analysis(plan: Plan, facts: Mapping[str, Fact]) -> str:
    case = plan.case
    if case.in_difficulty:
        return _in_turn(_IN_DIFFICULTY, facts)
    if case.earnings.is_irregular:
        return _in_turn(_ON_IRREGULAR_INCOME, facts)
    met = [bucket for bucket in TARGETS if bucket in facts and facts[bucket].tone == "good"]
    missed = [bucket for bucket in TARGETS if bucket in facts and bucket not in met]
    parts = [_in_turn(("overdraft", "income_fall", "deficit", "score", "income", *missed), facts)]
    if met and case.window.current.score < TOP_SCORE and "deficit" not in facts:
        parts.append(pick(("Point positif : ", "En revanche, "), case.window.current) + _in_turn(tuple(met), facts))
    else:
        parts.append(_in_turn(tuple(met), facts))
    parts.append(_in_turn(("one_off", "smoothed_score", "fees", "collection", "instalments", "score_change"), facts))
    return " ".join(filter(None, parts))


def area_comment(area: Area, number: int, facts: Mapping[str, Fact]) -> str:
    tones = [facts[name].tone for name in (f"area_{number}", f"area_{number}_context") if name in facts]
    lead = "À surveiller : " if "bad" in tones and not area.is_problem else ""
    template = f"{lead}{{area_{number}}}"
    if f"area_{number}_context" in facts:
        is_a_contrast = facts[f"area_{number}_context"].tone == "bad" and facts[f"area_{number}"].tone != "bad"
        template += ", mais" if is_a_contrast and not area.line.is_bucket else " et"
        template += f" {{area_{number}_context}}"
    return f"{template}. {_in_turn((f'area_{number}_note',), facts)}".strip()


def encouragement(plan: Plan) -> str:
    return f"{{outlook}}. {closing_words(plan)}"


def closing_words(plan: Plan) -> str:
    return pick(_CLOSINGS[_closing(plan)], plan.case.window.current)


def _in_turn(names: tuple[str, ...], facts: Mapping[str, Fact]) -> str:
    return " ".join(f"{{{name}}}." for name in names if name in facts)


def _closing(plan: Plan) -> str:
    case, result = plan.case, plan.ordinary_projected
    month, before, strain = case.window.current, case.ordinary, case.strain
    is_burdened = bool(
        strain.fees or strain.revolving or strain.collected or strain.overdraft or strain.lasting_deficit
    )
    closings = {
        "incomplete": not month.complete,
        "no_income": not before.income,
        "stuck": needs_help(case) and (is_burdened or result.compound < 0),
        "income_fell": case.earnings.has_fallen,
        "deficit": case.in_difficulty or (before.compound < 0 and not case.earnings.is_irregular),
        "irregular": case.earnings.is_irregular,
        "one_off": bool(case.one_offs) and before.score > month.score,
        "good_month": month.total_income > case.earnings.usual * UNUSUALLY_GOOD,
        "perfect": before.score == TOP_SCORE and not plan.gain and not is_burdened,
        "within_reach": result.score > before.score,
    }
    return next((name for name, applies in closings.items() if applies), "steady")
