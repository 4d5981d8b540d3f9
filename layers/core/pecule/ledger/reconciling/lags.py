"""Two formats of one account may date card payments differently: one by the purchase, the other by its booking."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from pecule.ledger.categorising.labels import read_label
from pecule.ledger.reconciling.likeness import labels_agree
from pecule.ledger.reconciling.overlaps import MAX_DAYS_MOVED
from pecule.ledger.transactions import Transaction

# It takes this many payments that both files hold once, and that moved, to know by how much the others did.
FEWEST_MOVED = 2


def lagged_pairs(ours: Sequence[Transaction], theirs: Sequence[Transaction]) -> Iterator[tuple[int, int]]:
    """The positions of the repeated payments that are the same, such as a daily toll.

    Paired by their dates, each would meet the next day's, and the first and the last would count twice.
    """
    our_amounts, their_amounts = _by_amount(ours), _by_amount(theirs)
    lags, repeated = [], []
    for amount, positions in our_amounts.items():
        twins = their_amounts.get(amount, [])
        if len(positions) == len(twins) == 1:
            row, twin = ours[positions[0]], theirs[twins[0]]
            if abs(_lag(row, twin)) <= MAX_DAYS_MOVED and _are_one_card_payment(row, twin):
                lags.append(_lag(row, twin))
        elif twins:
            repeated.append((positions, twins))
    if sum(lag != 0 for lag in lags) < FEWEST_MOVED or min(lags) < 0 < max(lags):
        return
    shortest, longest = min(lags), max(lags)
    for positions, twins in repeated:
        # Latest first, so that the earliest of each is taken from the end.
        while positions and twins:
            row, twin = ours[positions[-1]], theirs[twins[-1]]
            if _lag(row, twin) < shortest:
                twins.pop()
            elif _lag(row, twin) > longest or not _are_one_card_payment(row, twin):
                positions.pop()
            else:
                yield positions.pop(), twins.pop()


def _by_amount(rows: Sequence[Transaction]) -> dict[Decimal, list[int]]:
    positions = defaultdict(list)
    for position in sorted(range(len(rows)), key=lambda position: rows[position].date, reverse=True):
        positions[rows[position].amount].append(position)
    return positions


def _lag(row: Transaction, twin: Transaction) -> int:
    return (twin.date - row.date).days


def _are_one_card_payment(row: Transaction, twin: Transaction) -> bool:
    by_card = "card" in (read_label(row.label).channel, read_label(twin.label).channel)
    return by_card and labels_agree(row.label, twin.label)
