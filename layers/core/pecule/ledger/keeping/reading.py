"""A ledger at one moment. It reads only the pages that a question needs."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Self

from pecule.errors import NotFoundError
from pecule.ledger.accounts import Account
from pecule.ledger.balances import BalanceHistory, Checkpoint, Movement
from pecule.ledger.entries import Entry
from pecule.ledger.keeping.intake import stored_extracts
from pecule.ledger.keeping.pages import Counted, Intake, Pages, Roots
from pecule.ledger.keeping.quarters import CountedQuarter, Provenance, quarter_of, row_id_of
from pecule.ledger.keeping.said import Said
from pecule.ledger.reconciling.sources import Extract, month_in
from pecule.ledger.transactions import Balance
from pecule.money import ZERO
from pecule.periods import Month, Period


class Ledger:
    """Entries bear their account's key; `named` gives them its name."""

    def __init__(self, pages: Pages, roots: Roots) -> None:
        self._pages = pages
        self._roots = roots

    @classmethod
    def of(cls, pages: Pages, intake: Intake, said: Said, counted: Counted) -> Self:
        ledger = cls(pages, Roots())
        ledger.intake, ledger.said, ledger.counted = intake, said, counted
        return ledger

    @cached_property
    def intake(self) -> Intake:
        return self._pages.read(self._roots.intake, Intake) if self._roots.intake else Intake()

    @cached_property
    def said(self) -> Said:
        return self._pages.read(self._roots.said, Said) if self._roots.said else Said()

    @cached_property
    def counted(self) -> Counted:
        return self._pages.read(self._roots.counted, Counted) if self._roots.counted else Counted()

    @property
    def accounts(self) -> list[Account]:
        return self.counted.accounts

    @cached_property
    def month_digests(self) -> dict[Month, str]:
        """Of each month's entries, oldest first."""
        digests: dict[Month, str] = defaultdict(str)
        for quarter in self.counted.quarters.values():
            for month, of_entries in quarter.summary.entries.items():
                digests[month] += of_entries
        return dict(sorted(digests.items()))

    @cached_property
    def complete(self) -> set[Month]:
        return {month for quarter in self.counted.quarters.values() for month in quarter.summary.complete}

    def entries(self, first: Month | None = None, last: Month | None = None) -> list[Entry]:
        """By the month that they count in, in date order."""

        def is_wanted(month: Month) -> bool:
            return (first is None or first <= month) and (last is None or month <= last)

        quarters = [start for start, one in self.counted.quarters.items() if any(map(is_wanted, one.summary.entries))]
        if first is None and last is None:
            quarters = list(self.counted.quarters)
        return [entry for page in self._read(quarters) for entry in page.entries if is_wanted(entry.month)]

    def dated(self, days: Period) -> Iterator[tuple[Entry, Provenance]]:
        """The entries dated in these days, each with where its row was seen."""
        first, last = quarter_of(Month.of(days.start)), Month.of(days.end)
        for page in self._read(start for start in self.counted.quarters if first <= start <= last):
            for entry in page.entries:
                if entry.date in days:
                    yield entry, page.provenance[row_id_of(entry)]

    def find(self, row_id: str) -> list[tuple[Entry, Provenance]]:
        """By any id that the row has had. A split row's own id gives all its parts."""
        month = month_in(row_id)
        found = []
        if month:
            for entry, seen in self.dated(Period(month.previous.first_day, month.next.last_day)):
                if row_id in (entry.id, row_id_of(entry)):
                    found.append((entry, seen))
            if not found:
                near = self.dated(Period(month.previous.first_day, month.next.last_day))
                found = [(entry, seen) for entry, seen in near if row_id in seen.aliases]
        if not found:
            raise NotFoundError("Aucune opération ne porte cet identifiant.")
        return found

    def named(self, entries: Iterable[Entry]) -> list[Entry]:
        renamed = {account.key: account.name for account in self.accounts if account.name != account.key}
        named = []
        for entry in entries:
            if entry.account in renamed:
                entry = replace(entry, transaction=replace(entry.transaction, account=renamed[entry.account]))
            named.append(entry)
        return named

    @cached_property
    def balances(self) -> dict[str, BalanceHistory]:
        """By account key."""
        histories = {}
        for account in self.accounts:
            moves: dict[Month, Movement] = {}
            checkpoints: list[Checkpoint] = []
            for quarter in self.counted.quarters.values():
                moves.update(quarter.summary.moves.get(account.key, {}))
                checkpoints += quarter.summary.checkpoints.get(account.key, [])
            histories[account.key] = BalanceHistory(account, moves, checkpoints)
        return histories

    def balance(self, account: Account, day: dt.date | None = None) -> Balance | None:
        """On that day, or on the last before it that is known. Its date says which."""
        history = self.balances[account.key]
        known = []
        for stated in history.stated:
            if day is None or stated.date <= day:
                known.append(Balance(account.name, stated.date, stated.amount))
        covered = [min(days.end, day or days.end) for days in account.covered if day is None or days.start <= day]
        if covered and (month := history.of_month(Month.of(covered[-1]))):
            last = min(month.date, day or month.date)
            so_far = self.dated(Period(Month.of(last).first_day, last))
            moved = sum((entry.amount for entry, _ in so_far if entry.account == account.key), ZERO)
            known.append(Balance(account.name, last, month.start + moved))
        return max(known, key=lambda balance: balance.date, default=None)

    def extracts(self) -> list[Extract]:
        """Every row as its source gave it."""
        return stored_extracts(self._pages, self.intake)

    def _read(self, quarters: Iterable[Month]) -> Iterator[CountedQuarter]:
        for quarter in quarters:
            yield self._pages.read(self.counted.quarters[quarter].page, CountedQuarter)
