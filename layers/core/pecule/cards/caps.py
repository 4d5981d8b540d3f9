"""How a purchase falls across a card's rates, and how much of each cap is used."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from pecule.cards.inputs.request import PastPurchase
from pecule.cards.inputs.wallet import Bonus, Card
from pecule.cards.matching.exclusions import exclusion_of
from pecule.cards.matching.kinds import Kind, classify
from pecule.cards.matching.scope import scope_of
from pecule.money import ZERO
from pecule.periods import Period


def is_offered(card: Card, bonus: Bonus, kind: Kind, day: dt.date) -> bool:
    """Before the terms have their say."""
    return bonus.rate > card.base_rate and bonus.runs_on(day) and scope_of(bonus.category).covers(kind)


def bonuses_for(card: Card, kind: Kind, day: dt.date) -> list[tuple[int, Bonus]]:
    """Those that apply, with their place on the card: the best first, and at equal rates one without a cap."""
    applying = []
    for place, bonus in enumerate(card.bonuses):
        if is_offered(card, bonus, kind, day) and not exclusion_of(card, bonus, kind):
            applying.append((place, bonus))
    return sorted(applying, key=lambda item: (-item[1].rate, item[1].cap is not None))


def split(
    amount: Decimal, bonuses: Sequence[tuple[int, Bonus]], spent: Callable[[int], Decimal]
) -> Iterator[tuple[int, Decimal, Decimal]]:
    """For each bonus reached: its place, the dollars that it takes, and those that its cap turns away."""
    for place, bonus in bonuses:
        if not amount:
            return
        taken = amount if bonus.cap is None else min(amount, max(ZERO, bonus.cap - spent(place)))
        amount -= taken
        yield place, taken, amount


class Usage:
    """A card's caps on one day. A bonus's own `spent` wins over what the history adds up to."""

    def __init__(self, card: Card, history: Sequence[PastPurchase], day: dt.date) -> None:
        self._card = card
        self._day = day
        self._replayed: dict[tuple[int, Period], Decimal] = defaultdict(Decimal)
        # The past purchases that reached each bonus, whether or not its cap had room.
        self.purchases: dict[int, list[tuple[dt.date, Decimal]]] = defaultdict(list)
        own = (past for past in history if past.card_id == card.card_id and past.date <= day)
        for past in sorted(own, key=lambda past: past.date):
            self._replay(past)

    def spent(self, place: int) -> Decimal:
        stated = self._card.bonuses[place].stated_spending(self._day)
        return self._replayed[self._cap(place, self._day)] if stated is None else stated

    def _replay(self, past: PastPurchase) -> None:
        bonuses = bonuses_for(self._card, classify(past), past.date)
        for place, taken, over in split(past.amount_usd, bonuses, lambda at: self._replayed[self._cap(at, past.date)]):
            self._replayed[self._cap(place, past.date)] += taken
            self.purchases[place].append((past.date, taken + over))

    def _cap(self, place: int, day: dt.date) -> tuple[int, Period]:
        return place, self._card.bonuses[place].cap_span(day)
