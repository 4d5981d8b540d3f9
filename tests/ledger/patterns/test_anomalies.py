import datetime as dt
from decimal import Decimal

import pytest

from pecule.ledger.patterns.anomalies import find_missing, find_outliers
from pecule.ledger.patterns.recurring import find_series
from pecule.ledger.transactions import Transaction, numbered


def bills(*amounts):
    return [Transaction(dt.date(2026, month, 5), Decimal(-amount), "gas") for month, amount in enumerate(amounts, 1)]


def outliers(transactions, min_gap=0):
    found = find_outliers(transactions, lambda item: item.label, Decimal(min_gap))
    return [(-one.transaction.amount, -one.usual, one.is_spike) for one in found]


def test_a_spike_does_not_hide_the_next_one_or_raise_the_usual():
    assert outliers(bills(90, 100, 110, 900, 100, 300, 20)) == [(900, 100, True), (300, 100, True), (20, 100, False)]


def test_wide_habits_and_small_gaps_are_let_through():
    assert outliers(bills(50, 150, 100, 200, 240)) == []
    assert outliers(bills(10, 10, 10, 30), min_gap=50) == []


def test_a_new_price_stops_being_news():
    assert len(outliers(bills(*[100] * 6, *[200] * 4))) == 2


@pytest.mark.parametrize(("as_of", "due"), [("2026-04-08", []), ("2026-04-12", ["2026-04-05"]), ("2026-12-01", [])])
def test_an_item_is_missing_after_its_slack_and_not_for_ever(as_of, due):
    series = find_series(numbered(bills(100, 100, 100)), lambda item: item.label)
    assert [str(one.due) for one in find_missing(series, dt.date.fromisoformat(as_of))] == due
