"""One day's prices, as a file or a caller gives them."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True, slots=True)
class DailyPrice:
    date: dt.date
    close: Decimal
    high: Decimal | None = None
    low: Decimal | None = None
    # These two only tell of splits: the adjusted close, and the new shares that each old one became that day.
    adjusted: Decimal | None = None
    split: Decimal | None = None
