"""The rows that a report's findings speak of.

They are looked up when shown: stored with the month, they would change its digest and have it mailed again.
"""

from collections.abc import Sequence

from pecule.budget.findings.naming import label
from pecule.budget.months import Finding
from pecule.budget.response import AdviceResponse
from pecule.ledger.entries import Entry
from pecule.periods import Month
from pecule.services.household.keeping.ledger import HouseholdLedger

MONTHS_SEARCHED = 12
# They travel in an address.
MOST_CITED = 100
_ABOUT_A_CATEGORY = ("bank_fees", "category_spike", "extra_pay", "fee_over_cap", "fragile_customer")
_ABOUT_ONE_PAYMENT = ("double_charge", "large_purchase", "yearly_bill")
_ABOUT_A_PAYEE = ("income_stopped", "new_subscription", "price_rise", "recurring", "revolving_credit")


def with_cited_rows(advice: AdviceResponse, ledger: HouseholdLedger) -> AdviceResponse:
    if not advice.findings:
        return advice
    month = Month.parse(advice.month)
    entries = ledger.entries(month.plus(1 - MONTHS_SEARCHED), month)
    findings = []
    for finding in advice.findings:
        rows = _rows_of(finding, month, entries)[-MOST_CITED:]
        findings.append(finding.model_copy(update={"transactions": [entry.id for entry in rows]}))
    return advice.model_copy(update={"findings": findings})


def _rows_of(finding: Finding, month: Month, entries: Sequence[Entry]) -> list[Entry]:
    of_category = [entry for entry in entries if entry.category.name == finding.category]
    of_month = [entry for entry in of_category if entry.month == month]
    if finding.kind in _ABOUT_A_CATEGORY:
        return of_month
    if finding.kind in _ABOUT_ONE_PAYMENT:
        # The first of two equal debits may end the month before.
        recent = [entry for entry in of_category if entry.month >= month.previous]
        return [entry for entry in recent if label(entry) == finding.label and -entry.amount == finding.amount]
    if finding.kind in _ABOUT_A_PAYEE:
        # A credit's drawings are not in the category of its repayments.
        among = entries if finding.label != finding.category else of_category
        return [entry for entry in among if label(entry) == finding.label]
    if finding.kind == "overlapping_subscriptions":
        return [entry for entry in entries if entry.month == month and entry.brand and entry.brand in finding.label]
    if finding.kind == "instalments" and finding.per_month:
        # A first instalment may differ by a few cents, which round the price.
        return [entry for entry in of_category if abs(entry.amount + finding.per_month) < 1]
    return []
