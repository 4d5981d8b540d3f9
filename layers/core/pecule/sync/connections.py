"""A household's consents, and how far each account was read. They are stored as one secret."""

import datetime as dt
from collections.abc import Callable
from decimal import Decimal
from typing import Literal

from pydantic import Field

from pecule.periods import french_date
from pecule.records import FrozenModel
from pecule.sync.feed import Consent, LinkedAccount

# What banks must allow when the holder is not at their site.
READS_A_DAY = 4
DAY = dt.timedelta(hours=24)
PAUSE_AFTER_REFUSAL = dt.timedelta(hours=6)
# Over a month, so that a monthly e-mail always tells.
DAYS_OF_NOTICE = 35

ConsentState = Literal["active", "ending", "ended"]


class SyncedAccount(FrozenModel):
    linked: LinkedAccount
    # The last day whose rows are in the ledger.
    read_until: dt.date | None = None
    # The balance before the day from which the next read starts.
    next_opening: Decimal | None = None
    # When the bank was asked, within the last day.
    reads: list[dt.datetime] = []
    problem: str | None = None

    def reads_within_a_day(self, now: dt.datetime) -> list[dt.datetime]:
        return [read for read in self.reads if now - read < DAY]


class Connection(FrozenModel):
    bank: str
    handle: str = Field(repr=False)
    valid_until: dt.datetime
    accounts: list[SyncedAccount]
    # The bank said so, before its date.
    has_ended: bool = False
    paused_until: dt.datetime | None = None

    def state(self, day: dt.date) -> ConsentState:
        days_left = (self.valid_until.date() - day).days
        if self.has_ended or days_left < 0:
            return "ended"
        return "ending" if days_left <= DAYS_OF_NOTICE else "active"

    def warning(self, day: dt.date) -> str | None:
        state = self.state(day)
        if state == "ended":
            return f"Votre accord avec {self.bank} a pris fin : reconnectez cette banque pour recevoir vos opérations."
        if state == "ending":
            end = french_date(self.valid_until.date())
            return f"Votre accord avec {self.bank} prend fin le {end} : reconnectez cette banque d’ici là."
        return None

    def next_read(self, account: SyncedAccount, now: dt.datetime) -> dt.datetime:
        earliest = max(now, self.paused_until or now)
        reads = account.reads_within_a_day(now)
        if len(reads) >= READS_A_DAY:
            return max(earliest, min(reads) + DAY)
        return earliest


class Invitation(FrozenModel):
    """A consent that was asked for, and not yet given."""

    state: str = Field(repr=False)
    bank: str
    expires: dt.datetime


class Connections(FrozenModel):
    connections: list[Connection] = []
    invitations: list[Invitation] = []

    def find(self, identity: str) -> tuple[Connection, SyncedAccount] | None:
        for connection in self.connections:
            for account in connection.accounts:
                if account.linked.identity == identity:
                    return connection, account
        return None

    def with_consent(self, bank: str, consent: Consent) -> "Connections":
        """An account is read under its newest consent. One left with no account stays, until it is closed."""
        renewed = {account.identity for account in consent.accounts}
        connections = []
        for connection in self.connections:
            others = [account for account in connection.accounts if account.linked.identity not in renewed]
            connections.append(connection.model_copy(update={"accounts": others}))
        accounts = [SyncedAccount(linked=account) for account in consent.accounts]
        connections.append(
            Connection(bank=bank, handle=consent.handle, valid_until=consent.valid_until, accounts=accounts)
        )
        return self.model_copy(update={"connections": connections})

    def without(self, handle: str) -> "Connections":
        return self.model_copy(update={"connections": [one for one in self.connections if one.handle != handle]})

    def with_connection(self, handle: str, **changes: object) -> "Connections":
        return self._edited(lambda one: one.model_copy(update=changes) if one.handle == handle else one)

    def with_account(self, identity: str, **changes: object) -> "Connections":
        def edit(connection: Connection) -> Connection:
            accounts = [
                account.model_copy(update=changes) if account.linked.identity == identity else account
                for account in connection.accounts
            ]
            return connection.model_copy(update={"accounts": accounts})

        return self._edited(edit)

    def _edited(self, edit: Callable[[Connection], Connection]) -> "Connections":
        return self.model_copy(update={"connections": list(map(edit, self.connections))})
