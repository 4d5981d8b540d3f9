"""Which card to switch to for purchases like this one, when, and what that earns."""

import datetime as dt
import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from pecule.cards.caps import Usage, bonuses_for
from pecule.cards.inputs.wallet import Card
from pecule.cards.matching.scope import scope_of
from pecule.cards.purchase.choice import Choice
from pecule.cards.purchase.rewards import CardRewards, merit, rewards_of
from pecule.cards.wording import figures
from pecule.money import ZERO
from pecule.periods import ONE_DAY
from pecule.records import FrozenModel, Number

DAYS_AHEAD = 100
MAX_SWITCHES = 3

# A card's id, and a bonus's place on it.
BonusKey = tuple[str, int]


class Switch(FrozenModel):
    date: Annotated[dt.date | None, Field(description="Null when nothing tells how fast the cap fills")]
    card_id: str
    card_name: str
    rewards: Annotated[Number, Field(description="Dollars that the same purchase then earns with this card")]
    gain: Annotated[Number, Field(description="Dollars more than with the card in use until then")]
    text: str


@dataclass(frozen=True, slots=True)
class _Cap:
    """A cap once this purchase is paid."""

    spent: Decimal
    full_on: dt.date | None


def look_ahead(choice: Choice) -> list[Switch]:
    future = _Future(choice)
    switches: list[Switch] = []
    in_use = choice.card(choice.winner)
    for day, cause in sorted(future.turning_points().items()):
        if switch := future.switch(in_use, day, cause):
            switches.append(switch)
            in_use = next(card for card in future.cards if card.card_id == switch.card_id)
    return [*future.undated_switch(switches), *switches][:MAX_SWITCHES]


class _Future:
    def __init__(self, choice: Choice) -> None:
        self._choice = choice
        self._today = choice.day
        self.cards = [choice.card(found) for found in choice.usable]
        self._caps: dict[BonusKey, _Cap] = {}
        paces = {(cap.card_id, cap.bonus): cap.daily_pace for cap in choice.forecast.caps}
        paid = {(choice.winner.card_id, part.bonus): part.amount for part in choice.winner.portions}
        for card in self.cards:
            capped = [(place, bonus.cap) for place, bonus in bonuses_for(card, choice.kind, self._today) if bonus.cap]
            usage = Usage(card, choice.request.history if capped else [], self._today)
            for place, cap in capped:
                key = card.card_id, place
                spent = usage.spent(place) + paid.get(key, ZERO)
                self._caps[key] = _Cap(spent, self._full_on(cap - spent, paces.get(key, ZERO)))

    def turning_points(self) -> dict[dt.date, str]:
        """The days on which the best card may change, each with a cause. That of the card in use comes first."""
        causes = {self._today: ""}
        for card in self.cards:
            for place, bonus in enumerate(card.bonuses):
                if not scope_of(bonus.category).covers(self._choice.kind):
                    continue
                name = f"{card.card_name}'s bonus on {bonus.category}"
                cap = self._caps.get((card.card_id, place))
                if cap and cap.full_on and cap.full_on in bonus.cap_span(self._today):
                    causes.setdefault(cap.full_on, f"when {name} should reach its cap, at your pace so far")
                if cap and (reset := bonus.resets_on(self._today)):
                    causes.setdefault(reset, f"when the cap of {name} resets")
                if bonus.starts:
                    causes.setdefault(bonus.starts, f"when {name} starts")
                if bonus.until:
                    causes.setdefault(bonus.until + ONE_DAY, f"once {name} has ended")
        return {day: cause for day, cause in causes.items() if 0 <= (day - self._today).days <= DAYS_AHEAD}

    def switch(self, in_use: Card, day: dt.date, cause: str, full: BonusKey | None = None) -> Switch | None:
        best = min((self._rewards(card, day, full) for card in self.cards), key=merit)
        gain = best.rewards.cash_value - self._rewards(in_use, day, full).rewards.cash_value
        if gain <= 0:
            return None
        if full:
            when = cause
        elif day == self._today:
            when = f"After this purchase, with little or nothing left of {in_use.card_name}'s cap"
        else:
            when = f"From {figures.date(day)}, {cause}"
        earns = f"{figures.dollars(best.rewards.cash_value)} on a purchase like this one"
        text = f"{when}, switch to {best.card_name}: {earns}, {figures.dollars(gain)} more than {in_use.card_name}."
        return Switch(
            date=None if full else day,
            card_id=best.card_id,
            card_name=best.card_name,
            rewards=best.rewards.cash_value,
            gain=gain,
            text=text,
        )

    def undated_switch(self, dated: list[Switch]) -> list[Switch]:
        """For the winner's cap, when nothing tells how fast it fills."""
        winner = self._choice.winner
        part = winner.portions[0]
        if part.cap is None or part.bonus is None or (dated and dated[0].date == self._today):
            return []
        key = winner.card_id, part.bonus
        if any((cap.card_id, cap.bonus) == key and cap.daily_pace for cap in self._choice.forecast.caps):
            return []
        cause = f"After {figures.dollars(part.cap.left)} more on {part.category}"
        if part.cap.resets_on:
            cause += f" before {figures.date(part.cap.resets_on)}"
        switch = self.switch(self._choice.card(winner), self._today, cause, full=key)
        return [switch] if switch else []

    def _full_on(self, left: Decimal, pace: Decimal) -> dt.date | None:
        if left <= 0 or not pace or left / pace > DAYS_AHEAD:
            return None
        return self._today + dt.timedelta(math.ceil(left / pace))

    def _rewards(self, card: Card, day: dt.date, full: BonusKey | None) -> CardRewards:
        def spent(place: int) -> Decimal:
            bonus, cap = card.bonuses[place], self._caps.get((card.card_id, place))
            if cap is None or day not in bonus.cap_span(self._today):
                return ZERO
            if full == (card.card_id, place) or (cap.full_on and cap.full_on <= day):
                return bonus.cap or ZERO
            return cap.spent

        return rewards_of(card, self._choice.purchase, self._choice.kind, day, spent)
