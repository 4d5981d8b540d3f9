"""The cash report as one self-contained page."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from pecule.cash.report import CashReport, ForecastDay
from pecule.cash.wording.tables import Tables
from pecule.delivery.page import render
from pecule.periods import english_day

# A step between the chart's lines is one of these, times a power of ten.
_STEPS = (1, 2, 5, 10)
_MAX_INTERVALS = 5


@dataclass(frozen=True, slots=True)
class Chart:
    """Positions are percentages of the plot, from its top left corner."""

    days: Sequence[ForecastDay]
    # From the lowest.
    ticks: Sequence[Decimal]

    def x(self, index: int) -> float:
        return round(index * 100 / (len(self.days) - 1), 2)

    def y(self, amount: Decimal) -> float:
        return round(float((self.ticks[-1] - amount) * 100 / (self.ticks[-1] - self.ticks[0])), 2)

    def points(self, field: str) -> list[str]:
        return [f"{self.x(index)},{self.y(getattr(one, field))}" for index, one in enumerate(self.days)]


def cash_page(report: CashReport) -> str:
    days = report.forecast.days
    chart = Chart(days, _ticks(min(one.low for one in days), max(one.high for one in days)))
    return render("cash.html", report=report, tables=Tables(report), chart=chart, day=english_day)


def _ticks(lowest: Decimal, highest: Decimal) -> list[Decimal]:
    rough = max((highest - lowest) / _MAX_INTERVALS, Decimal(1))
    step = next(size for unit in _STEPS if (size := Decimal(unit).scaleb(rough.adjusted())) >= rough)
    first, last = (int((amount / step).to_integral_value("ROUND_FLOOR")) for amount in (lowest, highest))
    return [step * index for index in range(first, last + 2)]
