"""A household on a deployed stack. Only months travel: totals, categories and findings."""

from pecule.budget.months import MonthData
from pecule.delivery.stack import Stack
from pecule.records import FrozenModel
from pecule.services.household.records import Erasure, Export
from pecule.storage.formats import HouseholdSettings, checked_id


class Pushed(FrozenModel):
    household: str
    months: list[MonthData]
    warnings: list[str]


class RemoteHousehold:
    def __init__(self, url: str, name: str) -> None:
        self._path = f"/households/{checked_id(name)}"
        self._stack = Stack(url)

    def store_month(self, month: MonthData) -> MonthData:
        path = f"{self._path}/months/{month.key}{'' if month.complete else '?keep_complete=true'}"
        return self._stack.call("PUT", path, MonthData, month.model_dump_json())

    def change_settings(self, changes: HouseholdSettings) -> HouseholdSettings:
        return self._stack.call("PUT", self._path, HouseholdSettings, changes.model_dump_json(exclude_unset=True))

    def export(self) -> Export:
        return self._stack.call("GET", self._path, Export)

    def erase(self) -> Erasure:
        return self._stack.call("DELETE", self._path, Erasure)
