"""A household's latest complete months, added up."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from pecule.budget.months import MonthData
from pecule.ledger.categories import UNKNOWN, Bucket, recognise
from pecule.money import ZERO
from pecule.services.household.keeping.months import stored_months
from pecule.services.wiring import Wiring

# One read is enough when at most this many unfinished months follow the last complete one.
OPEN_MONTHS = 3


@dataclass(frozen=True, slots=True)
class CategoryHistory:
    name: str
    bucket: Bucket
    # One a month, oldest first.
    amounts: list[Decimal]

    @property
    def total(self) -> Decimal:
        return sum(self.amounts, ZERO)


@dataclass(frozen=True, slots=True)
class History:
    # Oldest first.
    months: list[MonthData]
    # Spending only, largest first.
    categories: list[CategoryHistory]

    @property
    def income(self) -> Decimal:
        return sum((month.total_income for month in self.months), ZERO)

    @property
    def core(self) -> Decimal:
        return sum((month.total_core for month in self.months), ZERO)

    @property
    def choice(self) -> Decimal:
        return sum((month.total_choice for month in self.months), ZERO)

    @property
    def left(self) -> Decimal:
        return self.income - self.core - self.choice


def history(wiring: Wiring, name: str, months: int) -> History:
    complete = complete_months(wiring, name, months)
    return History(complete, spending_by_category(complete))


def complete_months(wiring: Wiring, name: str, count: int) -> list[MonthData]:
    """Those of the `count` calendar months that end with the latest complete one, oldest first."""
    until = None
    while batch := stored_months(wiring, name, until=until, limit=count + OPEN_MONTHS):
        complete = [month for month in batch if month.complete]
        if not complete:
            until = batch[0].when.previous
        elif batch[-1].when.since(complete[-1].when) > OPEN_MONTHS:
            until = complete[-1].when
        else:
            return [month for month in complete if complete[-1].when.since(month.when) < count]
    return []


def spending_by_category(months: Sequence[MonthData]) -> list[CategoryHistory]:
    buckets: dict[str, Bucket] = {}
    for month in months:
        for name in month.category_breakdown:
            buckets[name] = month.category_buckets.get(name) or (recognise(name) or UNKNOWN).bucket
    lines = []
    for name, bucket in buckets.items():
        if bucket in ("core", "choice"):
            lines.append(CategoryHistory(name, bucket, [month.category_breakdown.get(name, ZERO) for month in months]))
    return sorted(lines, key=lambda line: -line.total)
