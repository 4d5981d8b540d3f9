"""A household's stored months: those of its ledger, and those that a caller gave."""

from pecule.budget.fullness import is_poorer
from pecule.budget.months import MonthData
from pecule.errors import BusyError
from pecule.periods import LAST_MONTH, Month
from pecule.services.wiring import Wiring
from pecule.storage.household import MAX_RACES, TOO_BUSY, Household
from pecule.storage.ledger_head import read_head


def months_of(household: Household, *, until: Month = LAST_MONTH, limit: int | None = None) -> dict[Month, MonthData]:
    """Newest first, and never half of a change: one that was cut short is finished, and a damaged month made again."""
    mended = False
    for _ in range(MAX_RACES):
        stored = read_head(household)
        slots = household.slots("month", MonthData, until=until, limit=limit)
        damaged = [month for month, slot in slots.items() if slot.value is None]
        if stored and (not stored.head.is_settled or (damaged and not mended)):
            # Only this needs the ledger's code, which the month end otherwise never loads.
            from pecule.services.household.keeping.changes import finish

            finish(household, stored, damaged)
            mended = True
        elif stored is None or read_head(household) == stored:
            return {month: slot.value for month, slot in slots.items() if slot.value}
    raise BusyError(TOO_BUSY)


def stored_months(
    wiring: Wiring, name: str, *, until: Month | None = None, limit: int | None = None
) -> list[MonthData]:
    """Oldest first. After an upgrade, those of the ledger are counted again."""
    household = Household(wiring.store(), name)
    if read_head(household):
        from pecule.services.household.keeping.ledger import HouseholdLedger

        HouseholdLedger(household)
    return list(months_of(household, until=until or LAST_MONTH, limit=limit).values())[::-1]


def store_month(
    wiring: Wiring, name: str, month: MonthData, *, keep_complete: bool = False, keep_fuller: bool = False
) -> MonthData:
    """Gives the month that stands afterwards. The options protect a complete one, or any fuller one."""
    given = month.model_copy(update={"has_rows": False})

    def choose(stored: MonthData | None) -> MonthData:
        if stored and keep_complete and stored.complete and not given.complete:
            return stored
        if stored and keep_fuller and is_poorer(given, stored):
            return stored
        return given

    return Household(wiring.store(), name).update("month", month.when, MonthData, choose)
