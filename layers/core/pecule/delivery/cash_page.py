"""The cash report as one self-contained page."""

import datetime as dt
from decimal import Decimal

from pecule.cash.report import CashReport
from pecule.cash.wording.tables import Tables
from pecule.delivery.charts import Axis
from pecule.delivery.page import render

# A step between the chart's lines is one of these, times a power of ten.


class Chart:
    """The recent balance, then the forecast. Positions are percentages of the plot, from its top left corner."""

    def __init__(self, report: CashReport) -> None:
        past, days = report.past, report.forecast.days
        self._first, self._last = past[0].date, days[-1].date
        amounts = [one.balance for one in past] + [one.low for one in days] + [one.high for one in days]
        self.axis = Axis.covering(amounts)
        today = self.point(report.as_of, report.balance)
        highs = [self.point(one.date, one.high) for one in days]
        lows = [self.point(one.date, one.low) for one in reversed(days)]
        self.past = " ".join(self.point(one.date, one.balance) for one in past)
        self.path = " ".join([today, *(self.point(one.date, one.balance) for one in days)])
        self.band = " ".join([today, *highs, *lows])

    def x(self, date: dt.date) -> float:
        return round((date - self._first) * 100 / (self._last - self._first), 2)

    def point(self, date: dt.date, amount: Decimal) -> str:
        return f"{self.x(date)},{self.axis.y(amount)}"


def cash_page(report: CashReport) -> str:
    return render("cash.html", report=report, tables=Tables(report), chart=Chart(report))
