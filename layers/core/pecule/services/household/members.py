"""Who may use a household's app on a stack, and their sign-ins. Both go when the household is erased."""

import datetime as dt
import secrets
from collections.abc import Callable
from hashlib import sha256
from typing import Annotated

from pydantic import ConfigDict

from pecule.budget.months import OMITTED_IF_EMPTY
from pecule.errors import BusyError, InvalidInputError, LimitExceededError, NotFoundError
from pecule.periods import Month
from pecule.records import FrozenModel
from pecule.services.wiring import Wiring
from pecule.storage.formats import EmailAddress, HouseholdSettings
from pecule.storage.household import MAX_RACES, TOO_BUSY, Household

MAX_MEMBERS = 2
MAX_INVITATIONS_A_MONTH = 10
SIGN_IN_LASTS = dt.timedelta(hours=12)
# Per household. Past it, the oldest ends.
MAX_SIGN_INS = 20
_RECORD = "members"


class Person(FrozenModel):
    model_config = ConfigDict(extra="forbid")

    email: EmailAddress


class Members(FrozenModel):
    household: str
    members: list[Person]
    # Where they sign in.
    app_url: str | None
    warnings: Annotated[list[str], OMITTED_IF_EMPTY] = []


class _SignIn(FrozenModel):
    subject: str
    # Of the cookie's token, so that reading the table signs nobody in.
    digest: str
    until: dt.datetime


class _Roll(FrozenModel):
    # The user pool's subject for each address.
    subjects: dict[str, str] = {}
    sign_ins: list[_SignIn] = []

    def without(self, subject: str) -> "_Roll":
        return _Roll(
            subjects={address: other for address, other in self.subjects.items() if other != subject},
            sign_ins=[sign_in for sign_in in self.sign_ins if sign_in.subject != subject],
        )


def list_members(wiring: Wiring, name: str) -> Members:
    people = [Person(email=address) for address in _roll(wiring, name).subjects]
    return Members(household=name, members=people, app_url=wiring.settings.app_url)


def invite(wiring: Wiring, name: str, person: Person, today: dt.date) -> Members:
    """Inviting someone again sends a new temporary password, if they never signed in."""
    pool, address = wiring.user_pool(), person.email.lower()
    _check_room(_roll(wiring, name), address)
    with wiring.allowance().spend(f"invitation {name} {Month.of(today)}", MAX_INVITATIONS_A_MONTH) as granted:
        if not granted:
            raise LimitExceededError(f"Un foyer peut envoyer {MAX_INVITATIONS_A_MONTH} invitations par mois au plus.")
        subject = pool.invite(address, name)

    def enrol(stored: _Roll | None) -> _Roll:
        roll = stored or _Roll()
        _check_room(roll, address)
        return roll.model_copy(update={"subjects": {**roll.subjects, address: subject}})

    try:
        Household(wiring.store(), name).change("secret", _RECORD, _Roll, enrol)
    except InvalidInputError:
        # Another invitation took the last place meanwhile.
        pool.remove(subject)
        raise
    return list_members(wiring, name)


def remove_member(wiring: Wiring, name: str, person: Person) -> Members:
    subject = _roll(wiring, name).subjects.get(person.email.lower())
    if subject is None:
        raise NotFoundError("Aucun membre de ce foyer n’a cette adresse.")
    # The roll last: if a step fails, the member is still listed and can be removed again.
    wiring.user_pool().remove(subject)
    warnings = []
    if _withdraw_address(Household(wiring.store(), name), person.email):
        warnings.append("Les bilans partaient à cette adresse : ils sont arrêtés, jusqu’à ce qu’une autre soit donnée.")
    _change(wiring, name, lambda roll: roll.without(subject))
    return list_members(wiring, name).model_copy(update={"warnings": warnings})


def remove_everyone(wiring: Wiring, name: str) -> None:
    """Before an erasure, which would leave their addresses in the user pool."""
    if wiring.settings.user_pool_id:
        for subject in _roll(wiring, name).subjects.values():
            wiring.user_pool().remove(subject)


def sign_in(wiring: Wiring, subject: str, now: dt.datetime) -> tuple[str, str]:
    """For someone whose identity was just proved: their household, and the token of the new sign-in."""
    name = wiring.user_pool().household_of(subject)
    if name is None:
        raise _not_a_member()
    token = secrets.token_urlsafe(32)

    def add(roll: _Roll) -> _Roll:
        if subject not in roll.subjects.values():
            raise _not_a_member()
        current = [other for other in roll.sign_ins if other.until > now]
        current.append(_SignIn(subject=subject, digest=_digest(token), until=now + SIGN_IN_LASTS))
        return roll.model_copy(update={"sign_ins": current[-MAX_SIGN_INS:]})

    _change(wiring, name, add)
    return name, token


def is_signed_in(wiring: Wiring, name: str, token: str, now: dt.datetime) -> bool:
    return any(found.digest == _digest(token) and found.until > now for found in _roll(wiring, name).sign_ins)


def sign_out(wiring: Wiring, name: str, token: str) -> None:
    def end(roll: _Roll) -> _Roll:
        others = [other for other in roll.sign_ins if other.digest != _digest(token)]
        return roll.model_copy(update={"sign_ins": others})

    _change(wiring, name, end)


def _withdraw_address(household: Household, address: str) -> bool:
    """Someone who may no longer see the app must not get its figures by e-mail. Says whether they did."""
    for _ in range(MAX_RACES):
        slot = household.slot("settings", None, HouseholdSettings)
        if slot.value is None or (slot.value.email or "").lower() != address.lower():
            return False
        if household.swap(slot, slot.value.model_copy(update={"email": None})):
            return True
    raise BusyError(TOO_BUSY)


def _check_room(roll: _Roll, address: str) -> None:
    if address not in roll.subjects and len(roll.subjects) >= MAX_MEMBERS:
        raise InvalidInputError(f"Un foyer compte {MAX_MEMBERS} membres au plus : retirez d’abord l’un d’eux.")


def _roll(wiring: Wiring, name: str) -> _Roll:
    return Household(wiring.store(), name).read("secret", _RECORD, _Roll) or _Roll()


def _change(wiring: Wiring, name: str, edit: Callable[[_Roll], _Roll]) -> None:
    def edit_if_there(roll: _Roll | None) -> _Roll:
        # An erased household stays erased.
        if roll is None:
            raise _not_a_member()
        return edit(roll)

    Household(wiring.store(), name).change("secret", _RECORD, _Roll, edit_if_there)


def _not_a_member() -> NotFoundError:
    return NotFoundError("Ce compte n’est membre d’aucun foyer. Demandez une invitation à qui gère ce service.")


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
