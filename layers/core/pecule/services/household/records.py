"""What a household stores: settings, months and insights; its export and its erasure."""

from pydantic import BaseModel, JsonValue, RootModel

from pecule.budget.months import MonthData
from pecule.budget.response import AdviceResponse
from pecule.errors import NotFoundError
from pecule.periods import Month
from pecule.records import FrozenModel, RecordT
from pecule.services.wiring import Wiring
from pecule.storage.formats import FORMAT_VERSION, HouseholdSettings, KeptAdvice, Run
from pecule.storage.household import Household


class Export(FrozenModel):
    household: str
    format_version: int
    settings: HouseholdSettings
    months: list[MonthData]
    advice: list[AdviceResponse]
    insights: dict[str, JsonValue]
    runs: dict[str, Run]


class Erasure(FrozenModel):
    household: str
    erased: int


def settings_of(household: Household) -> HouseholdSettings:
    return household.slot("settings", None, HouseholdSettings).value or HouseholdSettings()


def change_settings(wiring: Wiring, name: str, changes: HouseholdSettings) -> HouseholdSettings:
    """A key that is left out keeps its value, so that a new address never undoes a refusal of the model."""
    household = Household(wiring.store(), name)
    settings = settings_of(household).changed_by(changes)
    household.put("settings", None, settings)
    return settings


def store_month(wiring: Wiring, name: str, month: MonthData, *, keep_complete: bool = False) -> MonthData:
    """With `keep_complete`, the partial first month of a new export does not replace the whole one."""
    household = Household(wiring.store(), name)
    if keep_complete and not month.complete:
        stored = household.slot("month", month.when, MonthData).value
        if stored and stored.complete:
            return stored
    household.put("month", month.when, month)
    return month


def stored_months(wiring: Wiring, name: str) -> list[MonthData]:
    """Oldest first."""
    return list(Household(wiring.store(), name).latest("month", MonthData).values())[::-1]


def save_insight(wiring: Wiring, name: str, month: Month, insight: BaseModel) -> None:
    Household(wiring.store(), name).put("insight", month, insight)


def read_insight(wiring: Wiring, name: str, month: Month, shape: type[RecordT]) -> RecordT:
    insight = Household(wiring.store(), name).slot("insight", month, shape).value
    if insight is None:
        raise NotFoundError(f"No insight is stored for {name} in {month}.")
    return insight


def export(wiring: Wiring, name: str) -> Export:
    household = Household(wiring.store(), name)
    settings = household.slot("settings", None, HouseholdSettings).value
    months = stored_months(wiring, name)
    advice = [kept.advice for kept in household.latest("advice", KeptAdvice).values()][::-1]
    insights = {str(month): kept.root for month, kept in household.latest("insight", RootModel[JsonValue]).items()}
    runs = {str(month): run for month, run in household.latest("run", Run).items()}
    if not (settings or months or advice or insights or runs):
        raise NotFoundError(f"Nothing is stored for {name}.")
    return Export(
        household=name,
        format_version=FORMAT_VERSION,
        settings=settings or HouseholdSettings(),
        months=months,
        advice=advice,
        insights=insights,
        runs=runs,
    )


def erase(wiring: Wiring, name: str) -> Erasure:
    return Erasure(household=name, erased=Household(wiring.store(), name).erase())
