"""Spending above income, month after month."""

from collections.abc import Iterator
from decimal import Decimal

from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.money import ZERO

MONTHS = 3
MIN_INCOME_SHARE = Decimal("0.02")
MONTHS_IN_PERSPECTIVE = 12


def find(view: View) -> Iterator[Finding]:
    # With no income at all, the files more likely hold only a card or a second account.
    in_deficit = [month for month in view.months[-MONTHS:] if month.complete and 0 < month.income < month.spending]
    deficit = sum((month.spending - month.income for month in in_deficit), ZERO)
    if len(in_deficit) < MONTHS or deficit < view.usual_income * MIN_INCOME_SHARE * MONTHS:
        return
    text = f"Vos dépenses ont dépassé vos revenus {MONTHS} mois de suite, de {view.money(deficit)} en tout."
    year = (*view.habit, view.month)[-MONTHS_IN_PERSPECTIVE:]
    surplus = sum((month.income - month.spending for month in year), ZERO)
    if surplus <= 0:
        yield view.finding("repeated_deficit", "Déficit répété", deficit, text, right_to="budget_help")
    elif not view.has_uneven_income:
        # Lean months that good ones pay for are how an uneven income works; on a steady one they are news.
        text += f" Sur {len(year)} mois, vous restez en excédent de {view.money(surplus)}."
        yield view.finding("repeated_deficit", "Déficit répété", deficit, text)
