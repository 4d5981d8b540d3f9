"""What weighs on a household, and so which kind of plan it needs."""

from decimal import Decimal
from typing import NamedTuple, Self

from pecule.budget.income import MONTHS_TO_TRUST, Earnings
from pecule.budget.months import MonthBalances
from pecule.budget.profile import Profile
from pecule.budget.response import Situation
from pecule.budget.score import MoneyMap
from pecule.budget.window import Line, Window
from pecule.ledger.categories import BANK_FEES, LOANS
from pecule.money import ZERO
from pecule.text import fold

SMALLEST_OVERDRAFT = Decimal(20)
# No account's plain upkeep costs this much of a modest income.
COSTLY_FEES = Decimal(30)
COSTLY_FEES_SHARE = Decimal("0.01")
# Shares of the usual income.
COMFORTABLE_SURPLUS = Decimal("0.1")
IRREGULAR_SHORTFALL = Decimal("0.05")
MONTHS_TO_RECOVER = 3
# The label of an `overdraft_risk` finding that tells what happened, not what may.
OVERDRAFT_SEEN = "Découvert"
# The label of a `debt_collection` finding on money that was taken, not paid.
SEIZURE = "Saisie"


class Overdraft(NamedTuple):
    depth: Decimal
    deepest: Decimal
    at_month_end: bool
    # Savings would have covered it.
    is_covered: bool
    # None when the household has not said what its bank allows.
    is_allowed: bool | None


class RevolvingCredit(NamedTuple):
    line: Line
    repaid: Decimal


class Strain(NamedTuple):
    overdraft: Overdraft | None
    # The month's bank fees when they are more than an account's upkeep, or else zero.
    fees: Decimal
    revolving: RevolvingCredit | None
    # What a collector or a seizure took this month, or else zero.
    collected: Decimal
    # More goes out than comes in, and not only this month.
    lasting_deficit: bool
    situation: Situation

    @classmethod
    def of(cls, window: Window, earnings: Earnings, ordinary: MoneyMap, profile: Profile) -> Self:
        """`ordinary` is the month without its one-offs."""
        overdraft, fees, revolving = _overdraft(window, profile), _costly_fees(window, earnings), _revolving(window)
        collected, lasting = _collected(window), _deficit_lasts(window, earnings, ordinary)
        has_margin = earnings.dependable_surplus >= earnings.usual * COMFORTABLE_SURPLUS > 0 and not earnings.is_modest
        # One month of an irregular income, or part of a month, proves nothing.
        is_telling = window.current.complete and not earnings.is_irregular
        is_short = is_telling and not has_margin and ordinary.compound < 0 and not _is_a_stumble(window, earnings)
        has_no_income = is_telling and not ordinary.income
        is_in_debt = (revolving is not None or collected > 0 or fees >= COSTLY_FEES) and not has_margin

        situation: Situation = "tight"
        if lasting or is_short or has_no_income or is_in_debt or _is_serious(overdraft, fees):
            situation = "difficulty"
        elif earnings.is_irregular:
            situation = "irregular"
        elif has_margin:
            situation = "comfortable"
        return cls(overdraft, fees, revolving, collected, lasting, situation)


def _is_a_stumble(window: Window, earnings: Earnings) -> bool:
    """One deficit that a few of the household's other months make up for."""
    if len(window.past) < MONTHS_TO_TRUST or window.deficit_is_repeated or earnings.has_fallen:
        return False
    return earnings.dependable_surplus * MONTHS_TO_RECOVER >= -window.current.total_compound


def _overdraft(window: Window, profile: Profile) -> Overdraft | None:
    balances = window.current.balances or MonthBalances()
    at_the_end = -(balances.current or ZERO)
    seen = [abs(found.amount) for found in window.findings("overdraft_risk") if found.label == OVERDRAFT_SEEN]
    deepest = max(at_the_end, -(balances.lowest or ZERO), *seen)
    if deepest < SMALLEST_OVERDRAFT:
        return None
    at_month_end = at_the_end >= SMALLEST_OVERDRAFT
    return Overdraft(
        depth=at_the_end if at_month_end else deepest,
        deepest=deepest,
        at_month_end=at_month_end,
        is_covered=(balances.savings or ZERO) >= deepest,
        is_allowed=None if profile.overdraft is None else deepest <= profile.overdraft,
    )


def _is_serious(overdraft: Overdraft | None, fees: Decimal) -> bool:
    """A dip before pay day that cost nothing is worth a word, not a rescue plan."""
    if overdraft is None or overdraft.is_covered:
        return False
    return overdraft.at_month_end or overdraft.is_allowed is False or fees > 0


def _costly_fees(window: Window, earnings: Earnings) -> Decimal:
    for finding in window.findings("bank_fees"):
        if finding.per_month or finding.monthly_saving:
            return abs(finding.amount)
    line = window.line_of(BANK_FEES)
    if line and line.current >= max(COSTLY_FEES, earnings.usual * COSTLY_FEES_SHARE):
        return line.current
    return ZERO


def _revolving(window: Window) -> RevolvingCredit | None:
    if findings := window.findings("revolving_credit"):
        repaid = sum((finding.per_month or abs(finding.amount) for finding in findings), ZERO)
        line = window.line_named(LOANS.name) or Line(LOANS.name, "core", repaid, (), None, category=LOANS)
        return RevolvingCredit(line, repaid)
    for line in window.lines:
        if line.category is LOANS and {"renouvelable", "renouvelables", "revolving"} & set(fold(line.name).split()):
            return RevolvingCredit(line, line.current)
    return None


def _collected(window: Window) -> Decimal:
    """One payment to a bailiff may be a fee for a report: it takes a second one, or a seizure, to show a debt."""
    findings = window.findings("debt_collection")
    was_collected = any(found.kind == "debt_collection" for month in window.earlier for found in month.findings)
    if was_collected or any(found.label == SEIZURE for found in findings):
        return sum((abs(found.amount) for found in findings), ZERO)
    return ZERO


def _deficit_lasts(window: Window, earnings: Earnings, ordinary: MoneyMap) -> bool:
    if earnings.is_irregular:
        is_known = len(window.year) >= MONTHS_TO_TRUST
        return is_known and earnings.mean_surplus < -earnings.usual * IRREGULAR_SHORTFALL
    months_short = sum(month.total_compound < 0 for month in window.year)
    if earnings.mean_surplus < 0 and months_short >= 2:
        return True
    is_short_again = window.current.complete and window.deficit_is_repeated and ordinary.compound < 0
    return is_short_again and earnings.dependable_surplus < earnings.usual * COMFORTABLE_SURPLUS
