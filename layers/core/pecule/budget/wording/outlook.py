"""What the plan can bring, without promising more."""

from decimal import Decimal

from pecule.budget.income import MONTHS_TO_TRUST
from pecule.budget.plan.build import Plan
from pecule.budget.plan.priorities import needs_help
from pecule.budget.plan.steps import Reason
from pecule.budget.score import TOP_SCORE
from pecule.budget.wording.phrases import euros, out_of_three, round_euros
from pecule.narration.script import Fact, Tone


def outlook_fact(plan: Plan) -> Fact:
    case = plan.case
    tone: Tone = "neutral"
    if not case.window.current.complete:
        text = "le plan fixera des montants quand le mois sera complet"
    elif case.in_difficulty:
        text = _in_difficulty(plan)
    elif case.earnings.is_irregular:
        text = _on_irregular_income(plan)
    else:
        text, tone = _when_balanced(plan)
    return Fact("outlook", plan.projected.score, text, tone=tone)


def _in_difficulty(plan: Plan) -> str:
    before, result = plan.case.ordinary, plan.ordinary_projected
    if not before.income:
        return "ce plan vise d’abord à retrouver des ressources"
    if result.compound < 0 and not needs_help(plan.case):
        return "ce déficit sort de votre ordinaire, et ce plan vise à le rattraper sur les prochains mois"
    if not plan.gain:
        if plan.case.strain.fees:
            return "ce plan vise d’abord à faire baisser les frais, sans toucher à l’essentiel"
        return "ce plan vise d’abord à retrouver l’équilibre, sans toucher à l’essentiel"
    frees = f"ce plan libérerait {euros(plan.gain)} par mois"
    if (missing := _still_missing(plan)) > 0:
        return f"{frees}, mais il manquerait encore {round_euros(missing)} par mois pour revenir à l’équilibre"
    if before.compound < 0:
        return f"{frees}, de quoi équilibrer un mois ordinaire"
    return f"{frees}, de quoi commencer à remonter la pente"


def _still_missing(plan: Plan) -> Decimal:
    """A lasting deficit is measured by its mean, as the summary tells it: one fair month does not end it."""
    case = plan.case
    on_average = -case.earnings.mean_surplus - plan.gain
    if on_average >= 1 and len(case.window.year) >= MONTHS_TO_TRUST and not case.earnings.has_fallen:
        return on_average
    return -plan.ordinary_projected.compound


def _on_irregular_income(plan: Plan) -> str:
    surplus = plan.case.earnings.mean_surplus
    months = f"sur {len(plan.case.window.year)} mois"
    if surplus >= 1:
        return (
            f"{months}, il vous reste en moyenne {round_euros(surplus)} par mois, et ce plan vise à lisser les écarts"
        )
    return f"{months}, vos revenus n’ont pas laissé de marge, et ce plan vise à en retrouver une"


def _when_balanced(plan: Plan) -> tuple[str, Tone]:
    before, result = plan.case.ordinary, plan.ordinary_projected
    setting = "sur un mois ordinaire, " if plan.month_is_unusual else ""
    frees = f"ce plan libérerait {euros(plan.gain)} par mois"
    if result.score > before.score:
        return f"{setting}{frees} et porterait votre score de {before.score} à {out_of_three(result.score)}", "good"
    if plan.has(Reason.SAVE) and len(plan.case.window.year) < MONTHS_TO_TRUST:
        saved = euros(plan.savings.transfer)
        return f"ce plan mettrait {saved} de côté par mois, un montant à confirmer sur la durée", "good"
    if plan.has(Reason.SAVE):
        saved = euros(plan.savings.transfer * 12)
        return f"tenu un an, ce plan mettrait {saved} de côté", "good"
    if plan.gain:
        return frees, "good"
    if before.score == TOP_SCORE:
        return f"{setting}ce plan vise à conserver un score de {out_of_three(TOP_SCORE)}", "good"
    return "ce plan vise à dégager un peu de marge, sans toucher à l’essentiel", "neutral"
