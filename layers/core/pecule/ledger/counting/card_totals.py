"""A deferred-debit or credit card's monthly total is spending only when its purchases are not in the files."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from pecule.ledger.categories import CARD_REPAYMENTS, UNKNOWN
from pecule.ledger.entries import Entry
from pecule.money import ZERO

# The oldest purchase that a total can hold: a month of purchases, paid up to a month later.
MAX_DAYS_DEFERRED = 65
MAX_CARDS = 12

# What was spent on each day, by its ordinal.
Days = dict[int, Decimal]


def settle_card_totals(entries: Sequence[Entry]) -> list[Entry]:
    totals = [entry for entry in entries if _is_open_total(entry)]
    if not totals:
        return list(entries)
    purchases = _purchases(entries)
    itemised: dict[tuple[str, str], Days] = {}
    for total in totals:
        if days := next((days for days in purchases.values() if _adds_up(days, total)), None):
            itemised[total.account, total.payee] = days
    card_accounts = _card_accounts(entries)

    def is_itemised(total: Entry) -> bool:
        # Once a card is known to be itemised, a total need not add up: the file may start within its month.
        known = [days for (account, _), days in purchases.items() if account in card_accounts - {total.account}]
        known.append(itemised.get((total.account, total.payee), {}))
        return any(day in days for days in known for day in _window(total))

    return [
        replace(entry, category=UNKNOWN, basis="unknown", risk=50, trade="card_total")
        if _is_open_total(entry) and not is_itemised(entry)
        else entry
        for entry in entries
    ]


def _is_open_total(entry: Entry) -> bool:
    return (
        entry.category is CARD_REPAYMENTS
        and entry.basis in ("merchant", "bank")
        and entry.amount < 0
        and not entry.paired
    )


def _purchases(entries: Sequence[Entry]) -> dict[tuple[str, bool], Days]:
    """For each account: what is marked as paid by card, then all that may have been."""
    found: dict[tuple[str, bool], Days] = defaultdict(lambda: defaultdict(Decimal))
    for entry in entries:
        if entry.is_spending and entry.wording.channel in ("card", "other"):
            for marked in {False, entry.wording.channel == "card"}:
                found[entry.account, marked][entry.date.toordinal()] -= entry.amount
    return dict(sorted(found.items(), key=lambda item: -len(item[1]))[: 2 * MAX_CARDS])


def _card_accounts(entries: Sequence[Entry]) -> set[str]:
    """Accounts with several purchases and none of a current account's pay, transfers or direct debits."""
    current = {
        entry.account
        for entry in entries
        if entry.bucket == "income" or (entry.is_spending and entry.wording.channel not in ("card", "other"))
    }
    purchases = Counter(entry.account for entry in entries if entry.is_spending)
    return {account for account, count in purchases.items() if count > 1} - current


def _window(total: Entry) -> range:
    return range(total.date.toordinal() - MAX_DAYS_DEFERRED, total.date.toordinal() + 1)


def _adds_up(days: Days, total: Entry) -> bool:
    """Whether the purchases of some run of days make the total, to the cent."""
    running, seen = ZERO, {ZERO}
    for day in _window(total):
        running += days.get(day, ZERO)
        if running + total.amount in seen:
            return True
        seen.add(running)
    return False
