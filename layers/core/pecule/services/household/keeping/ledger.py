"""Reads a household's stored ledger."""

import datetime as dt
from collections.abc import Callable
from typing import TypeVar

from pecule.errors import BusyError
from pecule.ledger.accounts import Account
from pecule.ledger.corrections import Correction
from pecule.ledger.entries import Entry
from pecule.ledger.keeping.reading import Ledger
from pecule.ledger.transactions import Balance
from pecule.periods import Month
from pecule.services.household.keeping.cautions import all_cautions
from pecule.services.household.keeping.changes import change_ledger, commit, engine, ledger_under
from pecule.services.wiring import Wiring
from pecule.storage.household import MAX_RACES, TOO_BUSY, Household
from pecule.storage.ledger_head import read_head
from pecule.storage.ledger_pages import PageError

RECENT_MONTHS = 14
AnswerT = TypeVar("AnswerT")


class HouseholdLedger:
    """Entries bear their account's name. A page that was replaced or damaged meanwhile is read or made again."""

    def __init__(self, household: Household) -> None:
        self._household = household
        self._open()

    def read(self, question: Callable[[Ledger], AnswerT]) -> AnswerT:
        rebuilt = False
        for _ in range(MAX_RACES):
            try:
                return question(self._ledger)
            except PageError:
                if read_head(self._household) == self._stored:
                    if rebuilt:
                        raise
                    commit(self._household, rebuild=True)
                    rebuilt = True
                self._open()
        raise BusyError(TOO_BUSY)

    @property
    def accounts(self) -> list[Account]:
        return self.read(lambda ledger: ledger.accounts)

    @property
    def months(self) -> list[Month]:
        """Those with rows, oldest first."""
        return self.read(lambda ledger: list(ledger.month_digests))

    @property
    def last_day(self) -> dt.date | None:
        """The last that any file covers."""
        return max((account.covered[-1].end for account in self.accounts), default=None)

    @property
    def currency(self) -> str:
        return self.read(lambda ledger: ledger.counted.currency)

    @property
    def corrections(self) -> list[Correction]:
        return self.read(lambda ledger: list(ledger.said.corrections))

    @property
    def rules_text(self) -> str:
        return self.read(lambda ledger: "\n".join(ledger.said.rules))

    def entries(self, first: Month | None = None, last: Month | None = None) -> list[Entry]:
        """By the month that they count in, in date order."""
        return self.read(lambda ledger: ledger.named(ledger.entries(first, last)))

    def recent(self, months: int = RECENT_MONTHS) -> list[Entry]:
        known = self.months
        return self.entries(known[-1].plus(1 - months)) if known else []

    def entry(self, row_id: str) -> Entry:
        """By any id that the row has had. For a split row, its first part."""
        return self.read(lambda ledger: ledger.named([ledger.find(row_id)[0][0]])[0])

    def balance(self, account: Account, day: dt.date | None = None) -> Balance | None:
        """On that day, or on the last before it that is known. Its date says which."""
        return self.read(lambda ledger: ledger.balance(account, day))

    def warnings(self) -> list[str]:
        return self.read(all_cautions)

    def _open(self) -> None:
        self._stored = read_head(self._household)
        if self._stored and self._stored.head.generation and self._stored.head.engine != engine():
            commit(self._household)
            self._stored = read_head(self._household)
        self._ledger = ledger_under(self._household, self._stored)


def open_ledger(wiring: Wiring, name: str) -> HouseholdLedger:
    """An empty one when nothing is stored."""
    return HouseholdLedger(Household(wiring.store(), name))


def refresh_months(wiring: Wiring, name: str) -> None:
    """After a change outside the ledger that its months depend on, such as a dismissal."""
    if read_head(Household(wiring.store(), name)):
        change_ledger(wiring, name, lambda editor: None)
