"""Regular income that did not come."""

from collections.abc import Iterator
from decimal import Decimal
from statistics import median

from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import INCOME
from pecule.money import rounded

MIN_HISTORY = 2
MONTHS_COMPARED = 3
MIN_AMOUNT = 100
# Income is regular when its lowest month is this close to its highest.
STEADY = Decimal("0.5")
REPLACED = Decimal("0.8")
# Losing this share of income calls for help.
SERIOUS_SHARE = Decimal("0.25")


def find(view: View) -> Iterator[Finding]:
    months = view.habit[-MONTHS_COMPARED:]
    if not view.month.complete or len(months) < MIN_HISTORY or months[-1].when != view.month.when.previous:
        return
    brands = {entry.brand for entry in months[-1].entries}
    known = {payer for month in months for payer in month.income_by_payer}
    newcomers = sum(amount for payer, amount in view.month.income_by_payer.items() if payer not in known)
    for payer in sorted(months[-1].income_by_payer.keys() - view.month.income_by_payer.keys()):
        amounts = [month.income_by_payer.get(payer, Decimal(0)) for month in months]
        usual = median(amounts)
        # A new employer, or the same one under a new label, replaces the income.
        if usual < MIN_AMOUNT or min(amounts) < usual * STEADY or newcomers >= usual * REPLACED:
            continue
        brand = payer if payer in brands else None
        text = (
            f"Un revenu d'environ {view.money(rounded(usual, 0))} par mois{f' ({brand})' if brand else ''} n'est pas "
            "arrivé ce mois-ci. Si ce n'était pas prévu, contactez sans attendre celui qui le verse."
        )
        right_to = "budget_help" if usual >= view.usual_income * SERIOUS_SHARE else None
        yield view.finding(
            "income_stopped", brand or "Revenu régulier", usual, text, category=INCOME.name, right_to=right_to
        )
