"""Money in and out: totals, categories, weeks, months, and what changed between two spans."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Literal, Self

from pecule.cash.books import Books, category_of, net
from pecule.ledger.transactions import Transaction
from pecule.money import ZERO
from pecule.periods import Period, add_months
from pecule.records import FrozenModel, Number

Direction = Literal["income", "expense"]
DIRECTIONS: tuple[Direction, ...] = ("income", "expense")
WEEKS_SHOWN = 13
MONTHS_SHOWN = 24
MAX_DRIVERS = 3


class Flows(FrozenModel):
    income: Number
    expenses: Number
    net: Number

    @classmethod
    def of(cls, transactions: Sequence[Transaction], **more: object) -> Self:
        income, expenses = (abs(net(going(direction, transactions))) for direction in DIRECTIONS)
        return cls(income=income, expenses=expenses, net=income - expenses, **more)


class Summary(Flows):
    period: Period
    # False when the books start or stop inside the week or month.
    complete: bool


class Driver(FrozenModel):
    category: str
    type: Direction
    current: Number
    previous: Number
    change: Number


class Comparison(FrozenModel):
    current: Summary
    previous: Summary
    # The largest changes first.
    drivers: list[Driver]


def going(direction: Direction, transactions: Iterable[Transaction]) -> list[Transaction]:
    return [item for item in transactions if (item.amount > 0 if direction == "income" else item.amount < 0)]


def breakdown(
    direction: Direction, transactions: Iterable[Transaction], by: Callable[[Transaction], str] = category_of
) -> dict[str, Decimal]:
    """Positive amounts, the largest first."""
    amounts: dict[str, Decimal] = defaultdict(Decimal)
    for item in going(direction, transactions):
        amounts[by(item)] += abs(item.amount)
    return dict(sorted(amounts.items(), key=lambda pair: -pair[1]))


def summarise(books: Books, period: Period) -> Summary:
    complete = period.start in books.span and period.end in books.span
    return Summary.of(books.within(period), period=period.until(books.as_of), complete=complete)


def weekly(books: Books) -> list[Summary]:
    """Weeks end on the books' date, so that the latest is a whole one."""
    weeks = (Period.ending(books.as_of - dt.timedelta(weeks=back), 7) for back in reversed(range(WEEKS_SHOWN)))
    return _on_the_books(books, weeks)


def monthly(books: Books) -> list[Summary]:
    months = (Period.months_from(add_months(books.as_of, -back)) for back in reversed(range(MONTHS_SHOWN)))
    return _on_the_books(books, months)


def _on_the_books(books: Books, periods: Iterable[Period]) -> list[Summary]:
    return [summarise(books, period) for period in periods if books.transactions and period.end >= books.span.start]


def compare(books: Books, current: Period, previous: Period) -> Comparison:
    changes = drivers(books.within(current), books.within(previous))[:MAX_DRIVERS]
    return Comparison(current=summarise(books, current), previous=summarise(books, previous), drivers=changes)


def drivers(current: Sequence[Transaction], previous: Sequence[Transaction]) -> list[Driver]:
    found = []
    for direction in DIRECTIONS:
        now, then = breakdown(direction, current), breakdown(direction, previous)
        for name in now | then:
            after, before = now.get(name, ZERO), then.get(name, ZERO)
            found.append(Driver(category=name, type=direction, current=after, previous=before, change=after - before))
    return sorted((driver for driver in found if driver.change), key=lambda driver: -abs(driver.change))


def usual_comparisons(books: Books) -> list[Comparison]:
    """The month so far and the last seven days, each with its like, where the books reach that far back."""
    month, week = Period.months_from(books.as_of).until(books.as_of), Period.ending(books.as_of, 7)
    pairs = [(month, month.previous()), (week, Period.ending(week.start - dt.timedelta(1), 7))]
    return [compare(books, current, previous) for current, previous in pairs if previous.end >= books.span.start]
