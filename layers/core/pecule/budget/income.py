"""What a household earns and keeps in an ordinary month, over up to twelve months."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from statistics import median, median_low
from typing import NamedTuple, Self

from pecule.budget.months import MonthData
from pecule.budget.profile import Profile
from pecule.budget.usual import mean
from pecule.budget.window import Window
from pecule.money import ZERO

# With fewer, a year's bonuses and large bills are still unseen.
MONTHS_TO_TRUST = 6
NOTABLE_FALL = Decimal("0.1")
# An income is irregular when many months are this far from the middle one, and it moves this much again and again.
WIDE_SWING = Decimal("0.25")
# Monthly income per consumption unit (INSEE's scale) under which benefits are worth a check.
MODEST_INCOME = Decimal(1500)
OTHER_ADULT_UNITS = Decimal("0.5")
CHILD_UNITS = Decimal("0.3")


class Earnings(NamedTuple):
    is_irregular: bool
    # The middle month of a regular income, so that a bonus does not count; the mean of an irregular one.
    usual: Decimal
    has_fallen: bool
    is_modest: bool
    # What a month leaves, good and bad ones together.
    mean_surplus: Decimal
    # What a standing order can count on.
    dependable_surplus: Decimal

    @classmethod
    def of(cls, window: Window, profile: Profile) -> Self:
        month = window.current
        incomes = [other.total_income for other in window.year]
        is_irregular = profile.status == "self-employed" or _swings(incomes)
        if len(incomes) < MONTHS_TO_TRUST and profile.status is None and month.uneven_income:
            # Too few months to see it swing, but the rows tell how it is paid.
            is_irregular = True
        has_fallen = not is_irregular and _has_fallen(window)
        if is_irregular:
            usual = mean(incomes)
        else:
            ordinary_months = window.past if has_fallen or not month.total_income else window.year
            usual = _ordinary_pay(ordinary_months)

        surpluses = [other.total_compound for other in window.year]
        # One good month must not raise a transfer, so it has to hold without this month too.
        dependable = min(mean(surpluses), mean([left_before_yearly_bills(other) for other in window.past]))
        if not is_irregular:
            # Bonuses raise the mean, but a standing order also leaves in the months without one.
            spending = median(other.total_income - left_before_yearly_bills(other) for other in window.year)
            dependable = min(dependable, usual - spending)
        if has_fallen:
            dependable = min(dependable - (usual - month.total_income), month.total_compound)
        lived_on = month.total_income if has_fallen else usual
        is_modest = lived_on < MODEST_INCOME * _units(profile)
        return cls(is_irregular, usual, has_fallen, is_modest, mean(surpluses), dependable)


def left_before_yearly_bills(month: MonthData) -> Decimal:
    """Those bills have a provision of their own, so they must not lower the transfer a second time."""
    bills = [abs(finding.amount) for finding in month.findings if finding.kind == "yearly_bill"]
    return month.total_compound + sum(bills, ZERO)


def _ordinary_pay(months: Sequence[MonthData]) -> Decimal:
    """The middle month. Of a few months, half may be bonuses, so a lower one is taken."""
    if len(months) < MONTHS_TO_TRUST:
        return _lower_quartile(months)
    return median_low(map(_without_extra_pay, months))


def _has_fallen(window: Window) -> bool:
    """Well below the lower months, so that the end of a run of bonuses is no fall."""
    threshold = _lower_quartile(window.past) * (1 - NOTABLE_FALL)
    return window.current.complete and 0 < window.current.total_income <= threshold


def _lower_quartile(months: Sequence[MonthData]) -> Decimal:
    """Of the months with an income: one without is a pay that slipped, more often than not."""
    incomes = sorted(income for income in map(_without_extra_pay, months) if income)
    return incomes[(len(incomes) - 1) // 4] if incomes else ZERO


def _without_extra_pay(month: MonthData) -> Decimal:
    return min(month.total_income, (month.smoothed or month).total_income)


def _swings(incomes: Sequence[Decimal]) -> bool:
    """One bonus is a single far month, and a new job a single move: neither is enough."""
    middle = median(incomes)
    far = sum(abs(income - middle) > middle * WIDE_SWING for income in incomes)
    moves = sum(abs(after - before) > max(after, before) * WIDE_SWING for before, after in pairwise(incomes))
    return min(far, moves) >= 2 and min(far, moves) * 3 > len(incomes)


def _units(profile: Profile) -> Decimal:
    other_adults, children = (profile.adults or 1) - 1, profile.children or 0
    return 1 + OTHER_ADULT_UNITS * other_adults + CHILD_UNITS * children
