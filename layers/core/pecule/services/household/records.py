"""A household's settings and insights, and its erasure."""

import datetime as dt
from typing import Annotated

from pydantic import BaseModel

from pecule.budget.months import OMITTED_IF_EMPTY
from pecule.errors import NotFoundError
from pecule.periods import Month
from pecule.records import FrozenModel, RecordT
from pecule.services.household.banks.consents import end_consents
from pecule.services.household.members import remove_everyone
from pecule.services.household.monthly.schedule import catch_up
from pecule.services.wiring import Wiring
from pecule.storage.formats import HouseholdSettings
from pecule.storage.household import Household


class Erasure(FrozenModel):
    household: str
    erased: int
    # What could not be ended outside the store, such as a bank's consent.
    warnings: Annotated[list[str], OMITTED_IF_EMPTY] = []


def settings_of(household: Household) -> HouseholdSettings:
    return household.slot("settings", None, HouseholdSettings).value or HouseholdSettings()


def change_settings(wiring: Wiring, name: str, changes: HouseholdSettings) -> HouseholdSettings:
    """A key that is left out keeps its value, so that a new address never undoes a refusal of the model."""

    def edit(stored: HouseholdSettings | None) -> HouseholdSettings:
        return (stored or HouseholdSettings()).changed_by(changes)

    settings = Household(wiring.store(), name).update("settings", None, HouseholdSettings, edit)
    if changes.email:
        catch_up(wiring, name, None, dt.datetime.now(dt.UTC))
    return settings


def save_insight(wiring: Wiring, name: str, month: Month, insight: BaseModel) -> None:
    Household(wiring.store(), name).put("insight", month, insight)


def read_insight(wiring: Wiring, name: str, month: Month, shape: type[RecordT]) -> RecordT:
    insight = Household(wiring.store(), name).slot("insight", month, shape).value
    if insight is None:
        raise NotFoundError(f"Aucun résumé n'est enregistré pour {month.in_french}.")
    return insight


def erase(wiring: Wiring, name: str) -> Erasure:
    """What stands outside the store ends first, while the records that lead to it are still there."""
    remove_everyone(wiring, name)
    warnings = end_consents(wiring, name)
    return Erasure(household=name, erased=Household(wiring.store(), name).erase(), warnings=warnings)
