"""What the shape of a series says of money out that no word explains."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from pecule.ledger.categories import (
    BILLS,
    DINING,
    FRIENDS,
    GROCERIES,
    HEALTH,
    HOUSING,
    LOANS,
    SHOPPING,
    SUBSCRIPTIONS,
    TRANSPORT,
    TRAVEL,
    UNKNOWN,
)
from pecule.ledger.categorising.groups import SHORTEST_SERIES, Guess, LikeRows, guessed, like_rows
from pecule.ledger.categorising.labels import Wording, vocabulary
from pecule.ledger.categorising.payees import POCKET_MONEY
from pecule.ledger.categorising.risks import has_odd_cents
from pecule.ledger.entries import Entry
from pecule.ledger.transactions import Transaction
from pecule.periods import Month

SMALLEST_RENT = Decimal(250)
SMALLEST_MORTGAGE = Decimal(450)
LARGEST_SUBSCRIPTION = Decimal(40)
# A shop visited this often, for a basket of this size, sells food or fuel.
HABIT_VISITS = 4
HABIT_DAYS_APART = 16
SMALLEST_BASKET = Decimal(10)
SMALLEST_CONSULTATION = Decimal(25)
LARGEST_CONSULTATION = Decimal(120)
LARGEST_MEAL = Decimal(200)
# A weak word and a habit that both say groceries.
CONFIRMED_RISK = 10
# `SP` opens the name of a shop hosted by Shopify. Société Générale closes an online purchase with two words.
_WEB_SHOP = re.compile(
    r"\bwww\.|\w\.(com|fr|net|eu|io|co)\b|\bSP [a-z]{2}|\bPAYPAL ?\*|COMMERCE ELECTRONIQUE", re.IGNORECASE
)


def guess_spending(entries: Sequence[Entry]) -> list[Entry]:
    unknown = [entry for entry in entries if entry.basis == "unknown" and entry.amount < 0 and not entry.risk]
    groups = sorted(like_rows(unknown), key=lambda group: (-group.total, group.party))
    return guessed(_weigh_weak_words(entries), _guesses(groups, _months_housed(entries)))


def _weigh_weak_words(entries: Sequence[Entry]) -> list[Entry]:
    """What a shop charges confirms or belies the weak word in its name."""
    hinted = []
    for entry in entries:
        if entry.category in (GROCERIES, DINING) and entry.basis == "guess" and entry.amount < 0 and not entry.brand:
            hinted.append(entry)
    revised: dict[Transaction, Guess] = {}
    for group in like_rows(hinted):
        if guess := _by_prices(group):
            revised.update((entry.transaction, guess) for entry in group.entries)
    settled = []
    for entry in entries:
        if guess := revised.get(entry.transaction):
            entry = replace(entry, category=guess.category, risk=guess.risk)
        settled.append(entry)
    return settled


def _by_prices(group: LikeRows) -> Guess | None:
    if group.last.category is GROCERIES and _is_food_habit(group):
        return Guess(GROCERIES, CONFIRMED_RISK)
    if group.last.category is DINING and group.last.wording.says("roadside") and _mostly_odd_cents(group):
        return Guess(TRANSPORT, 25)
    return None


def _months_housed(entries: Sequence[Entry]) -> set[Month]:
    """Those with a known rent or mortgage."""
    housed = set()
    for entry in entries:
        is_rent = entry.category is HOUSING and -entry.amount >= SMALLEST_RENT
        if is_rent or (entry.category is LOANS and -entry.amount >= SMALLEST_MORTGAGE):
            housed.add(entry.month)
    return housed


def _guesses(groups: list[LikeRows], housed: set[Month]) -> Iterator[tuple[LikeRows, Guess]]:
    """The largest series first, so that a month gets one rent."""
    for group in groups:
        months = {entry.month for entry in group.entries}
        if _is_like_rent(group) and len(months & housed) * 2 < len(months):
            housed |= months
            yield group, Guess(HOUSING, 25)
        else:
            yield group, _guess(group)


def _is_like_rent(group: LikeRows) -> bool:
    wording = group.last.wording
    if wording.channel == "card" or wording.says("wallet") or wording.says("upkeep"):
        return False
    return group.is_monthly and group.is_steady and group.usual >= SMALLEST_RENT


def _guess(group: LikeRows) -> Guess:
    wording = group.last.wording
    names_no_shop = wording.channel == "direct_debit" or wording.payee in vocabulary("wallet")
    if wording.says("instalment") and names_no_shop:
        return Guess(LOANS, 40)
    if wording.says("funded_wallet") and names_no_shop:
        return Guess(SHOPPING, 20)
    if wording.channel == "direct_debit":
        return Guess(BILLS, 25)
    if group.party.kind == "business" or wording.channel == "card":
        return _of_shop(group)
    if wording.channel == "cheque":
        return _of_cheques(group)
    return _of_transfers(group)


def _of_shop(group: LikeRows) -> Guess:
    if _is_like_consultation(group):
        return Guess(HEALTH, 35)
    if group.is_monthly and group.is_steady and len(group.entries) >= SHORTEST_SERIES:
        return Guess(SUBSCRIPTIONS, 25) if group.usual <= LARGEST_SUBSCRIPTION else Guess(BILLS, 40)
    if _is_food_habit(group):
        return Guess(GROCERIES, 25)
    if _WEB_SHOP.search(group.last.transaction.label):
        return Guess(SHOPPING, 30)
    if _is_abroad(group.last.wording):
        return Guess(TRAVEL, 25)
    if _mostly_odd_cents(group):
        return Guess(UNKNOWN, 45)
    # « Le Passe-Temps », « Au Bon Accueil »: bars and restaurants are named so.
    if group.last.wording.article and group.usual <= LARGEST_MEAL:
        return Guess(DINING, 25)
    return Guess(UNKNOWN, 35)


def _is_abroad(wording: Wording) -> bool:
    """The code follows an amount: `MAD` alone may be part of a name."""
    return any(before.isdigit() and word in vocabulary("foreign_currency") for before, word in pairwise(wording.words))


def _is_like_consultation(group: LikeRows) -> bool:
    """Carers take cards under their own names, for a round fee. So do stallholders, but through a payment service."""
    wording = group.last.wording
    if wording.channel != "card" or not wording.has_title or wording.says("wallet"):
        return False
    return SMALLEST_CONSULTATION <= group.usual <= LARGEST_CONSULTATION and group.usual % 1 == 0


def _is_food_habit(group: LikeRows) -> bool:
    is_habit = len(group.entries) >= HABIT_VISITS and 0 < group.days_apart <= HABIT_DAYS_APART
    return is_habit and group.party.kind == "business" and group.usual >= SMALLEST_BASKET and _mostly_odd_cents(group)


def _mostly_odd_cents(group: LikeRows) -> bool:
    odd = sum(has_odd_cents(entry.amount) for entry in group.entries)
    return odd * 2 > len(group.entries)


def _of_cheques(group: LikeRows) -> Guess:
    """People round a present, and pay a bill to the cent."""
    if group.is_monthly or group.usual % 5:
        return Guess(BILLS, 40)
    return Guess(UNKNOWN, 50)


def _of_transfers(group: LikeRows) -> Guess:
    is_series = group.is_monthly and len(group.entries) >= SHORTEST_SERIES
    if group.last.wording.says("upkeep"):
        return Guess(BILLS, 20)
    if is_series and group.usual >= POCKET_MONEY:
        return Guess(BILLS, 40)
    if group.last.is_person and group.usual < POCKET_MONEY:
        return Guess(FRIENDS, 30 if is_series else 15)
    # A firm paid to the cent has sent an invoice.
    if not group.last.wording.personal and group.usual % 1 and group.last.wording.payee:
        return Guess(BILLS, 45)
    return Guess(UNKNOWN, 55)
