"""A bank may show a row days after its date. A balance that was read in between lacks it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence

from pecule.ledger.reconciling.overlaps import MAX_DAYS_MOVED
from pecule.ledger.reconciling.rows import ReconciledRow
from pecule.ledger.reconciling.sources import Source
from pecule.ledger.transactions import Balance
from pecule.periods import ONE_DAY


def standing_balances(sources: Sequence[Source], rows: Sequence[ReconciledRow]) -> set[Balance]:
    """One account's stated balances, without those that a later download outdates."""
    if len(sources) == 1:
        return set(sources[0].origin.balances)
    by_day: dict[dt.date, list[ReconciledRow]] = defaultdict(list)
    for row in rows:
        by_day[row.first.date].append(row)
    standing = set()
    for source in sources:
        late_days = []
        for days_back in range(min(MAX_DAYS_MOVED + 1, source.span.days)):
            day = source.span.end - ONE_DAY * days_back
            if any(_came_after(source, row) for row in by_day.get(day, ())):
                late_days.append(day)
        for balance in source.origin.balances:
            if not late_days or balance.date < min(late_days):
                standing.add(balance)
    return standing


def _came_after(source: Source, row: ReconciledRow) -> bool:
    """Only a download with a balance of its own outdates one: the account is never left without."""
    holders = [sighting.source for sighting in row.sightings]
    if any(holder.id == source.id for holder in holders):
        return False
    return any(holder.span.end > source.span.end and holder.closing is not None for holder in holders)
