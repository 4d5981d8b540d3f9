"""What questions need of a ledger, and its entries as the engine's rows. A month is read only when asked for."""

import datetime as dt
from collections.abc import Sequence
from typing import Protocol

from pecule.budget.questions.traits import has_trait
from pecule.ledger.accounts import Account
from pecule.ledger.entries import Entry
from pecule.ledger.transactions import Balance
from pecule.periods import Month, Period
from pecule.questions.rows import QueryData, QueryRow, Side

_SIDES: dict[str, Side] = {"income": "in", "core": "out", "choice": "out", "compound": "saved", "excluded": "moved"}


class Readable(Protocol):
    @property
    def accounts(self) -> Sequence[Account]: ...
    @property
    def months(self) -> Sequence[Month]: ...
    @property
    def currency(self) -> str: ...
    def entries(self, first: Month | None = None, last: Month | None = None) -> list[Entry]: ...
    def balance(self, account: Account, day: dt.date | None = None) -> Balance | None: ...


class LedgerView:
    """The ledger as it stood on one day."""

    def __init__(self, ledger: Readable, today: dt.date) -> None:
        self.ledger = ledger
        self.today = today
        self._months: dict[Month, list[QueryRow]] = {}
        self._entries: dict[str, Entry] = {}
        covered = [period for account in ledger.accounts for period in account.covered if period.start <= today]
        self.is_empty = not covered
        start = min((period.start for period in covered), default=today)
        self.span = Period(start, max((period.end for period in covered), default=today)).until(today)
        self.source = QueryData(today, self.span, self.rows_around, self._has_trait)

    def rows_around(self, period: Period) -> list[QueryRow]:
        # Pay can count for the month before or after its date's.
        first, last = Month.of(period.start).previous, Month.of(period.end).next
        months = [month for month in self.ledger.months if first <= month <= last]
        missing = [month for month in months if month not in self._months]
        if missing:
            self._read(missing)
        return [row for month in months for row in self._months[month]]

    def entries_around(self, period: Period) -> list[Entry]:
        return [self._entries[row.id] for row in self.rows_around(period)]

    def _read(self, months: list[Month]) -> None:
        fresh: dict[Month, list[QueryRow]] = {month: [] for month in months}
        for entry in self.ledger.entries(months[0], months[-1]):
            if entry.month in fresh and entry.date <= self.today:
                self._entries[entry.id] = entry
                fresh[entry.month].append(_row(entry))
        self._months |= fresh

    def _has_trait(self, row: QueryRow, name: str) -> bool:
        return has_trait(self._entries[row.id], name)


def _row(entry: Entry) -> QueryRow:
    return QueryRow(
        id=entry.id,
        date=entry.date,
        amount=entry.amount,
        side=_SIDES[entry.bucket],
        payee=entry.payee_name,
        category=entry.category.name,
        label=entry.transaction.label,
        account=entry.account,
        month=None if entry.month == Month.of(entry.date) else entry.month,
    )
