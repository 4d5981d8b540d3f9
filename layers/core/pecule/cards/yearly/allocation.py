"""The allocation of a year's spending across a wallet that earns most under the caps."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import Annotated, NamedTuple

from pydantic import Field

from pecule.cards.inputs.slips import MAX_SLIPS, slips
from pecule.cards.inputs.spending import AllocationRequest, Spending
from pecule.cards.inputs.wallet import CapPeriod, Card
from pecule.cards.matching.kinds import classify
from pecule.cards.matching.scope import scope_of
from pecule.cards.yearly.fees import Cards, cards_to_keep
from pecule.cards.yearly.year import Pot, Stretch, Year
from pecule.errors import LimitExceededError
from pecule.money import ZERO, rounded
from pecule.records import FrozenModel, Number

# The search for the cards worth keeping can, at worst, try every set of them.
MAX_CARDS_WITH_A_FEE = 12
MAX_BONUSES_IN_ALL = 300


class Part(FrozenModel):
    first_day: dt.date
    last_day: dt.date
    amount: Number


class Share(FrozenModel):
    """What one line of spending puts on one rate of one card."""

    category: str
    merchant: str | None
    foreign: bool
    card_id: Annotated[str | None, Field(description="Null where no card is accepted")]
    card_name: str | None
    bonus: Annotated[str | None, Field(description="Null for the base rate")]
    earn_rate: Number
    cap: Number | None
    period: CapPeriod | None
    amount: Number
    rewards: Number
    when: list[Part]


class SingleCard(FrozenModel):
    card_id: str
    card_name: str
    rewards: Number
    annual_fee: Number


class FeeVerdict(FrozenModel):
    card_id: str
    card_name: str
    annual_fee: Number
    adds: Annotated[Number, Field(description="The rewards that it adds to the other cards worth keeping")]
    pays_for_itself: bool


class Allocation(FrozenModel):
    year: int
    spending: Number
    shares: list[Share]
    rewards: Annotated[Number, Field(description="Dollars, after foreign fees and before annual fees")]
    annual_fees: Number
    net: Number
    best_single_card: SingleCard
    gain_over_single_card: Annotated[Number, Field(description="In rewards: the annual fees are paid either way")]
    fees: list[FeeVerdict]
    best_net: Annotated[Number, Field(description="`net` once the cards that do not pay for themselves are gone")]
    warnings: list[str]


class _Placed(NamedTuple):
    stretch: Stretch
    pot: Pot
    amount: Decimal

    @property
    def gain(self) -> Decimal:
        return self.stretch.gains[self.pot]


def allocate(request: AllocationRequest, today: dt.date) -> Allocation:
    wallet = request.wallet
    _check_size(wallet)
    number = request.year or today.year
    year = Year(wallet, request.spending, number)
    fees = [card.annual_fee for card in wallet]
    every_card = frozenset(range(len(wallet)))
    rewards = year.rewards(every_card)
    single = _best_single(wallet, year)
    kept = cards_to_keep(fees, year.rewards)
    return Allocation(
        year=number,
        spending=sum((stretch.amount for stretch in year.stretches), ZERO),
        shares=_shares(request, year, every_card),
        rewards=rounded(rewards),
        annual_fees=sum(fees, ZERO),
        net=rounded(rewards - sum(fees)),
        best_single_card=single,
        gain_over_single_card=rounded(rewards) - single.rewards,
        fees=[_verdict(place, card, kept, year) for place, card in enumerate(wallet) if card.annual_fee],
        best_net=rounded(year.rewards(kept) - sum(fees[place] for place in kept)),
        warnings=[*islice(_warnings(request, number), MAX_SLIPS), *request.ignored(), *slips(wallet)],
    )


def _check_size(wallet: list[Card]) -> None:
    with_a_fee = [card for card in wallet if card.annual_fee]
    bonuses = sum(len(card.bonuses) for card in wallet)
    if len(with_a_fee) > MAX_CARDS_WITH_A_FEE or bonuses > MAX_BONUSES_IN_ALL:
        limits = f"{MAX_CARDS_WITH_A_FEE} cards with an annual fee and {MAX_BONUSES_IN_ALL} bonuses"
        raise LimitExceededError(f"An allocation takes at most {limits}.")


def _best_single(wallet: list[Card], year: Year) -> SingleCard:
    def merit(place: int) -> tuple[Decimal, Decimal]:
        return year.rewards(frozenset({place})), -wallet[place].annual_fee

    best = max(range(len(wallet)), key=merit)
    card = wallet[best]
    rewards = year.rewards(frozenset({best}))
    return SingleCard(
        card_id=card.card_id, card_name=card.card_name, rewards=rounded(rewards), annual_fee=card.annual_fee
    )


def _verdict(place: int, card: Card, kept: Cards, year: Year) -> FeeVerdict:
    return FeeVerdict(
        card_id=card.card_id,
        card_name=card.card_name,
        annual_fee=card.annual_fee,
        adds=rounded(year.rewards(kept | {place}) - year.rewards(kept - {place})),
        pays_for_itself=place in kept,
    )


def _shares(request: AllocationRequest, year: Year, cards: Cards) -> list[Share]:
    groups: dict[tuple[int, Pot], list[_Placed]] = defaultdict(list)
    for placed in _placements(year, cards):
        whole_year = placed.pot._replace(period=None)
        groups[placed.stretch.line, whole_year].append(placed)
    shares = []
    for (line, pot), parts in groups.items():
        shares.append(_share(request.spending[line], request.wallet, pot, parts))
    return shares


def _placements(year: Year, cards: Cards) -> Iterator[_Placed]:
    """Stretch by stretch, the best rate first."""
    by_stretch: dict[int, list[_Placed]] = defaultdict(list)
    for pot, held in year.place(cards).held.items():
        for source, amount in held.items():
            by_stretch[source].append(_Placed(year.stretches[source], pot, amount))
    for source in sorted(by_stretch):
        yield from sorted(by_stretch[source], key=lambda placed: placed.gain, reverse=True)


def _share(line: Spending, wallet: list[Card], pot: Pot, parts: list[_Placed]) -> Share:
    card_id = card_name = bonus_name = cap = period = None
    rate = ZERO
    if pot.card is not None:
        card = wallet[pot.card]
        card_id, card_name, rate = card.card_id, card.card_name, card.base_rate
        if pot.bonus is not None:
            bonus = card.bonuses[pot.bonus]
            bonus_name, rate, cap, period = bonus.category, bonus.rate, bonus.cap, bonus.period
    return Share(
        category=line.category,
        merchant=line.merchant,
        foreign=line.foreign,
        card_id=card_id,
        card_name=card_name,
        bonus=bonus_name,
        earn_rate=rate,
        cap=cap,
        period=period,
        amount=sum((part.amount for part in parts), ZERO),
        rewards=rounded(sum((part.amount * part.gain for part in parts), ZERO)),
        when=[_when(part) for part in parts],
    )


def _when(placed: _Placed) -> Part:
    span = placed.stretch.span
    return Part(first_day=span.start, last_day=span.end, amount=placed.amount)


def _warnings(request: AllocationRequest, year: int) -> Iterator[str]:
    kinds = [classify(line) for line in request.spending]
    scopes = [scope_of(bonus.category) for card in request.wallet for bonus in card.bonuses]
    for line, kind in zip(request.spending, kinds, strict=True):
        if kind.basis == "custom" and not any(scope.covers(kind) for scope in scopes):
            yield f'"{line.category}" is neither a known category nor that of a bonus, so base rates apply.'
        elif kind.basis == "guessed" and all(scope.label != kind.label for scope in scopes):
            yield f'"{line.category}" was read as {kind.category}.'
    for card in request.wallet:
        for bonus in card.bonuses:
            scope = scope_of(bonus.category)
            if not bonus.window.start.year <= year <= bonus.window.end.year:
                yield f"{card.card_name}: the bonus on {bonus.category} does not run in {year}."
            elif any(map(scope.might_cover, kinds)) and not any(map(scope.covers, kinds)):
                yield f'{card.card_name}: "{bonus.category}" was not counted. To count it, name a line after it.'
