"""A year's spending cut into stretches, each with the rates and caps that are open to it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from pecule.cards.caps import bonuses_for
from pecule.cards.inputs.spending import Spending
from pecule.cards.inputs.wallet import Card
from pecule.cards.matching.kinds import Kind, classify
from pecule.cards.matching.scope import scope_of
from pecule.cards.yearly.optimiser import Placement
from pecule.money import ZERO
from pecule.periods import ONE_DAY, Period


class Pot(NamedTuple):
    """One rate of one card, by their places; for a capped bonus, in one period."""

    card: int | None
    bonus: int | None = None
    period: Period | None = None


NO_CARD = Pot(None)


@dataclass(frozen=True, slots=True)
class Stretch:
    """Days over which nothing changes for one line of spending."""

    line: int
    span: Period
    amount: Decimal
    # Dollars earned on a dollar, the best first.
    gains: dict[Pot, Decimal]


class Year:
    def __init__(self, wallet: list[Card], spending: list[Spending], year: int) -> None:
        self._wallet = wallet
        self._days = Period(dt.date(year, 1, 1), dt.date(year, 12, 31))
        self._room: dict[Pot, Decimal] = {}
        self._rewards: dict[frozenset[int], Decimal] = {}
        self.stretches = [stretch for place, line in enumerate(spending) for stretch in self._stretches(place, line)]

    def place(self, cards: Collection[int]) -> Placement[Pot]:
        gains = [_worth_trying(stretch.gains, cards) for stretch in self.stretches]
        return Placement([stretch.amount for stretch in self.stretches], gains, self._room)

    def rewards(self, cards: frozenset[int]) -> Decimal:
        """The most that these cards can earn together, before annual fees."""
        if cards not in self._rewards:
            # Only the total matters here, so stretches with the same choices are placed as one.
            pooled: dict[tuple[tuple[Pot, Decimal], ...], Decimal] = defaultdict(Decimal)
            for stretch in self.stretches:
                pooled[tuple(_worth_trying(stretch.gains, cards).items())] += stretch.amount
            self._rewards[cards] = Placement(list(pooled.values()), list(map(dict, pooled)), self._room).gain
        return self._rewards[cards]

    def _stretches(self, place: int, line: Spending) -> Iterator[Stretch]:
        kind = classify(line)
        for first, following in pairwise(sorted(self._changes(kind))):
            span = Period(first, following - ONE_DAY)
            if amount := line.during(span):
                yield Stretch(place, span, amount, self._gains(kind, first))

    def _changes(self, kind: Kind) -> set[dt.date]:
        """The days on which a bonus for this kind of purchase starts, resets or is over."""
        changes = {self._days.start, self._days.end + ONE_DAY}
        for bonus in (
            bonus for card in self._wallet for bonus in card.bonuses if scope_of(bonus.category).covers(kind)
        ):
            day, last = max(bonus.window.start, self._days.start), min(bonus.window.end, self._days.end)
            while day <= last:
                end = min(bonus.cap_span(day).end, last) + ONE_DAY
                changes |= {day, end}
                day = end
        return changes

    def _gains(self, kind: Kind, day: dt.date) -> dict[Pot, Decimal]:
        gains = {}
        for place, card in enumerate(self._wallet):
            if kind.can_be_paid_with(card):
                for pot, rate in self._rates(place, card, kind, day):
                    gains[pot] = card.value_per_dollar(rate, foreign=kind.foreign)
        # Paying without a card earns nothing, and abroad is taken to cost the wallet's highest fee.
        gains[NO_CARD] = -max(card.fee_per_dollar(foreign=kind.foreign) for card in self._wallet)
        # At equal gain an uncapped rate comes first: it makes the simpler plan.
        return dict(sorted(gains.items(), key=lambda item: (-item[1], item[0].period is not None)))

    def _rates(self, place: int, card: Card, kind: Kind, day: dt.date) -> Iterator[tuple[Pot, Decimal]]:
        for bonus_place, bonus in bonuses_for(card, kind, day):
            pot = Pot(place, bonus_place, None if bonus.cap is None else bonus.cap_span(day))
            if bonus.cap is not None:
                # The year is a whole one, so only a cap that never resets can start it partly used.
                carried = bonus.spent if bonus.period is None and bonus.window.start < self._days.start else None
                self._room[pot] = max(ZERO, bonus.cap - (carried or ZERO))
            yield pot, bonus.rate
        yield Pot(place), card.base_rate


def _worth_trying(gains: dict[Pot, Decimal], cards: Collection[int]) -> dict[Pot, Decimal]:
    """The pots of these cards, down to the first without a cap: nothing would ever go lower."""
    kept = {}
    for pot, gain in gains.items():
        if pot.card is None or pot.card in cards:
            kept[pot] = gain
            if pot.period is None:
                break
    return kept
