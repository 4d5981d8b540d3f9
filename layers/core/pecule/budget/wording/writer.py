"""The rule writer's analysis and encouragement, as templates over the month's facts."""

from collections.abc import Container

from pecule.budget.plan.build import Plan
from pecule.budget.score import TARGETS, TOP_SCORE
from pecule.budget.window import Window
from pecule.budget.wording.phrases import pick

_CLOSINGS = {
    "incomplete": ("D’ici là, prenez ces chiffres comme un simple point d’étape.",),
    "no_income": ("Un mois sans revenu ne dit rien de votre gestion, et des aides existent pour le traverser.",),
    "income_fell": (
        "Une baisse de revenus n’est pas une faute de gestion, et y regarder tôt vous laisse le choix des moyens.",
    ),
    "stuck_in_deficit": (
        "Cet écart ne tient pas qu’à votre volonté : chaque effort le réduit, et vous pouvez vous faire accompagner.",
    ),
    "deficit": (
        "L’équilibre est à votre portée : commencez par la première action dès cette semaine.",
        "Un mois dans le rouge se rattrape, surtout quand on s’y prend tout de suite.",
    ),
    "one_off": ("Une grosse dépense ne défait pas de bonnes habitudes : le mois prochain en dira davantage.",),
    "perfect": (
        "Bravo : votre budget est solide, et la régularité fera le reste.",
        "Félicitations : vous financez le présent sans sacrifier l’avenir.",
    ),
    "within_reach": (
        "C’est à votre portée : commencez par la première action, et faites le point dans un mois.",
        "Inutile de tout changer : quelques gestes tenus dans la durée y suffisent.",
    ),
    "long_way": (
        "Le score bougera plus tard, mais chaque euro libéré vous reste acquis dès maintenant.",
        "Avancez par étapes : une marge qui grandit compte plus que le score.",
    ),
    "structural": ("La règle 50/30/20 n’est qu’un repère : avec des charges élevées, tenir son budget est déjà bien.",),
}


def analysis(window: Window, facts: Container[str]) -> str:
    money_map = window.current.money_map
    met = [bucket for bucket in TARGETS if bucket in facts and money_map.meets(bucket)]
    missed = [bucket for bucket in TARGETS if bucket in facts and not money_map.meets(bucket)]
    parts = ["Avec {income.short}, {score}." if "income" in facts else "{score}."]
    parts += [f"{{{name}}}." for name in ("no_income", "income_fall", "deficit", *missed) if name in facts]
    if met:
        lead = pick(("Point positif : ", "En revanche, "), window.current) if money_map.score < TOP_SCORE else ""
        parts += [f"{lead}{{{met[0]}}}.", *(f"{{{bucket}}}." for bucket in met[1:])]
    parts += [f"{{{name}}}." for name in ("one_off", "smoothed_score", "score_change", "follow_up") if name in facts]
    return " ".join(parts)


def encouragement(window: Window, plan: Plan) -> str:
    return f"{{outlook}}. {pick(_CLOSINGS[situation(window, plan)], window.current)}"


def situation(window: Window, plan: Plan) -> str:
    before, result = plan.ordinary, plan.ordinary_projected
    situations = {
        "incomplete": not window.current.complete,
        "no_income": not before.income,
        "income_fell": window.income_fell,
        "stuck_in_deficit": result.compound < 0,
        "deficit": before.compound < 0,
        "one_off": before.score > window.current.score and not plan.gain,
        "perfect": before.score == TOP_SCORE and not plan.gain,
        "within_reach": result.score > min(before.score, window.current.score),
        "long_way": plan.gain > 0,
    }
    return next((name for name, applies in situations.items() if applies), "structural")
