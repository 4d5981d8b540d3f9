"""Gathers entries into groups of like rows: one payee, or one series of cheques or withdrawals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from pecule.ledger.categories import UNKNOWN, Category
from pecule.ledger.categorising.payees import POCKET_MONEY, Party, like_amounts, party_named
from pecule.ledger.entries import Basis, Entry
from pecule.money import ZERO

SHORTEST_SERIES = 3
# Two cheques of this size in a row are no coincidence.
LARGE = Decimal(250)
SHORTEST_TELLING_NAME = 10
STEADY_WITHIN = Decimal("0.06")
# Rows that often come closer than this are not monthly, whatever their usual gap.
SHORTEST_MONTHLY_GAP = 20


class Guess(NamedTuple):
    category: Category
    # The chance, in percent, that its bucket is wrong.
    risk: int


@dataclass(frozen=True, slots=True)
class LikeRows:
    party: Party
    # In date order.
    entries: list[Entry]

    @property
    def last(self) -> Entry:
        return self.entries[-1]

    @property
    def total(self) -> Decimal:
        return abs(sum((entry.amount for entry in self.entries), ZERO))

    @property
    def usual(self) -> Decimal:
        return median_low(abs(entry.amount) for entry in self.entries)

    @property
    def is_steady(self) -> bool:
        """Most rows are of about one amount."""
        usual = self.usual
        near = sum(abs(abs(entry.amount) - usual) <= usual * STEADY_WITHIN for entry in self.entries)
        return near > 1 and near * 3 >= len(self.entries) * 2

    @property
    def days_apart(self) -> int:
        """The usual gap between two rows; zero for one alone."""
        return median_low(self._gaps() or [0])

    @property
    def is_monthly(self) -> bool:
        gaps = self._gaps()
        early = sum(gap < SHORTEST_MONTHLY_GAP for gap in gaps)
        return 25 <= self.days_apart <= 36 and early * 4 <= len(gaps)

    @property
    def is_lone(self) -> bool:
        """A cheque in no series, or large purchases: what is said of them holds for no other row."""
        if all(entry.trade == "equipment" for entry in self.entries):
            return True
        return self.party.kind == "nameless" and len(self.entries) == 1

    def by_amount(self) -> list["LikeRows"]:
        """The rows of about one amount, gathered as cheques are."""
        nameless = self.party._replace(kind="nameless")
        return [LikeRows(self.party, sized) for sized in _by_size(nameless, self.entries)]

    def _gaps(self) -> list[int]:
        return [(later.date - earlier.date).days for earlier, later in pairwise(self.entries)]


def like_rows(entries: Iterable[Entry]) -> Iterator[LikeRows]:
    """`entries` are in date order. Each one with an amount is in one group."""
    spelt = [(party_named(entry.wording, entry.amount > 0), entry) for entry in entries if entry.amount]
    shortest = _shortest_spellings({party for party, entry in spelt if not entry.wording.town_first})
    by_party: dict[Party, list[Entry]] = defaultdict(list)
    for party, entry in spelt:
        by_party[shortest.get(party, party)].append(entry)
    for party, rows in by_party.items():
        if party.kind == "business":
            yield LikeRows(party, rows)
        elif party.kind == "person":
            yield from (LikeRows(party, sized) for sized in _by_size(party, rows))
        else:
            yield from _nameless_groups(party, rows)


def _nameless_groups(party: Party, rows: list[Entry]) -> Iterator[LikeRows]:
    """Each series, then each other row alone. Small withdrawals with no rhythm are all one purse."""
    purse: set[Decimal] = set()
    for sized in _by_size(party, rows):
        group = LikeRows(party, sized)
        is_series = _is_series(group)
        if party.key == "cash" and group.usual <= POCKET_MONEY and not (is_series and group.is_monthly):
            purse.update(entry.amount for entry in sized)
        elif is_series:
            yield group
        else:
            yield from (LikeRows(party, [entry]) for entry in sized)
    if purse:
        yield LikeRows(party, [entry for entry in rows if entry.amount in purse])


def guessed(entries: Sequence[Entry], groups: Iterable[tuple[LikeRows, Guess]]) -> list[Entry]:
    """`entries`, with each group's rows given its guess. One that finds no category leaves them `unknown`."""
    # Equal entries are in one group, so they need no id to be told apart.
    guesses = {entry.transaction: guess for group, guess in groups for entry in group.entries}
    settled = []
    for entry in entries:
        if entry.basis == "unknown" and (guess := guesses.get(entry.transaction)):
            basis: Basis = "unknown" if guess.category is UNKNOWN else "guess"
            entry = replace(entry, category=guess.category, basis=basis, risk=guess.risk)
        settled.append(entry)
    return settled


def _shortest_spellings(parties: set[Party]) -> dict[Party, Party]:
    """One bank cuts a shop's name and another adds its town. A short beginning, such as `maison`, proves nothing."""
    shortest = {}
    root = None
    for party in sorted(parties, key=lambda party: (party.money_in, party.kind, party.key)):
        if root and (party.kind, party.money_in) == (root.kind, root.money_in) and party.key.startswith(root.key):
            shortest[party] = root
        elif party.kind == "business" and " " in party.key and len(party.key) >= SHORTEST_TELLING_NAME:
            root = party
    return shortest


def _by_size(party: Party, rows: list[Entry]) -> Iterable[list[Entry]]:
    first_of: dict[Decimal, Decimal] = {}
    first = ceiling = ZERO
    for size in sorted({abs(entry.amount) for entry in rows}):
        if size > ceiling:
            first = size
        # Cheques of every size must not chain into one series.
        _, ceiling = like_amounts(party, first, first if party.kind == "nameless" else size)
        first_of[size] = first
    sized: dict[Decimal, list[Entry]] = defaultdict(list)
    for entry in rows:
        sized[first_of[abs(entry.amount)]].append(entry)
    return sized.values()


def _is_series(group: LikeRows) -> bool:
    return len(group.entries) >= SHORTEST_SERIES or (group.usual >= LARGE and group.is_monthly)
