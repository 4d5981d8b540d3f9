"""Runs the detectors on a month."""

from pecule.budget.findings import (
    bank_fees,
    category_spike,
    debt_collection,
    double_charge,
    extra_pay,
    fee_over_cap,
    fragile_customer,
    income_stopped,
    instalments,
    large_purchase,
    new_subscription,
    overdraft,
    overlapping_subscriptions,
    price_rise,
    recurring,
    repeated_deficit,
    revolving_credit,
    yearly_bill,
)
from pecule.budget.findings.view import View
from pecule.budget.months import MAX_FINDINGS, Finding

# Best first: danger, money to claim back, debt, money to save every month, then what explains the month.
DETECTORS = (
    *(overdraft, debt_collection, income_stopped, repeated_deficit, fee_over_cap, double_charge),
    *(bank_fees, fragile_customer, revolving_credit, instalments),
    *(price_rise, overlapping_subscriptions, new_subscription),
    *(category_spike, large_purchase, yearly_bill, extra_pay),
)
MAX_OF_A_KIND = 5
# Each is a debt that the plan adds up.
MAX_INSTALMENT_PLANS = 20


def detect(view: View) -> list[Finding]:
    findings: list[Finding] = []
    for detector in DETECTORS:
        largest_first = sorted(detector.find(view), key=lambda found: -found.amount)
        findings += largest_first[: MAX_INSTALMENT_PLANS if detector is instalments else MAX_OF_A_KIND]
    findings += recurring.find(view)
    return findings[:MAX_FINDINGS]
