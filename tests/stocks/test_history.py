import datetime as dt
from decimal import Decimal

import pytest

from pecule.errors import InvalidInputError
from pecule.stocks.history import PriceHistory
from pecule.stocks.prices import DailyPrice


def weekdays(first, last, **special):
    """Closes of 100 between 99 and 101, except for days given as `d20250314=(close, high, low)`."""
    start, end = dt.date.fromisoformat(first), dt.date.fromisoformat(last)
    days = (start + dt.timedelta(offset) for offset in range((end - start).days + 1))
    return [
        DailyPrice(day, *map(Decimal, special.get(f"d{day:%Y%m%d}", (100, 101, 99))))
        for day in days
        if day.weekday() < 5
    ]


def test_the_year_is_measured_from_the_last_close_on_or_before_the_anniversary():
    # 2025-03-16 was a Sunday.
    prices = weekdays("2025-03-03", "2026-03-16", d20250314=(88, 89, 87), d20260316=(110, 111, 100))
    history = PriceHistory.of(reversed(prices))
    metrics = history.metrics("X")
    assert (metrics.price, metrics.change_pct, metrics.year_change_pct) == (110, 10, 25)
    assert not list(history.warnings())


def test_the_range_is_intraday_and_stops_at_a_year():
    special = {"d20250317": (100, 170, 60), "d20250318": (100, 130, 99), "d20251001": (100, 101, 70)}
    metrics = PriceHistory.of(weekdays("2025-03-03", "2026-03-17", **special)).metrics("X")
    assert (metrics.week52_high, metrics.week52_low) == (130, 70)


def test_a_leap_day_looks_back_to_the_28th():
    assert PriceHistory.of(weekdays("2023-02-01", "2024-02-29")).base.date == dt.date(2023, 2, 28)


def test_less_than_a_year_has_no_yearly_change():
    history = PriceHistory.of(weekdays("2025-03-18", "2026-03-17"))
    assert history.metrics("X").year_change_pct is None
    assert "Less than a year" in next(history.warnings())


@pytest.mark.parametrize(
    ("prices", "warning"),
    [
        (weekdays("2025-01-01", "2025-01-31") + weekdays("2025-06-02", "2026-03-17"), "change is since 2025-01-31"),
        (weekdays("2025-01-01", "2026-02-02") + weekdays("2026-03-17", "2026-03-17"), "change is since 2026-02-02"),
        (weekdays("2025-01-01", "2026-03-17", d20260317=(25, 26, 24)), "split"),
        ([*weekdays("2025-01-01", "2026-03-16"), DailyPrice(dt.date(2026, 3, 17), Decimal(99))], "No intraday"),
    ],
)
def test_what_weakens_a_figure_is_said(prices, warning):
    [said] = PriceHistory.of(prices).warnings()
    assert warning in said


@pytest.mark.parametrize(
    ("prices", "cause"),
    [
        (weekdays("2026-03-17", "2026-03-17") * 2, "two days"),
        (weekdays("2025-01-01", "2026-03-17")[::5], "not daily"),
        ([*weekdays("2026-03-16", "2026-03-17"), DailyPrice(dt.date(2026, 3, 17), Decimal(5))], "different prices"),
        (weekdays("2026-03-16", "2026-03-17", d20260316=(0, 1, 1)), "above zero"),
    ],
)
def test_refusals_name_their_cause(prices, cause):
    with pytest.raises(InvalidInputError, match=cause):
        PriceHistory.of(prices)
