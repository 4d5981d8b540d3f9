"""What the owner of an address can do from an e-mail's links: confirm the address, or stop the reports."""

import secrets
from hashlib import sha256

from pecule.delivery.queue import CloseMonth
from pecule.errors import ConfigurationError, NotFoundError
from pecule.periods import Month
from pecule.records import FrozenModel, JsonMonth
from pecule.services.household.records import change_settings, settings_of
from pecule.services.wiring import Wiring
from pecule.storage.formats import HouseholdSettings
from pecule.storage.household import Household

_RECORD = "subscription"


class Subscription(FrozenModel):
    """Of the last address that was mailed. Only that address ever sees the token."""

    address_digest: str
    token: str
    confirmed: bool = False
    # The month whose report waits for the confirmation.
    waiting: JsonMonth | None = None

    def is_for(self, address: str | None) -> bool:
        return address is not None and self.address_digest == digest_of(address)


def subscription_of(household: Household, address: str) -> Subscription:
    known = household.read("secret", _RECORD, Subscription)
    if known and known.is_for(address):
        return known
    return _keep(household, Subscription(address_digest=digest_of(address), token=secrets.token_urlsafe(24)))


def must_confirm(wiring: Wiring, subscription: Subscription) -> bool:
    """Only its owner brings back an address that unsubscribed, whoever sets it again."""
    if subscription.confirmed:
        return False
    return wiring.settings.confirm_addresses or subscription.address_digest in wiring.marks("unsubscribed")


def note_waiting(household: Household, subscription: Subscription, month: Month) -> None:
    _change(household, subscription, waiting=month)


def confirm_link(wiring: Wiring, name: str, subscription: Subscription) -> str:
    return f"{_links_url(wiring)}/confirmer/{name}/{subscription.token}"


def issue_stop_link(wiring: Wiring, name: str, subscription: Subscription) -> str:
    """It names the address itself, so that it still works once the household has another, or is erased."""
    token = f"{subscription.token}.{subscription.address_digest}"
    wiring.marks("stop-link").add(f"{name} {token}")
    return f"{_links_url(wiring)}/stop/{name}/{token}"


def check_stop_link(wiring: Wiring, name: str, token: str) -> None:
    if f"{name} {token}" not in wiring.marks("stop-link"):
        raise _no_longer_valid()


def check_confirm_link(wiring: Wiring, name: str, token: str) -> None:
    _to_confirm(Household(wiring.store(), name), token)


def stop_reports(wiring: Wiring, name: str, token: str) -> None:
    check_stop_link(wiring, name, token)
    address_digest = token.partition(".")[2]
    wiring.marks("unsubscribed").add(address_digest)
    household = Household(wiring.store(), name)
    address = settings_of(household).email
    if address and digest_of(address) == address_digest:
        change_settings(wiring, name, HouseholdSettings(email=None))
    subscription = household.read("secret", _RECORD, Subscription)
    if subscription and subscription.address_digest == address_digest:
        _change(household, subscription, confirmed=False)


def confirm_address(wiring: Wiring, name: str, token: str) -> None:
    household = Household(wiring.store(), name)
    subscription = _to_confirm(household, token)
    _change(household, subscription, confirmed=True)
    if subscription.waiting:
        wiring.queue().send([CloseMonth(household=name, month=subscription.waiting)])
        _change(household, subscription, waiting=None)


def _to_confirm(household: Household, token: str) -> Subscription:
    subscription = household.read("secret", _RECORD, Subscription)
    if subscription is None or not secrets.compare_digest(subscription.token.encode(), token.encode()):
        raise _no_longer_valid()
    if not subscription.is_for(settings_of(household).email):
        raise _no_longer_valid()
    return subscription


def _links_url(wiring: Wiring) -> str:
    if not wiring.settings.mail_links_url:
        raise ConfigurationError("MAIL_LINKS_URL is not set.")
    return wiring.settings.mail_links_url


def _keep(household: Household, subscription: Subscription) -> Subscription:
    return household.change("secret", _RECORD, Subscription, lambda _: subscription, create=False)


def _change(household: Household, subscription: Subscription, **changes: object) -> None:
    def edit(stored: Subscription | None) -> Subscription:
        if stored is None or stored.token != subscription.token:
            raise _no_longer_valid()
        return stored.model_copy(update=changes)

    household.change("secret", _RECORD, Subscription, edit)


def _no_longer_valid() -> NotFoundError:
    return NotFoundError("Ce lien n’est plus valable : aucun bilan n’est prévu pour cette adresse.")


def digest_of(address: str) -> str:
    return sha256(address.lower().encode()).hexdigest()
