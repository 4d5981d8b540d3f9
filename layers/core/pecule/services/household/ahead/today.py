"""`pecule today`: a household's ledger and plan, as of a day."""

import datetime as dt

from pecule.budget.ahead.shapes import Attention, Today
from pecule.budget.ahead.today import look_ahead
from pecule.budget.response import Action
from pecule.errors import InsufficientDataError, NotFoundError
from pecule.periods import Month
from pecule.services.household.advice import advise
from pecule.services.household.ahead.recent import load_recent
from pecule.services.household.banks.consents import consent_warnings
from pecule.services.household.monthly.stored_advice import Case
from pecule.services.household.records import settings_of
from pecule.services.wiring import Wiring
from pecule.storage.formats import KeptAdvice
from pecule.storage.household import Household


def today(wiring: Wiring, name: str, as_of: dt.date) -> Today:
    household = Household(wiring.store(), name)
    recent = load_recent(wiring, name, as_of)
    actions = []
    if recent.view.month.when == Month.of(as_of):
        actions = _plan(wiring, household, Month.of(as_of).previous)
    profile = settings_of(household).profile
    answer = look_ahead(recent.view, recent.holdings(), as_of, actions, profile.overdraft if profile else None)
    consents = [Attention(kind="consent", text=warning) for warning in consent_warnings(wiring, name, as_of)]
    return answer.model_copy(update={"attention": [*answer.attention, *consents]})


def _plan(wiring: Wiring, household: Household, month: Month) -> list[Action]:
    """The plan that was shown for that month or, if none was, the one that would be. No model is asked."""
    kept = household.slot("advice", month, KeptAdvice).value
    if kept:
        return kept.advice.actions
    try:
        return advise(Case.load(household, month).request, wiring, "rules").actions
    except (NotFoundError, InsufficientDataError):
        return []
