"""What is said about bank sync. Nothing here holds a key or a consent."""

import datetime as dt
from typing import Literal

from pecule.records import FrozenModel
from pecule.sync.connections import ConsentState
from pecule.sync.feed import Bank


class Banks(FrozenModel):
    banks: list[Bank]


class ConsentLink(FrozenModel):
    bank: str
    url: str


class AccountStatus(FrozenModel):
    name: str
    read_until: dt.date | None
    problem: str | None


class ConnectionStatus(FrozenModel):
    bank: str
    valid_until: dt.date
    state: ConsentState
    accounts: list[AccountStatus]


class SyncStatus(FrozenModel):
    # Whether an application key is set.
    available: bool
    connections: list[ConnectionStatus]
    warnings: list[str]


class AccountOutcome(FrozenModel):
    bank: str
    name: str
    # `waiting`: the bank's allowance is spent.
    outcome: Literal["read", "waiting", "failed", "ended"]
    message: str


class SyncReport(FrozenModel):
    added: int
    already_known: int
    accounts: list[AccountOutcome]
    warnings: list[str]
