"""Whether last month's actions were met, and by how much."""

from decimal import Decimal

from pecule.budget.months import MonthData
from pecule.budget.response import Action, FollowUp
from pecule.budget.score import BUCKET_NAMES
from pecule.budget.window import amounts_by_key, name_key
from pecule.budget.wording.phrases import euros, spending_on
from pecule.money import ZERO, rounded
from pecule.narration.language import FRENCH, sentence


def follow_up(action: Action, month: MonthData) -> FollowUp:
    actual = _actual(action, month)
    subject = "votre épargne" if action.bucket == "compound" else spending_on(action.category)
    if actual is None:
        text = sentence(f"ce mois ne permet pas de vérifier l’objectif de {euros(action.target)} sur {subject}")
        return FollowUp(category=action.category, target=action.target, actual=None, met=None, margin=None, text=text)
    margin = rounded(actual - action.target if action.bucket == "compound" else action.target - actual)
    if margin < 0:
        verdict = f"objectif manqué de {euros(-margin)}"
    else:
        verdict = f"objectif tenu, avec {euros(margin)} de marge" if margin else "objectif tenu"
    return FollowUp(
        category=action.category,
        target=action.target,
        actual=rounded(actual),
        met=margin >= 0,
        margin=margin,
        text=sentence(subject + FRENCH.typeset(f" : {euros(actual)} pour {euros(action.target)} visés, {verdict}")),
    )


def _actual(action: Action, month: MonthData) -> Decimal | None:
    if not month.complete:
        return None
    if action.category == BUCKET_NAMES[action.bucket]:
        return month.money_map.amount(action.bucket)
    return amounts_by_key(month).get(name_key(action.category), ZERO) if month.category_breakdown else None
