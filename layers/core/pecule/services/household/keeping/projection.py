"""Writes the ledger's months as `month#` records, without losing a month that has no rows behind it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from pecule.budget.fullness import is_poorer
from pecule.budget.months import MonthData
from pecule.periods import Month
from pecule.storage.base import Replacement
from pecule.storage.household import Household, Slot, encode


@dataclass(slots=True)
class Projection:
    writes: list[Replacement] = field(default_factory=list)
    # Oldest first: each month that reads differently from now on. None for one that is gone.
    changed: dict[Month, MonthData | None] = field(default_factory=dict)
    # Months without rows that stay because they are fuller, and those that give way.
    kept: list[Month] = field(default_factory=list)
    replaced: list[Month] = field(default_factory=list)


def project(household: Household, derived: Mapping[Month, MonthData | None], replaces: Collection[Month]) -> Projection:
    """A month without rows is set aside rather than lost, and comes back if the import is undone."""
    projection = Projection()
    if not derived:
        return projection
    first, last = min(derived), max(derived)
    stored = household.slots("month", MonthData, until=last, limit=last.since(first) + 1)
    set_aside = household.slots("given", MonthData, until=last, limit=last.since(first) + 1)
    for month, from_rows in derived.items():
        shown = stored.get(month) or Slot(f"month#{month}", None, None)
        aside = set_aside.get(month) or Slot(f"given#{month}", None, None)
        given = shown.value if shown.value and not shown.value.has_rows else aside.value
        if from_rows is None or (given and month not in replaces and is_poorer(from_rows, given)):
            wanted = given
            writes = [*_change(shown, given), *_change(aside, None)]
            if from_rows:
                projection.kept.append(month)
        else:
            wanted = from_rows.model_copy(update={"has_rows": True})
            writes = [*_change(aside, given), *_change(shown, wanted)]
            if given and given is shown.value:
                projection.replaced.append(month)
        projection.writes += writes
        if any(write.key == shown.key for write in writes):
            projection.changed[month] = wanted
    return projection


def _change(slot: Slot[MonthData], value: MonthData | None) -> list[Replacement]:
    if value is not None and value is slot.value:
        return []
    record = encode(slot.key, value) if value else None
    if record == slot.record:
        return []
    return [Replacement(slot.key, slot.record, record)]
