"""The months under review, and each category's course across them."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Self

from pecule.budget.months import Finding, MonthData
from pecule.budget.score import BUCKET_NAMES, BudgetBucket
from pecule.budget.usual import MONTHS_OF_HABIT, usual_level
from pecule.errors import InsufficientDataError
from pecule.ledger.categories import SAVINGS, Bucket, Category, recognise
from pecule.money import ZERO
from pecule.text import fold

MIN_MONTHS = 2
MONTHS_ANALYSED = 3
# A smaller rise is the ordinary noise of a month.
NOTABLE_RISE = Decimal(15)
# Past this share of doubtful rows, a category's amount is not known well enough to act on.
NOTABLE_DOUBT = Decimal("0.1")


@dataclass(frozen=True)
class Line:
    """A spending category, or a whole bucket standing in for one."""

    name: str
    # None when neither the caller nor the name tells.
    bucket: BudgetBucket | None
    current: Decimal
    # Oldest first, from the months of `Window.past` that detail their spending.
    past: tuple[Decimal, ...]
    # In the latest earlier month; None when the two cannot be compared.
    previous: Decimal | None
    reducible: bool = False
    category: Category | None = None
    is_bucket: bool = False
    # The part of `current` whose category is a guess.
    doubtful: Decimal = ZERO

    @cached_property
    def usual(self) -> Decimal:
        return usual_level(self.past or [self.current])

    @property
    def rise(self) -> Decimal:
        """Euros above the usual level, when that is worth a mention."""
        rise = self.current - self.usual
        return rise if rise >= NOTABLE_RISE else ZERO

    @property
    def is_doubtful(self) -> bool:
        return self.doubtful > max(ZERO, self.current) * NOTABLE_DOUBT


@dataclass(frozen=True)
class Window:
    current: MonthData
    # The complete months among the twelve before, oldest first. What is usual rests on them.
    past: tuple[MonthData, ...]
    # Categories with spending this month, largest first.
    lines: tuple[Line, ...]

    @classmethod
    def of(cls, current: MonthData, history: Sequence[MonthData]) -> Self:
        complete = sorted((month for month in history if month.complete), key=lambda month: month.when)
        if not complete:
            cause = "ceux qui le précèdent sont incomplets" if history else "aucun mois ne le précède"
            message = f"Il faut au moins {MIN_MONTHS} mois pour un bilan. Il porte sur {current.key}, et {cause}."
            raise InsufficientDataError(message, MIN_MONTHS)
        recent = [month for month in complete if current.when.since(month.when) <= MONTHS_OF_HABIT]
        # After a long gap, the last months known are still the ones to compare with.
        past = tuple(complete[-max(len(recent), MONTHS_ANALYSED - 1) :])
        return cls(current, past, _lines(current, past))

    @property
    def earlier(self) -> tuple[MonthData, ...]:
        """The months that the analysis and the trends compare with."""
        return self.past[1 - MONTHS_ANALYSED :]

    @property
    def previous(self) -> MonthData:
        return self.past[-1]

    @property
    def year(self) -> tuple[MonthData, ...]:
        """The latest twelve complete months, this one among them if it is complete."""
        if not self.current.complete:
            return self.past
        return (*self.past, self.current)[-MONTHS_OF_HABIT:]

    @property
    def a_year_ago(self) -> MonthData | None:
        return next((month for month in self.past if month.when == self.current.when.plus(-12)), None)

    def bucket_line(self, bucket: BudgetBucket) -> Line:
        return self._bucket_lines[bucket]

    @cached_property
    def _bucket_lines(self) -> dict[BudgetBucket, Line]:
        return {bucket: self._line_for(bucket) for bucket in BUCKET_NAMES}

    def _line_for(self, bucket: BudgetBucket) -> Line:
        past = tuple(month.money_map.amount(bucket) for month in self.past)
        return Line(
            BUCKET_NAMES[bucket],
            bucket,
            self.current.money_map.amount(bucket),
            past,
            past[-1] if self.current.complete else None,
            reducible=bucket == "choice",
            is_bucket=True,
            doubtful=sum((line.doubtful for line in self.lines if line.bucket == bucket), ZERO),
        )

    def line_of(self, category: Category) -> Line | None:
        """The largest, when several names mean that category."""
        return next((line for line in self.lines if line.category is category), None)

    def line_named(self, name: str | None) -> Line | None:
        return next((line for line in self.lines if name_key(line.name) == name_key(name or "")), None)

    def findings(self, *kinds: str) -> list[Finding]:
        return [finding for finding in self.current.findings if finding.kind in kinds]

    def findings_on(self, line: Line, *kinds: str) -> list[Finding]:
        return [found for found in self.findings(*kinds) if name_key(found.category or "") == name_key(line.name)]

    @property
    def moved_to_savings(self) -> Decimal:
        """Over all of its months, less what was taken back."""
        moved = ZERO
        for month in (*self.past, self.current):
            moved += amounts_by_key(month).get(name_key(SAVINGS.name), ZERO)
        return max(ZERO, moved)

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


def _lines(current: MonthData, past: tuple[MonthData, ...]) -> tuple[Line, ...]:
    spellings = {name_key(name): name for name in reversed(current.category_breakdown)}
    given = {name_key(name): bucket for month in (*past, current) for name, bucket in month.category_buckets.items()}
    doubts = current.doubt.categories if current.doubt else {}
    doubtful = {name_key(name): amount for name, amount in doubts.items()}
    detailed = [amounts_by_key(month) for month in past if month.category_breakdown]
    comparable = current.complete and bool(past[-1].category_breakdown)
    lines = []
    for key, amount in amounts_by_key(current).items():
        category = recognise(spellings[key])
        bucket = given.get(key) or (category.bucket if category else None)
        if amount > 0 and (bucket is None or bucket == "core" or bucket == "choice"):
            before = tuple(amounts.get(key, ZERO) for amounts in detailed)
            line = Line(
                spellings[key],
                bucket,
                amount,
                before,
                before[-1] if comparable else None,
                reducible=_reducible(category, bucket),
                category=category,
                doubtful=doubtful.get(key, ZERO),
            )
            lines.append(line)
    return tuple(sorted(lines, key=lambda line: (-line.current, line.name)))


def _reducible(category: Category | None, bucket: Bucket | None) -> bool:
    if category is None:
        return bucket == "choice"
    # A household that calls its restaurants a necessity is taken at its word.
    return category.reducible and (bucket == "choice" or category.bucket == "core")
