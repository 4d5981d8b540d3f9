"""Which month to advise on."""

from collections.abc import Sequence

from pecule.budget.months import MonthData
from pecule.budget.window import MIN_MONTHS
from pecule.errors import InsufficientDataError, NotFoundError
from pecule.periods import Month

_MONTHS_NAMED = 12


def choose_month(months: Sequence[MonthData], wanted: Month | None) -> MonthData:
    """The month asked for, or else the latest complete one."""
    months = sorted(months, key=lambda month: month.when)
    for month in reversed(months):
        if month.when == wanted or (wanted is None and month.complete):
            return month
    known = ", ".join(map(_described, months[-_MONTHS_NAMED:])) or "none"
    if wanted:
        raise NotFoundError(f"There is no month {wanted}. Months found: {known}.")
    raise InsufficientDataError(f"Advice needs at least {MIN_MONTHS} complete months. Found: {known}.")


def _described(month: MonthData) -> str:
    return month.key if month.complete else f"{month.key} (incomplete)"
