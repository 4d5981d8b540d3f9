"""Whether the targets that last month's plan showed were met, and by how much."""

from collections.abc import Sequence
from decimal import Decimal

from pecule.budget.months import MonthData
from pecule.budget.plan.one_offs import OneOff
from pecule.budget.response import Action, FollowUp
from pecule.budget.score import BUCKET_NAMES
from pecule.budget.window import amounts_by_key, name_key
from pecule.budget.wording.phrases import euros, spending_on
from pecule.money import ZERO, rounded
from pecule.narration.language import FRENCH, sentence

# The other kinds show no target that a month's totals could be held to.
JUDGED_KINDS = ("reduce", "hold", "save")
# A target is met within the larger of these.
TOLERANCE = Decimal(5)
TOLERANCE_SHARE = Decimal("0.05")


def follow_up(actions: Sequence[Action], month: MonthData, one_offs: Sequence[OneOff]) -> list[FollowUp]:
    unusual = sum((one_off.amount for one_off in one_offs), ZERO)
    shown = [action for action in actions if action.kind in JUDGED_KINDS and action.target > 0]
    return [_judged(action, month, unusual) for action in shown]


def _judged(action: Action, month: MonthData, unusual: Decimal) -> FollowUp:
    actual, target = _actual(action, month), euros(action.target)
    is_saving = action.bucket == "compound"
    subject = "votre épargne" if is_saving else spending_on(action.category)
    if actual is None:
        text = sentence(f"ce mois ne permet pas de vérifier l’objectif de {target} sur {subject}")
        return FollowUp(category=action.category, target=action.target, actual=None, met=None, margin=None, text=text)

    margin = rounded(actual - action.target if is_saving else action.target - actual)
    tolerance = max(TOLERANCE, action.target * TOLERANCE_SHARE)
    if margin < -tolerance:
        verdict = f"objectif manqué de {euros(rounded(-margin, 0))}"
    elif margin > tolerance:
        verdict = f"objectif tenu, avec {euros(rounded(margin, 0))} de marge"
    else:
        verdict = "objectif tenu, à peu de chose près" if margin < 0 else "objectif tenu"
    shown = euros(rounded(actual, 0))
    if is_saving and actual <= 0:
        text = f"{subject} : le mois n’a rien laissé pour le virement de {target}"
    elif is_saving:
        text = f"{subject} : le mois a laissé {shown} pour {target} visés, {verdict}"
    else:
        text = f"{subject} : {shown} pour {target} visés, {verdict}"
    if is_saving and margin < -tolerance <= margin + unusual:
        text += f" ; {euros(rounded(unusual, 0))} de paiements inhabituels l’expliquent"
    return FollowUp(
        category=action.category,
        target=action.target,
        actual=rounded(actual),
        met=margin >= -tolerance,
        margin=margin,
        text=sentence(FRENCH.typeset(text)),
    )


def _actual(action: Action, month: MonthData) -> Decimal | None:
    if not month.complete:
        return None
    if action.category == BUCKET_NAMES[action.bucket]:
        return month.money_map.amount(action.bucket)
    return amounts_by_key(month).get(name_key(action.category), ZERO) if month.category_breakdown else None
