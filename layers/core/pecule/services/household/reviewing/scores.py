"""Each month's score, and the range that its doubtful rows leave."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pecule.budget.score import MoneyMap
from pecule.ledger.counting.count import total
from pecule.ledger.entries import Entry
from pecule.ledger.review.measure import doubt_of
from pecule.periods import FIRST_MONTH, LAST_MONTH, Month
from pecule.services.household.reviewing.records import MonthScore


def month_scores(entries: Iterable[Entry]) -> list[MonthScore]:
    """Oldest first."""
    by_month: dict[Month, list[Entry]] = defaultdict(list)
    for entry in entries:
        if FIRST_MONTH <= entry.month <= LAST_MONTH:
            by_month[entry.month].append(entry)
    return [_score(month, by_month[month]) for month in sorted(by_month)]


def unsettled_months(scores: Iterable[MonthScore]) -> set[Month]:
    return {score.month for score in scores if score.lowest < score.highest}


def _score(month: Month, entries: Sequence[Entry]) -> MonthScore:
    counted = total(entries, "income"), total(entries, "core"), total(entries, "choice")
    doubt = doubt_of(entries)
    possible = doubt.possible_totals(*counted) if doubt else [counted]
    scores = [MoneyMap(*totals).score for totals in possible]
    return MonthScore(month=month, score=scores[0], lowest=min(scores), highest=max(scores))
