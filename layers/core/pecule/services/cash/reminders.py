"""Drafts reminders and, only when told to, sends one."""

import datetime as dt
from email.utils import parseaddr

from pecule.cash.cautions import about_the_bank
from pecule.cash.clients.reminder import Reminder, draft_reminder
from pecule.cash.desk import Desk
from pecule.cash.request import CashRequest
from pecule.delivery.smtp import UnconfirmedDeliveryError
from pecule.errors import DeliveryError, InvalidInputError, PeculeError
from pecule.narration.language import FRENCH
from pecule.periods import french_date
from pecule.records import FrozenModel, parse
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.storage.formats import EmailAddress
from pecule.storage.reminders import AlreadyRemindedError


class AddressedReminder(Reminder):
    # Null when the invoices give no address, or more than one.
    to: str | None
    sent: bool = False


class AddressedReminders(FrozenModel):
    reminders: list[AddressedReminder]
    warnings: list[str] = []


class _Recipient(FrozenModel):
    address: EmailAddress


def preview(
    request: CashRequest, settings: Settings, client: str | None = None, to: str | None = None
) -> list[AddressedReminder]:
    """For one client, or for all those with something overdue."""
    desk, signature = Desk(request), parseaddr(settings.email_from or "")[0]
    clients = [desk.client_named(client)] if client else [one.client for one in desk.risks if one.overdue]
    drafts = filter(None, (draft_reminder(desk, name, signature) for name in clients))
    return [AddressedReminder(**dict(draft), to=_address(desk, draft.client, to)) for draft in drafts]


def cautions(request: CashRequest) -> list[str]:
    """A payment may be missing from the bank's files."""
    return list(about_the_bank(Desk(request))) if request.transactions else []


def send(
    request: CashRequest, wiring: Wiring, client: str, to: str | None, now: dt.datetime, *, again: bool = False
) -> AddressedReminder:
    letter = next(iter(preview(request, wiring.settings, client, to)), None)
    if letter is None:
        raise _not_sent(
            request, f"{client} has no overdue invoice on {request.as_of}.", f"{client} n’a aucune facture en retard."
        )
    _refuse_if_held(letter, request)
    if letter.to is None:
        raise _not_sent(
            request,
            f"The invoices of {letter.client} give no single e-mail address: add --to.",
            f"Les factures de {letter.client} ne donnent pas une adresse e-mail unique : ajoutez --to.",
        )
    _check_address(letter.to, request)
    _check_still_overdue(letter, request, now.date())
    mailer, log = wiring.smtp_mailer(), wiring.reminder_log()
    try:
        claim = log.claim(letter.client, now, again=again)
    except AlreadyRemindedError as error:
        if request.language != "fr":
            raise
        reason = f"{letter.client} a déjà reçu une relance le {french_date(error.day)} : ajoutez --again pour insister."
        raise _not_sent(request, reason, reason) from None
    try:
        mailer.send(letter.to, letter.subject, letter.body)
    except DeliveryError as error:
        if not isinstance(error, UnconfirmedDeliveryError):
            log.release(claim)
        raise
    return letter.model_copy(update={"sent": True})


def _address(desk: Desk, client: str, given: str | None) -> str | None:
    own = [bill for bill in desk.bills if bill.client == client and bill.email]
    if given:
        holders = {bill.client for bill in desk.bills if (bill.email or "").lower() == given.lower()}
        if holders and client not in holders:
            raise InvalidInputError(
                desk.style.say(
                    f"{given} is the address of {min(holders)}, not of {client}.",
                    f"{given} est l'adresse de {min(holders)}, et non celle de {client}.",
                )
            )
        return given
    overdue = [bill for bill in own if bill.is_overdue]
    addresses = {str(bill.email).lower(): bill.email for bill in overdue or own}
    return addresses.popitem()[1] if len(addresses) == 1 else None


def _check_address(address: str, request: CashRequest) -> None:
    try:
        parse(_Recipient, {"address": address})
    except PeculeError:
        raise _not_sent(
            request, f"{address!r} is not one plain e-mail address.", f"« {address} » n’est pas une adresse e-mail."
        ) from None


def _refuse_if_held(reminder: Reminder, request: CashRequest) -> None:
    if reminder.held:
        reasons = " ".join(reminder.held)
        raise _not_sent(request, reasons, reasons)


def _not_sent(request: CashRequest, english: str, french: str) -> InvalidInputError:
    if request.language == "fr":
        return InvalidInputError(FRENCH.typeset(f"{french} Rien n’a été envoyé."))
    return InvalidInputError(f"{english} Nothing was sent.")


def _check_still_overdue(letter: AddressedReminder, request: CashRequest, today: dt.date) -> None:
    """The stated date may be any day, and the client reads the e-mail today."""
    then, now = Desk(request), Desk(request.model_copy(update={"as_of": today}))
    demanded = {bill.id: bill.owed for bill in then.overdue if bill.client == letter.client}
    owed_today = {bill.id: bill.owed for bill in now.overdue if bill.client == letter.client}
    stale = [number for number, amount in demanded.items() if owed_today.get(number, 0) < amount]
    if stale:
        numbers = now.style.listed(stale)
        raise InvalidInputError(
            now.style.say(
                f"Not overdue today for that amount: {numbers}. Nothing was sent; leave out --as-of.",
                f"Ce montant n'est pas en retard aujourd'hui : {numbers}. Rien n'a été envoyé ; retirez --as-of.",
            )
        )
    current = draft_reminder(now, letter.client)
    if current:
        _refuse_if_held(current, request)
