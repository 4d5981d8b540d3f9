"""A wallet and a loan have accounts of their own, whose rows repeat those of the bank account behind them."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from pecule.ledger.categories import BORROWED, OWN_TRANSFERS
from pecule.ledger.entries import Entry

# The bank is debited up to this long after the purchase; a card's row may be dated just before it.
MAX_DAYS_LATER = 10
MAX_DAYS_EARLIER = 2


def settle_side_accounts(entries: Sequence[Entry]) -> list[Entry]:
    """A purchase counts in the wallet, which names the shop. A loan's payment counts where it is paid from."""
    settled = list(entries)
    waiting = _awaiting_the_bank(entries)
    for position, entry in enumerate(entries):
        kind = entry.transaction.account_kind
        if kind == "loan" and not entry.is_stated:
            settled[position] = replace(entry, category=BORROWED, basis="guess", risk=0)
        elif waiting and kind != "wallet" and entry.wording.says("funded_wallet"):
            other = _take_match(entry, waiting[entry.amount], entries)
            if other is None:
                continue
            # What the household said of this payee was about purchases that it could not see.
            settled[position] = replace(entry, category=OWN_TRANSFERS, basis="guess", risk=0, paired=True)
            if entries[other].category is OWN_TRANSFERS:
                settled[other] = replace(entries[other], paired=True)
    return settled


def _awaiting_the_bank(entries: Sequence[Entry]) -> dict[Decimal, deque[int]]:
    """The wallets' rows, under the amount that the bank would show for each."""
    in_wallet = [position for position, entry in enumerate(entries) if entry.transaction.account_kind == "wallet"]
    moves = set()
    for position in in_wallet:
        if entries[position].category is OWN_TRANSFERS:
            moves.add((entries[position].date, -entries[position].amount))
    waiting: dict[Decimal, deque[int]] = defaultdict(deque)
    for position in in_wallet:
        entry = entries[position]
        if entry.category is OWN_TRANSFERS:
            waiting[-entry.amount].append(position)
        elif (entry.date, entry.amount) not in moves:
            # Some exports list the purchase and not its funding.
            waiting[entry.amount].append(position)
    return waiting


def _take_match(at_bank: Entry, waiting: deque[int], entries: Sequence[Entry]) -> int | None:
    while waiting and (at_bank.date - entries[waiting[0]].date).days > MAX_DAYS_LATER:
        waiting.popleft()
    if waiting and (entries[waiting[0]].date - at_bank.date).days <= MAX_DAYS_EARLIER:
        return waiting.popleft()
    return None
