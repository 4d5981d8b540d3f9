"""Reads a household's connected accounts into its ledger, as one more import."""

import datetime as dt
from dataclasses import dataclass, field, replace
from functools import partial

from pecule.errors import BankSyncError, ConfigurationError, NotFoundError, PeculeError
from pecule.periods import ONE_DAY, french_day
from pecule.services.household.banks.consents import (
    NOT_CONNECTED,
    accept_consent,
    change_connections,
    consent_warnings,
    disconnect,
    end_consents,
    list_banks,
    start_consent,
    stored_connections,
    sync_status,
)
from pecule.services.household.clock import french_today, in_france
from pecule.services.wiring import Wiring
from pecule.storage.household import Household
from pecule.sync.connections import PAUSE_AFTER_REFUSAL, Connection, Connections, SyncedAccount
from pecule.sync.feed import AccountDownload, AllowanceSpentError, BankFeed, ConsentEndedError
from pecule.sync.reports import AccountOutcome, SyncReport

__all__ = [
    "consent_warnings",
    "disconnect",
    "end_consents",
    "finish_consent",
    "list_banks",
    "run_sync",
    "start_consent",
    "sync_if_connected",
    "sync_status",
]

# Banks book some rows days after their date.
DAYS_READ_AGAIN = 14


def finish_consent(wiring: Wiring, name: str, address: str, now: dt.datetime) -> SyncReport:
    """Reads at once: some banks give their long history only just after a consent."""
    return _Run(wiring, name, now).of([accept_consent(wiring, name, address, now)])


def run_sync(wiring: Wiring, name: str, now: dt.datetime, *, full: bool = False) -> SyncReport:
    """`full` reads as far back as the bank allows, not only from the last read."""
    connections = stored_connections(Household(wiring.store(), name)).connections
    if not connections:
        raise NotFoundError(NOT_CONNECTED)
    return _Run(wiring, name, now, full).of(connections)


def sync_if_connected(wiring: Wiring, name: str, now: dt.datetime) -> SyncReport | None:
    """For the month end, whose report must go out whatever the bank does."""
    if not wiring.can_sync:
        return None
    try:
        return run_sync(wiring, name, now)
    except (NotFoundError, ConfigurationError):
        return None


class _NotNowError(Exception):
    def __init__(self, outcome: AccountOutcome) -> None:
        self.outcome = outcome


@dataclass
class _Run:
    wiring: Wiring
    name: str
    now: dt.datetime
    full: bool = False
    added: int = 0
    already_known: int = 0
    warnings: list[str] = field(default_factory=list)
    # By account identity.
    outcomes: dict[str, AccountOutcome] = field(default_factory=dict)

    @property
    def household(self) -> Household:
        return Household(self.wiring.store(), self.name)

    def of(self, connections: list[Connection]) -> SyncReport:
        feed = self.wiring.bank_feed()
        accounts = [(connection, account) for connection in connections for account in connection.accounts]
        readings = {}
        # The longest unread goes first, so that a run cut short by its deadline gets further each time.
        for connection, account in sorted(accounts, key=lambda pair: pair[1].read_until or dt.date.min):
            reading = self._read(feed, connection, account)
            if reading:
                readings[account.linked.identity] = reading
        if readings:
            self._store(readings)
        warnings = [*self.warnings, *consent_warnings(self.wiring, self.name, french_today(self.now))]
        return SyncReport(
            added=self.added,
            already_known=self.already_known,
            accounts=[self.outcomes[account.linked.identity] for _, account in accounts],
            warnings=list(dict.fromkeys(warnings)),
        )

    def _read(self, feed: BankFeed, connection: Connection, account: SyncedAccount) -> AccountDownload | None:
        identity = account.linked.identity
        outcome = partial(AccountOutcome, bank=connection.bank, name=account.linked.name)
        since = opening = None
        if account.read_until and not self.full:
            since, opening = _read_again_from(account.read_until), account.next_opening
        try:
            change_connections(self.household, partial(self._count_read, connection, account))
            reading = feed.read(account.linked, since, french_today(self.now), opening)
        except _NotNowError as refusal:
            self.outcomes[identity] = refusal.outcome
        except ConsentEndedError as error:
            change_connections(self.household, lambda stored: stored.with_connection(connection.handle, has_ended=True))
            self.outcomes[identity] = outcome(outcome="ended", message=error.message)
        except AllowanceSpentError:
            until = self.now + PAUSE_AFTER_REFUSAL
            change_connections(
                self.household, lambda stored: stored.with_connection(connection.handle, paused_until=until)
            )
            self.outcomes[identity] = outcome(outcome="waiting", message=_wait_until(until))
        except BankSyncError as error:
            self.outcomes[identity] = outcome(outcome="failed", message=error.message)
            self._note(identity, problem=error.message)
        else:
            self.outcomes[identity] = outcome(outcome="read", message=f"Lu {reading.days.in_french}.")
            statement = replace(reading.statement, name=f"Synchronisation {connection.bank}", warnings=())
            self.warnings += [f"{account.linked.name}\xa0: {warning}" for warning in reading.statement.warnings]
            return replace(reading, statement=statement)
        return None

    def _count_read(self, asked: Connection, wanted: SyncedAccount, stored: Connections) -> Connections:
        """Counted before it is made, so that two runs at once cannot both take the last one."""
        outcome = partial(AccountOutcome, bank=asked.bank, name=wanted.linked.name)
        found = stored.find(wanted.linked.identity)
        if found is None or found[0].has_ended or found[0].valid_until <= self.now:
            raise _NotNowError(outcome(outcome="ended", message="Votre accord a pris fin : reconnectez cette banque."))
        connection, account = found
        allowed = connection.next_read(account, self.now)
        if allowed > self.now:
            raise _NotNowError(outcome(outcome="waiting", message=_wait_until(allowed)))
        return stored.with_account(account.linked.identity, reads=[*account.reads_within_a_day(self.now), self.now])

    def _store(self, readings: dict[str, AccountDownload]) -> None:
        # The ledger's counting stays out of the cold start of what only shows a status.
        from pecule.services.household.importing.imports import add_statements

        # A household erased while the bank was answering must stay erased.
        if not stored_connections(self.household).connections:
            raise NotFoundError(NOT_CONNECTED)
        try:
            result = add_statements(self.wiring, self.name, [reading.statement for reading in readings.values()])
        except PeculeError as error:
            self._store_apart(readings, error)
            return
        self.added += result.added
        self.already_known += result.already_known
        self.warnings += result.warnings
        # Only now: a run that dies earlier reads the same days again, and the ledger knows their rows.
        for identity, reading in readings.items():
            opening = reading.balance_before(_read_again_from(reading.days.end))
            self._note(identity, read_until=reading.days.end, next_opening=opening, problem=None)

    def _store_apart(self, readings: dict[str, AccountDownload], error: PeculeError) -> None:
        """An account that the ledger refuses, for its currency say, must not keep the others out."""
        for identity in sorted(readings, key=lambda one: readings[one].statement.currency not in (None, "EUR")):
            if len(readings) > 1:
                self._store({identity: readings[identity]})
                continue
            self.outcomes[identity] = self.outcomes[identity].model_copy(
                update={"outcome": "failed", "message": error.message}
            )
            self._note(identity, problem=error.message)

    def _note(self, identity: str, **changes: object) -> None:
        change_connections(self.household, lambda stored: stored.with_account(identity, **changes))


def _read_again_from(read_until: dt.date) -> dt.date:
    return read_until - ONE_DAY * DAYS_READ_AGAIN


def _wait_until(moment: dt.datetime) -> str:
    local = in_france(moment)
    when = f"le {french_day(local.date())} à {local.hour}\xa0h\xa0{local.minute:02}"
    return f"La banque limite le nombre de lectures par jour. La prochaine sera possible {when}."
