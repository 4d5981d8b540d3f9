"""Likely slips in a wallet written by hand: valid, and probably not what was meant."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from difflib import get_close_matches
from itertools import islice

from pecule.cards.inputs.request import PastPurchase
from pecule.cards.inputs.wallet import Bonus, Card
from pecule.cards.matching import categories
from pecule.cards.matching.scope import Target, scope_of
from pecule.cards.wording import figures

MAX_SLIPS = 10
# Far more than a wallet written by hand holds. A fuzzy match is slow.
MAX_NAMES_CHECKED = 500
# 0.02 is 2% written as a fraction, or a point's value in dollars: no card pays so little.
_LOOKS_LIKE_A_FRACTION = Decimal("0.1")
_SPELLINGS = {" ".join(name): category for name, category in categories.NAMES.items()}


def slips(wallet: Sequence[Card], history: Sequence[PastPurchase] = ()) -> list[str]:
    found = list(islice(_in_wallet(wallet), MAX_SLIPS))
    strays = {past.card_id for past in history} - {card.card_id for card in wallet}
    if strays:
        shown = ", ".join(sorted(strays)[:MAX_SLIPS])
        found.append(f"Past purchases on cards that are not in the wallet were ignored: {shown}.")
    return found


def _in_wallet(wallet: Sequence[Card]) -> Iterator[str]:
    for card in wallet:
        for slip in _in_card(card):
            yield f"{card.card_name}: {slip}"
    yield from _misspellings(wallet)


def _in_card(card: Card) -> Iterator[str]:
    if 0 < card.base_rate < _LOOKS_LIKE_A_FRACTION:
        yield f"a base_rate of {figures.number(card.base_rate)} is very low. For 2% back, write 2."
    if 0 < card.point_value_cents < _LOOKS_LIKE_A_FRACTION:
        yield f"a point_value_cents of {figures.number(card.point_value_cents)} is very low. For one cent, write 1."
    if 0 < card.foreign_fee_percent < _LOOKS_LIKE_A_FRACTION:
        yield f"a foreign_fee_percent of {figures.number(card.foreign_fee_percent)} is very low. For 3%, write 3."
    for bonus in card.bonuses:
        yield from _in_bonus(bonus, card)


def _in_bonus(bonus: Bonus, card: Card) -> Iterator[str]:
    if bonus.rate < card.base_rate:
        yield f"the bonus on {bonus.category} is below the base rate, and was ignored. For 5% back, write 5."
    if bonus.cap is not None and not (bonus.period or bonus.until):
        yield f"the cap on {bonus.category} has no period, so it never resets."


def _misspellings(wallet: Sequence[Card]) -> Iterator[str]:
    for card, bonus, name in islice(_unknown_names(wallet), MAX_NAMES_CHECKED):
        for close in get_close_matches(name, _SPELLINGS, n=1, cutoff=0.8):
            yield f'{card.card_name}: "{bonus.category}" was not read as {_SPELLINGS[close]}. Check its spelling.'


def _unknown_names(wallet: Sequence[Card]) -> Iterator[tuple[Card, Bonus, str]]:
    for card in wallet:
        for bonus in card.bonuses:
            for target in scope_of(bonus.category).targets:
                if isinstance(target, Target) and target.name:
                    yield card, bonus, " ".join(target.name)
