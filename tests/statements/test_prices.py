import datetime as dt
from dataclasses import replace
from decimal import Decimal

import pytest

from pecule.errors import InvalidInputError, UnreadableInputError
from pecule.statements.prices import read_prices
from pecule.stocks.prices import DailyPrice

EXPECTED = {
    DailyPrice(dt.date(2026, 3, 2), Decimal("1010.5"), Decimal(1020), Decimal(990)),
    DailyPrice(dt.date(2026, 3, 3), Decimal("1015.25"), Decimal(1030), Decimal(1000)),
}
LAYOUTS = {
    "adjusted close first": "Date,High,Low,Adj Close,Close\n"
    "2026-03-02,1020,990,900,1010.5\n2026-03-03,1030,1000,905,1015.25",
    "newest first, month first": "Date,Close/Last,High,Low\n"
    '03/03/2026,"$1,015.25",$1030,$1000\n03/02/2026,"$1,010.50",$1020,$990',
    "french": "Date;Dernier;Plus haut;Plus bas\n02/03/2026;1 010,50;1 020;990\n03/03/2026;1 015,25;1 030;1 000",
    "ticker in the header": "Date,BRV.High,BRV.Low,BRV.Adj Close,BRV.Close\n"
    "2026-03-02,1020,990,1,1010.5\n2026-03-03,1030,1000,1,1015.25",
    "previous close and yearly high": "Date,52W High,Prev Close,High Price,Low Price,Close Price\n"
    "02-Mar-2026,2000,5,1020,990,1010.5\n03-Mar-2026,2000,5,1030,1000,1015.25",
    "three header rows": "Price,Close,High,Low\nTicker,BRV,BRV,BRV\nDate,,,\n"
    "2026-03-02 00:00:00-05:00,1010.5,1020,990\n2026-03-03 00:00:00-05:00,1015.25,1030,1000",
}
TWO_SHARES = b"date,symbol,close\n2026-03-02,AAA,1\n2026-03-02,BBB,2\n2026-03-03,AAA,3\n2026-03-03,BBB,4"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_prices(layout):
    prices = read_prices(LAYOUTS[layout].encode()).prices
    assert {replace(day, adjusted=None) for day in prices} == EXPECTED


def test_the_ticker_and_the_currency_come_from_the_file():
    assert read_prices(LAYOUTS["ticker in the header"].encode()).ticker == "BRV"
    assert read_prices("Date;Cours\n2026-03-02;10,50 €".encode()).currency == "EUR"


def test_stray_rows_are_left_out_and_named():
    read = read_prices(b"date,close\n11:34,9\n2026/03/04,null\n2026/03/03,8\n2026/03/02,7")
    assert [day.close for day in read.prices] == [8, 7]
    assert "lines 2, 3" in read.warnings[0]


def test_a_file_of_several_shares_needs_a_ticker():
    assert [day.close for day in read_prices(TWO_SHARES, "bbb").prices] == [2, 4]
    with pytest.raises(InvalidInputError, match=r"AAA, BBB.*--ticker"):
        read_prices(TWO_SHARES)


def test_other_files_are_refused_by_cause():
    with pytest.raises(UnreadableInputError, match="close"):
        read_prices(b"date,amount\n2026-03-02,5")
    with pytest.raises(InvalidInputError, match="Most rows"):
        read_prices(b"date,close\nMonday,5\nTuesday,6\n2026-03-04,7")


@pytest.mark.parametrize("sign", ["", "$"])
def test_a_quote_may_have_three_decimals(sign):
    read = read_prices(f"date,close\n2026-03-02,{sign}10.125\n2026-03-03,{sign}11.375".encode())
    assert [day.close for day in read.prices] == [Decimal("10.125"), Decimal("11.375")]


def test_three_digits_after_a_comma_are_not_guessed():
    with pytest.raises(InvalidInputError, match="could be 10125 or"):
        read_prices(b"date;close\n2026-03-02;10,125\n2026-03-03;11,375")


@pytest.mark.parametrize("close", ["Dernier", "Fermer"])
def test_a_french_quote_may_have_three_decimals(close):
    prices = read_prices(f"Date;{close}\n02/03/2026;42,578\n03/03/2026;42,610".encode()).prices
    assert [day.close for day in prices] == [Decimal("42.578"), Decimal("42.61")]


def test_the_table_readers_refusals_are_in_english():
    with pytest.raises(UnreadableInputError, match="This file is a PDF"):
        read_prices(b"%PDF-1.7")


def test_a_table_copied_from_a_page_has_tooltips_in_its_headers():
    text = "Date,Close Close price adjusted for splits.,Adj Close Adjusted close price\n2026-03-02,10.50,10.25\n"
    (day,) = read_prices(text.encode()).prices
    assert (day.close, day.adjusted) == (10.5, 10.25)
