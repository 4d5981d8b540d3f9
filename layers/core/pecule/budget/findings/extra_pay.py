"""A thirteenth month, a bonus or an allowance, which flatters one month."""

from collections.abc import Iterator
from decimal import Decimal
from statistics import median

from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import INCOME
from pecule.money import ZERO, rounded

MIN_HISTORY = 2
# Pay is regular when it keeps this close to its median, and extra this far above it.
STEADY = Decimal("0.15")
EXTRA = Decimal("0.35")
MIN_INCOME_SHARE = Decimal("0.1")


def find(view: View) -> Iterator[Finding]:
    if view.has_uneven_income:
        return
    named = sum((entry.amount for entry in view.month.incomes if entry.trade == "bonus"), ZERO)
    above_usual = sum((_above_usual(view, payer, paid) for payer, paid in view.month.income_by_payer.items()), ZERO)
    extra = max(named, above_usual)
    if len(view.habit) >= MIN_HISTORY:
        # One line may hold both the pay and the bonus.
        extra = min(extra, view.month.income - median(month.income for month in view.habit))
    if extra > 0 and view.usual_income * MIN_INCOME_SHARE <= extra < view.month.income:
        # Only a label can tell a bonus from a summer job or a yearly allowance.
        cause = ", avec une prime ou un treizième mois" if named else ""
        text = (
            f"Vos revenus comptent environ {view.money(rounded(extra, 0))} de plus que d'ordinaire{cause}. "
            "Mieux vaut ne pas compter dessus pour les dépenses de chaque mois."
        )
        yield view.finding("extra_pay", "Revenu exceptionnel", extra, text, category=INCOME.name)


def _above_usual(view: View, payer: str, paid: Decimal) -> Decimal:
    earlier = [month.income_by_payer.get(payer, ZERO) for month in view.habit]
    if len(earlier) < MIN_HISTORY or not earlier[-1]:
        return ZERO
    usual = median(earlier)
    steady = sum(abs(amount - usual) <= usual * STEADY for amount in earlier) * 3 >= len(earlier) * 2
    # The same amount two months running is a rise.
    is_extra = usual and paid >= usual * (1 + EXTRA) and paid > earlier[-1] * (1 + STEADY)
    return paid - usual if steady and is_extra else ZERO
