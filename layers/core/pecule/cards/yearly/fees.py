"""Which cards are worth their annual fee, judged together.

Judging each card with all the others kept goes wrong when two overlap: each adds nothing
to the other, and yet one of them may be well worth keeping.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal

from pecule.money import ZERO

Cards = frozenset[int]


def cards_to_keep(fees: Sequence[Decimal], rewards: Callable[[Cards], Decimal]) -> Cards:
    """The cards that leave most after their fees. A card without a fee is always kept.

    A card never adds more to a larger set than to a smaller one, which settles most cards without a search.
    """

    def paid(cards: Cards) -> Decimal:
        return sum((fees[card] for card in cards), ZERO)

    def search(kept: Cards, undecided: Cards) -> Cards:
        if not undecided:
            return kept
        for card in sorted(undecided):
            rest = undecided - {card}
            if rewards(kept | {card}) - rewards(kept) <= fees[card]:
                return search(kept, rest)
            if rewards(kept | undecided) - rewards(kept | rest) > fees[card]:
                return search(kept | {card}, rest)
        card = min(undecided)
        outcomes = search(kept | {card}, undecided - {card}), search(kept, undecided - {card})
        return max(outcomes, key=lambda cards: (rewards(cards) - paid(cards), -paid(cards)))

    free = frozenset(card for card, fee in enumerate(fees) if not fee)
    return search(free, frozenset(range(len(fees))) - free)
