"""Spending that will not come back next month, and so calls for no lasting cut."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from pecule.budget.score import BudgetBucket
from pecule.budget.window import Line, Window
from pecule.ledger import categories
from pecule.money import ZERO

MIN_SHARE_OF_INCOME = Decimal("0.08")
MIN_AMOUNT = Decimal(100)
MIN_TIMES_USUAL = 4
FINDING_KINDS = ("large_purchase", "yearly_bill")
# A jump in these is a new habit or a new contract, not a purchase.
_RECURRING_BY_NATURE = (
    categories.DINING,
    categories.GROCERIES,
    categories.SUBSCRIPTIONS,
    categories.TOBACCO_AND_BETS,
    categories.TAXIS,
    categories.HOUSING,
    categories.LOANS,
    categories.CHILDREN,
    categories.TELECOM,
    categories.BANK_FEES,
    categories.CASH,
    categories.UNKNOWN,
)


class OneOff(NamedTuple):
    line: Line
    amount: Decimal
    is_yearly: bool = False


def find_one_offs(window: Window) -> list[OneOff]:
    """Largest first."""
    found = (_reported(line, window) or _apparent(line, window) for line in window.lines)
    placed = [_in_a_bucket(one_off, window) for one_off in found if one_off]
    return sorted(placed, key=lambda one_off: -one_off.amount)


def _in_a_bucket(one_off: OneOff, window: Window) -> OneOff:
    """A purchase under an unknown name is in the bucket that rose with it."""
    if one_off.line.bucket:
        return one_off
    buckets: tuple[BudgetBucket, ...] = ("core", "choice")
    risen = max(buckets, key=lambda bucket: window.bucket_line(bucket).rise)
    return one_off._replace(line=replace(one_off.line, bucket=risen))


def _reported(line: Line, window: Window) -> OneOff | None:
    findings = window.findings_on(line, *FINDING_KINDS)
    amount = min(line.current, sum((abs(finding.amount) for finding in findings), ZERO))
    return OneOff(line, amount, all(finding.kind == "yearly_bill" for finding in findings)) if amount else None


def _apparent(line: Line, window: Window) -> OneOff | None:
    if not line.past or line.current < MIN_TIMES_USUAL * line.usual or line.category in _RECURRING_BY_NATURE:
        return None
    # Twice running, it has begun to be a habit.
    if line.past[-1] * 2 > line.current and line.category is not categories.TRAVEL:
        return None
    amount = line.rise - sum(abs(finding.amount) for finding in window.findings_on(line, "double_charge"))
    is_large = amount >= max(MIN_AMOUNT, window.current.total_income * MIN_SHARE_OF_INCOME)
    # A category that was merely renamed or newly listed does not move the totals.
    total_rise = window.bucket_line("core").rise + window.bucket_line("choice").rise
    return OneOff(line, amount) if is_large and total_rise * 2 >= amount else None
