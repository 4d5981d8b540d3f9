"""A share's figures from daily prices given as data. No route takes these: the command line reads a file."""

import datetime as dt
from typing import Annotated

from pydantic import Field

from pecule.records import FrozenModel, Label
from pecule.stocks.history import PriceHistory
from pecule.stocks.prices import DailyPrice
from pecule.stocks.records import Price, StockMetrics

MAX_DAYS = 30_000


class TradingDay(FrozenModel):
    date: dt.date
    close: Price
    high: Price | None = None
    low: Price | None = None
    adjusted: Annotated[Price | None, Field(description="The adjusted close, from which splits are told")] = None
    split: Annotated[Price | None, Field(description="New shares for each old one, on the day of a split")] = None


class Prices(FrozenModel):
    ticker: Label
    prices: Annotated[
        list[TradingDay], Field(max_length=MAX_DAYS, description="In any order; a year and a day is best")
    ]
    company_name: Label | None = None
    currency: Annotated[Label | None, Field(examples=["USD"])] = None


class StockFigures(FrozenModel):
    as_of: dt.date
    metrics: StockMetrics
    warnings: list[str]


def stock_metrics(request: Prices) -> StockFigures:
    history = PriceHistory.of(DailyPrice(**dict(day)) for day in request.prices)
    metrics = history.metrics(request.ticker, request.company_name, currency=request.currency)
    return StockFigures(as_of=history.last.date, metrics=metrics, warnings=list(history.warnings()))
