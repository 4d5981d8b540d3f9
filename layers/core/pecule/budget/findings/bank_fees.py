"""Fees for incidents, or a dear account."""

from collections.abc import Iterator
from decimal import Decimal

from pecule.budget.findings.tally import Tally
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import BANK_FEES
from pecule.ledger.counting.count import total

INCIDENTS = ("intervention", "rejection", "overdraft")
MIN_INCIDENT_FEES = 3
DEAR_ACCOUNT = 20
MONTHS_AVERAGED = 3


def find(view: View) -> Iterator[Finding]:
    fees = total((entry for entry in view.month.entries if entry.category is BANK_FEES), "core")
    incidents = min(fees, _incident_fees(view.month))
    if incidents < MIN_INCIDENT_FEES and fees < DEAR_ACCOUNT:
        return
    text = f"Votre banque a prélevé {view.money(fees)} de frais ce mois-ci"
    if incidents:
        part = "tous liés" if incidents == fees else f"dont {view.money(incidents)} liés"
        text += f", {part} à un découvert ou à un incident. Vous pouvez lui demander un geste commercial."
    else:
        text += ". Vérifiez que vous utilisez les services qu'ils couvrent."
    recent = [_incident_fees(month) for month in (*view.earlier, view.month)[-MONTHS_AVERAGED:]]
    trades = {entry.trade for entry in view.month.debits}
    repeated = sum(map(bool, recent)) > 1
    yield view.finding(
        "bank_fees",
        BANK_FEES.name,
        fees,
        text,
        category=BANK_FEES.name,
        right_to=next((trade for trade in INCIDENTS[:2] if trade in trades), "budget_help" if repeated else None),
        # One bad month is not a saving to be made every month.
        monthly_saving=min(incidents, sum(recent) / Decimal(len(recent))) if repeated else Decimal(0),
    )


def _incident_fees(month: Tally) -> Decimal:
    return total((entry for entry in month.debits if entry.category is BANK_FEES and entry.trade in INCIDENTS), "core")
