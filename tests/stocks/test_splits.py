from decimal import Decimal

import pytest

from pecule.statements.prices import read_prices
from pecule.stocks.history import PriceHistory


def history(header, *rows):
    """A year apart, then on two days that follow each other."""
    dated = (f"{day},{row}" for day, row in zip(("2025-03-03", "2026-03-02", "2026-03-03"), rows, strict=True))
    return PriceHistory.of(read_prices("\n".join([f"Date,{header}", *dated]).encode()).prices)


@pytest.mark.parametrize(
    ("header", "rows", "told"),
    [
        ("Close,Adj Close", ["400,98", "420,104.9", "110,110"], "4-for-1"),
        ("Adj Close,Close", ["98,400", "104.9,420", "110,110"], "4-for-1"),
        ("Close,Stock Splits", ["400,0", "420,0", "110,4"], "4-for-1"),
        ("Close,split_coefficient", ["150,1", "157.5,1", "110,1.5"], "3-for-2"),
        ("Close,Split", ["10,", "10.5,", "110,1:10"], "1-for-10"),
        ("Close,Adj Close", ["10,100", "10.5,105", "110,110"], "1-for-10"),
        ("Close,Stock Splits", ["100,0", "105,0", "110,4"], None),
        ("Close,Adj Close", ["100,93", "105,100", "110,110"], None),
    ],
)
def test_a_split_is_no_fall_and_is_allowed_for_once(header, rows, told):
    prices = history(header, *rows)
    metrics = prices.metrics("X")
    assert (metrics.year_change_pct, metrics.change_pct, metrics.week52_low) == (10, Decimal("4.7619"), 105)
    about_splits = [warning for warning in prices.warnings() if "split" in warning]
    assert about_splits == ([f"Earlier prices are restated for the {told} split of 2026-03-03."] if told else [])


@pytest.mark.parametrize("closes", [(150, 157, 105), (125, 126, 101)])
def test_a_jump_that_nothing_explains_is_warned_of(closes):
    assert any("nothing in the prices explains it" in text for text in history("Close", *closes).warnings())


def test_rows_with_one_field_more_than_their_header():
    rows = "03/03/2026;96.2;94.9;95.4;95.5\n02/03/2026;96.3;94.8;95.7;95.6"
    assert [day.close for day in read_prices(f"Date;High;Low;Close\n{rows}".encode()).prices] == [
        Decimal("95.4"),
        Decimal("95.7"),
    ]
