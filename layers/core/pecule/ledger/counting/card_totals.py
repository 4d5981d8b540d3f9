"""A deferred-debit or credit card's monthly total is spending only when its purchases are not in the files."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import accumulate

from pecule.ledger.categories import CARD_REPAYMENTS, UNKNOWN
from pecule.ledger.categorising.merchants import terms_in
from pecule.ledger.entries import Entry

# The oldest purchase that a total can hold: a month of purchases, paid up to a month later.
MAX_DAYS_DEFERRED = 65
MAX_CARDS = 12
# A month of purchases of which nothing is known.
LONE_TOTAL_RISK = 50


class _Purchases:
    """What one account spent, day by day."""

    def __init__(self, cents_by_day: dict[int, int]) -> None:
        self._days = sorted(cents_by_day)
        self._running = [0, *accumulate(cents_by_day[day] for day in self._days)]

    def any_before(self, total: Entry) -> bool:
        first, last = self._window(total)
        return first < last

    def add_up_to(self, total: Entry, cents: int) -> bool:
        """Whether the purchases of some run of days make the total, to the cent."""
        first, last = self._window(total)
        seen = set()
        for running in self._running[first : last + 1]:
            if running - cents in seen:
                return True
            seen.add(running)
        return False

    def _window(self, total: Entry) -> tuple[int, int]:
        day = total.date.toordinal()
        return bisect_left(self._days, day - MAX_DAYS_DEFERRED), bisect_right(self._days, day)


def settle_card_totals(entries: Sequence[Entry]) -> list[Entry]:
    totals = [entry for entry in entries if _is_open_total(entry) or _is_corrected_total(entry)]
    if not totals:
        return list(entries)
    purchases = _purchases(entries)
    itemised = _itemised_cards(totals, purchases.values())
    card_accounts = _card_accounts(entries)
    of_cards = [(account, spent) for (account, _), spent in purchases.items() if account in card_accounts]

    def is_itemised(total: Entry) -> bool:
        # Once a card is known to be itemised, a total need not add up: the file may start within its month.
        known = itemised.get((total.account, total.payee))
        if known and known.any_before(total):
            return True
        # The household may have corrected a row that a weak word mistook for a total.
        if total.is_stated and all(term.is_weak for term in terms_in(total.wording) if term.trade == "card_total"):
            return False
        return any(account != total.account and spent.any_before(total) for account, spent in of_cards)

    settled = []
    for entry in entries:
        if _is_open_total(entry) and not is_itemised(entry):
            entry = replace(entry, category=UNKNOWN, basis="unknown", risk=LONE_TOTAL_RISK, trade="card_total")
        elif _is_corrected_total(entry) and is_itemised(entry):
            # What the household said of it was about purchases that it could not see.
            entry = replace(entry, category=CARD_REPAYMENTS, basis="guess")
        settled.append(entry)
    return settled


def _itemised_cards(totals: list[Entry], purchases: Collection[_Purchases]) -> dict[tuple[str, str], _Purchases]:
    """By account and payee: the purchases that once added up to that card's total."""
    before_split: Counter[str] = Counter()
    for total in totals:
        if total.transaction.split_from:
            before_split[total.transaction.split_from] += _cents_spent(total)
    itemised = {}
    for total in totals:
        card = total.account, total.payee
        cents = before_split[total.transaction.split_from] or _cents_spent(total)
        for spent in purchases:
            if card not in itemised and spent.add_up_to(total, cents):
                itemised[card] = spent
    return itemised


def _is_open_total(entry: Entry) -> bool:
    return entry.category is CARD_REPAYMENTS and entry.amount < 0 and not (entry.is_stated or entry.paired)


def _is_corrected_total(entry: Entry) -> bool:
    return entry.trade == "card_total" and entry.amount < 0 and entry.is_stated and entry.is_spending


def _cents_spent(entry: Entry) -> int:
    return int(-entry.amount * 100)


def _purchases(entries: Sequence[Entry]) -> dict[tuple[str, bool], _Purchases]:
    """For each account: what is marked as paid by card, then all that may have been."""
    found: dict[tuple[str, bool], dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for entry in entries:
        if entry.is_spending and entry.wording.channel in ("card", "other") and entry.trade != "card_total":
            for marked in {False, entry.wording.channel == "card"}:
                found[entry.account, marked][entry.date.toordinal()] += _cents_spent(entry)
    busiest = sorted(found, key=lambda key: (-len(found[key]), key))[: 2 * MAX_CARDS]
    return {key: _Purchases(found[key]) for key in busiest}


def _card_accounts(entries: Sequence[Entry]) -> set[str]:
    """Those known as cards, and those with several purchases and none of a current account's pay or bills."""
    cards, others = set(), set()
    purchases: Counter[str] = Counter()
    for entry in entries:
        kind = entry.transaction.account_kind
        is_bill = entry.is_spending and entry.wording.channel not in ("card", "other")
        if kind == "card":
            cards.add(entry.account)
        elif kind in ("wallet", "savings", "loan") or entry.bucket == "income" or is_bill:
            others.add(entry.account)
        elif entry.is_spending:
            purchases[entry.account] += 1
    return cards | {account for account, count in purchases.items() if count > 1 and account not in others}
