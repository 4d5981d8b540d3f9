"""Whether one version of a month shows less of the household's money than another."""

from decimal import Decimal

from pecule.budget.months import MonthData

# Where both say what they cover, or neither does, a lower total is a correction unless most of it is gone.
KEPT_IN_A_CORRECTION = Decimal("0.5")
# Where only one says, the totals are all there is to go by. A refund read better moves them by less than this.
KEPT_IN_A_RECOUNT = Decimal("0.97")
# The ends of an export vary by a weekend or so.
DAYS_OF_SLACK = 3


def is_poorer(new: MonthData, old: MonthData) -> bool:
    if old.complete and not new.complete:
        return True
    if new.coverage and old.coverage:
        slack = DAYS_OF_SLACK if new.complete else 0
        if new.coverage.accounts < old.coverage.accounts or new.coverage.days < old.coverage.days - slack:
            return True
    comparable = (new.coverage is None) == (old.coverage is None)
    kept = KEPT_IN_A_CORRECTION if comparable else KEPT_IN_A_RECOUNT
    new_spending, old_spending = new.total_core + new.total_choice, old.total_core + old.total_choice
    return new.total_income < old.total_income * kept or new_spending < min(old_spending, old_spending * kept)
