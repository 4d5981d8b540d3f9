"""A category far above this household's habit, with no single payment to explain it."""

from collections.abc import Iterator
from decimal import Decimal

from pecule.budget.findings import double_charge, large_purchase, yearly_bill
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.budget.usual import usual_level
from pecule.ledger.categories import BANK_FEES, UNKNOWN
from pecule.ledger.counting.count import by_category
from pecule.ledger.patterns.anomalies import MIN_HISTORY, Habit
from pecule.money import ZERO

MIN_GAP = Decimal(100)
MIN_INCOME_SHARE = Decimal("0.05")
# Something bought only now and then has no habit to break, short of a large sum.
MIN_INCOME_SHARE_IF_OCCASIONAL = Decimal("0.1")
# A few months say little about the spread, so the month must also clear the highest of them by this much.
ABOVE_HIGHEST = Decimal("1.5")
# Months this close to each other show a budget that is kept, not chance.
STEADY = Decimal("1.25")
# Looser months, the highest at most this many times the lowest, are broken by as many times the highest.
LOOSE = 2
# More than the usual three: each month tries some ten categories, and their totals have a long tail.
CHANCE_DEVIATIONS = Decimal("3.5")


def find(view: View) -> Iterator[Finding]:
    if len(view.habit) < MIN_HISTORY:
        return
    explained = {entry.id for entry in (*large_purchase.purchases(view), *yearly_bill.bills(view))}
    explained |= {second.id for _, second in double_charge.pairs(view)}
    for name, amount in by_category(entry for entry in view.month.entries if entry.id not in explained).items():
        earlier = [month.by_category.get(name, ZERO) for month in view.habit]
        if name not in (UNKNOWN.name, BANK_FEES.name) and _is_spike(view, name, amount, earlier):
            spent, usual = view.month.by_category[name], usual_level(earlier)
            habit = f"contre {view.money(usual)} d'habitude" if usual > 0 else "alors qu'il est d'habitude nul"
            text = f"Le poste « {name} » atteint {view.money(spent)} ce mois-ci, {habit}."
            yield view.finding("category_spike", name, spent, text, category=name)


def _is_spike(view: View, name: str, amount: Decimal, earlier: list[Decimal]) -> bool:
    habit = Habit.of(earlier)
    share = MIN_INCOME_SHARE if min(earlier) > 0 else MIN_INCOME_SHARE_IF_OCCASIONAL
    if amount <= max(earlier) * ABOVE_HIGHEST or not habit.is_far(amount, max(MIN_GAP, view.usual_income * share)):
        return False
    lowest, highest = min(earlier), max(earlier)
    if highest <= lowest * STEADY or (highest <= lowest * LOOSE and amount >= highest * LOOSE):
        return True
    return amount - habit.usual > CHANCE_DEVIATIONS * _by_chance(view, name)


def _by_chance(view: View, name: str) -> Decimal:
    """The standard deviation of a month's gap to the usual, if the usual purchases fell on days at random."""
    purchases = (entry for month in view.habit for entry in month.debits if entry.category.name == name)
    variance = sum((entry.amount**2 for entry in purchases if not view.is_recurring(entry)), ZERO) / len(view.habit)
    # The usual is itself a mean of few months.
    return (variance + variance / len(view.habit)).sqrt()
