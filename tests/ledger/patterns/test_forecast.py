import datetime as dt
import random
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from pecule.ledger.patterns.forecast import forecast_balance
from pecule.ledger.transactions import Transaction, numbered

TODAY = dt.date(2026, 10, 10)


def moved(days_ago, amount, label="other"):
    return Transaction(TODAY - dt.timedelta(days_ago), Decimal(amount), label)


def forecast(transactions, balance):
    return forecast_balance(numbered(transactions), Decimal(balance), TODAY, lambda item: item.label)


def rent(months):
    return [Transaction(dt.date(2026, month, 20), Decimal(-1000), "rent") for month in months]


def test_a_regular_item_lands_on_its_day_and_runs_the_account_dry():
    made = forecast(rent(range(1, 10)), 600)
    assert [day.balance for day in made.days] == [600] * 9 + [-400] * 21
    assert made.runs_out_on == made.may_run_out_on == made.lowest.date == dt.date(2026, 10, 20)


def test_a_stopped_item_is_not_projected():
    assert {day.balance for day in forecast(rent(range(3, 8)), 600).days} == {600}


def test_an_item_that_is_a_little_late_is_expected_tomorrow():
    late = [Transaction(dt.date(2026, month, 8), Decimal(-50), "loan") for month in range(5, 10)]
    assert [str(item.date) for item in forecast(late, 0).scheduled] == ["2026-10-11", "2026-11-08"]


def test_a_steady_burn_is_not_pulled_back_to_the_old_level():
    draw = random.Random(2)
    days = [moved(age, draw.randint(-500, 100)) for age in range(300)]
    assert -7500 < forecast(days, 4000).days[-1].balance - 4000 < -4500


def test_a_loan_is_not_taken_for_a_rate():
    days = [moved(age, (-1) ** age * (40 + age % 7)) for age in range(60)]
    assert abs(forecast([*days, moved(45, 100_000, "loan")], 0).days[-1].balance) < 200


def test_a_windfall_is_partly_spent_where_the_level_has_always_come_back():
    draw, level, days = random.Random(3), 0, []
    for age in range(360, 0, -3):
        change = draw.randint(-400, 400) - level // 4
        level += change
        days.append(moved(age, change))
    assert forecast([*days, moved(0, 1500)], 1500).days[-1].balance < 1100


@given(st.lists(st.tuples(st.integers(-40, 500), st.integers(-(10**12), 10**12), st.sampled_from("ab")), max_size=40))
def test_the_band_holds_its_line_and_the_future_is_not_read(rows):
    transactions = [moved(*row) for row in rows]
    made = forecast(transactions, 100)
    assert all(day.low <= day.balance <= day.high for day in made.days)
    assert made == forecast([item for item in transactions if item.date <= TODAY], 100)
