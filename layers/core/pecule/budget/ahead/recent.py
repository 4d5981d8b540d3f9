"""A household's last months, as they stood on a given day."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from pecule.budget.findings.tally import Tally
from pecule.budget.findings.view import View
from pecule.ledger.entries import Entry
from pecule.ledger.transactions import AccountKind
from pecule.periods import Month


@dataclass(frozen=True, slots=True)
class Holding:
    """An open account, on the last day that is known of it."""

    name: str
    kind: AccountKind
    known_until: dt.date
    balance: Decimal | None


def recent_view(entries: Iterable[Entry], currency: str, dismissed: frozenset[str]) -> View:
    """`entries` are in date order, and there is at least one."""
    by_month: dict[Month, list[Entry]] = defaultdict(list)
    for entry in entries:
        # Pay that came early counts next month, which has not begun.
        by_month[min(entry.month, Month.of(entry.date))].append(entry)
    *earlier, last = sorted(by_month)
    tallies = [Tally(when, by_month[when], complete=True) for when in earlier]
    return View(Tally(last, by_month[last], complete=False), tallies, currency, dismissed)


def entries_of(view: View) -> list[Entry]:
    """In date order."""
    return sorted((entry for month in view.months for entry in month.entries), key=lambda entry: entry.date)
