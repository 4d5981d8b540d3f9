"""Counts one quarter's rows, seeing a fixed window around them.

A row is always judged from the same window, so the result does not depend on the order of imports, and a new
month costs the same after ten years as after one.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, lru_cache
from hashlib import sha256
from operator import itemgetter

from pydantic import TypeAdapter

from pecule.ledger.accounts import Account
from pecule.ledger.balances import Checkpoint, Movement
from pecule.ledger.categorising.payees import Party, party_of
from pecule.ledger.categorising.rules import Rules
from pecule.ledger.corrections import Correction, Corrections
from pecule.ledger.counting.count import count
from pecule.ledger.coverage import complete_months
from pecule.ledger.digests import digest
from pecule.ledger.entries import Entry
from pecule.ledger.keeping.said import Said, Split
from pecule.ledger.reconciling.disputes import DisputedRow, disputed
from pecule.ledger.reconciling.late_rows import standing_balances
from pecule.ledger.reconciling.rows import ReconciledRow, reconcile
from pecule.ledger.reconciling.sources import Source, month_in
from pecule.ledger.transactions import Balance, Transaction
from pecule.money import ZERO
from pecule.periods import FIRST_MONTH, LAST_MONTH, Month, Period
from pecule.records import JsonMonth

MONTHS_BEFORE = 12
MONTHS_AFTER = 3


@dataclass(frozen=True, slots=True)
class Provenance:
    """Where a row was seen."""

    sources: tuple[str, ...]
    # The ids that its other tellings bear. They name it too.
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class CountedQuarter:
    # Those dated in the quarter. Their account is `Account.key`.
    entries: list[Entry]
    # By row id.
    provenance: dict[str, Provenance]


@dataclass(frozen=True, slots=True)
class QuarterSummary:
    """What is known of a quarter without reading its entries."""

    # A digest of its entries, by the month that they count in: pay can slip into a neighbouring quarter.
    entries: dict[JsonMonth, str]
    complete: list[JsonMonth]
    # These three by `Account.key`.
    moves: dict[str, dict[JsonMonth, Movement]]
    checkpoints: dict[str, list[Checkpoint]]
    disputed: dict[str, list[DisputedRow]]


def quarter_of(month: Month) -> Month:
    """A quarter goes by its first month."""
    return month.plus(-((month.number - 1) % 3))


def window_of(quarter: Month) -> list[Month]:
    """The two quarters of a half-year share a window, so that a long history is counted fewer times."""
    half_year = quarter.plus(-((quarter.number - 1) % 6))
    return list(half_year.plus(-MONTHS_BEFORE).through(half_year.plus(5 + MONTHS_AFTER)))


def row_id_of(entry: Entry) -> str:
    """The parts of a split row have ids of their own, and share this one."""
    return entry.transaction.split_from or entry.id


def said_about(said: Said, months: Sequence[Month]) -> Said:
    """What can bear on the rows of these months."""
    reach = set(months[0].previous.through(months[-1].next))

    def names_one(row_ids: Iterable[str]) -> bool:
        return any(month_in(row_id) in reach for row_id in row_ids)

    corrections = tuple(one for one in said.corrections if one.scope != "rows" or names_one(one.rows))
    return Said(corrections, tuple(split for split in said.splits if names_one(split.rows)), said.rules)


def said_of_parties(said: Said, parties: str) -> Said:
    """Without the corrections of payees that are not among `Window.parties`."""
    kept = []
    for one in said.corrections:
        if one.scope == "rows" or any(_mark(party) in parties for party in one.parties):
            kept.append(one)
    return replace(said, corrections=tuple(kept))


@lru_cache(maxsize=1 << 14)
def _mark(party: Party) -> str:
    """Short: two parties with one mark only cost a needless count."""
    return digest(party, length=4)


class CountedMonths:
    """The reconciled and counted rows of some months."""

    def __init__(
        self,
        accounts: Sequence[Account],
        sources: Mapping[str, Source],
        rows_of: Mapping[str, Sequence[Transaction]],
        said: Said,
    ) -> None:
        """`sources` are in the order of their import."""
        self._accounts = accounts
        self._sources = sources
        self._provenance: dict[str, Provenance] = {}
        self._disputed: set[str] = set()
        self._balances: dict[str, set[Balance]] = {}
        transactions = self._reconciled(rows_of)
        ids = {alias: row_id for row_id, seen in self._provenance.items() for alias in seen.aliases}
        ids.update((row_id, row_id) for row_id in self._provenance)
        transactions, of_parts = _split(transactions, said.splits, ids)
        corrections = [*of_parts, *(_renamed(correction, ids) for correction in said.corrections)]
        transactions.sort(key=lambda row: (row.date, row.account, row.amount, row.label))
        self._entries = count(transactions, Rules.parse("\n".join(said.rules)), Corrections(corrections))
        self.parties = " ".join(sorted(map(_mark, set(map(party_of, transactions)))))
        self._complete = complete_months(self._entries, accounts)

    def quarter(self, quarter: Month) -> tuple[CountedQuarter, QuarterSummary]:
        days = Period.months_from(quarter.first_day, 3)
        entries = [entry for entry in self._entries if entry.date in days]
        by_month: dict[Month, list[Entry]] = defaultdict(list)
        by_account: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            by_account[entry.account].append(entry)
            if FIRST_MONTH <= entry.month <= LAST_MONTH:
                by_month[entry.month].append(entry)
        summary = QuarterSummary(
            {month: _digest_of(own) for month, own in by_month.items()},
            sorted(month for month in self._complete if month.first_day in days),
            {key: _moves(own) for key, own in by_account.items()},
            {account.key: self._checkpoints(account, days, by_account[account.key]) for account in self._accounts},
            self._disputes(entries),
        )
        row_ids = map(row_id_of, entries)
        return CountedQuarter(entries, {row_id: self._provenance[row_id] for row_id in row_ids}), summary

    def _reconciled(self, rows_of: Mapping[str, Sequence[Transaction]]) -> list[Transaction]:
        arrival = {source_id: rank for rank, source_id in enumerate(self._sources)}
        rows: list[tuple[int, Account, ReconciledRow]] = []
        in_dispute: set[ReconciledRow] = set()
        for account in self._accounts:
            own = [self._sources[source_id] for source_id in account.sources if source_id in self._sources]
            reconciled = reconcile(own, rows_of)
            in_dispute |= disputed(own, reconciled)
            self._balances[account.key] = standing_balances(own, reconciled)
            for row in reconciled:
                rows.append((min(arrival[one.source.id] for one in row.sightings), account, row))
        # A row keeps the id that it came with, and so does the first of two rows that came with the same.
        rows.sort(key=itemgetter(0))
        seen_once = {source_id: Provenance((source_id,)) for source_id in self._sources}
        taken: dict[str, int] = defaultdict(int)
        transactions = []
        for _, account, row in rows:
            if len(row.sightings) == 1:
                row_id, seen = row.first.transaction.id, seen_once[row.first.source.id]
            else:
                row_id, seen = _identified(row, arrival)
            taken[row_id] += 1
            if taken[row_id] > 1:
                row_id = f"{row_id}-{taken[row_id]}"
            self._provenance[row_id] = seen
            if row in in_dispute:
                self._disputed.add(row_id)
            fullest = row.fullest
            holder = fullest.holder or account.holder
            transactions.append(
                replace(fullest, id=row_id, account=account.key, account_kind=account.kind, holder=holder)
            )
        return transactions

    def _disputes(self, entries: Sequence[Entry]) -> dict[str, list[DisputedRow]]:
        """A row that is left out of the budget, or that the household corrected, needs no more attention."""
        found = defaultdict(list)
        for entry in entries:
            if entry.id in self._disputed and entry.bucket != "excluded" and entry.basis != "correction":
                found[entry.account].append(DisputedRow(entry.id, entry.date, entry.amount, entry.transaction.label))
        return dict(found)

    def _checkpoints(self, account: Account, days: Period, entries: Sequence[Entry]) -> list[Checkpoint]:
        stated = [balance for balance in self._balances[account.key] if balance.date in days]
        checkpoints = []
        for balance in stated:
            so_far = Period(Month.of(balance.date).first_day, balance.date)
            moved = sum((one.amount for one in entries if one.date in so_far), ZERO)
            checkpoints.append(Checkpoint(balance.date, balance.amount, moved))
        return sorted(checkpoints)


def _identified(row: ReconciledRow, arrival: Mapping[str, int]) -> tuple[str, Provenance]:
    sightings = sorted(row.sightings, key=lambda one: arrival[one.source.id])
    row_id, *aliases = dict.fromkeys(one.transaction.id for one in sightings)
    return row_id, Provenance(tuple(one.source.id for one in sightings), tuple(aliases))


def _digest_of(entries: list[Entry]) -> str:
    return sha256(_entries_adapter().dump_json(entries)).hexdigest()[:16]


@cache
def _entries_adapter() -> TypeAdapter[list[Entry]]:
    return TypeAdapter(list[Entry])


def _moves(entries: Sequence[Entry]) -> dict[Month, Movement]:
    """`entries` are one account's, in date order."""
    by_day: dict[dt.date, Decimal] = defaultdict(Decimal)
    for entry in entries:
        by_day[entry.date] += entry.amount
    moves: dict[Month, Movement] = {}
    for day, amount in by_day.items():
        so_far = moves.get(Month.of(day), Movement())
        net = so_far.net + amount
        moves[Month.of(day)] = Movement(net, net if day.day == 1 else min(net, so_far.lowest))
    return moves


def _renamed(correction: Correction, ids: Mapping[str, str]) -> Correction:
    if all(ids.get(row_id, row_id) == row_id for row_id in correction.rows):
        return correction
    return correction.model_copy(update={"rows": [ids.get(row_id, row_id) for row_id in correction.rows]})


def _split(
    transactions: Sequence[Transaction], splits: Sequence[Split], ids: Mapping[str, str]
) -> tuple[list[Transaction], list[Correction]]:
    """Each split row as its parts, and the corrections that give them their categories."""
    by_row = {ids[row_id]: split for split in splits for row_id in split.rows if row_id in ids}
    rows, corrections = [], []
    for row in transactions:
        split = by_row.get(row.id)
        if split is None or sum(part.amount for part in split.parts) != row.amount:
            rows.append(row)
            continue
        for number, part in enumerate(split.parts, 1):
            part_id = f"{split.rows[0]}.{number}"
            rows.append(replace(row, id=part_id, amount=part.amount, split_from=row.id))
            corrections.append(
                Correction(
                    category=part.category,
                    scope="rows",
                    rows=[part_id],
                    date=row.date,
                    amount=part.amount,
                    label=row.label,
                )
            )
    return rows, corrections
