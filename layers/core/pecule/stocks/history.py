"""From daily prices to the figures that a commentary is made of."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from statistics import median

from pecule.errors import InvalidInputError
from pecule.money import rounded
from pecule.records import parse
from pecule.stocks.prices import DailyPrice
from pecule.stocks.records import StockMetrics
from pecule.stocks.splits import ShareSplit, find_splits, restated

PERCENT_PLACES = 4
SMALLEST_PRICE = Decimal("1e-9")
# Beyond a weekend with its holidays.
LONGEST_BREAK_DAYS = 5
# An overnight move this large, either way, may well be a split: the smallest usual one is 3-for-2.
SPLIT_RATIO = Decimal("1.4")
# A 5-for-4 is told from a bad day only by an adjusted close.
SMALL_SPLIT_RATIO = Decimal("1.2")


@dataclass(frozen=True, slots=True)
class PriceHistory:
    """The last year of prices, oldest first, and the closes that it is compared with."""

    year: Sequence[DailyPrice]
    previous: DailyPrice
    # The last day on or before the same date a year earlier.
    base: DailyPrice | None
    # Those of that year, which its prices were restated for.
    splits: Sequence[ShareSplit] = ()

    @classmethod
    def of(cls, prices: Iterable[DailyPrice]) -> "PriceHistory":
        days = _in_order(prices)
        anniversary = _a_year_before(days[-1].date)
        earlier = [day for day in days if day.date <= anniversary]
        needed = days[max(0, len(earlier) - 1) :]
        splits = find_splits(needed)
        days = restated(needed, splits)
        if earlier:
            return cls(days[1:], days[-2], days[0], splits)
        return cls(days, days[-2], None, splits)

    @property
    def last(self) -> DailyPrice:
        return self.year[-1]

    def metrics(self, ticker: str, company_name: str | None = None, **given: object) -> StockMetrics:
        """`given` holds the caller's `currency`, `score` and `signal`."""
        figures = {
            "price": self.last.close,
            "week52_high": max(max(day.close, day.high or day.close) for day in self.year),
            "week52_low": min(min(day.close, day.low or day.close) for day in self.year),
            "year_change_pct": self._change_since(self.base) if self.base else None,
            "change_pct": self._change_since(self.previous),
        }
        return parse(StockMetrics, {**given, **figures, "company_name": company_name or ticker, "ticker": ticker})

    def warnings(self) -> Iterator[str]:
        last = self.last.date
        if not self.base:
            yield f"Less than a year of prices (from {self.year[0].date}): the high and the low cover only those days."
        elif (_a_year_before(last) - self.base.date).days > LONGEST_BREAK_DAYS:
            yield f"Prices are missing a year before {last}: the one-year change is since {self.base.date}."
        if (last - self.previous.date).days > LONGEST_BREAK_DAYS:
            yield f"Prices are missing just before {last}: the day's change is since {self.previous.date}."
        if partial := sum(day.high is None or day.low is None for day in self.year):
            yield f"No intraday high or low for {partial} of {len(self.year)} days: their closes stand in."
        for split in self.splits:
            yield f"Earlier prices are restated for the {split}."
        before, after = max(pairwise([self.base or self.year[0], *self.year]), key=lambda pair: _jump(*pair))
        if _jump(before, after) >= (SPLIT_RATIO if after.adjusted else SMALL_SPLIT_RATIO):
            yield (
                f"The close goes from {before.close:f} to {after.close:f} on {after.date}, and nothing in the "
                "prices explains it. If that is a split, the figures are wrong: add an adjusted close or a "
                "split column."
            )

    def _change_since(self, day: DailyPrice) -> Decimal:
        return rounded((self.last.close - day.close) * 100 / day.close, PERCENT_PLACES)


def _jump(before: DailyPrice, after: DailyPrice) -> Decimal:
    return max(before.close, after.close) / min(before.close, after.close)


def _in_order(prices: Iterable[DailyPrice]) -> list[DailyPrice]:
    by_date: dict[dt.date, DailyPrice] = {}
    for day in prices:
        if min(price for price in (day.close, day.high, day.low) if price is not None) < SMALLEST_PRICE:
            raise InvalidInputError(f"A price of {day.date} is not above zero.")
        if by_date.setdefault(day.date, day) != day:
            raise InvalidInputError(f"There are different prices for {day.date}: give one row a day, for one share.")
    days = [by_date[date] for date in sorted(by_date)]
    if len(days) < 2:
        raise InvalidInputError("At least two days of prices are needed.")
    usual_step = median((after.date - before.date).days for before, after in pairwise(days))
    # Two or three rows may be a caller's own pick of the closes that matter.
    if len(days) > 3 and usual_step > LONGEST_BREAK_DAYS:
        raise InvalidInputError(f"These are not daily prices: the rows are usually {usual_step:.0f} days apart.")
    return days


def _a_year_before(date: dt.date) -> dt.date:
    if date.year == dt.MINYEAR:
        raise InvalidInputError(f"{date} cannot be a trading day.")
    return date.replace(year=date.year - 1, day=28 if (date.month, date.day) == (2, 29) else date.day)
