"""The stack's side of `pecule doctor --remote`: what only its own role and settings can try."""

from pecule.delivery.queue import CloseMonth
from pecule.errors import NotFoundError, PeculeError
from pecule.records import FrozenModel, JsonMonth
from pecule.services.doctor import Check, Doctor
from pecule.services.household.monthly.subscription import confirm_address, subscription_of
from pecule.services.household.records import settings_of
from pecule.services.wiring import Wiring
from pecule.storage.household import Household

THROWAWAY_PREFIX = "doctor-"
# SES takes mail for it even in its sandbox, and delivers it nowhere.
SIMULATOR = "success@simulator.amazonses.com"


class CheckupRequest(FrozenModel):
    # Its month end is queued.
    month: JsonMonth


class Checkup(FrozenModel):
    checks: list[Check]
    sender: str | None
    confirms_addresses: bool
    app_url: str | None
    mail_links_url: str | None = None


def check_up(wiring: Wiring, name: str, request: CheckupRequest) -> Checkup:
    if not name.startswith(THROWAWAY_PREFIX):
        raise NotFoundError(f"A checkup is for a household whose id starts with {THROWAWAY_PREFIX}.")
    settings = wiring.settings
    checks = [Doctor(settings).main_model()]
    if wiring.can_sync:
        checks.append(_bank_sync(wiring, name))
    household = Household(wiring.store(), name)
    if settings.confirm_addresses and settings_of(household).email == SIMULATOR:
        # It has no owner to ask, and the report can then be tried on this stack too.
        confirm_address(wiring, name, subscription_of(household, SIMULATOR).token)
    wiring.queue().send([CloseMonth(household=name, month=request.month)])
    return Checkup(
        checks=checks,
        sender=settings.email_from,
        confirms_addresses=settings.confirm_addresses,
        app_url=settings.app_url,
        mail_links_url=settings.mail_links_url,
    )


def _bank_sync(wiring: Wiring, name: str) -> Check:
    check = Check(use="Bank sync", configured="Enable Banking", status="ok", detail="Its key loads, and KMS encrypts.")
    household = Household(wiring.store(), name)
    try:
        wiring.bank_feed()
        household.change("secret", "bank-checkup", Check, lambda _: check)
        household.read("secret", "bank-checkup", Check)
    except PeculeError as error:
        return check.model_copy(update={"status": "failed", "detail": error.message})
    return check
