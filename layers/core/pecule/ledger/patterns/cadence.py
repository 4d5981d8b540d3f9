"""The beats on which an item can come back."""

import datetime as dt
from enum import Enum

from pecule.periods import add_months


class Cadence(Enum):
    """Times a year, and the days by which an occurrence may slip."""

    WEEKLY = 52, 1
    FORTNIGHTLY = 26, 2
    MONTHLY = 12, 4
    FOUR_WEEKLY = 13, 1
    QUARTERLY = 4, 7
    YEARLY = 1, 10

    def __init__(self, per_year: int, slack: int) -> None:
        self.per_year = per_year
        self.slack = slack
        self.months = 0 if 12 % per_year else 12 // per_year
        self.days = 365.25 / per_year if self.months else 364 / per_year

    def after(self, day: dt.date, beats: int = 1) -> dt.date:
        return add_months(day, self.months * beats) if self.months else day + dt.timedelta(self.days * beats)

    def beats(self, earlier: dt.date, later: dt.date) -> int:
        return round((later - earlier).days / self.days)

    def slip(self, earlier: dt.date, later: dt.date) -> int:
        """The days between `later` and the next beat, or the one after it when a beat was skipped."""
        return abs((later - self.after(earlier, 2 if self.beats(earlier, later) > 1 else 1)).days)
