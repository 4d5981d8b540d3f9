"""Fees above what French law allows."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from pecule.budget.findings.incidents import paid
from pecule.budget.findings.rights import right
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import BANK_FEES
from pecule.ledger.entries import Entry
from pecule.money import ZERO

CAPPED = {"intervention": "commissions d'intervention", "rejection": "frais de rejet"}


def find(view: View) -> Iterator[Finding]:
    if view.currency != "EUR":
        return
    for trade, name in CAPPED.items():
        fees = capped_fees(view.month.debits, trade)
        over = excess(fees, trade)
        if over:
            text = (
                f"Vos {name} atteignent {view.money(paid(fees))} ce mois-ci et "
                f"semblent dépasser de {view.money(over)} le plafond légal. Demandez-en le détail à votre banque."
            )
            yield view.finding("fee_over_cap", name.capitalize(), over, text, category=BANK_FEES.name, right_to=trade)


def capped_fees(debits: Sequence[Entry], trade: str) -> list[Entry]:
    # A rejected cheque has other caps.
    return [entry for entry in debits if entry.trade == trade and not entry.wording.says("cheque")]


def excess(fees: Sequence[Entry], trade: str) -> Decimal:
    """`fees` are one month's."""
    caps, over = right(trade), ZERO
    for account in {entry.account for entry in fees}:
        amounts = [-entry.amount for entry in fees if entry.account == account]
        # Banks group fees on one line, so a multiple of the cap is taken for several.
        allowed = sum(amount if amount % caps.cap_each == 0 else min(amount, caps.cap_each) for amount in amounts)
        over += sum(amounts) - min(allowed, caps.cap_monthly)
    return over
