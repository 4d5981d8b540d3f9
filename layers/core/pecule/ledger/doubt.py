"""How far a month's totals could be from the truth. It names nobody."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from pecule.money import ZERO
from pecule.records import FrozenModel, Label, NonNegativeAmount

MAX_QUESTIONS_TOLD = 3
MAX_DOUBTFUL_CATEGORIES = 500

# A month's income, core and choice.
PossibleTotals = tuple[Decimal, Decimal, Decimal]


class Doubt(FrozenModel):
    """Each move is a likely bound, not the worst case: many small guesses are seldom all wrong."""

    # All the doubtful money, in and out.
    amount: NonNegativeAmount
    # The doubtful spending under each category's name.
    categories: Annotated[dict[Label, NonNegativeAmount], Field(max_length=MAX_DOUBTFUL_CATEGORIES)] = {}
    # What the review would ask about, weightiest first: « 495 € par virement à un particulier ».
    questions: Annotated[list[Label], Field(max_length=MAX_QUESTIONS_TOLD)] = []

    choice_to_core: NonNegativeAmount = ZERO
    core_to_choice: NonNegativeAmount = ZERO
    # Counted as choice, and perhaps saved or moved to an own account; and the reverse.
    less_spent: NonNegativeAmount = ZERO
    more_spent: NonNegativeAmount = ZERO
    # Counted as core, and perhaps saved or moved to an own account.
    less_needed: NonNegativeAmount = ZERO
    # Counted as income, and perhaps none; and the reverse.
    less_earned: NonNegativeAmount = ZERO
    more_earned: NonNegativeAmount = ZERO

    def possible_totals(self, income: Decimal, core: Decimal, choice: Decimal) -> list[PossibleTotals]:
        """The totals as counted, then the other ways they may be. The score's range is that of their scores."""
        lower_income = max(ZERO, income - self.less_earned)
        possible = [
            (income, core, choice),
            (income + self.more_earned, core - self.less_needed, choice - self.less_spent),
            (lower_income, core, choice + self.more_spent),
            (lower_income, core + self.more_spent, choice),
            # What is no income may be a refund: a flatmate's share of the rent, a friend's of a holiday.
            (lower_income, max(ZERO, core - self.less_earned), choice),
            (lower_income, core, max(ZERO, choice - self.less_earned)),
        ]
        # A score can be at its best or its worst halfway, and a wrong income does not make the rest right.
        for halves in (1, 2):
            for moved in (self.choice_to_core * halves / 2, -self.core_to_choice * halves / 2):
                for earned in (income, lower_income, income + self.more_earned):
                    possible.append((earned, core + moved, choice - moved))
        return possible
