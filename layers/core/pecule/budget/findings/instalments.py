"""A purchase that is being paid in several goes."""

from collections.abc import Iterator

from pecule.budget.findings.naming import instalment_label
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.patterns.instalments import InstalmentPlan
from pecule.money import ZERO
from pecule.periods import Month, french_date


def find(view: View) -> Iterator[Finding]:
    for plan in view.instalments:
        is_known = plan.is_length_stated or plan.has_precedent
        name = instalment_label(plan)
        yield view.finding(
            "instalments",
            name,
            plan.amount_left if is_known else ZERO,
            f"Paiement en plusieurs fois ({name}) : {progress(view, plan)}",
            category=plan.last.category.name,
            per_month=plan.price,
            ends=Month.of(plan.dates_left[-1]) if plan.is_length_stated else None,
        )


def progress(view: View, plan: InstalmentPlan) -> str:
    """What is paid and what is left, with no capital: it follows a colon."""
    price = view.money(plan.price)
    left = f"il reste {view.money(plan.amount_left)} à payer, jusqu'au {french_date(plan.dates_left[-1])}"
    if plan.is_length_stated:
        return f"échéance {plan.paid} sur {plan.length}, de {price} ; {left}."
    seen = f"{plan.paid} échéances de {price} sont passées"
    if plan.paid == 1:
        seen = f"une échéance de {price} est passée"
    like = ", comme le précédent" if plan.has_precedent else ""
    return f"{seen}. Le relevé ne dit pas combien il y en a ; s'il est en {plan.length} fois{like}, {left}."
