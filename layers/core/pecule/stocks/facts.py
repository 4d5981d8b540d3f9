"""A share's figures, each in a clause that carries its meaning."""

from collections.abc import Iterator
from decimal import Decimal

from pecule.money import format_number, format_percent, rounded, share
from pecule.narration.script import Fact
from pecule.stocks.records import StockMetrics
from pecule.text import one_line

LOCALE = "en_US"
# Names are cut to these many words, so that the rule writer always fits its sixty.
NAME_WORDS = 7
TICKER_WORDS = 3
SIGNAL_WORDS = 4
SIGNIFICANT_DIGITS = 4


def facts_of(stock: StockMetrics) -> dict[str, Fact]:
    price = Fact("price", stock.price, f"{_subject(stock)} stands at {_price(stock.price, stock)}")
    day = _change("day_change", stock.change_pct, "on the day")
    return {fact.id: fact for fact in (price, day, _year(stock), *_range(stock), *_supplied(stock))}


def names_of(stock: StockMetrics) -> tuple[str, str]:
    return _clipped(stock.company_name, NAME_WORDS), _clipped(stock.ticker, TICKER_WORDS)


def _subject(stock: StockMetrics) -> str:
    name, ticker = names_of(stock)
    return name if name == ticker else f"{name} ({ticker})"


def _change(fact_id: str, change: Decimal, period: str) -> Fact:
    if not rounded(change):
        return Fact(fact_id, change, f"it is flat {period}", f"a flat price {period}")
    size = format_percent(abs(change), LOCALE, 2)
    direction, noun = ("up", "gain") if change > 0 else ("down", "fall")
    return Fact(fact_id, change, f"it is {direction} {size} {period}", f"a {noun} of {size} {period}")


def _year(stock: StockMetrics) -> Fact:
    if stock.year_change_pct is None:
        return Fact("short_history", None, "there is less than a year of prices")
    return _change("year_change", stock.year_change_pct, "over one year")


def _range(stock: StockMetrics) -> Iterator[Fact]:
    period = "recorded" if stock.year_change_pct is None else "52-week"
    for edge, level in (("high", stock.week52_high), ("low", stock.week52_low)):
        mark = f"{period} {edge} of {_price(level, stock)}"
        yield Fact(edge, level, f"it is {_distance(stock.price, level)} its {mark}", f"its {mark}")


def _distance(price: Decimal, level: Decimal) -> str:
    if price == level:
        return "at"
    gap = share(abs(price - level), level)
    return f"{format_percent(gap, LOCALE) if gap else 'just'} {'above' if price > level else 'below'}"


def _supplied(stock: StockMetrics) -> Iterator[Fact]:
    score = None if stock.score is None else format_number(stock.score, LOCALE, 10)
    if score:
        yield Fact("score", stock.score, f"the caller's score is {score}")
    if signal := _clipped(stock.signal or "", SIGNAL_WORDS):
        yield Fact("signal", stock.signal, f'the caller\'s signal is "{signal}"')


def _price(price: Decimal, stock: StockMetrics) -> str:
    """Two decimals, and more for a penny stock: `0.004312`."""
    shown = rounded(price, max(2, SIGNIFICANT_DIGITS - 1 - price.adjusted()) if price < 1 else 2)
    figure = f"{shown:,.2f}" if shown == rounded(shown) else f"{shown.normalize():f}"
    return f"{figure} {stock.currency}" if stock.currency else figure


def _clipped(text: str, limit: int) -> str:
    words = one_line(text).split()
    if len(words) > limit:
        return " ".join(words[:limit]) + "…"
    return " ".join(words)
