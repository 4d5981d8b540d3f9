"""What Pécule asks of a service that reads bank accounts."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal
from typing import Protocol

from pydantic import Field

from pecule.errors import BankSyncError
from pecule.ledger.transactions import AccountKind, Statement
from pecule.periods import Period
from pecule.records import FrozenModel


class Bank(FrozenModel):
    name: str
    country: str
    # The longest consent that it gives.
    consent_seconds: int


class LinkedAccount(FrozenModel):
    # Opens the account for as long as its consent lasts.
    handle: str = Field(repr=False)
    # These two outlive a consent. The name ends in the IBAN when the account has its own.
    identity: str
    name: str
    kind: AccountKind | None = None
    holder: str = ""
    currency: str | None = None


class Consent(FrozenModel):
    handle: str = Field(repr=False)
    valid_until: dt.datetime
    accounts: list[LinkedAccount]


@dataclass(frozen=True, slots=True)
class AccountDownload:
    statement: Statement
    # The days that were read whole.
    days: Period

    def balance_before(self, day: dt.date) -> Decimal | None:
        """The bank's balance, carried back through the rows."""
        if not self.statement.balances or day < self.days.start:
            return None
        balance = self.statement.balances[-1]
        if balance.date < day:
            return None
        return balance.amount - sum(
            row.amount for row in self.statement.transactions if day <= row.date <= balance.date
        )


class ConsentEndedError(BankSyncError):
    """It expired or was withdrawn, for all its accounts."""


class AllowanceSpentError(BankSyncError):
    """The bank wants no more reads for some hours."""


class BankFeed(Protocol):
    """Every method raises `BankSyncError`, in French, and with no key or handle in its message."""

    def banks(self, country: str) -> list[Bank]: ...

    def consent_address(self, bank: Bank, state: str, valid_until: dt.datetime, redirect_url: str | None) -> str:
        """Where the holder agrees. The bank then sends them to `redirect_url`, with `state` and a code."""

    def open(self, code: str, bank: str) -> Consent: ...

    def read(
        self, account: LinkedAccount, since: dt.date | None, today: dt.date, opening: Decimal | None = None
    ) -> AccountDownload:
        """Booked rows and the booked balance. Without `since`, as far back as the bank allows.

        `opening` is the balance before `since`, by which a row sent twice is told from two equal ones.
        """

    def close(self, consent_handle: str) -> None:
        """A consent that has already ended is no error."""
