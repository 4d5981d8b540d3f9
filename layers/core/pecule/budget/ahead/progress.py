"""The month so far, against the ceilings and the savings transfer of its plan."""

import datetime as dt
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from pecule.budget.ahead.shapes import PlanProgress, SavingsProgress
from pecule.budget.findings.tally import Tally
from pecule.budget.response import Action
from pecule.budget.score import BUCKET_NAMES
from pecule.ledger.counting.count import total
from pecule.money import ZERO, rounded

WITH_CEILING = ("reduce", "hold")
# Spending comes in lumps, so it may lead the calendar by this part of the ceiling.
LEAD = Decimal("0.25")
TOLERANCE = Decimal("0.02")


def plan_progress(actions: Sequence[Action], month: Tally, day: dt.date) -> list[PlanProgress]:
    elapsed = Decimal(day.day) / month.when.last_day.day
    lines = []
    for action in actions:
        if action.kind not in WITH_CEILING or action.bucket == "compound":
            continue
        spent = month.by_category.get(action.category, ZERO)
        if action.category == BUCKET_NAMES[action.bucket]:
            spent = total(month.entries, action.bucket)
        lines.append(
            PlanProgress(
                category=action.category,
                target=action.target,
                spent=rounded(spent),
                left=rounded(action.target - spent),
                status=_status(spent, action.target, elapsed),
            )
        )
    return lines


def savings_progress(actions: Sequence[Action], month: Tally) -> SavingsProgress | None:
    for action in actions:
        if action.kind == "save" and action.target > 0:
            saved = rounded(total(month.entries, "compound"))
            return SavingsProgress(target=action.target, saved=saved, left=max(ZERO, action.target - saved))
    return None


def _status(spent: Decimal, target: Decimal, elapsed: Decimal) -> Literal["ok", "ahead", "over"]:
    if spent > target * (1 + TOLERANCE):
        return "over"
    if spent > target * (elapsed + LEAD):
        return "ahead"
    return "ok"
