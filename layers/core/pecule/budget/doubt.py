"""Whether doubtful money could change a month's score."""

from pecule.budget.months import MonthData
from pecule.budget.score import MoneyMap


def score_range(month: MonthData) -> tuple[int, int]:
    """The lowest and the highest score that the month may truly have."""
    if month.doubt is None:
        return month.score, month.score
    possible = month.doubt.possible_totals(month.total_income, month.total_core, month.total_choice)
    scores = [MoneyMap(*totals).score for totals in possible]
    return min(scores), max(scores)


def score_is_in_doubt(month: MonthData) -> bool:
    lowest, highest = score_range(month)
    return lowest != highest
