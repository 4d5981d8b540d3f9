"""One purchase far above anything that this household usually buys."""

from collections.abc import Iterator
from decimal import Decimal

from pecule.budget.findings import double_charge, yearly_bill
from pecule.budget.findings.contracts import is_bill
from pecule.budget.findings.naming import label, payment
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import HOUSING, LOANS, TAXES
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.anomalies import Habit
from pecule.money import ZERO
from pecule.periods import french_day

MIN_HISTORY = 2
MIN_AMOUNT = Decimal(200)
MIN_INCOME_SHARE = Decimal("0.1")
# Times the largest purchase of an ordinary month.
MIN_RATIO = Decimal("2.5")


def find(view: View) -> Iterator[Finding]:
    for entry in purchases(view):
        habit = "vos factures habituelles" if is_bill(entry) else "vos achats habituels"
        text = (
            f"Le {payment(entry)} de {view.money(-entry.amount)} du {french_day(entry.date)} dépasse de loin {habit}."
        )
        yield view.finding("large_purchase", label(entry), -entry.amount, text, category=entry.category.name)


def purchases(view: View) -> list[Entry]:
    """The largest first."""
    if len(view.habit) < MIN_HISTORY:
        return []
    floor = max(MIN_AMOUNT, view.usual_income * MIN_INCOME_SHARE)
    told_otherwise = {bill.id for bill in yearly_bill.bills(view)}
    told_otherwise |= {second.id for _, second in double_charge.pairs(view)}
    large = (entry for entry in view.month.debits if -entry.amount >= floor and entry.id not in told_otherwise)
    unusual = [entry for entry in large if _is_purchase(view, entry) and not _paid_before(view, entry)]
    # Most months have none, which spares a pass over a year of purchases.
    if not unusual:
        return []
    habit_floor = _usual_largest(view) * MIN_RATIO
    return sorted((entry for entry in unusual if -entry.amount >= habit_floor), key=lambda entry: entry.amount)


def _usual_largest(view: View) -> Decimal:
    largest = [
        max((-entry.amount for entry in month.debits if _is_purchase(view, entry)), default=ZERO)
        for month in view.habit
    ]
    return Habit.of(largest).centre


def _is_purchase(view: View, entry: Entry) -> bool:
    return (
        entry.trade != "card_total" and entry.category not in (HOUSING, LOANS, TAXES) and not view.is_recurring(entry)
    )


def _paid_before(view: View, entry: Entry) -> bool:
    return any(month.holds_the_like_of(entry) for month in view.earlier)
