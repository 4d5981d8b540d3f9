"""Work that is too long for a page: it is noted here, and done by a thread or by the queue's worker."""

import datetime as dt
import logging
from collections.abc import Callable
from typing import Literal, NamedTuple

from pecule.errors import BankSyncError, PeculeError
from pecule.records import FrozenModel, JsonMonth
from pecule.services.household.monthly.stored_advice import advice_at_once, advise_household
from pecule.services.wiring import Wiring
from pecule.storage.household import Household

JobKind = Literal["wording", "sync", "suggestions"]
# Past this, a job that never reported is taken for lost, and may be started again.
PATIENCE = dt.timedelta(minutes=10)


class Job(FrozenModel):
    household: str
    kind: JobKind
    # The month to word.
    month: JsonMonth | None = None


class JobState(FrozenModel):
    """The last job of one kind."""

    job: Job
    started: dt.datetime
    status: Literal["running", "done", "failed"] = "running"
    # In French, for the household.
    message: str = ""

    def is_recent(self, now: dt.datetime) -> bool:
        return now - self.started < PATIENCE

    def is_running(self, now: dt.datetime) -> bool:
        return self.status == "running" and self.is_recent(now)


class _Outcome(NamedTuple):
    status: Literal["done", "failed"]
    message: str


_FAILED = _Outcome("failed", "Cela n’a pas abouti. Réessayez dans quelques minutes.")


def job_state(wiring: Wiring, name: str, kind: JobKind) -> JobState | None:
    return Household(wiring.store(), name).read("secret", _shelf_name(kind), JobState)


def request_job(wiring: Wiring, job: Job, now: dt.datetime, start: Callable[[Job], None]) -> None:
    """Starts it, unless one of its kind is still running."""
    fresh = JobState(job=job, started=now)

    def claim(state: JobState | None) -> JobState:
        if state and state.is_running(now):
            return state
        return fresh

    if _change(wiring, job, claim) is not fresh:
        return
    try:
        start(job)
    except PeculeError:
        _report(wiring, job, _FAILED)


def run_job(wiring: Wiring, job: Job) -> None:
    """Does the work and notes how it ended. Running one twice does no harm."""
    outcome = _FAILED
    try:
        outcome = _work(wiring, job)
    except BankSyncError as error:
        outcome = _Outcome("failed", error.message)
    except PeculeError as error:
        # Its cause is the operator's business.
        logging.getLogger(__name__).error("A %s job failed: %s", job.kind, type(error).__name__)
    finally:
        _report(wiring, job, outcome)


def _work(wiring: Wiring, job: Job) -> _Outcome:
    """Each kind loads its own code, since the month end's worker imports this module."""
    if job.kind == "sync":
        return _sync(wiring, job.household)
    if job.kind == "suggestions":
        return _suggest(wiring, job.household)
    if job.month:
        advise_household(wiring, job.household, job.month)
        if not advice_at_once(wiring, job.household, job.month).awaits_model:
            return _Outcome("done", "")
    return _FAILED


def _sync(wiring: Wiring, name: str) -> _Outcome:
    from pecule.services.household.banks.sync import run_sync

    report = run_sync(wiring, name, dt.datetime.now(dt.UTC))
    unread = [f"{account.name}\xa0: {account.message}" for account in report.accounts if account.outcome != "read"]
    if len(unread) == len(report.accounts):
        return _Outcome("failed", "\n".join(unread) or _FAILED.message)
    news = "Votre banque n’a pas de nouvelle opération."
    if report.added:
        news = f"Nouvelles opérations reçues de votre banque\xa0: {report.added}."
    return _Outcome("done", "\n".join([news, *unread]))


def _suggest(wiring: Wiring, name: str) -> _Outcome:
    from pecule.services.household.reviewing.review import suggest

    review = suggest(wiring, name)
    if not review.model_suggestions and not review.warnings:
        return _Outcome("done", "Le modèle n’a reconnu aucun de ces commerces.")
    return _Outcome("done", " ".join(review.warnings))


def _report(wiring: Wiring, job: Job, outcome: _Outcome) -> None:
    # An erased household stays erased.
    if state := job_state(wiring, job.household, job.kind):
        _change(wiring, job, lambda _: state.model_copy(update=outcome._asdict()))


def _change(wiring: Wiring, job: Job, edit: Callable[[JobState | None], JobState]) -> JobState:
    return Household(wiring.store(), job.household).change("secret", _shelf_name(job.kind), JobState, edit)


def _shelf_name(kind: JobKind) -> str:
    return f"job-{kind}"
