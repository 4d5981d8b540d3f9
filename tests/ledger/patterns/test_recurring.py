import datetime as dt
import random
from decimal import Decimal

import pytest

from pecule.ledger.patterns.cadence import Cadence
from pecule.ledger.patterns.recurring import find_series
from pecule.ledger.transactions import Transaction, numbered


def paid(date, amount=-10):
    return Transaction(dt.date.fromisoformat(str(date)), Decimal(amount), "item")


def series_of(transactions):
    return find_series(numbered(transactions), lambda item: item.label)


def monthly(day, amounts):
    return [paid(dt.date(2026, month, day), amount) for month, amount in enumerate(amounts, 1)]


@pytest.mark.parametrize("cadence", Cadence)
def test_each_cadence_is_told_from_the_others(cadence):
    start = dt.date(2020, 3, 10)
    [series] = series_of(paid(cadence.after(start, beat)) for beat in range(5))
    assert (series.cadence, series.next_date) == (cadence, cadence.after(start, 5))
    assert series.yearly_amount == -10 * cadence.per_year


def test_a_price_change_keeps_the_series_and_sets_the_usual_amount():
    [series] = series_of(monthly(5, [-10, -10, -10, -10, -15, -15]))
    assert (len(series.occurrences), series.usual_amount) == (6, -15)


def test_two_series_under_one_key_are_kept_apart_through_a_price_change():
    found = series_of(monthly(3, [-10, -10, -10, -10, -14]) + monthly(18, [-50] * 5))
    assert sorted((one.last.amount, len(one.occurrences)) for one in found) == [(-50, 5), (-14, 5)]


def test_twice_a_month_is_two_monthly_series():
    found = series_of(monthly(1, [-10] * 6) + monthly(15, [-10] * 6))
    assert sorted(str(one.next_date) for one in found) == ["2026-07-01", "2026-07-15"]


def test_equal_wages_on_one_day_are_each_a_series():
    assert len(series_of(monthly(25, [-900] * 4) + monthly(25, [-900] * 4))) == 2


def test_month_ends_stay_month_ends_after_february():
    [series] = series_of(map(paid, ["2025-11-30", "2025-12-31", "2026-01-31", "2026-02-28"]))
    assert list(map(str, series.next_dates(dt.date(2026, 4, 30)))) == ["2026-03-31", "2026-04-30"]


def test_pay_day_moves_to_the_friday_when_it_did_before():
    days = ["2026-01-23", "2026-02-25", "2026-03-25", "2026-04-24", "2026-05-25", "2026-06-25"]
    [series] = series_of(map(paid, days))
    assert list(map(str, series.next_dates(dt.date(2026, 8, 31)))) == ["2026-07-24", "2026-08-25"]


def test_a_skipped_month_is_known_and_a_long_silence_ends_the_series():
    [series] = series_of(map(paid, ["2026-01-05", "2026-02-05", "2026-04-05", "2026-05-05"]))
    assert series.skipped_dates == [dt.date(2026, 3, 5)]
    assert series.is_active(dt.date(2026, 6, 20))
    assert not series.is_active(dt.date(2026, 7, 20))


def test_shopping_at_random_is_no_series():
    draw = random.Random(1)
    days = (dt.date(2026, 1, 1) + dt.timedelta(draw.randrange(360)) for _ in range(120))
    assert series_of(paid(day, -draw.randint(500, 9000)) for day in days) == []
