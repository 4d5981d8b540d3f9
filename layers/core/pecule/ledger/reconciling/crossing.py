"""Files that may have gone to the wrong one of two like accounts, such as two spouses' half-months."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from pecule.ledger.reconciling.likeness import file_family
from pecule.ledger.reconciling.overlaps import Overlap
from pecule.ledger.reconciling.sources import Source
from pecule.periods import Period, joined


@dataclass(frozen=True, slots=True)
class Crossing:
    # A source of the account that the files may belong to.
    other: str
    days: list[Period]


def crossings(groups: Sequence[Sequence[Source]], overlaps: Iterable[Overlap]) -> dict[str, Crossing]:
    """By the first source of each account in doubt. Of two accounts that may be crossed, the first is named."""
    shared_rows: dict[str, set[Hashable]] = defaultdict(set)
    for overlap in overlaps:
        if overlap.shared and not overlap.is_hint:
            for source_id in overlap.sources:
                shared_rows[source_id].add(overlap.sources)
    found: dict[str, Crossing] = {}
    several = [(group, _looks(group)) for group in groups if len(group) > 1]
    for (ours, our_looks), (theirs, their_looks) in combinations(several, 2):
        if ours[0].id in found or our_looks.isdisjoint(their_looks) or not _loose(theirs, ours, shared_rows):
            continue
        # Two files can only have changed places if they are about the same days.
        loose = _loose(ours, theirs, shared_rows)
        if days := [one.span for one in loose if any(one.span.shared_with(other.span) for other in theirs)]:
            found[ours[0].id] = Crossing(theirs[0].id, joined(days))
    return found


def _looks(sources: Sequence[Source]) -> set[tuple[str, str]]:
    """The layouts and file names of those that do not say whose they are."""
    return {(one.origin.layout, file_family(one.origin.file)) for one in sources if not _is_named(one)}


def _is_named(source: Source) -> bool:
    return bool(source.origin.account or source.origin.given_name)


def _loose(ours: Sequence[Source], theirs: Sequence[Source], shared_rows: Mapping[str, set[Hashable]]) -> list[Source]:
    """Those that nothing ties, even through other files, to the account's named files, or else to its first."""
    common = {mark for source in theirs for mark in source.marks}
    ties: dict[str, set[Hashable]] = {}
    for source in ours:
        balances = filter(None, (source.opening, source.closing))
        ties[source.id] = {*shared_rows.get(source.id, ()), *balances, *(set(source.marks) - common)}
    tied = [source for source in ours if _is_named(source)]
    # A typed balance is named, but has no rows to tie others to.
    if not any(source.origin.row_count for source in tied):
        tied.insert(0, ours[0])
    loose = [source for source in ours if not _is_named(source) and source is not tied[0]]
    while tied and loose:
        known = {tie for source in tied for tie in ties[source.id]}
        tied = [source for source in loose if not known.isdisjoint(ties[source.id])]
        loose = [source for source in loose if known.isdisjoint(ties[source.id])]
    return loose
