"""What a household chose, and what it has to choose from."""

from dataclasses import dataclass

from pecule.services.household.records import settings_of
from pecule.services.wiring import Wiring
from pecule.storage.formats import HouseholdSettings
from pecule.storage.household import Household


@dataclass(frozen=True, slots=True)
class ModelChoice:
    provider: str
    # Whether the household lets a hosted model word its advice, by its own choice or by default.
    consents: bool


def read_settings(wiring: Wiring, name: str) -> HouseholdSettings:
    return settings_of(Household(wiring.store(), name))


def model_choice(wiring: Wiring, name: str) -> ModelChoice:
    chosen = read_settings(wiring, name).hosted_model
    return ModelChoice(wiring.settings.ai_provider, wiring.settings.hosted_model_default if chosen is None else chosen)
