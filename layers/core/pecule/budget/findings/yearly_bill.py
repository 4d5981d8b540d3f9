"""A bill that comes once a year, and weighs on one month."""

from collections.abc import Iterator
from decimal import Decimal

from pecule.budget.findings.naming import label, payment
from pecule.budget.findings.rights import right_to_switch
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import INSURANCE, TAXES
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.cadence import Cadence
from pecule.periods import french_day

MIN_AMOUNT = Decimal(100)
MIN_INCOME_SHARE = Decimal("0.04")
# Without earlier months, only this much shows that a yearly tax is not paid by monthly instalments.
MIN_INCOME_SHARE_UNSEEN = Decimal("0.15")
# A quarterly bill would show in this many months.
MONTHS_WITHOUT = 3
USUALLY_YEARLY = (TAXES, INSURANCE)


def find(view: View) -> Iterator[Finding]:
    for bill in bills(view):
        text = (
            f"Le {payment(bill)} de {view.money(-bill.amount)} du {french_day(bill.date)} ressemble à une "
            f"facture annuelle. Mettre {view.money(-bill.amount / 12)} de côté chaque mois couvrirait la prochaine."
        )
        category = bill.category.name
        yield view.finding(
            "yearly_bill", label(bill), -bill.amount, text, category=category, right_to=right_to_switch(bill)
        )


def bills(view: View) -> list[Entry]:
    floor = max(MIN_AMOUNT, view.usual_income * MIN_INCOME_SHARE)
    yearly = {charge.last.id for charge in view.charges if charge.cadence is Cadence.YEARLY}
    large = (entry for entry in view.month.debits if -entry.amount >= floor)
    return [entry for entry in large if entry.id in yearly or _looks_yearly(view, entry)]


def _looks_yearly(view: View, entry: Entry) -> bool:
    said = entry.trade == "yearly" or entry.wording.says("yearly")
    if not (said or entry.category in USUALLY_YEARLY) or view.is_recurring(entry):
        return False
    if len(view.habit) < (1 if said else MONTHS_WITHOUT - 1):
        return entry.wording.says("yearly") or (said and -entry.amount >= view.usual_income * MIN_INCOME_SHARE_UNSEEN)
    return not any(month.holds_the_like_of(entry) for month in view.earlier[-MONTHS_WITHOUT:])
