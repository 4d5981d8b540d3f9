"""Work that is too long for a page: it is noted here, and done by a thread or by the queue's worker."""

import datetime as dt
from collections.abc import Callable
from typing import Literal

from pecule.errors import PeculeError
from pecule.records import FrozenModel, JsonMonth
from pecule.services.household.stored_advice import advise_household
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
        _report(wiring, job, "failed", _FAILED)


def run_job(wiring: Wiring, job: Job) -> None:
    """Does the work and notes how it ended. Running one twice does no harm."""
    try:
        message = _work(wiring, job)
    except PeculeError:
        _report(wiring, job, "failed", _FAILED)
    except Exception:
        _report(wiring, job, "failed", _FAILED)
        raise
    else:
        _report(wiring, job, "done", message)


_FAILED = "Cela n’a pas abouti. Réessayez dans quelques minutes."


def _work(wiring: Wiring, job: Job) -> str:
    if job.kind == "wording" and job.month:
        advise_household(wiring, job.household, job.month)
    return ""


def _report(wiring: Wiring, job: Job, status: str, message: str) -> None:
    # An erased household stays erased.
    if state := job_state(wiring, job.household, job.kind):
        _change(wiring, job, lambda _: state.model_copy(update={"status": status, "message": message}))


def _change(wiring: Wiring, job: Job, edit: Callable[[JobState | None], JobState]) -> JobState:
    return Household(wiring.store(), job.household).change("secret", _shelf_name(job.kind), JobState, edit)


def _shelf_name(kind: JobKind) -> str:
    return f"job-{kind}"
