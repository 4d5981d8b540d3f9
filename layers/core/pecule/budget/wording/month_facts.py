"""Facts on the month as a whole, and on what the plan would make of it."""

from collections.abc import Iterator

from pecule.budget.plan.build import Plan
from pecule.budget.response import FollowUp
from pecule.budget.score import SCORE_LABELS_FR, TARGETS, TOP_SCORE, BudgetBucket, MoneyMap
from pecule.budget.window import Window
from pecule.budget.wording.phrases import euros, month_name, of, out_of_three, percent, spending_on
from pecule.money import ZERO, rounded
from pecule.narration.script import Fact

_AIMS: dict[BudgetBucket, str] = {
    "core": "ramener vos nécessités à",
    "choice": "ramener vos envies à",
    "compound": "épargner",
}


def month_facts(window: Window, plan: Plan, follow_ups: list[FollowUp]) -> Iterator[Fact]:
    month = window.current
    yield from _scores(window)
    yield from _income(window)
    if month.total_income:
        yield _spending_share(month.money_map, "core", "vos nécessités représentent")
        yield _spending_share(month.money_map, "choice", "vos envies pèsent")
    yield from _savings(window)
    yield from _distortions(window, plan)
    if checked := [follow_up.met for follow_up in follow_ups if follow_up.met is not None]:
        yield Fact("follow_up", sum(checked), _kept(sum(checked), len(checked)))
    yield Fact("outlook", plan.projected.score, _outlook(window, plan))


def _scores(window: Window) -> Iterator[Fact]:
    month, previous = window.current, window.previous
    score = out_of_three(month.score)
    name = "score" if month.complete else "score provisoire"
    verdict = f" ({SCORE_LABELS_FR[month.score]})" if month.total_income and month.complete else ""
    yield Fact(
        "score", month.score, f"votre {name} {of(month_name(month))} est de {score}{verdict}", f"un score de {score}"
    )
    if not (month.complete and month.total_income):
        return
    earlier = month_name(previous, month)
    if month.score != previous.score:
        way = "progresse" if month.score > previous.score else "recule"
        text = f"votre score {way} par rapport à {earlier}, où il était de {out_of_three(previous.score)}"
    elif all(other.score == month.score for other in window.earlier):
        text = f"votre score est stable depuis {month_name(window.earlier[0], month)}"
    else:
        first = window.earlier[0]
        text = (
            f"votre score est le même qu’en {earlier}, après {out_of_three(first.score)} en {month_name(first, month)}"
        )
    yield Fact("score_change", month.score - previous.score, text)


def _income(window: Window) -> Iterator[Fact]:
    month = window.current
    income = rounded(month.total_income)
    spent = month.total_core + month.total_choice
    if not month.total_income:
        tail = f", pour {euros(spent)} de dépenses" if spent > 0 else ", et aucune dépense"
        yield Fact("no_income", income, f"aucun revenu n’apparaît ce mois-ci{tail}")
    elif window.income_fell:
        fall = window.usual_income - income
        text = (
            f"vos revenus ont baissé de {euros(fall)} ({euros(income)} contre {euros(window.usual_income)} auparavant)"
        )
        yield Fact("income_fall", rounded(fall), text)
    else:
        yield Fact("income", income, f"vos revenus s’élèvent à {euros(income)}", f"{euros(income)} de revenus")


def _spending_share(money_map: MoneyMap, bucket: BudgetBucket, subject: str) -> Fact:
    percentage, target = money_map.percentage(bucket), percent(TARGETS[bucket])
    if not money_map.meets(bucket):
        standing = f"soit {euros(money_map.gap(bucket))} au-dessus du repère de {target}"
    else:
        standing = "tout juste au repère" if percentage == TARGETS[bucket] else f"sous le repère de {target}"
    return Fact(bucket, percentage, f"{subject} {percent(percentage)} de vos revenus, {standing}")


def _savings(window: Window) -> Iterator[Fact]:
    money_map = window.current.money_map
    left = rounded(money_map.compound)
    if not money_map.income:
        return
    if left < 0:
        again = f", après un déficit en {month_name(window.previous, window.current)}" * window.deficit_is_repeated
        text = f"vos dépenses dépassent vos revenus de {euros(-left)}{again}"
        yield Fact("deficit", -left, text, f"un déficit de {euros(-left)}")
        return
    percentage, target = money_map.percentage("compound"), percent(TARGETS["compound"])
    standing = "ce qui atteint" if money_map.meets("compound") else "en dessous de"
    share = f"soit {percent(percentage)} de vos revenus, {standing} l’objectif de {target}"
    text = f"il vous reste {euros(left)} pour l’épargne, {share}"
    yield Fact("compound", percentage, text if left else "il ne vous reste rien pour l’épargne")


def _distortions(window: Window, plan: Plan) -> Iterator[Fact]:
    month = window.current
    if plan.one_offs:
        first, total = plan.one_offs[0], rounded(sum((one_off.amount for one_off in plan.one_offs), ZERO))
        where = f"{'surtout ' * (len(plan.one_offs) > 1)}dans {spending_on(first.line.name)}"
        without = f", sans quoi votre score serait de {out_of_three(plan.ordinary.score)}"
        text = (
            f"le mois compte {euros(total)} de frais inhabituels {where}{without * (plan.ordinary.score > month.score)}"
        )
        yield Fact("one_off", total, text)
    if month.smoothed:
        score = month.smoothed.money_map.score
        verb = "reste" if score == month.score else "serait"
        has_extra_pay = month.smoothed.total_income < month.total_income
        spread = "le revenu exceptionnel de ce mois" if has_extra_pay else "ce qui ne tombe qu’une fois par an"
        text = f"en étalant sur l’année {spread}, votre score {verb} de {out_of_three(score)}"
        yield Fact("smoothed_score", score, text)


def _kept(met: int, total: int) -> str:
    if total == 1:
        return f"l’objectif de votre dernier plan {'est' if met else 'n’est pas'} tenu"
    if met == total:
        return f"vous avez tenu les {total} objectifs de votre dernier plan"
    if not met:
        return f"aucun des {total} objectifs de votre dernier plan n’est tenu"
    return f"vous avez tenu {met} des {total} objectifs de votre dernier plan"


def _outlook(window: Window, plan: Plan) -> str:
    before, result = plan.ordinary, plan.ordinary_projected
    frees = f"ce plan libérerait {euros(plan.gain)} par mois"
    if not window.current.complete:
        return "le plan pourra viser un score quand le mois sera complet"
    if not before.income:
        return f"{frees}, mais " * bool(plan.gain) + "le score ne pourra remonter qu’avec des revenus"
    setting = "sur un mois ordinaire, " * plan.month_is_unusual
    score = out_of_three(result.score)
    if plan.gain and before.score == TOP_SCORE:
        return f"{setting}votre score serait de {score}, et {frees} de marge"
    if before.score == TOP_SCORE:
        if plan.month_is_unusual:
            return f"{setting}votre score serait de {score}, et ce plan vise à l’y maintenir"
        return f"ce plan vise à conserver un score de {score}"
    if not plan.gain:
        return f"{setting}aucune coupe raisonnable ne ferait monter votre score, car il manque {_shortfall(result)}"
    lifts = f"porterait votre score de {before.score} à {score}"
    clears = ", effacerait votre déficit" * (before.compound < 0 <= result.compound)
    if result.score > before.score and result.compound >= 0:
        return f"{setting}{frees}{clears} et {lifts}"
    if result.score > before.score:
        return f"{setting}{frees} et {lifts}, mais il manquerait {_shortfall(result)}"
    eases = " et effacerait votre déficit" * bool(clears)
    return f"{setting}{frees}{eases}, sans changer votre score, car il manquerait encore {_shortfall(result)}"


def _shortfall(money_map: MoneyMap) -> str:
    if money_map.compound < 0:
        return f"{euros(-money_map.compound)} par mois pour revenir à l’équilibre"
    nearest = min((bucket for bucket in TARGETS if not money_map.meets(bucket)), key=money_map.gap)
    return f"{euros(money_map.gap(nearest))} par mois pour {_AIMS[nearest]} {percent(TARGETS[nearest])} de vos revenus"
