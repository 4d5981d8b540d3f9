"""Whether the targets that last month's plan showed were met, and by how much."""

from collections.abc import Sequence
from decimal import Decimal

from pecule.budget.months import MonthData
from pecule.budget.plan.one_offs import OneOff
from pecule.budget.response import Action, FollowUp
from pecule.budget.score import BUCKET_NAMES
from pecule.budget.window import amounts_by_key, name_key
from pecule.budget.wording.phrases import euros, round_euros, spending_on
from pecule.money import ZERO, rounded
from pecule.narration.language import FRENCH, sentence

# The other kinds show no target that a month's totals could be held to.
JUDGED_KINDS = ("reduce", "hold", "save")
# A target is met within the larger of these.
TOLERANCE = Decimal(5)
TOLERANCE_SHARE = Decimal("0.05")


def follow_up(actions: Sequence[Action], month: MonthData, one_offs: Sequence[OneOff]) -> list[FollowUp]:
    shown = [action for action in actions if action.kind in JUDGED_KINDS and action.target > 0]
    return [_judged(action, month, one_offs) for action in shown]


def _judged(action: Action, month: MonthData, one_offs: Sequence[OneOff]) -> FollowUp:
    actual, target = _actual(action, month), euros(action.target)
    is_saving = action.bucket == "compound"
    subject = "votre épargne" if is_saving else spending_on(action.category)
    if actual is None:
        text = sentence(f"ce mois ne permet pas de vérifier l’objectif de {target} sur {subject}")
        return FollowUp(category=action.category, target=action.target, actual=None, met=None, margin=None, text=text)

    if is_saving:
        actual, text = _on_savings(action.target, actual, one_offs)
        margin = rounded(actual - action.target)
    else:
        margin = rounded(action.target - actual)
        text = f"{round_euros(actual)} pour {target} visés, {_verdict(margin, action.target)}"
    return FollowUp(
        category=action.category,
        target=action.target,
        actual=rounded(actual),
        met=_is_met(margin, action.target),
        margin=margin,
        text=sentence(FRENCH.typeset(f"{subject} : {text}")),
    )


def _on_savings(target: Decimal, left: Decimal, one_offs: Sequence[OneOff]) -> tuple[Decimal, str]:
    """What counts as left by the month, and the words for it. A yearly bill is the provision's to pay."""
    yearly = sum((one_off.amount for one_off in one_offs if one_off.is_yearly), ZERO)
    unusual = sum((one_off.amount for one_off in one_offs), ZERO)
    setting = ""
    if yearly and not _is_met(left - target, target):
        left, unusual = left + yearly, unusual - yearly
        setting = f"hors {round_euros(yearly)} de factures annuelles, "
    margin = rounded(left - target)
    if left <= 0:
        text = f"le mois n’a rien laissé pour le virement de {euros(target)}"
    else:
        text = f"le mois a laissé {round_euros(left)} pour {euros(target)} visés, {_verdict(margin, target)}"
    if not _is_met(margin, target) and _is_met(margin + unusual, target):
        text += f" ; {round_euros(unusual)} de paiements inhabituels l’expliquent"
    return left, setting + text


def _is_met(margin: Decimal, target: Decimal) -> bool:
    return margin >= -_tolerance(target)


def _tolerance(target: Decimal) -> Decimal:
    return max(TOLERANCE, target * TOLERANCE_SHARE)


def _verdict(margin: Decimal, target: Decimal) -> str:
    if not _is_met(margin, target):
        return f"objectif manqué de {round_euros(-margin)}"
    if margin > _tolerance(target):
        return f"objectif tenu, avec {round_euros(margin)} de marge"
    return "objectif tenu, à peu de chose près" if margin < 0 else "objectif tenu"


def _actual(action: Action, month: MonthData) -> Decimal | None:
    if not month.complete:
        return None
    if action.category == BUCKET_NAMES[action.bucket]:
        return month.money_map.amount(action.bucket)
    return amounts_by_key(month).get(name_key(action.category), ZERO) if month.category_breakdown else None
