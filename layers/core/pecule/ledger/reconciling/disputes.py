"""Rows on which two files of one account disagree: one has it, and the other covers its day without it."""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from pecule.ledger.reconciling.overlaps import MAX_DAYS_MOVED
from pecule.ledger.reconciling.rows import ReconciledRow
from pecule.ledger.reconciling.sources import Source

# A file that lacks a row for fewer than this many that it has was filtered, and disputes nothing.
ROWS_HELD_FOR_ONE_LACKED = 5
# With more rows than this in dispute, a file is more likely another account's.
MOST_DISPUTED_IN_A_FILE = 3


@dataclass(frozen=True, slots=True)
class DisputedRow:
    id: str
    date: dt.date
    amount: Decimal
    label: str


def disputed(sources: Sequence[Source], rows: Sequence[ReconciledRow]) -> set[ReconciledRow]:
    """Such as a deposit that was held and then released. A row that only the newer file has was booked late."""
    if len(sources) == 1:
        return set()
    by_date = sorted(rows, key=_date)
    return {row for source in sources for row in _lacked_by(source, by_date)}


def _lacked_by(source: Source, by_date: Sequence[ReconciledRow]) -> Iterator[ReconciledRow]:
    # The first and last days may be cut.
    rows = by_date[
        bisect_right(by_date, source.span.start, key=_date) : bisect_left(by_date, source.span.end, key=_date)
    ]
    lacked = {row for row in rows if all(one.source is not source for one in row.sightings)}
    if not lacked or len(lacked) * ROWS_HELD_FOR_ONE_LACKED > len(rows) - len(lacked):
        return
    # An export may be of the debits alone.
    directions = {_is_money_in(row) for row in rows if row not in lacked}
    by_file = Counter(row.first.source.id for row in lacked)
    for row in lacked:
        is_older = all(one.source.span.end <= source.span.end for one in row.sightings)
        is_exception = _is_money_in(row) in directions and by_file[row.first.source.id] <= MOST_DISPUTED_IN_A_FILE
        if is_older and is_exception and not _may_be_dated_outside(row, source):
            yield row


def _is_money_in(row: ReconciledRow) -> bool:
    return row.first.transaction.amount > 0


def _may_be_dated_outside(row: ReconciledRow, source: Source) -> bool:
    if any(one.source.origin.layout == source.origin.layout for one in row.sightings):
        return False
    return min(_date(row) - source.span.start, source.span.end - _date(row)).days < MAX_DAYS_MOVED


def _date(row: ReconciledRow) -> dt.date:
    return row.first.date
