"""Advice from stored months. It is kept, and written again only when there is a reason to."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from pecule.budget.plan.build import months_that_count
from pecule.budget.request import AdviceRequest
from pecule.budget.response import AdviceResponse
from pecule.budget.window import Window
from pecule.budget.wording.phrases import of
from pecule.errors import IncompleteMonthError, InsufficientDataError, NotFoundError, WordingRejectedError
from pecule.periods import Month
from pecule.services.household.advice import advise
from pecule.services.household.keeping.months import months_of
from pecule.services.household.records import settings_of
from pecule.services.wiring import Wiring
from pecule.storage.formats import HouseholdSettings, KeptAdvice
from pecule.storage.household import Household, Slot

# A December's plan depends on its year and the last, and on the twelve months before them.
MONTHS_LOADED = 36


class StoredAdvice(AdviceResponse):
    # The months, the profile, the goals or the earlier plan changed after this was written.
    stale: bool = False


@dataclass(frozen=True, slots=True)
class AdviceAtOnce:
    advice: AdviceResponse
    # `advise_household` would ask a model to word it.
    awaits_model: bool


@dataclass(frozen=True, slots=True)
class Case:
    """All that is stored about one month's advice."""

    household: Household
    settings: HouseholdSettings
    request: AdviceRequest
    kept: Slot[KeptAdvice]

    @classmethod
    def load(cls, household: Household, month: Month) -> Self:
        settings = settings_of(household)
        request = _request(household, month, settings)
        return cls(household, settings, request, household.slot("advice", month, KeptAdvice))

    def reusable(self, wiring: Wiring) -> AdviceResponse | None:
        kept = self.kept.value
        if kept is None or not _is_current(kept, self.request):
            return None
        if kept.is_from_three_months:
            # Wording it again would also change its plan, and the month end would mail that as an update.
            return kept.advice
        model_had_its_turn = kept.advice.source == "model" or (
            kept.advice.fallback_reason == WordingRejectedError.__name__
        )
        return kept.advice if model_had_its_turn or self.writer(wiring) == "rules" else None

    def write(self, wiring: Wiring, *, by_rules: bool = False) -> AdviceResponse:
        advice = advise(self.request, wiring, "rules" if by_rules else self.writer(wiring), is_whole_history=True)
        # Whoever wrote meanwhile keeps the slot: the digest will tell whether theirs is current.
        self.household.swap(self.kept, KeptAdvice(advice=advice, inputs=_digest(self.request)))
        return advice

    def writer(self, wiring: Wiring) -> str:
        provider, choice = wiring.settings.ai_provider, self.settings.hosted_model
        consents = wiring.settings.hosted_model_default if choice is None else choice
        return provider if consents or provider == "ollama" else "rules"


def advise_household(wiring: Wiring, name: str, month: Month, *, regenerate: bool = False) -> StoredAdvice:
    case = Case.load(Household(wiring.store(), name), month)
    advice = (None if regenerate else case.reusable(wiring)) or case.write(wiring)
    return StoredAdvice(**dict(advice))


def advice_at_once(wiring: Wiring, name: str, month: Month) -> AdviceAtOnce:
    """Never waits for a model: what is stored if it is current, or else the rule writer's advice."""
    case = Case.load(Household(wiring.store(), name), month)
    if advice := case.reusable(wiring):
        return AdviceAtOnce(advice, awaits_model=False)
    kept = case.kept.value
    advice = kept.advice if kept and _is_current(kept, case.request) else case.write(wiring, by_rules=True)
    return AdviceAtOnce(advice, awaits_model=case.writer(wiring) != "rules")


def read_advice(wiring: Wiring, name: str, month: Month) -> StoredAdvice:
    household = Household(wiring.store(), name)
    kept = household.slot("advice", month, KeptAdvice).value
    if kept is None:
        raise NotFoundError(f"Aucun bilan n’est enregistré pour {name} en {month.in_french} ({month}).")
    try:
        stale = not _is_current(kept, _request(household, month, settings_of(household)))
    except (InsufficientDataError, NotFoundError):
        stale = True
    return StoredAdvice(**dict(kept.advice), stale=stale)


def _request(household: Household, month: Month, settings: HouseholdSettings) -> AdviceRequest:
    """It holds all that the advice depends on and nothing else, so that its digest tells when that changed."""
    months = months_of(household, until=month, limit=MONTHS_LOADED)
    current = months.pop(month, None)
    if current is None:
        raise NotFoundError(f"Aucune donnée n’est enregistrée pour {household.id} en {month.in_french} ({month}).")
    if not current.complete:
        raise IncompleteMonthError(
            f"Le mois {of(month.in_french)} est incomplet : un compte s’arrête avant sa fin, ou un revenu habituel "
            "n’y est pas encore. Ajoutez les relevés des jours qui manquent, ou qui suivent."
        )
    first_analysed = Window.of(current, list(months.values())).earlier[0].when
    # A warning names these.
    passed_over = [other for other in months.values() if not other.complete and other.when > first_analysed]
    earlier = household.slot("advice", month.previous, KeptAdvice).value
    return AdviceRequest(
        current_month=current,
        history=[*months_that_count(month, months.values()), *passed_over],
        previous_actions=earlier.advice.actions if earlier else [],
        profile=settings.profile,
        goals=settings.goals,
    )


def _is_current(kept: KeptAdvice, request: AdviceRequest) -> bool:
    if kept.is_from_three_months:
        analysed = Window.of(request.current_month, request.history).earlier
        request = request.model_copy(update={"history": list(analysed)})
    return kept.inputs == _digest(request)


def _digest(request: AdviceRequest) -> str:
    # Defaults are left out, so that a field added by a later release makes nothing stale.
    origin = {"has_rows": True, "coverage": True}
    document = request.model_dump_json(
        exclude_defaults=True, exclude={"current_month": origin, "history": {"__all__": origin}}
    )
    return sha256(document.encode()).hexdigest()
