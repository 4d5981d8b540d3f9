"""Which sources are one account's. The answer depends on the sources, never on the order in which they came."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from pecule.errors import LimitExceededError
from pecule.ledger.reconciling.likeness import file_family, same_number
from pecule.ledger.reconciling.overlaps import Overlap
from pecule.ledger.reconciling.sources import Source
from pecule.ledger.said import AccountChoice

MAX_ACCOUNTS = 200
# With this many of its usual payees in common, a file in another format continues an account.
FEWEST_SHARED_PAYEES = 5
SHARED_PAYEES = 0.5


class _Group:
    """Sources known to be one account's, with all that could tie them to more."""

    def __init__(self, source: Source, rivals: set[str]) -> None:
        origin = source.origin
        self.sources = [source]
        self.ids = {source.id}
        self.rivals = set(rivals)
        self.files = {origin.file_id}
        self.names = {origin.account} - {""}
        self.given_names = {origin.given_name} - {""}
        self.kinds = {source.kind} - {None}
        self.payees = set(source.payees)
        # Only files that name no account are told by their layout and their name.
        self.layouts = set() if origin.account else {origin.layout}
        self.families = set() if origin.account else {file_family(origin.file)}
        self.openings: set[Decimal] = {source.opening} if source.opening else set()
        self.closings: set[Decimal] = {source.closing} if source.closing else set()

    def absorb(self, other: "_Group") -> None:
        self.sources += other.sources
        self.ids |= other.ids
        self.rivals |= other.rivals
        self.files |= other.files
        self.names |= other.names
        self.given_names |= other.given_names
        self.kinds |= other.kinds
        self.payees |= other.payees
        self.layouts |= other.layouts
        self.families |= other.families
        self.openings |= other.openings
        self.closings |= other.closings

    def excludes(self, other: "_Group") -> bool:
        if self.given_names and other.given_names:
            return True
        return not (self.files.isdisjoint(other.files) and self.rivals.isdisjoint(other.ids))

    def affinity(self, later: "_Group") -> tuple[bool, bool, bool, bool, float] | None:
        """How surely `later` continues this account, the strongest sign first. None when nothing says so."""
        if self.excludes(later):
            return None
        # A card can bear the number of the account that pays it.
        same_kind = ("card" in self.kinds) == ("card" in later.kinds) or not (self.kinds and later.kinds)
        named = any(name == other or same_number(name, other) for name in self.names for other in later.names)
        if not same_kind or (self.names and later.names and not named):
            return None
        chained = not (self.closings.isdisjoint(later.openings) and self.openings.isdisjoint(later.closings))
        same_layout = not self.layouts.isdisjoint(later.layouts)
        same_family = same_layout and not self.families.isdisjoint(later.families)
        shared = len(self.payees & later.payees)
        share = shared / max(1, len(later.payees))
        if named or chained or same_layout or (shared >= FEWEST_SHARED_PAYEES and share >= SHARED_PAYEES):
            return named, chained, same_family, same_layout, share
        return None


class _Grouping:
    def __init__(self, sources: Sequence[Source], overlaps: Iterable[Overlap]) -> None:
        rivals = defaultdict(set)
        for overlap in overlaps:
            if not overlap.shared:
                one, other = overlap.sources
                rivals[one].add(other)
                rivals[other].add(one)
        self.of = {source.id: _Group(source, rivals[source.id]) for source in sources}

    def join(self, ids: Sequence[str]) -> None:
        for source_id in ids[1:]:
            larger, smaller = sorted((self.of[ids[0]], self.of[source_id]), key=lambda group: -len(group.ids))
            if larger is not smaller:
                larger.absorb(smaller)
                self.of.update(dict.fromkeys(smaller.ids, larger))


def group_sources(
    sources: Iterable[Source], overlaps: Sequence[Overlap], choices: Sequence[AccountChoice]
) -> list[list[Source]]:
    """The household's word comes first, then the rows that files share, then what makes one follow another."""
    in_order = sorted(sources, key=lambda source: source.precedence)
    grouping = _Grouping(in_order, overlaps)
    _join_as_told(grouping, in_order, choices)
    for overlap in sorted(overlaps, key=lambda overlap: (-overlap.shared, overlap.sources)):
        one, other = overlap.sources
        if overlap.shared and not grouping.of[one].excludes(grouping.of[other]):
            grouping.join(overlap.sources)

    accounts: list[_Group] = []
    for group in dict.fromkeys(grouping.of[source.id] for source in in_order):
        if continued := _continued(accounts, group):
            continued.absorb(group)
        else:
            accounts.append(group)
        if len(accounts) > MAX_ACCOUNTS:
            raise LimitExceededError(f"Un foyer peut avoir {MAX_ACCOUNTS} comptes au plus.")
    return [sorted(account.sources, key=lambda source: source.precedence) for account in accounts]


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
