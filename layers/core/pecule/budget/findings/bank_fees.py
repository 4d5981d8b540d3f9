"""Fees for incidents, or a dear account."""

from collections.abc import Iterator
from decimal import Decimal

from pecule.budget.findings.incidents import is_incident_fee, paid
from pecule.budget.findings.tally import Tally
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import BANK_FEES
from pecule.money import ZERO

MIN_INCIDENT_FEES = 3
DEAR_ACCOUNT = 20
MONTHS_AVERAGED = 3
MONTHS_ADDED_UP = 12


def find(view: View) -> Iterator[Finding]:
    fees = _fees(view.month)
    incidents = min(fees, _incident_fees(view.month))
    if incidents < MIN_INCIDENT_FEES and fees < DEAR_ACCOUNT:
        return
    recent = [_incident_fees(month) for month in view.months[-MONTHS_AVERAGED:]]
    is_repeated = sum(map(bool, recent)) > 1
    # One bad month is not a saving to be made every month.
    saving = ZERO
    if is_repeated:
        saving = min(incidents, sum(recent) / Decimal(len(recent)))
    yield view.finding(
        "bank_fees",
        BANK_FEES.name,
        fees,
        _text(view, fees, incidents, is_repeated),
        category=BANK_FEES.name,
        right_to=_right(view, is_repeated),
        monthly_saving=saving,
        per_month=incidents,
    )


def _text(view: View, fees: Decimal, incidents: Decimal, is_repeated: bool) -> str:
    text = f"Votre banque a prélevé {view.money(fees)} de frais ce mois-ci"
    if not incidents:
        return f"{text}. Vérifiez que vous utilisez les services qu'ils couvrent."
    part = "tous liés" if incidents == fees else f"dont {view.money(incidents)} liés"
    text += f", {part} à un découvert ou à un incident."
    if is_repeated:
        months = view.months[-MONTHS_ADDED_UP:]
        text += f" En {len(months)} mois, ses frais vous ont coûté {view.money(sum(map(_fees, months), ZERO))}."
    return f"{text} Vous pouvez lui en demander le remboursement, à titre commercial."


def _right(view: View, is_repeated: bool) -> str | None:
    trades = {entry.trade for entry in view.month.debits}
    for trade in ("intervention", "rejection"):
        if trade in trades:
            return trade
    return "budget_help" if is_repeated else None


def _fees(month: Tally) -> Decimal:
    return month.by_category.get(BANK_FEES.name, ZERO)


def _incident_fees(month: Tally) -> Decimal:
    return paid(filter(is_incident_fee, month.debits))
