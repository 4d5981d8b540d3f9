"""Regular income that did not come."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from statistics import median

from pecule.budget.findings.tally import Tally
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import INCOME
from pecule.ledger.entries import Entry
from pecule.money import ZERO, rounded

MIN_HISTORY = 2
MONTHS_COMPARED = 3
# Where income comes and goes, a client must have paid for this long to be missed.
MONTHS_COMPARED_IF_UNEVEN = 6
MIN_AMOUNT = 100
# Income is regular when its lowest month is at least this part of its usual one.
STEADY = Decimal("0.5")
REPLACED = Decimal("0.8")
# Losing this share of income calls for help.
SERIOUS_SHARE = Decimal("0.25")


def find(view: View) -> Iterator[Finding]:
    months = view.habit[-MONTHS_COMPARED:]
    if not view.month.complete or len(months) < MIN_HISTORY or months[-1].when != view.month.when.previous:
        return
    known = {payer for month in months for payer in month.income_by_payer}
    newcomers = sum(amount for payer, amount in view.month.income_by_payer.items() if payer not in known)
    for payer in sorted(months[-1].income_by_payer.keys() - view.month.income_by_payer.keys()):
        payments = [entry for entry in months[-1].incomes if entry.payee == payer]
        usual = _usual(view, payer, payments)
        # A new employer, or the same one under a new label, replaces the income.
        if usual < MIN_AMOUNT or newcomers >= usual * REPLACED:
            continue
        brand = payments[-1].brand
        text = (
            f"Un revenu d'environ {view.money(rounded(usual, 0))} par mois{f' ({brand})' if brand else ''} n'est pas "
            "arrivé ce mois-ci. Si ce n'était pas prévu, contactez sans attendre celui qui le verse."
        )
        right_to = "budget_help" if usual >= view.usual_income * SERIOUS_SHARE else None
        yield view.finding(
            "income_stopped", brand or "Revenu régulier", usual, text, category=INCOME.name, right_to=right_to
        )


def _usual(view: View, payer: str, last_payments: Sequence[Entry]) -> Decimal:
    """Zero for what was never a monthly income."""
    if all(entry.trade == "bonus" for entry in last_payments):
        return ZERO
    months: Sequence[Tally] = view.habit[-MONTHS_COMPARED:]
    if view.has_uneven_income:
        months = view.habit[-MONTHS_COMPARED_IF_UNEVEN:]
        if len(months) < MONTHS_COMPARED_IF_UNEVEN:
            return ZERO
    amounts = [month.income_by_payer.get(payer, ZERO) for month in months]
    usual = median(amounts)
    return usual if min(amounts) >= usual * STEADY else ZERO
