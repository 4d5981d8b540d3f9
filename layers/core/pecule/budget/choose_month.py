from collections.abc import Sequence

from pecule.budget.months import MonthData
from pecule.budget.window import MIN_MONTHS
from pecule.errors import InsufficientDataError, NotFoundError

_MONTHS_NAMED = 12


def choose_month(months: Sequence[MonthData], key: str | None) -> MonthData:
    """The month asked for, or else the latest complete one."""
    months = sorted(months, key=lambda month: month.index)
    candidates = [month for month in months if (month.key == key if key else month.complete)]
    if candidates:
        return candidates[-1]
    known = ", ".join(month.key + " (incomplete)" * (not month.complete) for month in months[-_MONTHS_NAMED:])
    if key:
        raise NotFoundError(f"There is no month {key}. Months found: {known or 'none'}.")
    raise InsufficientDataError(f"Advice needs at least {MIN_MONTHS} complete months. Found: {known or 'none'}.")
