"""The cash report as one self-contained page."""

import datetime as dt
from decimal import Decimal
from math import floor

from pecule.cash.report import CashReport
from pecule.cash.wording.tables import Tables
from pecule.delivery.page import render

# A step between the chart's lines is one of these, times a power of ten.
_STEPS = (1, 2, 5, 10)
_MAX_INTERVALS = 5


class Chart:
    """The recent balance, then the forecast. Positions are percentages of the plot, from its top left corner."""

    def __init__(self, report: CashReport) -> None:
        past, days = report.past, report.forecast.days
        self._first, self._last = past[0].date, days[-1].date
        amounts = [one.balance for one in past] + [one.low for one in days] + [one.high for one in days]
        # From the lowest.
        self.ticks = _ticks(min(amounts), max(amounts))
        today = self.point(report.as_of, report.balance)
        highs = [self.point(one.date, one.high) for one in days]
        lows = [self.point(one.date, one.low) for one in reversed(days)]
        self.past = " ".join(self.point(one.date, one.balance) for one in past)
        self.path = " ".join([today, *(self.point(one.date, one.balance) for one in days)])
        self.band = " ".join([today, *highs, *lows])

    def x(self, date: dt.date) -> float:
        return round((date - self._first) * 100 / (self._last - self._first), 2)

    def y(self, amount: Decimal) -> float:
        return round(float((self.ticks[-1] - amount) * 100 / (self.ticks[-1] - self.ticks[0])), 2)

    def point(self, date: dt.date, amount: Decimal) -> str:
        return f"{self.x(date)},{self.y(amount)}"


def cash_page(report: CashReport) -> str:
    return render("cash.html", report=report, tables=Tables(report), chart=Chart(report))


def _ticks(lowest: Decimal, highest: Decimal) -> list[Decimal]:
    rough = max((highest - lowest) / _MAX_INTERVALS, Decimal(1))
    sizes = [Decimal(unit).scaleb(rough.adjusted()) for unit in _STEPS]
    step = min(size for size in sizes if size >= rough)
    return [step * index for index in range(floor(lowest / step), floor(highest / step) + 2)]
