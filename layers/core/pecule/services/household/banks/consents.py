"""Giving, showing and ending a household's consents to read its bank accounts."""

import datetime as dt
import secrets
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import parse_qs, urlsplit

from pecule.errors import BankSyncError, InvalidInputError, LimitExceededError, NotFoundError, PeculeError
from pecule.narration.language import FRENCH
from pecule.services.household.clock import french_today
from pecule.services.wiring import Wiring
from pecule.storage.household import Household
from pecule.sync.connections import Connection, Connections, Invitation
from pecule.sync.feed import Bank
from pecule.sync.reports import AccountStatus, Banks, ConnectionStatus, ConsentLink, SyncStatus
from pecule.text import fold, one_line

SECRET = "bank-sync"
TIME_TO_CONSENT = dt.timedelta(hours=2)
# Short of the bank's longest, which its clock and not ours will judge.
CLOCK_MARGIN = dt.timedelta(minutes=10)
MAX_INVITATIONS = 10
MAX_CONNECTIONS = 20
BANKS_SUGGESTED = 8
NOT_CONNECTED = "Aucune banque n’est connectée."


def stored_connections(household: Household) -> Connections:
    return household.read("secret", SECRET, Connections) or Connections()


def change_connections(household: Household, edit: Callable[[Connections], Connections]) -> Connections:
    """Never brings an erased household back."""

    def edited(stored: Connections | None) -> Connections:
        if stored is None:
            raise NotFoundError(NOT_CONNECTED)
        return edit(stored)

    return household.change("secret", SECRET, Connections, edited)


def list_banks(wiring: Wiring, country: str = "FR") -> Banks:
    if not (len(country) == 2 and country.isascii() and country.isalpha()):
        raise InvalidInputError("Le pays s’écrit en deux lettres, comme FR.")
    return Banks(banks=sorted(wiring.bank_feed().banks(country.upper()), key=lambda bank: fold(bank.name)))


def start_consent(wiring: Wiring, name: str, bank: str, now: dt.datetime, country: str = "FR") -> ConsentLink:
    household = Household(wiring.store(), name)
    if len(stored_connections(household).connections) >= MAX_CONNECTIONS:
        raise LimitExceededError(f"Un foyer a au plus {MAX_CONNECTIONS} connexions : déconnectez-en une.")
    chosen = _choose(list_banks(wiring, country).banks, bank)
    invitation = Invitation(state=secrets.token_urlsafe(24), bank=chosen.name, expires=now + TIME_TO_CONSENT)
    valid_until = now + dt.timedelta(seconds=chosen.consent_seconds) - CLOCK_MARGIN
    redirect_url = wiring.settings.enable_banking_redirect_url
    url = wiring.bank_feed().consent_address(chosen, invitation.state, valid_until, redirect_url)

    def invited(stored: Connections | None) -> Connections:
        stored = stored or Connections()
        return stored.model_copy(update={"invitations": [*stored.invitations, invitation][-MAX_INVITATIONS:]})

    household.change("secret", SECRET, Connections, invited)
    return ConsentLink(bank=chosen.name, url=url)


def accept_consent(wiring: Wiring, name: str, address: str, now: dt.datetime) -> Connection:
    """`address` is where the bank sent the holder back to."""
    household, feed = Household(wiring.store(), name), wiring.bank_feed()
    code, state = _code_and_state(address)
    invitation = next((one for one in stored_connections(household).invitations if one.state == state), None)
    if invitation is None or invitation.expires < now:
        raise InvalidInputError("Cette adresse ne répond à aucune demande en cours de ce foyer : recommencez.")
    consent = feed.open(code, invitation.bank)
    if not consent.accounts:
        feed.close(consent.handle)
        raise BankSyncError(
            "La banque n’a donné aucun compte : liez d’abord vos comptes dans le portail d’Enable Banking."
        )

    def connected(stored: Connections) -> Connections:
        others = [one for one in stored.invitations if one.state != state]
        return stored.with_consent(invitation.bank, consent).model_copy(update={"invitations": others})

    try:
        connections = change_connections(household, connected).connections
    except PeculeError:
        # A consent that is not stored could never be ended.
        feed.close(consent.handle)
        raise
    for older in connections[:-1]:
        is_over = older.bank == invitation.bank and older.state(french_today(now)) == "ended"
        if is_over or not older.accounts:
            # If this fails it stays stored, and is closed with the next renewal, disconnection or erasure.
            with suppress(BankSyncError):
                _close(wiring, household, older, now)
    return connections[-1]


def sync_status(wiring: Wiring, name: str, now: dt.datetime) -> SyncStatus:
    day = french_today(now)
    shown = []
    for connection in _in_use(wiring, name):
        accounts = [
            AccountStatus(name=account.linked.name, read_until=account.read_until, problem=account.problem)
            for account in connection.accounts
        ]
        valid_until, state = connection.valid_until.date(), connection.state(day)
        shown.append(ConnectionStatus(bank=connection.bank, valid_until=valid_until, state=state, accounts=accounts))
    return SyncStatus(available=wiring.can_sync, connections=shown, warnings=consent_warnings(wiring, name, day))


def consent_warnings(wiring: Wiring, name: str, today: dt.date) -> list[str]:
    warnings = [connection.warning(today) for connection in _in_use(wiring, name)]
    return [FRENCH.typeset(warning) for warning in warnings if warning]


def disconnect(wiring: Wiring, name: str, bank: str, now: dt.datetime) -> SyncStatus:
    """The rows already read stay. A consent that could not be ended is kept, so that this can be tried again."""
    household = Household(wiring.store(), name)
    connections = stored_connections(household).connections
    chosen = [connection for connection in connections if fold(connection.bank) == fold(bank)]
    if not connections:
        raise NotFoundError(NOT_CONNECTED)
    if not chosen:
        known = FRENCH.enumerate(sorted({connection.bank for connection in connections}))
        raise NotFoundError(f"Cette banque n’est pas connectée. Vous avez connecté {known}.")
    for connection in chosen:
        _close(wiring, household, connection, now)
    return sync_status(wiring, name, now)


def end_consents(wiring: Wiring, name: str) -> list[str]:
    """Before an erasure, which nothing here may prevent. Says which consents are left to end at the bank."""
    household = Household(wiring.store(), name)
    try:
        connections = stored_connections(household).connections
    except PeculeError:
        return ["Vos accords bancaires sont illisibles : retirez-les dans l’espace client de chaque banque."]
    warnings = []
    for connection in connections:
        try:
            wiring.bank_feed().close(connection.handle)
        except PeculeError:
            warnings.append(
                f"Votre accord avec {connection.bank} n’a pas pu être retiré : faites-le dans votre espace client."
            )
    return warnings


def _in_use(wiring: Wiring, name: str) -> list[Connection]:
    connections = stored_connections(Household(wiring.store(), name)).connections
    return [connection for connection in connections if connection.accounts]


def _close(wiring: Wiring, household: Household, connection: Connection, now: dt.datetime) -> None:
    if now < connection.valid_until and not connection.has_ended:
        wiring.bank_feed().close(connection.handle)
    change_connections(household, lambda stored: stored.without(connection.handle))


def _choose(banks: list[Bank], wanted: str) -> Bank:
    words = set(fold(wanted).split())
    alike = [bank for bank in banks if fold(bank.name) == fold(wanted)]
    if not alike and words:
        alike = [bank for bank in banks if words <= set(fold(bank.name).split())]
    if not alike:
        raise NotFoundError(f"Aucune banque de la liste ne s’appelle « {one_line(wanted)[:60]} ».")
    if len(alike) > 1:
        names = ", ".join(bank.name for bank in alike[:BANKS_SUGGESTED])
        raise InvalidInputError(f"{len(alike)} banques portent ce nom, dont {names}. Précisez laquelle.")
    return alike[0]


def _code_and_state(address: str) -> tuple[str, str]:
    try:
        query = parse_qs(urlsplit(address.strip().strip("<>\"'")).query)
    except ValueError:
        query = {}
    if "error" in query:
        raise InvalidInputError("La banque n’a pas reçu votre accord : recommencez la connexion.")
    if "code" not in query or "state" not in query:
        raise InvalidInputError(
            "Collez l’adresse entière de la page d’arrivée : elle contient « code= » et « state= »."
        )
    return query["code"][0], query["state"][0]
