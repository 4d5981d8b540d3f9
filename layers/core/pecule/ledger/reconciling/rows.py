"""One account's rows: what two files both hold counts once, and what one file repeats is kept."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from pecule.ledger.reconciling.lags import lagged_pairs
from pecule.ledger.reconciling.likeness import are_one_card_payment, labels_agree
from pecule.ledger.reconciling.overlaps import MAX_DAYS_MOVED, only_meet
from pecule.ledger.reconciling.sources import Source
from pecule.ledger.transactions import Transaction
from pecule.money import ZERO

# In a run of equal payments whose dates all moved, only the first and the last are left to pair.
MAX_DAYS_MOVED_IN_A_RUN = 2 * MAX_DAYS_MOVED
MAX_DAYS_MOVED_ACROSS_FILES = 3
# Keeps the search linear when a day repeats one amount.
MAX_CANDIDATES = 50
ROWS_SHARED_FOR_ONE_PENDING = 3


@dataclass(frozen=True, slots=True)
class Sighting:
    """A row as one source gave it."""

    source: Source
    transaction: Transaction

    @property
    def date(self) -> dt.date:
        return self.transaction.date


@dataclass(eq=False, slots=True)
class ReconciledRow:
    """One real movement."""

    sightings: list[Sighting]

    @property
    def first(self) -> Sighting:
        return self.sightings[0]

    @property
    def layouts(self) -> set[str]:
        return {one.source.origin.layout for one in self.sightings}

    @property
    def fullest(self) -> Transaction:
        """The telling that says most: with the bank's category, or the longest label."""
        if len(self.sightings) == 1:
            return self.first.transaction
        # Of two amounts, the file that ends later has the one that was booked.
        amount = max(reversed(self.sightings), key=lambda one: one.source.span.end).transaction.amount
        tellings = [one.transaction for one in self.sightings if one.transaction.amount == amount]
        return max(tellings, key=lambda row: (bool(row.source_category), len(row.label)))


def reconcile(sources: Sequence[Source], rows_of: Mapping[str, Sequence[Transaction]]) -> list[ReconciledRow]:
    """`sources` are one account's, in their order of precedence."""
    rows: list[ReconciledRow] = []
    within_reach: list[ReconciledRow] = []
    for source in sources:
        sightings = [Sighting(source, transaction) for transaction in rows_of.get(source.id, ())]
        if not sightings:
            continue
        earliest = source.span.start - dt.timedelta(MAX_DAYS_MOVED_IN_A_RUN)
        within_reach = [row for row in within_reach if row.first.date >= earliest]
        new = [ReconciledRow([sighting]) for sighting in _Matching(within_reach, sightings).unmatched()]
        rows += new
        within_reach += new
    if len({source.origin.layout for source in sources}) > 1:
        rows = _without_parts(rows)
    withdrawn = {bank_id for source in sources for bank_id in source.origin.withdrawn}
    if not withdrawn:
        return rows
    return [row for row in rows if not any(_is_withdrawn(sighting, withdrawn) for sighting in row.sightings)]


def _without_parts(rows: list[ReconciledRow]) -> list[ReconciledRow]:
    """A budgeting app's export, or Pécule's own, gives a split row as its parts. The bank's whole row stands."""
    by_amount: dict[tuple[dt.date, Decimal], list[ReconciledRow]] = defaultdict(list)
    by_label: dict[tuple[str, dt.date, str], list[ReconciledRow]] = defaultdict(list)
    for row in rows:
        for one in row.sightings:
            by_amount[one.date, one.transaction.amount].append(row)
            if len(row.layouts) == 1:
                by_label[one.source.id, one.date, one.transaction.label].append(row)
    parts: set[ReconciledRow] = set()
    for (_, day, label), alike in by_label.items():
        if len(alike) < 2:
            continue
        total = sum((part.fullest.amount for part in alike), ZERO)
        for whole in by_amount.get((day, total), [])[:MAX_CANDIDATES]:
            if whole.layouts.isdisjoint(alike[0].layouts) and labels_agree(whole.fullest.label, label):
                parts.update(alike)
    return [row for row in rows if row not in parts]


def _is_withdrawn(sighting: Sighting, withdrawn: set[str]) -> bool:
    """A source that replaces a row may give the new one the same id."""
    bank_id = sighting.transaction.bank_id
    return bank_id in withdrawn and bank_id not in sighting.source.origin.withdrawn


class _Matching:
    """Adds one source's sightings to the rows that they repeat, the surest matches first."""

    def __init__(self, known: Sequence[ReconciledRow], sightings: Sequence[Sighting]) -> None:
        self._known = known
        self._sightings = sightings
        self._free = dict.fromkeys(known)
        self._left = list(sightings)
        # The sources that are seen to give a row the same id as this one does.
        self._same_ids: set[str] = set()
        self._repeats_rows = False
        # Some row is seen to have another date in this source.
        self._moves_rows = False

    def unmatched(self) -> list[Sighting]:
        if not self._known:
            return self._left
        self._match(_bank_id, self._has_same_id)
        self._match(_content, self._is_repeated)
        self._repeats_rows = len(self._left) < len(self._sightings)
        self._match_lagged()
        self._match(_content, self._may_be_same)
        free = list(self._free)
        amounts = {sighting.transaction.amount for sighting in self._left}
        self._free = dict.fromkeys(row for row in self._free if row.first.transaction.amount in amounts)
        self._match(_day_and_amount, self._is_relabelled)
        self._match(_day_and_amount, self._is_rewritten)
        unmoved = len(self._left)
        self._match_moved()
        if len(self._left) < unmoved:
            self._moves_rows = True
            self._match_moved()
        self._free = dict.fromkeys(row for row in free if row.sightings[-1].source is not self._sightings[0].source)
        self._match_revised()
        return self._left

    def _match_moved(self) -> None:
        for days in range(1, MAX_DAYS_MOVED_IN_A_RUN + 1):
            for moved in (-days, days):
                self._match(_day_and_amount, self._has_moved, moved)

    def _match_revised(self) -> None:
        """Only between files that share most rows: what a filtered or a following file lacks was never pending."""
        shared = len(self._sightings) - len(self._left)
        last_known_day = max(row.first.date for row in self._known)
        lacked = sum(row.first.date in self._sightings[0].source.span for row in self._free)
        lacked += sum(sighting.date <= last_known_day for sighting in self._left)
        if lacked <= shared:
            self._match(_day_and_label, self._is_revised)
        if 0 < lacked * ROWS_SHARED_FOR_ONE_PENDING <= shared:
            for moved in sorted(range(-MAX_DAYS_MOVED, MAX_DAYS_MOVED + 1), key=abs):
                self._match(_day, self._is_booked_otherwise, moved)

    def _match_lagged(self) -> None:
        by_layout: dict[str, list[ReconciledRow]] = defaultdict(list)
        for row in self._free:
            if not _same_layout(row.first, self._sightings[0]):
                by_layout[row.first.source.origin.layout].append(row)
        for candidates in by_layout.values():
            theirs = [row.first.transaction for row in candidates]
            matched = set()
            for position, twin in lagged_pairs([one.transaction for one in self._left], theirs):
                row = candidates[twin]
                if self._may_be_same(row.first, self._left[position]):
                    row.sightings.append(self._left[position])
                    del self._free[row]
                    matched.add(position)
            self._left = [one for position, one in enumerate(self._left) if position not in matched]

    def _match(
        self, key: Callable[[Sighting, int], Hashable], fits: Callable[[Sighting, Sighting], bool], moved: int = 0
    ) -> None:
        if not (self._free and self._left):
            return
        candidates: dict[Hashable, list[tuple[ReconciledRow, Sighting]]] = defaultdict(list)
        for row in reversed(self._free):
            for known in row.sightings:
                candidates[key(known, 0)].append((row, known))
        candidates.pop(None, None)
        left = []
        for sighting in self._left:
            if twin := self._take(candidates.get(key(sighting, moved), []), sighting, fits):
                twin.sightings.append(sighting)
                del self._free[twin]
            else:
                left.append(sighting)
        self._left = left

    def _take(
        self,
        candidates: list[tuple[ReconciledRow, Sighting]],
        sighting: Sighting,
        fits: Callable[[Sighting, Sighting], bool],
    ) -> ReconciledRow | None:
        for position in reversed(range(max(0, len(candidates) - MAX_CANDIDATES), len(candidates))):
            row, known = candidates[position]
            if row not in self._free:
                del candidates[position]
            elif fits(known, sighting):
                del candidates[position]
                return row
        return None

    def _has_same_id(self, known: Sighting, new: Sighting) -> bool:
        """An id alone is not believed: some banks give the same one again to another row."""
        ours, theirs = known.transaction, new.transaction
        if abs((ours.date - theirs.date).days) > MAX_DAYS_MOVED_IN_A_RUN:
            return False
        if ours.amount != theirs.amount and (ours.date, ours.label) != (theirs.date, theirs.label):
            return False
        self._same_ids.add(known.source.id)
        return True

    def _may_be_same(self, known: Sighting, new: Sighting) -> bool:
        """Other ids only mean other rows where ids are seen to last: some banks draw new ones at each download."""
        return not (known.source.id in self._same_ids and known.transaction.bank_id and new.transaction.bank_id)

    def _is_repeated(self, known: Sighting, new: Sighting) -> bool:
        return _same_layout(known, new) and self._may_be_same(known, new)

    def _is_relabelled(self, known: Sighting, new: Sighting) -> bool:
        return self._may_be_same(known, new) and labels_agree(known.transaction.label, new.transaction.label)

    def _is_rewritten(self, known: Sighting, new: Sighting) -> bool:
        """Both files hold that day, so it is one row. Only a day cut between two like files has two."""
        common = known.source.span.shared_with(new.source.span)
        is_cut_day = common is not None and common.days == 1 and _same_layout(known, new)
        return self._may_be_same(known, new) and not is_cut_day

    def _is_revised(self, known: Sighting, new: Sighting) -> bool:
        """A payment was pending at the end of one download, as at a fuel pump, and the next has its real amount."""
        pending, booked = sorted((known, new), key=lambda one: one.source.span.end)
        earlier, later = pending.source.span, booked.source.span
        was_pending = (earlier.end - pending.date).days <= MAX_DAYS_MOVED and earlier.end < later.end
        # On a day that is cut between the two files, they would be two purchases.
        is_held_whole = later.start < pending.date <= booked.date
        are_payments = known.transaction.amount < 0 and new.transaction.amount < 0
        is_same_export = _same_layout(known, new) and self._may_be_same(known, new)
        return was_pending and is_held_whole and are_payments and is_same_export

    def _is_booked_otherwise(self, known: Sighting, new: Sighting) -> bool:
        """Once it is booked, a card payment may change its day and its label with its amount."""
        return self._is_revised(known, new) and are_one_card_payment(known.transaction.label, new.transaction.label)

    def _has_moved(self, known: Sighting, new: Sighting) -> bool:
        if not self._may_be_same(known, new):
            return False
        # Two statements that follow each other seem to overlap where a purchase was booked late.
        follows = _same_layout(known, new) and not self._repeats_rows and only_meet(known.source, new.source)
        if follows and self._is_habit(new):
            return False
        days = abs((known.date - new.date).days)
        labelled_alike = labels_agree(known.transaction.label, new.transaction.label)
        # A row that falls within the other file's days, and is not in it, must be there under another date.
        missed = (known.date in new.source.span) + (new.date in known.source.span)
        if missed == 2:
            return labelled_alike or (days <= MAX_DAYS_MOVED and not _same_layout(known, new))
        if missed == 1:
            return labelled_alike and days <= MAX_DAYS_MOVED and not self._came_after_download(known, new)
        # One format gives the day of the purchase, and the next month's the day that it was booked.
        is_close = labelled_alike and days <= MAX_DAYS_MOVED_ACROSS_FILES
        return is_close and not _same_layout(known, new) and not self._is_habit(new)

    def _came_after_download(self, known: Sighting, new: Sighting) -> bool:
        """A download lacks the end of its last days: one more coffee there is not an earlier one that moved."""
        is_at_its_end = 0 <= (known.source.span.end - new.date).days <= MAX_DAYS_MOVED
        return is_at_its_end and not self._moves_rows and self._is_habit(new)

    def _is_habit(self, new: Sighting) -> bool:
        return _alike(new, self._sightings) > 1 or _alike(new, (row.first for row in self._known)) > 1


def _alike(sighting: Sighting, others: Iterable[Sighting]) -> int:
    near = (other for other in others if abs((other.date - sighting.date).days) <= MAX_DAYS_MOVED_IN_A_RUN)
    return sum(other.transaction.amount == sighting.transaction.amount for other in near)


def _same_layout(one: Sighting, other: Sighting) -> bool:
    return one.source.origin.layout == other.source.origin.layout


def _bank_id(sighting: Sighting, _moved: int) -> str | None:
    if not sighting.source.has_sound_ids:
        return None
    return sighting.transaction.bank_id or None


def _content(sighting: Sighting, _moved: int) -> tuple[dt.date, Decimal, str]:
    return sighting.date, sighting.transaction.amount, sighting.transaction.label


def _day(sighting: Sighting, moved: int) -> int:
    return sighting.date.toordinal() + moved


def _day_and_label(sighting: Sighting, _moved: int) -> tuple[dt.date, str]:
    return sighting.date, sighting.transaction.label


def _day_and_amount(sighting: Sighting, moved: int) -> tuple[int, Decimal]:
    return sighting.date.toordinal() + moved, sighting.transaction.amount
