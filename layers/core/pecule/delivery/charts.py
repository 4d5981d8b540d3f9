"""Where a chart's marks go, as percentages of its plot from the top left corner. `charts.html` draws them."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from math import ceil
from typing import Protocol, Self

from pecule.money import ZERO

# A step between two lines is one of these, times a power of ten.
_STEPS = (1, 2, 5, 10)
_MAX_INTERVALS = 4
# How many letters fit along a plot, and how many of them part two labels.
_LETTERS_ON_A_PHONE = 42
_LETTERS_ON_A_LAPTOP = 84
_LETTERS_APART = 1


@dataclass(frozen=True, slots=True)
class Axis:
    """Round amounts, from the lowest. Zero is always among them."""

    ticks: tuple[Decimal, ...]

    @classmethod
    def covering(cls, amounts: Iterable[Decimal]) -> Self:
        levels = [ZERO, *amounts]
        lowest, highest = min(levels), max(levels)
        step = _round_step((highest - lowest) / _MAX_INTERVALS)
        first = int((lowest / step).to_integral_value(ROUND_FLOOR))
        last = max(int((highest / step).to_integral_value(ROUND_CEILING)), first + 1)
        return cls(tuple(step * index for index in range(first, last + 1)))

    def y(self, amount: Decimal | int) -> float:
        return round(float((self.ticks[-1] - amount) * 100 / (self.ticks[-1] - self.ticks[0])), 2)

    def span(self, start: Decimal | int, end: Decimal | int) -> tuple[float, float]:
        """The top and the height of a bar between two amounts."""
        top, bottom = sorted((self.y(start), self.y(end)))
        return top, round(bottom - top, 2)


@dataclass(frozen=True, slots=True)
class Columns:
    """Equal columns across the plot."""

    count: int
    longest_label: int = len("sept.")

    @property
    def bar_width(self) -> float:
        return round(min(62 / self.count, 12), 2)

    def middle(self, index: int) -> float:
        return round((index + 0.5) * 100 / self.count, 2)

    def left(self, index: int) -> float:
        return round(self.middle(index) - self.bar_width / 2, 2)

    def is_labelled(self, index: int) -> bool:
        return self._is_every(index, self._stride(_LETTERS_ON_A_LAPTOP))

    def is_crowded(self, index: int) -> bool:
        """Its label gives way on a phone. The last column's never does."""
        wide = self._stride(_LETTERS_ON_A_LAPTOP)
        return not self._is_every(index, wide * ceil(self._stride(_LETTERS_ON_A_PHONE) / wide))

    def _stride(self, letters: int) -> int:
        return ceil(self.count * (self.longest_label + _LETTERS_APART) / letters)

    def _is_every(self, index: int, stride: int) -> bool:
        return (self.count - 1 - index) % stride == 0


class ExpectedDay(Protocol):
    date: dt.date
    balance: Decimal
    low: Decimal
    high: Decimal


class Curve:
    """A balance day by day, inside its band."""

    def __init__(self, days: Sequence[ExpectedDay]) -> None:
        self.days = days
        self.axis = Axis.covering([min(day.low for day in days), max(day.high for day in days)])
        self.lowest = min(days, key=lambda day: day.balance)

    def x(self, day: ExpectedDay) -> float:
        first, last = self.days[0].date, self.days[-1].date
        return round((day.date - first).days * 100 / max((last - first).days, 1), 2)

    @property
    def line(self) -> str:
        return " ".join(self._point(day, day.balance) for day in self.days)

    @property
    def band(self) -> str:
        top = [self._point(day, day.high) for day in self.days]
        bottom = [self._point(day, day.low) for day in reversed(self.days)]
        return " ".join(top + bottom)

    def _point(self, day: ExpectedDay, amount: Decimal) -> str:
        return f"{self.x(day)},{self.axis.y(amount)}"


def filled(part: Decimal | int, whole: Decimal | int) -> float:
    """How much of a meter is filled, from 0 to 100."""
    if whole <= 0:
        return 100 if part > 0 else 0
    return round(min(max(float(part) * 100 / float(whole), 0), 100), 1)


def _round_step(rough: Decimal) -> Decimal:
    rough = max(rough, Decimal(1))
    sizes = [Decimal(unit).scaleb(rough.adjusted()) for unit in _STEPS]
    return min(size for size in sizes if size >= rough)
