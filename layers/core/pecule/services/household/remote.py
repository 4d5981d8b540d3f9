"""A household on a deployed stack. `push` sends only months: totals, categories and findings."""

from base64 import b64decode
from collections.abc import Sequence

from pecule.budget.months import MonthData
from pecule.budget.wording.phrases import month_names
from pecule.delivery.stack import Stack
from pecule.errors import BusyError, TooLargeForStackError
from pecule.narration.language import FRENCH
from pecule.records import FrozenModel
from pecule.services.household.keeping.backup import Export, ExportPart, Restored, pack, read_export
from pecule.services.household.records import Erasure
from pecule.storage.formats import HouseholdSettings, checked_id


class Pushed(FrozenModel):
    household: str
    # As they stand on the stack afterwards.
    months: list[MonthData]
    warnings: list[str]


class RemoteHousehold:
    def __init__(self, url: str, name: str) -> None:
        self._name = checked_id(name)
        self._path = f"/households/{self._name}"
        self._stack = Stack(url)

    def push(self, months: Sequence[MonthData], warnings: Sequence[str], *, replace: bool, keep_fuller: bool) -> Pushed:
        """Oldest first. The stack is told that more follow, so that it advises only once it has them all."""
        standing, kept = [], []
        for month in months:
            options = ["batch=last" if month is months[-1] else "batch=more"]
            if not replace:
                options.append("keep_complete=true")
            if keep_fuller and not replace:
                options.append("keep_fuller=true")
            path = f"{self._path}/months/{month.key}?{'&'.join(options)}"
            standing.append(self._stack.call("PUT", path, MonthData, month.model_dump_json()))
            if _figures(standing[-1]) != _figures(month):
                kept.append(month.when)
        warnings = list(warnings)
        if kept:
            warning = (
                f"Pour {month_names(kept)}, le serveur garde ce qu'il avait : ses totaux couvrent plus de comptes ou "
                "de jours. Ajoutez les relevés qui manquent, ou envoyez de nouveau avec --replace."
            )
            warnings.append(FRENCH.typeset(warning))
        return Pushed(household=self._name, months=standing, warnings=warnings)

    def change_settings(self, changes: HouseholdSettings) -> HouseholdSettings:
        return self._stack.call("PUT", self._path, HouseholdSettings, changes.model_dump_json(exclude_unset=True))

    def export(self) -> Export:
        try:
            return self._stack.call("GET", self._path, Export)
        except TooLargeForStackError:
            return self._export_in_parts()

    def _export_in_parts(self) -> Export:
        parts = [self._export_part(1)]
        parts += [self._export_part(number) for number in range(2, parts[0].parts + 1)]
        if len({part.digest for part in parts}) > 1:
            raise BusyError("Le foyer a changé pendant l'export : recommencez.")
        return read_export(b"".join(b64decode(part.data) for part in parts))

    def restore(self, exported: Export) -> Restored:
        return self._stack.call("POST", f"{self._path}/restore", Restored, pack(exported))

    def erase(self) -> Erasure:
        return self._stack.call("DELETE", self._path, Erasure)

    def _export_part(self, number: int) -> ExportPart:
        return self._stack.call("GET", f"{self._path}/export?part={number}", ExportPart)


def _figures(month: MonthData) -> tuple[object, ...]:
    return month.total_income, month.total_core, month.total_choice, month.complete
