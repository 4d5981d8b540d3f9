"""Advice from stored months. It is kept, and written again only when there is a reason to."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from pecule.budget.months import MonthData
from pecule.budget.request import AdviceRequest
from pecule.budget.response import AdviceResponse
from pecule.budget.window import Window
from pecule.errors import IncompleteMonthError, InsufficientDataError, NotFoundError, WordingRejectedError
from pecule.periods import Month
from pecule.services.household.advice import advise
from pecule.services.household.records import settings_of
from pecule.services.wiring import Wiring
from pecule.storage.formats import HouseholdSettings, KeptAdvice
from pecule.storage.household import Household, Slot

# Enough to find two complete months behind a run of incomplete ones, and to draw a year.
MONTHS_LOADED = 13


class StoredAdvice(AdviceResponse):
    # The months, or the earlier plan, changed after this was written.
    stale: bool = False


@dataclass(frozen=True, slots=True)
class Case:
    """All that is stored about one month's advice."""

    household: Household
    settings: HouseholdSettings
    request: AdviceRequest
    kept: Slot[KeptAdvice]

    @classmethod
    def load(cls, household: Household, month: Month) -> Self:
        request = _request(household, month)
        return cls(household, settings_of(household), request, household.slot("advice", month, KeptAdvice))

    def reusable(self, wiring: Wiring) -> AdviceResponse | None:
        kept = self.kept.value
        if kept is None or kept.inputs != _digest(self.request):
            return None
        model_had_its_turn = kept.advice.source == "model" or (
            kept.advice.fallback_reason == WordingRejectedError.__name__
        )
        return kept.advice if model_had_its_turn or self._writer(wiring) == "rules" else None

    def write(self, wiring: Wiring) -> AdviceResponse:
        advice = advise(self.request, wiring, self._writer(wiring))
        # Whoever wrote meanwhile keeps the slot: the digest will tell whether theirs is current.
        self.household.swap(self.kept, KeptAdvice(advice=advice, inputs=_digest(self.request)))
        return advice

    def _writer(self, wiring: Wiring) -> str:
        provider, choice = wiring.settings.ai_provider, self.settings.hosted_model
        consents = wiring.settings.hosted_model_default if choice is None else choice
        return provider if consents or provider == "ollama" else "rules"


def advise_household(wiring: Wiring, name: str, month: Month, *, regenerate: bool = False) -> StoredAdvice:
    case = Case.load(Household(wiring.store(), name), month)
    advice = (None if regenerate else case.reusable(wiring)) or case.write(wiring)
    return StoredAdvice(**dict(advice))


def read_advice(wiring: Wiring, name: str, month: Month) -> StoredAdvice:
    household = Household(wiring.store(), name)
    kept = household.slot("advice", month, KeptAdvice).value
    if kept is None:
        raise NotFoundError(f"No advice is stored for {name} in {month}.")
    try:
        stale = kept.inputs != _digest(_request(household, month))
    except InsufficientDataError:
        stale = True
    return StoredAdvice(**dict(kept.advice), stale=stale)


def _request(household: Household, month: Month) -> AdviceRequest:
    months = household.latest("month", MonthData, until=month, limit=MONTHS_LOADED)
    current = months.pop(month, None)
    if current is None:
        raise NotFoundError(f"No month {month} is stored for {household.id}.")
    if not current.complete:
        raise IncompleteMonthError(f"{month} is incomplete, so it is not judged yet.")
    window = Window.of(current, list(months.values()))
    earlier = household.slot("advice", month.previous, KeptAdvice).value
    actions = earlier.advice.actions if earlier else []
    return AdviceRequest(current_month=current, history=list(window.earlier), previous_actions=actions)


def _digest(request: AdviceRequest) -> str:
    # Defaults are left out, so that a field added by a later release makes nothing stale.
    origin = {"has_rows", "coverage"}
    left_out = {"current_month": origin, "history": {"__all__": origin}}
    return sha256(request.model_dump_json(exclude_defaults=True, exclude=left_out).encode()).hexdigest()
