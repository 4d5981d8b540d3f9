"""Takes a throwaway household through a deployed stack, from its first month to its erasure."""

import json
import secrets
from collections.abc import Callable

import httpx2
from tenacity import Retrying, retry_if_result, stop_after_delay, wait_fixed

from pecule.budget.months import MonthData
from pecule.delivery.stack import Stack
from pecule.errors import DeliveryError, PeculeError
from pecule.services.checkup import SIMULATOR, THROWAWAY_PREFIX, Checkup
from pecule.services.doctor import Check, Diagnosis, Status
from pecule.services.household.keeping.backup import Export
from pecule.services.household.records import Erasure
from pecule.storage.formats import HouseholdSettings, Run

WORKER_PATIENCE_SECONDS = 90
# Long past, so that no schedule comes for them.
_MONTHS = ("2020-01", "2020-02")
_TOTALS = {"total_income": 2500, "total_core": 1300, "total_choice": 800}


class RemoteDoctor:
    def __init__(self, stack: Stack, address: str | None = None) -> None:
        self._stack = stack
        self._address = address or SIMULATOR
        self._name = THROWAWAY_PREFIX + secrets.token_hex(6)
        self._path = f"/households/{self._name}"
        self._checks: list[Check] = []

    def diagnose(self) -> Diagnosis:
        if self._try("API and table", self._name, self._store_settings):
            try:
                self._try("Month end", "the queue and its worker", self._close_a_month)
            finally:
                self._try("Erasure", self._name, self._erase)
        return Diagnosis(healthy=all(check.status != "failed" for check in self._checks), checks=self._checks)

    def _try(self, use: str, configured: str, step: Callable[[], str]) -> bool:
        try:
            self._note(use, configured, "ok", step())
        except PeculeError as error:
            self._note(use, configured, "failed", " ".join([error.message, *map(str, error.faults)]))
            return False
        return True

    def _note(self, use: str, configured: str, status: Status, detail: str) -> None:
        self._checks.append(Check(use=use, configured=configured, status=status, detail=detail))

    def _store_settings(self) -> str:
        self._stack.call("PUT", self._path, HouseholdSettings, json.dumps({"email": self._address}))
        return "A throwaway household was stored."

    def _close_a_month(self) -> str:
        for key in _MONTHS:
            year, month = key.split("-")
            body = json.dumps({"year": int(year), "month": int(month), **_TOTALS})
            self._stack.call("PUT", f"{self._path}/months/{key}", MonthData, body)
        checkup = self._stack.call("POST", f"{self._path}/checkup", Checkup, json.dumps({"month": _MONTHS[-1]}))
        self._checks += checkup.checks
        if app_url := checkup.app_url:
            self._try("App", app_url, lambda: _open_app(app_url))
        if links_url := checkup.mail_links_url:
            self._try("Unsubscribe links", links_url, lambda: _open_link(f"{links_url}/stop/{self._name}/unknown"))
        self._note_mail(checkup, self._wait_for_worker())
        return "The worker wrote the advice."

    def _wait_for_worker(self) -> Run:
        def give_up(_: object) -> Run:
            raise DeliveryError(
                f"No advice was written in {WORKER_PATIENCE_SECONDS} s: see MonthEndFunction's log, "
                "and whether a sweep is filling the queue."
            )

        patiently = Retrying(
            retry=retry_if_result(lambda run: run is None),
            stop=stop_after_delay(WORKER_PATIENCE_SECONDS),
            wait=wait_fixed(1),
            retry_error_callback=give_up,
        )
        return patiently(self._finished_run) or Run()

    def _finished_run(self) -> Run | None:
        stored = self._stack.call("GET", self._path, Export)
        run = stored.runs.get(_MONTHS[-1])
        if stored.advice and run and not run.leased_until:
            return run
        return None

    def _note_mail(self, checkup: Checkup, run: Run) -> None:
        if checkup.sender is None:
            self._note("E-mail", "no EmailFrom", "not_tried", "")
        elif checkup.confirms_addresses and self._address != SIMULATOR:
            detail = f"Addresses are confirmed first: see whether {self._address} was asked to."
            self._note("E-mail", checkup.sender, "not_tried", detail)
        elif run.mailed:
            self._note("E-mail", checkup.sender, "ok", f"SES took a report for {self._address}.")
        else:
            detail = (
                "No report left. The sender must be verified in SES, in this region, and so must the recipient "
                "while the account is in the sandbox. MonthEndFunction's log gives the refusal."
            )
            self._note("E-mail", checkup.sender, "failed", detail)

    def _erase(self) -> str:
        erasure = self._stack.call("DELETE", self._path, Erasure)
        return f"{erasure.erased} records were erased."


def _open_app(url: str) -> str:
    """A stranger must end up on the sign-in page, which is on another site."""
    page = _visit(url)
    if page.is_error or str(page.url).startswith(url) or page.url.path == "/error":
        raise DeliveryError(f"{page.url.host} answered HTTP {page.status_code} instead of a sign-in page.")
    return f"A visitor is sent to sign in at {page.url.host}."


def _open_link(url: str) -> str:
    """Only the function can say that a link is unknown, and only after reading the table."""
    page = _visit(url)
    if page.status_code != 404 or "plus valable" not in page.text:
        raise DeliveryError(
            f"{page.url.host} answered HTTP {page.status_code} instead of Pécule's page: "
            "check PublicUrl's mapping, and MailLinksFunction's log."
        )
    return "They lead to Pécule's page."


def _visit(url: str) -> httpx2.Response:
    try:
        return httpx2.get(url, timeout=30, follow_redirects=True)
    except httpx2.HTTPError as error:
        raise DeliveryError(f"It could not be reached: {error}") from None
