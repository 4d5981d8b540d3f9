"""What the paths under /households name."""

from pecule.records import FrozenModel, JsonMonth
from pecule.storage.formats import HouseholdId


class HouseholdPath(FrozenModel):
    id: HouseholdId


class MonthPath(HouseholdPath):
    month: JsonMonth
