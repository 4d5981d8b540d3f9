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
    known = ", ".join(map(_described, months[-_MONTHS_NAMED:])) or "aucun"
    if wanted:
        raise NotFoundError(f"Aucune donnée pour {wanted.in_french}. Mois trouvés\xa0: {known}.")
    raise InsufficientDataError(
        f"Il faut au moins {MIN_MONTHS} mois complets pour un bilan. Mois trouvés\xa0: {known}."
    )


def _described(month: MonthData) -> str:
    return month.key if month.complete else f"{month.key} (incomplet)"
