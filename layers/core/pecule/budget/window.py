"""The months under review, and each category's course across them."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Self

from pecule.budget.months import MonthData
from pecule.budget.score import BUCKET_NAMES, BudgetBucket
from pecule.errors import InsufficientDataError
from pecule.ledger.categories import Bucket, Category, recognise
from pecule.money import ZERO
from pecule.text import fold

MIN_MONTHS = 2
MONTHS_ANALYSED = 3
# A smaller rise is the ordinary noise of a month.
NOTABLE_RISE = Decimal(15)
NOTABLE_INCOME_FALL = Decimal("0.1")


@dataclass(frozen=True, slots=True)
class Line:
    """A spending category, or a whole bucket standing in for one."""

    name: str
    # None when neither the caller nor the name tells.
    bucket: BudgetBucket | None
    current: Decimal
    # Oldest first, from the earlier months that detail their spending.
    earlier: tuple[Decimal, ...]
    # In the latest earlier month; None when the two cannot be compared.
    previous: Decimal | None
    reducible: bool = False
    category: Category | None = None
    is_bucket: bool = False

    @property
    def usual(self) -> Decimal:
        return sum(self.earlier, ZERO) / len(self.earlier) if self.earlier else self.current

    @property
    def rise(self) -> Decimal:
        """Euros above the usual level, when that is worth a mention."""
        rise = self.current - max(self.usual, ZERO)
        return rise if rise >= NOTABLE_RISE else ZERO


@dataclass(frozen=True, slots=True)
class Window:
    current: MonthData
    # Complete months, oldest first.
    earlier: tuple[MonthData, ...]
    # Categories with spending this month, largest first.
    lines: tuple[Line, ...]

    @classmethod
    def of(cls, current: MonthData, history: Sequence[MonthData]) -> Self:
        complete = sorted((month for month in history if month.complete), key=lambda month: month.when)
        if not complete:
            cause = "those before it are incomplete" if history else "there is none before it"
            message = f"Advice needs at least {MIN_MONTHS} months: it is for {current.key}, and {cause}."
            raise InsufficientDataError(message, MIN_MONTHS)
        earlier = tuple(complete[1 - MONTHS_ANALYSED :])
        return cls(current, earlier, _lines(current, earlier))

    @property
    def previous(self) -> MonthData:
        return self.earlier[-1]

    def bucket_line(self, bucket: BudgetBucket) -> Line:
        earlier = tuple(month.money_map.amount(bucket) for month in self.earlier)
        previous = earlier[-1] if self.current.complete else None
        current = self.current.money_map.amount(bucket)
        return Line(BUCKET_NAMES[bucket], bucket, current, earlier, previous, bucket == "choice", is_bucket=True)

    @property
    def usual_income(self) -> Decimal:
        """The lowest of the earlier months, so that the end of a bonus is not taken for a fall."""
        return min(min(month.total_income, (month.smoothed or month).total_income) for month in self.earlier)

    @property
    def income_fell(self) -> bool:
        threshold = self.usual_income * (1 - NOTABLE_INCOME_FALL)
        return self.current.complete and 0 < self.current.total_income <= threshold

    @property
    def deficit_is_repeated(self) -> bool:
        return self.current.total_compound < 0 and self.previous.total_compound < 0


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """« Café » one month and « cafe » the next are one category."""
    return fold(name) or name


def amounts_by_key(month: MonthData) -> dict[str, Decimal]:
    amounts: dict[str, Decimal] = {}
    for name, amount in month.category_breakdown.items():
        amounts[name_key(name)] = amounts.get(name_key(name), ZERO) + amount
    return amounts


def _lines(current: MonthData, earlier: tuple[MonthData, ...]) -> tuple[Line, ...]:
    spellings = {name_key(name): name for name in reversed(current.category_breakdown)}
    given = {name_key(name): bucket for month in (*earlier, current) for name, bucket in month.category_buckets.items()}
    detailed = [amounts_by_key(month) for month in earlier if month.category_breakdown]
    comparable = current.complete and bool(earlier[-1].category_breakdown)
    lines = []
    for key, amount in amounts_by_key(current).items():
        category = recognise(spellings[key])
        bucket = given.get(key) or (category.bucket if category else None)
        if amount > 0 and (bucket is None or bucket == "core" or bucket == "choice"):
            before = tuple(amounts.get(key, ZERO) for amounts in detailed)
            previous = before[-1] if comparable else None
            lines.append(Line(spellings[key], bucket, amount, before, previous, _reducible(category, bucket), category))
    return tuple(sorted(lines, key=lambda line: (-line.current, line.name)))


def _reducible(category: Category | None, bucket: Bucket | None) -> bool:
    if category is None:
        return bucket == "choice"
    # A household that calls its restaurants a necessity is taken at its word.
    return category.reducible and (bucket == "choice" or category.bucket == "core")
