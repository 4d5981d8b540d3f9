import datetime as dt
from decimal import Decimal

import pytest
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from pecule.errors import InvalidInputError
from pecule.statements.tables.cells import read_amounts, read_dates
from pecule.statements.tables.rows import Cell, SheetNumber


def column(*texts):
    return [Cell(line, text) for line, text in enumerate(texts, 2)]


@pytest.mark.parametrize(
    "text",
    [
        *("14/02/2026", "14-02-26", "14.2.2026", "2/14/26", "2/14'26", "2026-02-14", "2026/2/14", "20260214"),
        *(
            "14022026",
            "14 févr. 2026",
            "samedi 14 février 2026",
            "14-Feb-26",
            "February 14th, 2026",
            "46067",
            "46067,75",
        ),
        *("2026-02-14T00:30:00+02:00", "2026-02-14 23:59:59.999Z", "14/02/2026 à 9h05", "2/14/2026 11:00 PM EST"),
    ],
)
def test_a_date_is_the_day_as_written(text):
    assert read_dates(column(text)).values == [dt.date(2026, 2, 14)]


@pytest.mark.parametrize("text", ["", "11:34", "30/02/2026", "14/02", "12.50", "0001-01-01", "14 foo 2026", "12345"])
def test_what_is_not_a_date(text):
    assert read_dates(column(text)).values == [None]


def test_one_date_settles_the_order_of_the_column():
    dates = read_dates(column("01/02/2026", "01/13/2026"))
    assert (dates.values[0], dates.ambiguous) == (dt.date(2026, 1, 2), None)


def test_dates_that_fit_both_orders_are_day_first_and_named():
    dates = read_dates(column("03/03/2026", "01/02/2026"))
    assert (dates.values[1], dates.ambiguous) == (dt.date(2026, 2, 1), Cell(3, "01/02/2026"))


def test_a_given_order_wins_unless_a_date_denies_it():
    dates = read_dates(column("01/02/2026"), "mdy")
    assert (dates.values, dates.ambiguous) == ([dt.date(2026, 1, 2)], None)
    with pytest.raises(InvalidInputError, match=r"mdy\) ne convient pas à « 13/02/2026 » \(ligne 3\)"):
        read_dates(column("01/02/2026", "13/02/2026"), "mdy")


def test_two_orders_in_one_column_are_refused():
    with pytest.raises(InvalidInputError, match=r"ligne 2.*le jour.*ligne 3.*le mois"):
        read_dates(column("13/02/2026", "02/13/2026"))


@pytest.mark.parametrize(
    "text",
    [
        *("-1234.5", "-1 234,50 €", "−1\u202f234,50", "(1,234.50)", "($1,234.50)", "1.234,50-", "-$1,234.50"),
        *(
            "EUR -1234,50",
            "-1'234.50",
            "1,234.50 DR",
            "- 1234,50",
            "-1.2345E+03",
            "-1234.5000000000002",
            "-１２３４.５",
        ),
    ],
)
def test_an_amount_as_people_write_it(text):
    assert read_amounts(column(text)).values == [Decimal("-1234.5")]


@pytest.mark.parametrize(
    "text",
    ["", "NaN", "inf", "#REF!", "about 12", "12,", "1,2,3", "---5", "-5-", "(5", "12 34", "1E+99", "14.02.2026", "5%"],
)
def test_what_is_not_an_amount(text):
    assert read_amounts(column(text)).values == [None]


@pytest.mark.parametrize(
    ("texts", "first"),
    [
        (("1,234", "5.50"), "1234"),
        (("1,234", "5,50"), "1.234"),
        (("96,000", "2,15,500"), "96000"),
        (("$1,500", "$20"), "1500"),
        ((SheetNumber("1.234"), "5,50"), "1.234"),
    ],
)
def test_the_column_settles_the_decimal_mark(texts, first):
    assert read_amounts(column(*texts)).values[0] == Decimal(first)


def test_an_amount_that_nothing_settles_is_refused_by_name():
    with pytest.raises(InvalidInputError, match=r"« 1,234 » \(ligne 3\) peut valoir 1\s234 ou 1,234"):
        read_amounts(column("20", "1,234"))
    assert read_amounts(column("1,234"), ".").values == [1234]


@given(
    st.decimals(-(10**9), 10**9, places=2),
    st.sampled_from([("fr_FR", "EUR"), ("de_DE", "EUR"), ("de_CH", "CHF"), ("en_US", "USD"), ("en_IN", "INR")]),
    st.sampled_from(["standard", "accounting"]),
)
def test_reads_back_what_a_locale_writes(amount, place, style):
    locale, currency = place
    read = read_amounts(column(format_currency(amount, currency, locale=locale, format_type=style)))
    assert (read.values, read.currencies) == ([amount], {currency})
