"""The same amount taken twice by the same merchant."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from pecule.budget.findings.contracts import is_bill
from pecule.budget.findings.naming import label, payment
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import BANK_FEES, CASH, HEALTH, TRANSPORT
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.instalments import is_instalment
from pecule.periods import french_day

# Two coffees or two cinema seats are not a mistake.
MIN_PURCHASE = 20
MAX_DAYS_BETWEEN_PURCHASES = 1
MAX_DAYS_BETWEEN_BILLS = 5
# A return ticket and two children at the doctor's come in equal pairs.
OFTEN_IN_PAIRS = (TRANSPORT, HEALTH)
# A garage or a dentist paid twice is still worth a look.
MAX_USUAL_PAIR = 200


def find(view: View) -> Iterator[Finding]:
    for first, second in pairs(view):
        when = f"le {french_day(first.date)}"
        if first.date != second.date:
            when += f" et le {french_day(second.date)}"
        text = (
            f"Le {payment(second)} de {view.money(-second.amount)} apparaît deux fois, {when}. "
            "S'il s'agit d'un doublon, demandez-en le remboursement."
        )
        yield view.finding("double_charge", label(second), -second.amount, text, category=second.category.name)


def pairs(view: View) -> Iterator[tuple[Entry, Entry]]:
    for payee, entries in view.month.paid_to.items():
        alike: dict[tuple[str, Decimal], list[Entry]] = defaultdict(list)
        for entry in entries:
            if not entry.transaction.split_from:
                alike[entry.account, entry.amount].append(entry)
        for first, second in (pair for pair in alike.values() if payee and len(pair) == 2):
            if _is_suspect(view, first, second):
                yield first, second


def _is_suspect(view: View, first: Entry, second: Entry) -> bool:
    days = (second.date - first.date).days
    if days > MAX_DAYS_BETWEEN_BILLS or first.category is BANK_FEES or is_instalment(first):
        return False
    times_before = max((month.times_paid[first.payee, first.amount] for month in view.earlier), default=0)
    if times_before > 1:
        return False
    if is_bill(first):
        # Two phone lines are billed alike every month, so it takes a month with one bill to tell.
        return times_before == 1 or any(len(month.paid_to.get(first.payee, ())) < 2 for month in view.habit[-1:])
    if first.wording.channel in ("transfer", "cheque") or first.category is CASH:
        return False
    if first.category in OFTEN_IN_PAIRS and -first.amount <= MAX_USUAL_PAIR:
        return False
    return days <= MAX_DAYS_BETWEEN_PURCHASES and -first.amount >= MIN_PURCHASE
