import datetime as dt

import pytest

from pecule.cards.purchase.forecast import ForecastRequest, forecast
from pecule.records import parse
from tests.cards.wallets import bonus, card, pantry, past


def caps(held, day, history=()):
    request = parse(ForecastRequest, {"wallet": [held], "history": list(history)})
    return forecast(request, dt.date.fromisoformat(day)).model_dump(mode="json")["caps"]


@pytest.mark.parametrize(
    ("spent", "day", "reached_on"),
    [
        (250, "2026-11-10", "2026-11-20"),
        (250, "2026-11-15", "2026-11-30"),
        (250, "2026-11-16", None),
        (0, "2026-11-16", None),
        (500, "2026-11-16", "2026-11-16"),
        (100, "2026-11-01", "2026-11-29"),
    ],
)
def test_the_pace_so_far_gives_the_day(spent, day, reached_on):
    assert caps(pantry(spent), day)[0]["reached_on"] == reached_on


def test_a_history_sets_the_pace():
    history = [past("2026-10-04", 600), past("2026-10-20", 500), past("2026-11-02", 100)]
    [cap] = caps(pantry(), "2026-11-02", history)
    assert (cap["basis"], cap["spent"], cap["daily_pace"], cap["reached_on"]) == ("history", 100, 40, "2026-11-12")


@pytest.mark.parametrize(
    ("period", "day", "resets_on"),
    [
        ("month", "2028-02-29", "2028-03-01"),
        ("month", "2026-12-31", "2027-01-01"),
        ("quarter", "2026-04-01", "2026-07-01"),
        ("quarter", "2026-11-18", "2027-01-01"),
        ("year", "2026-01-01", "2027-01-01"),
        (None, "2026-01-01", None),
    ],
)
def test_a_cap_resets_with_the_calendar(period, day, resets_on):
    assert caps(card("Any", 1, bonus("gas", 3, 500, period)), day)[0]["resets_on"] == resets_on


def test_a_bonus_that_ends_does_not_reset():
    rotating = pantry(10, until="2026-11-30")
    assert caps(rotating, "2026-11-18")[0]["resets_on"] is None
    assert caps(rotating, "2026-12-01") == []
