import datetime as dt

import pytest

from pecule.periods import Month, Period, add_months, joined


def days(start, end):
    return Period(dt.date.fromisoformat(start), dt.date.fromisoformat(end))


def test_months_count_across_new_year():
    january = Month.parse("2027-01")
    assert (str(january.previous), str(january.plus(23))) == ("2026-12", "2028-12")
    assert january.since(Month(2025, 11)) == 14
    assert [month.name for month in Month(2026, 12).through(january)] == ["décembre", "janvier"]


def test_a_day_that_a_month_lacks_becomes_its_last():
    assert add_months(dt.date(2028, 3, 31), -1) == dt.date(2028, 2, 29)


@pytest.mark.parametrize(
    ("start", "end", "french"),
    [
        ("2026-04-01", "2026-04-11", "du 1er au 11 avril 2026"),
        ("2026-03-03", "2026-04-01", "du 3 mars au 1er avril 2026"),
        ("2025-12-31", "2026-01-02", "du 31 décembre 2025 au 2 janvier 2026"),
        ("2026-08-15", "2026-08-15", "le 15 août 2026"),
    ],
)
def test_a_period_in_french(start, end, french):
    assert days(start, end).in_french == french


def test_periods_that_touch_are_joined_and_a_missing_day_keeps_them_apart():
    halves = [days("2026-03-16", "2026-03-31"), days("2026-03-01", "2026-03-15"), days("2026-04-02", "2026-04-30")]
    assert joined(halves) == [days("2026-03-01", "2026-03-31"), days("2026-04-02", "2026-04-30")]
