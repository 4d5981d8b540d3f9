"""A bill that comes once a year, and weighs on one month."""

from collections.abc import Iterator
from decimal import Decimal

from pecule.budget.findings.contracts import is_level
from pecule.budget.findings.naming import label, payment
from pecule.budget.findings.rights import right_to_switch
from pecule.budget.findings.tally import Tally
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import INSURANCE, TAXES
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.cadence import Cadence
from pecule.ledger.patterns.instalments import is_instalment
from pecule.periods import french_day

MIN_AMOUNT = Decimal(100)
MIN_INCOME_SHARE = Decimal("0.04")
# Without earlier months, only this much shows that a yearly tax is not paid by monthly instalments.
MIN_INCOME_SHARE_UNSEEN = Decimal("0.15")
# A quarterly bill would show in this many months.
MONTHS_WITHOUT = 3
USUALLY_YEARLY = (TAXES, INSURANCE)
# Contributions come every month or quarter, and a fine once.
NEVER_YEARLY = frozenset(("urssaf", "amende", "amendes", "antai", "tva"))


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
    yearly = {charge.last.id for charge in view.charges if charge.cadence is Cadence.YEARLY}
    found = []
    for entry in view.month.debits:
        if is_large(view, entry) and (entry.id in yearly or _looks_yearly(view, entry)):
            found.append(entry)
    return found


def is_large(view: View, entry: Entry) -> bool:
    return -entry.amount >= max(MIN_AMOUNT, view.usual_income * MIN_INCOME_SHARE)


def is_said_yearly(entry: Entry) -> bool:
    return entry.trade == "yearly" or entry.wording.says("yearly")


def may_be_yearly(view: View, entry: Entry) -> bool:
    if view.is_recurring(entry) or view.is_dismissed([entry]) or is_instalment(entry):
        return False
    if is_said_yearly(entry):
        return True
    return entry.category in USUALLY_YEARLY and NEVER_YEARLY.isdisjoint(entry.wording.words)


def is_paid_in(month: Tally, bill: Entry) -> bool:
    """Whether that month holds another payment of the same contract."""
    others = [entry for entry in month.paid_to.get(bill.payee, ()) if entry.id != bill.id]
    if bill.category is INSURANCE:
        # One insurer holds several policies, each at its own premium.
        return any(is_level(entry, bill) for entry in others)
    ratio = 2 if is_said_yearly(bill) else 3
    return any(entry.amount * ratio < bill.amount for entry in others)


def _looks_yearly(view: View, entry: Entry) -> bool:
    if not may_be_yearly(view, entry):
        return False
    said = is_said_yearly(entry)
    if len(view.habit) < (1 if said else MONTHS_WITHOUT - 1):
        return entry.wording.says("yearly") or (said and -entry.amount >= view.usual_income * MIN_INCOME_SHARE_UNSEEN)
    return not any(is_paid_in(month, entry) for month in view.earlier[-MONTHS_WITHOUT:])
