"""Mails one month's report: within a cap that erasure does not reset, and to a confirmed address if need be."""

import datetime as dt

from pecule.budget.response import AdviceResponse
from pecule.delivery.report_mail import Mail, compose, compose_confirmation, mailable
from pecule.errors import MailRejectedError
from pecule.narration.language import FRENCH
from pecule.periods import Month
from pecule.services.household.banks.consents import sync_status
from pecule.services.household.monthly.stored_advice import Case
from pecule.services.household.monthly.subscription import (
    Subscription,
    confirm_link,
    digest_of,
    issue_stop_link,
    must_confirm,
    note_waiting,
    subscription_of,
)
from pecule.services.wiring import Wiring
from pecule.storage.household import Household

# The report, and one update.
MAX_MAILS = 2
# One for the address, and one for its correction.
MAX_CONFIRMATIONS = 2
# In a calendar month, whichever months they are about: a caller can make an old one due.
MAX_IN_ALL = 24


def mail_report(wiring: Wiring, case: Case, advice: AdviceResponse, address: str, *, is_update: bool) -> bool:
    """Says whether the report left."""
    household, month, settings = case.household, Month.parse(advice.month), wiring.settings
    stop_link = None
    if settings.mail_links_url or settings.confirm_addresses:
        subscription = subscription_of(household, address)
        if must_confirm(wiring, subscription):
            _ask_for_confirmation(wiring, household, subscription, address, month)
            return False
        stop_link = issue_stop_link(wiring, household.id, subscription)
    mail = compose(
        mailable(advice, case.request),
        is_update=is_update,
        notices=_bank_notices(wiring, household, month),
        app_link=settings.app_url,
        stop_link=stop_link,
    )
    return _send(wiring, household, address, mail, f"report {month}", MAX_MAILS)


def _bank_notices(wiring: Wiring, household: Household, month: Month) -> list[str]:
    """Consents that end, and banks that were not read once the month was over."""
    status = sync_status(wiring, household.id, dt.datetime.now(dt.UTC))
    notices = list(status.warnings)
    for connection in status.connections:
        last_read = min(account.read_until or dt.date.min for account in connection.accounts)
        if connection.state != "ended" and last_read <= month.last_day:
            notice = f"Un compte chez {connection.bank} n’a pas pu être lu : des opérations peuvent manquer à ce bilan."
            notices.append(FRENCH.typeset(notice))
    return notices


def _ask_for_confirmation(
    wiring: Wiring, household: Household, subscription: Subscription, address: str, month: Month
) -> None:
    if subscription.waiting == month:
        return
    mail = compose_confirmation(
        confirm_link(wiring, household.id, subscription), issue_stop_link(wiring, household.id, subscription)
    )
    if _send(wiring, household, address, mail, f"confirmation {month}", MAX_CONFIRMATIONS):
        note_waiting(household, subscription, month)


def _send(wiring: Wiring, household: Household, address: str, mail: Mail, purpose: str, limit: int) -> bool:
    """What SES rejected is not offered to it again, until an operator says that the cause is mended."""
    rejected = wiring.marks("rejected")
    attempt = f"{purpose} {household.id} {wiring.settings.email_from} {digest_of(address)}"
    if attempt in rejected:
        return False
    try:
        return _send_within_caps(wiring, household, address, mail, purpose, limit)
    except MailRejectedError:
        rejected.add(attempt)
        raise


def _send_within_caps(wiring: Wiring, household: Household, address: str, mail: Mail, purpose: str, limit: int) -> bool:
    allowance, this_month = wiring.allowance(), Month.of(dt.datetime.now(dt.UTC).date())
    with allowance.spend(f"{purpose} {household.id}", limit) as granted:
        if not granted:
            return False
        with allowance.spend(f"any {this_month} {household.id}", MAX_IN_ALL) as within_all:
            if within_all:
                wiring.mailer().send(address, mail)
    return within_all
