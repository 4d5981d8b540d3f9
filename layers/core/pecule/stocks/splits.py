"""A split is no fall: earlier prices are restated in today's shares. Dividends are left as they are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Context, Decimal
from fractions import Fraction
from itertools import pairwise
from math import prod

from pecule.errors import InvalidInputError
from pecule.stocks.prices import DailyPrice

# An adjusted close also steps on a dividend, by less than this.
SMALLEST_STEP = Decimal("1.09")
# A step that is no plain ratio is a spin-off or a rights issue from this size, and else a large dividend.
SMALLEST_ODD_STEP = Decimal("1.2")
LARGEST_DENOMINATOR = 10
RATIO_TOLERANCE = Decimal("0.005")
LARGEST_RESTATEMENT = 1_000_000
SIGNIFICANT_DIGITS = Context(prec=12)


@dataclass(frozen=True, slots=True)
class ShareSplit:
    day: DailyPrice
    # New shares for each old one.
    ratio: Decimal

    def __str__(self) -> str:
        if plain := _plain_ratio(self.ratio):
            return f"{plain.numerator}-for-{plain.denominator} split of {self.day.date}"
        return f"adjustment of {self.day.date}"


def find_splits(days: Sequence[DailyPrice]) -> list[ShareSplit]:
    """Those that the closes do not already allow for. `days` are in date order."""
    splits = []
    for before, after in pairwise(days):
        ratio = after.split or _step_in_adjustment(before, after)
        if ratio and _size(before.close / after.close / ratio) < _size(before.close / after.close):
            splits.append(ShareSplit(after, ratio))
    if prod(_size(split.ratio) for split in splits) > LARGEST_RESTATEMENT:
        raise InvalidInputError("The year's splits cannot be right: check that column and the adjusted close.")
    return splits


def restated(days: Sequence[DailyPrice], splits: Sequence[ShareSplit]) -> list[DailyPrice]:
    ratios = {split.day.date: split.ratio for split in splits}
    divisor = Decimal(1)
    newest_first = []
    for day in reversed(days):
        newest_first.append(day if divisor == 1 else _divided(day, divisor))
        divisor *= ratios.get(day.date, 1)
    return newest_first[::-1]


def _divided(day: DailyPrice, divisor: Decimal) -> DailyPrice:
    high = day.high and SIGNIFICANT_DIGITS.divide(day.high, divisor)
    low = day.low and SIGNIFICANT_DIGITS.divide(day.low, divisor)
    return replace(day, close=SIGNIFICANT_DIGITS.divide(day.close, divisor), high=high, low=low)


def _step_in_adjustment(before: DailyPrice, after: DailyPrice) -> Decimal | None:
    if not (before.adjusted and after.adjusted):
        return None
    step = (after.adjusted / after.close) / (before.adjusted / before.close)
    if _size(step) < SMALLEST_STEP:
        return None
    if plain := _plain_ratio(step):
        return Decimal(plain.numerator) / plain.denominator
    return step if _size(step) >= SMALLEST_ODD_STEP else None


def _plain_ratio(ratio: Decimal) -> Fraction | None:
    size = Fraction(_size(ratio))
    plain = size.limit_denominator(LARGEST_DENOMINATOR)
    # Among ratios of small numbers, a whole one is likelier than its near neighbours.
    if abs(size / round(size) - 1) <= RATIO_TOLERANCE:
        plain = Fraction(round(size))
    if abs(size / plain - 1) > RATIO_TOLERANCE:
        return None
    return plain if ratio >= 1 else 1 / plain


def _size(ratio: Decimal) -> Decimal:
    """Halving is as large a move as doubling."""
    return max(ratio, 1 / ratio)
