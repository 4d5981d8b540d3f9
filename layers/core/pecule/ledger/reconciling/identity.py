"""Which sources are one account's. The answer depends on the sources, never on the order in which they came."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from pecule.errors import LimitExceededError
from pecule.ledger.keeping.said import AccountChoice
from pecule.ledger.reconciling.likeness import file_family, same_number, telling_words
from pecule.ledger.reconciling.overlaps import Overlap, rivalries
from pecule.ledger.reconciling.sources import Source

MAX_ACCOUNTS = 200
# With this many of its usual payees in common, a file in another format continues an account.
FEWEST_SHARED_PAYEES = 5
SHARED_PAYEES = 0.5
# A row or two in common, where two files meet, weigh like this many payees that the account has in every file.
HINT_WEIGHT = 1
# With no payee in common, files with this many times more rows a day are another account's.
OTHER_PACE = 8
FEWEST_DAYS_FOR_A_PACE = 60
FEWEST_ROWS_FOR_A_PACE = 10


class _Affinity(NamedTuple):
    """How surely some files continue an account, the strongest sign first."""

    named: bool
    chained: bool
    same_family: bool
    same_layout: bool
    marks: int
    # Such as `export (2).csv`, which a bank gives to every account's file.
    same_blank_name: bool
    habits: float

    def is_slight(self, *, contested: bool) -> bool:
        """Where two accounts have files for the same days, they may well have the same shops."""
        if self.named or self.chained or self.marks:
            return False
        return contested or not self.habits


class _Group:
    """Sources known to be one account's, with all that could tie them to more."""

    def __init__(self, source: Source, rivals: set[str], hints: set[str]) -> None:
        origin = source.origin
        self.sources = [source]
        self.ids = {source.id}
        self.rivals = set(rivals)
        self.hints = set(hints)
        # Which of each file's accounts it is.
        self.files = {origin.file_id: origin.account}
        self.names = {origin.account} - {""}
        self.given_names = {origin.given_name} - {""}
        self.kinds = {source.kind} - {None}
        # In how many of the sources each is.
        self.payees = Counter(source.payees)
        self.marks = set(source.marks)
        self.rows = origin.row_count
        self.days = source.span.days
        # Only files that name no account are told by their layout and their name.
        has_looks = origin.row_count > 0 and not origin.account
        self.layouts = Counter([origin.layout] if has_looks else [])
        self.families = {file_family(origin.file)} if has_looks else set()
        self.openings: set[Decimal] = {source.opening} if source.opening else set()
        self.closings: set[Decimal] = {source.closing} if source.closing else set()

    def absorb(self, other: "_Group") -> None:
        self.sources += other.sources
        self.ids |= other.ids
        self.rivals |= other.rivals
        self.hints |= other.hints
        self.files |= other.files
        self.names |= other.names
        self.given_names |= other.given_names
        self.kinds |= other.kinds
        self.payees.update(other.payees)
        self.marks |= other.marks
        self.rows += other.rows
        self.days += other.days
        self.layouts.update(other.layouts)
        self.families |= other.families
        self.openings |= other.openings
        self.closings |= other.closings

    def excludes(self, other: "_Group") -> bool:
        if self.given_names and other.given_names:
            return True
        if any(self.files[file] != other.files[file] for file in self.files.keys() & other.files.keys()):
            return True
        return not self.rivals.isdisjoint(other.ids)

    def affinity(self, later: "_Group") -> _Affinity | None:
        """None when nothing says that `later` continues this account."""
        # A card can bear the number of the account that pays it.
        same_kind = ("card" in self.kinds) == ("card" in later.kinds) or not (self.kinds and later.kinds)
        named = any(name == other or same_number(name, other) for name in self.names for other in later.names)
        if not same_kind or (self.names and later.names and not named) or self.excludes(later):
            return None
        chained = not (self.closings.isdisjoint(later.openings) and self.openings.isdisjoint(later.closings))
        same_layout = any(layout in self.layouts for layout, _ in later.layouts.most_common(1))
        families = self.families & later.families if same_layout else set()
        same_family = any(telling_words(family) for family in families)
        hinted = not self.ids.isdisjoint(later.hints)
        shared = self.payees.keys() & later.payees.keys()
        same_payees = len(shared) >= max(FEWEST_SHARED_PAYEES, SHARED_PAYEES * len(later.payees))
        may_follow = self.layouts & later.layouts and (shared or same_family or not self._has_other_pace(later))
        if not (named or chained or hinted or same_payees or may_follow):
            return None
        # Spouses share their shops, so it is the pay and the bills, in every file of one of them, that tell.
        habits = sum(self.payees[payee] for payee in shared) / len(self.sources) + HINT_WEIGHT * hinted
        marks = len(self.marks & later.marks)
        habits /= max(1, len(later.payees))
        return _Affinity(named, chained, same_family, same_layout, marks, bool(families), habits)

    def _has_other_pace(self, other: "_Group") -> bool:
        """Months of a savings account's rare rows do not run into a current account's."""
        quiet, busy = sorted((self, other), key=lambda group: group.rows / group.days)
        if quiet.days < FEWEST_DAYS_FOR_A_PACE or busy.rows < FEWEST_ROWS_FOR_A_PACE:
            return False
        return busy.rows / busy.days >= OTHER_PACE * quiet.rows / quiet.days


class _Grouping:
    def __init__(self, sources: Sequence[Source], overlaps: Sequence[Overlap]) -> None:
        rivals: dict[str, set[str]] = defaultdict(set)
        hints: dict[str, set[str]] = defaultdict(set)
        for overlap in overlaps:
            if overlap.is_hint:
                _link(hints, overlap)
        for overlap in rivalries(overlaps):
            _link(rivals, overlap)
        self.of = {source.id: _Group(source, rivals[source.id], hints[source.id]) for source in sources}

    def join(self, ids: Sequence[str]) -> None:
        for source_id in ids[1:]:
            larger, smaller = sorted((self.of[ids[0]], self.of[source_id]), key=lambda group: -len(group.ids))
            if larger is not smaller:
                larger.absorb(smaller)
                self.of.update(dict.fromkeys(smaller.ids, larger))


def _link(links: dict[str, set[str]], overlap: Overlap) -> None:
    one, other = overlap.sources
    links[one].add(other)
    links[other].add(one)


def group_sources(
    sources: Iterable[Source], overlaps: Sequence[Overlap], choices: Sequence[AccountChoice]
) -> list[list[Source]]:
    """The household's word comes first, then the rows that files share, then what makes one follow another."""
    in_order = sorted(sources, key=lambda source: source.precedence)
    grouping = _Grouping(in_order, overlaps)
    _join_as_told(grouping, in_order, choices)
    for overlap in sorted(overlaps, key=lambda overlap: (-overlap.shared, overlap.sources)):
        one, other = overlap.sources
        if overlap.shared and not overlap.is_hint and not grouping.of[one].excludes(grouping.of[other]):
            grouping.join(overlap.sources)
    return [sorted(account.sources, key=lambda source: source.precedence) for account in _accounts(grouping)]


def _accounts(grouping: _Grouping) -> list[_Group]:
    """Oldest first, each group continues an account or opens one. Of two that want the same, the likelier has it."""
    accounts: list[_Group] = []
    waiting = dict.fromkeys(grouping.of.values())
    put_off = set()
    while waiting:
        group = next(iter(waiting))
        account = _continued(accounts, group)
        affinity = account.affinity(group) if account else None
        if affinity and affinity.is_slight(contested=bool(group.rivals)) and group not in put_off:
            # Its own account may yet be opened by a later file.
            put_off.add(group)
            waiting[group] = waiting.pop(group)
            continue
        if account:
            rivals = [grouping.of[source_id] for source_id in sorted(group.rivals)]
            group = _likeliest(account, group, [rival for rival in rivals if rival in waiting], accounts)
            account.absorb(group)
        else:
            accounts.append(group)
        del waiting[group]
        if len(accounts) > MAX_ACCOUNTS:
            raise LimitExceededError(f"Un foyer peut avoir {MAX_ACCOUNTS} comptes au plus.")
    return accounts


def _likeliest(account: _Group, group: _Group, rivals: Sequence[_Group], accounts: Sequence[_Group]) -> _Group:
    if not rivals:
        return group
    best, best_affinity = group, account.affinity(group)
    for rival in rivals:
        affinity = account.affinity(rival)
        if affinity and best_affinity and affinity > best_affinity and _continued(accounts, rival) is account:
            best, best_affinity = rival, affinity
    return best


def _join_as_told(grouping: _Grouping, sources: Sequence[Source], choices: Sequence[AccountChoice]) -> None:
    by_given_name = defaultdict(list)
    for source in sources:
        if source.origin.given_name:
            by_given_name[source.origin.given_name].append(source.id)
    for ids in by_given_name.values():
        grouping.join(ids)
    for choice in choices:
        told = [by_given_name[name][0] for name in choice.names if name in by_given_name]
        if choice.source in grouping.of:
            grouping.join([choice.source, *told])


def _continued(accounts: Sequence[_Group], group: _Group) -> _Group | None:
    best, best_affinity = None, None
    for account in accounts:
        affinity = account.affinity(group)
        if affinity and (best_affinity is None or affinity > best_affinity):
            best, best_affinity = account, affinity
    return best
