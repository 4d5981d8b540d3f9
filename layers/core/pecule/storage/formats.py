"""What is stored for a household. Every later release must open these: see docs/storage.md."""

import re
from typing import Annotated, Self

from pydantic import ConfigDict

from pecule.budget.months import OMITTED_IF_EMPTY
from pecule.budget.profile import Profile, SavingsGoals
from pecule.budget.response import AdviceResponse
from pecule.errors import Fault, InvalidInputError
from pecule.records import FrozenModel, Matching

FORMAT_VERSION = 1


# No "/", "#", "*", "." or "%": an id cannot widen an IAM resource, climb a path or name the directory.
_ID = Matching(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", "must be 1 to 64 unaccented letters, digits, - or _")
_ADDRESS = Matching(
    r"[A-Za-z0-9_%+'-][A-Za-z0-9._%+'-]{0,63}@([A-Za-z0-9-]{1,63}\.){1,5}[A-Za-z0-9-]{2,63}",
    "must be one plain e-mail address",
)
HouseholdId = Annotated[str, _ID]
EmailAddress = Annotated[str, _ADDRESS]


def checked_id(household: object) -> str:
    if not (isinstance(household, str) and re.fullmatch(_ID.pattern, household)):
        rule = "de 1 à 64 lettres sans accent, chiffres, « - » ou « _ », comme famille-martin"
        raise InvalidInputError("Ce nom de foyer ne convient pas.", [Fault("household", rule)])
    return household


class HouseholdSettings(FrozenModel):
    # A misspelt `hosted_model` must not pass for consent.
    model_config = ConfigDict(extra="forbid")

    email: EmailAddress | None = None
    # None follows the deployment's default.
    hosted_model: bool | None = None
    profile: Profile = Profile()
    goals: SavingsGoals = []

    def changed_by(self, changes: "HouseholdSettings") -> Self:
        """A key that `changes` leaves out keeps its value, in the profile too. Goals are replaced as a whole."""
        given = {key: getattr(changes, key) for key in changes.model_fields_set}
        profile = self.profile.model_dump() | changes.profile.model_dump(exclude_unset=True)
        given["profile"] = Profile(**profile)
        return self.model_copy(update=given)


class KeptAdvice(FrozenModel):
    advice: AdviceResponse
    # A digest of the months and the earlier plan that it was computed from.
    inputs: str

    @property
    def is_from_three_months(self) -> bool:
        """Written before plans had a situation and rested on a year: its digest covers the months analysed only."""
        return self.advice.situation is None


class Run(FrozenModel):
    """The month end of one household and month. Its existence says that the schedule came by."""

    # A digest of the figures in each e-mail sent: the report, then at most one update.
    mailed: list[str] = []
    # Until when (Unix time) one worker has the month to itself.
    leased_until: float = 0
    # A digest of the address last mailed. Earlier releases did not keep it.
    address: Annotated[str | None, OMITTED_IF_EMPTY] = None
