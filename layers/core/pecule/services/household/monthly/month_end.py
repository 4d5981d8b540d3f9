"""One household's month end: advice once, and one e-mail, however often it is asked for."""

import datetime as dt
import time
from enum import StrEnum
from hashlib import sha256
from typing import Any

from pecule.budget.plan.build import make_plan
from pecule.budget.response import AdviceResponse
from pecule.errors import BusyError, IncompleteMonthError, InsufficientDataError, NotFoundError
from pecule.periods import Month
from pecule.services.household.banks.sync import sync_if_connected, sync_status
from pecule.services.household.clock import french_today
from pecule.services.household.monthly.mailing import MAX_MAILS, mail_report
from pecule.services.household.monthly.stored_advice import Case
from pecule.services.household.monthly.subscription import digest_of
from pecule.services.household.records import settings_of
from pecule.services.wiring import Wiring
from pecule.storage.formats import Run
from pecule.storage.household import Household, Slot

# Spelt out, since a digest that a new field changed would mail every household an update.
_FIGURES: Any = {
    "month": True,
    "income": True,
    "buckets": {"__all__": {"bucket", "name", "amount", "percentage", "target", "met", "trend"}},
    "actions": {"__all__": {"kind", "category", "bucket", "current", "target", "monthly_gain"}},
    "findings": {"__all__": {"kind", "label", "amount", "text", "help", "category", "monthly_saving"}},
}


class Outcome(StrEnum):
    """Each is also the name of a metric."""

    ADVISED = "HouseholdsAdvised"
    MAILED = "HouseholdsMailed"
    UNCHANGED = "HouseholdsUnchanged"
    DEFERRED = "HouseholdsDeferred"
    # A connected bank could not be read, and nothing but the caller would ask it again.
    AWAITING_BANK = "HouseholdsAwaitingBank"
    SKIPPED = "HouseholdsSkipped"


def close_month(wiring: Wiring, name: str, month: Month, lease_seconds: float) -> Outcome:
    """`lease_seconds` must outlast the caller, and end before its message comes back."""
    household = Household(wiring.store(), name)
    now = dt.datetime.now(dt.UTC)
    if french_today(now) <= month.last_day and _has_live_bank(wiring, name, now):
        # Banks book the last day's rows, often the pay, overnight. The second sweep will have them.
        _note_visit(household, month)
        return Outcome.DEFERRED

    synced = sync_if_connected(wiring, name, now)
    run = household.slot("run", month, Run)
    try:
        case = Case.load(household, month)
    except (NotFoundError, InsufficientDataError) as reason:
        _note_visit(household, month)
        if synced and any(account.outcome in ("failed", "waiting") for account in synced.accounts):
            return Outcome.AWAITING_BANK
        return Outcome.DEFERRED if isinstance(reason, IncompleteMonthError) else Outcome.SKIPPED

    done = run.value.model_copy(update={"leased_until": 0}) if run.value else Run()
    advice = case.reusable(wiring)
    if advice and run.value and not _mail_is_due(wiring, case, advice, done):
        return Outcome.UNCHANGED

    lease = _lease(household, run, done.model_copy(update={"leased_until": time.time() + lease_seconds}))
    try:
        if advice is None or _would_mail_another_plan(wiring, case, advice, done):
            advice = case.write(wiring)
        # Read again: the household may have left, or withdrawn its address, while the model wrote.
        address = settings_of(household).email if _mail_is_due(wiring, case, advice, done) else None
        is_update = bool(done.mailed) and not _went_elsewhere(done, address)
        if address and mail_report(wiring, case, advice, address, is_update=is_update):
            done = Run(mailed=[*done.mailed, _figures(advice)], address=digest_of(address))
            return Outcome.MAILED
    finally:
        household.swap(lease, done)
    return Outcome.ADVISED


def _has_live_bank(wiring: Wiring, name: str, now: dt.datetime) -> bool:
    if not wiring.can_sync:
        return False
    return any(connection.state != "ended" for connection in sync_status(wiring, name, now).connections)


def _note_visit(household: Household, month: Month) -> None:
    """So that the month is queued again when what it lacks arrives."""
    run = household.slot("run", month, Run)
    if run.value is None:
        household.swap(run, Run())


def _lease(household: Household, run: Slot[Run], claim: Run) -> Slot[Run]:
    is_free = run.value is None or run.value.leased_until < time.time()
    if is_free and (lease := household.swap(run, claim)):
        return lease
    raise BusyError("Another worker has this household's month.")


def _mail_is_due(wiring: Wiring, case: Case, advice: AdviceResponse, done: Run) -> bool:
    address = case.settings.email
    if not (address and wiring.settings.email_from) or len(done.mailed) >= MAX_MAILS:
        return False
    return _figures(advice) not in done.mailed or _went_elsewhere(done, address)


def _went_elsewhere(done: Run, address: str | None) -> bool:
    """The address was corrected after the report left."""
    return address is not None and done.address not in (None, digest_of(address))


def _would_mail_another_plan(wiring: Wiring, case: Case, advice: AdviceResponse, done: Run) -> bool:
    """An earlier release's advice stays as it is, unless it is about to be mailed: an e-mail is planned afresh."""
    if not _mail_is_due(wiring, case, advice, done):
        return False
    plan = make_plan(case.request, is_whole_history=True)
    return advice.actions != [step.action for step in plan.steps]


def _figures(advice: AdviceResponse) -> str:
    """Other words for the same figures are no reason for an update."""
    figures = advice.model_dump_json(include=_FIGURES)
    areas = [(area.category, f"{area.amount:.2f}", area.trend) for area in advice.problem_areas]
    return sha256(f"{figures}{areas}".encode()).hexdigest()
