"""A month's counted transactions, and what adds up from them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pecule.budget.insights.records import CategoryTotal, InsightTotals
from pecule.ledger.categories import Category
from pecule.ledger.counting.count import total
from pecule.ledger.entries import Entry
from pecule.money import rounded
from pecule.periods import Month

FEWEST_TRANSACTIONS = 3
SAMPLE_SIZE = 12


@dataclass(frozen=True)
class Activity:
    when: Month
    # All that count in this month, in date order.
    entries: Sequence[Entry]
    currency: str
    complete: bool

    @cached_property
    def counted(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.amount and entry.bucket != "excluded"]

    @cached_property
    def payments(self) -> list[Entry]:
        """The largest first."""
        paid = (entry for entry in self.entries if entry.is_spending and entry.amount < 0)
        return sorted(paid, key=lambda entry: entry.amount)

    @property
    def is_sparse(self) -> bool:
        return len(self.counted) < FEWEST_TRANSACTIONS

    @cached_property
    def totals(self) -> InsightTotals:
        income = rounded(total(self.entries, "income"))
        spending = rounded(total(self.entries, "core", "choice"))
        saved = rounded(total(self.entries, "compound"))
        return InsightTotals(income=income, spending=spending, net=income - spending, saved=saved)

    @cached_property
    def categories(self) -> list[CategoryTotal]:
        groups: dict[Category, list[Entry]] = defaultdict(list)
        for entry in self.counted:
            if entry.is_spending:
                groups[entry.category].append(entry)
        totals = (
            CategoryTotal(
                category=category.name,
                bucket=category.bucket,
                amount=rounded(total(entries, category.bucket)),
                transactions=len(entries),
            )
            for category, entries in groups.items()
        )
        return sorted(totals, key=lambda found: -found.amount)

    @property
    def sample(self) -> list[Entry]:
        """The largest payment of each category, then the largest of the rest, so that the sample shows variety."""
        largest = {entry.category: position for position, entry in reversed(list(enumerate(self.payments)))}
        leading = set(largest.values())
        chosen = sorted(range(len(self.payments)), key=lambda position: position not in leading)[:SAMPLE_SIZE]
        return sorted((self.payments[position] for position in chosen), key=lambda entry: entry.date)
