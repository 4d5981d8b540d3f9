"""The one meaning of « habituel »: every report, finding and page takes it from here."""

from collections.abc import Sequence
from decimal import Decimal
from statistics import median

from pecule.money import ZERO, rounded

MONTHS_OF_HABIT = 12


def usual_level(amounts: Sequence[Decimal]) -> Decimal:
    """In whole euros, from the complete months among the twelve before. A median, so that one trip does not move it."""
    return rounded(max(ZERO, median(amounts)), 0)


def mean(amounts: Sequence[Decimal]) -> Decimal:
    return sum(amounts, ZERO) / len(amounts)
