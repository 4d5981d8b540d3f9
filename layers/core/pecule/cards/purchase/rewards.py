"""The wallet tool: what every card earns on one purchase."""

import datetime as dt
from collections.abc import Callable
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from pecule.cards.caps import Usage, bonuses_for, split
from pecule.cards.inputs.fields import Name
from pecule.cards.inputs.request import CardRequest, Purchase
from pecule.cards.inputs.wallet import MAX_BONUSES, MAX_CARDS, Bonus, CapPeriod, Card
from pecule.cards.matching.kinds import Kind, classify
from pecule.money import ZERO, rounded
from pecule.records import Amount, FrozenModel


class Rewards(FrozenModel):
    points_earned: Amount
    cash_value: Annotated[Amount, Field(description="Dollars, after any foreign fee")]
    earn_rate: Annotated[Amount, Field(description="Points per dollar, over the whole purchase")]
    foreign_fee: Amount


class CapState(FrozenModel):
    cap: Amount
    period: CapPeriod | None
    left: Annotated[Amount, Field(description="Dollars of the cap left after the purchase")]
    turned_away: Annotated[Amount, Field(description="Dollars of the purchase that did not fit")]
    resets_on: dt.date | None


class Portion(FrozenModel):
    """The dollars of a purchase that earn one rate."""

    amount: Amount
    rate: Amount
    # The bonus's category and its place among the card's bonuses; null for the base rate.
    category: Name | None = None
    bonus: int | None = None
    cap: CapState | None = None


class CardRewards(FrozenModel):
    card_id: Name
    card_name: Name
    accepted: bool
    rewards: Rewards
    exact_value: Annotated[Amount, Field(description="`cash_value` before rounding, which decides the order")]
    portions: Annotated[list[Portion], Field(min_length=1, max_length=MAX_BONUSES + 1)]


class Ranking(FrozenModel):
    """The best card first, and those that the merchant refuses last."""

    category: Name | None
    cards: Annotated[list[CardRewards], Field(max_length=MAX_CARDS)]


def rank(request: CardRequest, today: dt.date) -> Ranking:
    purchase = request.transaction
    kind, day = classify(purchase), purchase.date or today
    cards = [rewards_of(card, purchase, kind, day, Usage(card, request.history, day).spent) for card in request.wallet]
    return Ranking(category=kind.category, cards=sorted(cards, key=merit))


def rank_by_plain_rates(request: CardRequest, today: dt.date) -> Ranking:
    """As if no bonus had a cap."""
    wallet = [
        card.model_copy(update={"bonuses": [bonus.model_copy(update={"cap": None}) for bonus in card.bonuses]})
        for card in request.wallet
    ]
    return rank(request.model_copy(update={"wallet": wallet, "history": []}), today)


def merit(card: CardRewards) -> tuple[bool, Decimal, Decimal]:
    """A sort key. At equal value the card that uses less of a cap wins, as that leaves room for later."""
    return not card.accepted, -card.exact_value, sum((part.amount for part in card.portions if part.cap), ZERO)


def _portions(card: Card, amount: Decimal, kind: Kind, day: dt.date, spent: Callable[[int], Decimal]) -> list[Portion]:
    portions, rest = [], amount
    for place, taken, rest in split(amount, bonuses_for(card, kind, day), spent):
        bonus = card.bonuses[place]
        cap = _cap_state(bonus, spent(place) + taken, rest, day)
        portions.append(Portion(amount=taken, rate=bonus.rate, category=bonus.category, bonus=place, cap=cap))
    return [*portions, Portion(amount=rest, rate=card.base_rate)] if rest else portions


def _cap_state(bonus: Bonus, spent: Decimal, turned_away: Decimal, day: dt.date) -> CapState | None:
    if bonus.cap is None:
        return None
    left = max(ZERO, bonus.cap - spent)
    return CapState(
        cap=bonus.cap, period=bonus.period, left=left, turned_away=turned_away, resets_on=bonus.resets_on(day)
    )


def rewards_of(
    card: Card, purchase: Purchase, kind: Kind, day: dt.date, spent: Callable[[int], Decimal]
) -> CardRewards:
    """`spent` gives the dollars already used of the cap of the bonus at a place."""
    portions = _portions(card, purchase.amount_usd, kind, day, spent)
    points = sum((part.amount * part.rate for part in portions), ZERO)
    fee = purchase.amount_usd * card.fee_per_dollar(foreign=purchase.foreign)
    value = points * card.point_value_cents / 100 - fee
    return CardRewards(
        card_id=card.card_id,
        card_name=card.card_name,
        accepted=kind.can_be_paid_with(card),
        rewards=Rewards(
            points_earned=rounded(points),
            cash_value=rounded(value),
            earn_rate=rounded(points / purchase.amount_usd, 3),
            foreign_fee=rounded(fee),
        ),
        exact_value=value,
        portions=portions,
    )
