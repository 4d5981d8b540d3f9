"""A subscription that was not there before: often a free trial that ran out."""

from collections.abc import Iterator

from pecule.budget.findings.naming import PER, label, payment
from pecule.budget.findings.overlapping_subscriptions import SERVICES
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import INSURANCE, TELECOM
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.cadence import Cadence
from pecule.ledger.patterns.instalments import is_instalment
from pecule.periods import french_day

MONTHS_SHOWN = 3
# Above this, a first payment is more likely a year's than a month's.
MAX_MONTHLY_PRICE = 40


def find(view: View) -> Iterator[Finding]:
    for charge in view.charges:
        first = charge.payments[0]
        optional = first.bucket == "choice" or first.category in (TELECOM, INSURANCE)
        monthly = charge.cadence not in (Cadence.QUARTERLY, Cadence.YEARLY)
        if optional and monthly and first.wording.channel != "transfer" and _is_new(view, first):
            text = (
                f"Le {payment(first)} est nouveau : {view.money(charge.price)} {PER[charge.cadence]} depuis le "
                f"{french_day(first.date)}, soit {view.money(charge.yearly(charge.price))} par an. Est-il bien voulu ?"
            )
            yield view.finding("new_subscription", label(first), charge.price, text, category=first.category.name)
    for first, *others in view.month.paid_to.values():
        if first.trade not in SERVICES or others or is_instalment(first) or view.is_dismissed([first]):
            continue
        price = -first.amount
        if price <= MAX_MONTHLY_PRICE and _is_new(view, first):
            text = (
                f"Un premier {payment(first)} de {view.money(price)} est passé le {french_day(first.date)}. "
                f"S'il revient chaque mois, il vous coûtera {view.money(price * 12)} par an."
            )
            yield view.finding("new_subscription", label(first), price, text, category=first.category.name)


def _is_new(view: View, first: Entry) -> bool:
    before = [month for month in view.earlier if month.when < first.month]
    # Only a whole month of the same account can show that it was not there.
    seen_without = any(month.complete and first.account in month.accounts for month in before)
    is_recent = view.month.when.since(first.month) < MONTHS_SHOWN
    return is_recent and seen_without and not any(first.payee in month.paid_to for month in before)
