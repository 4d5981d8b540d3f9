"""Two formats of one account may date card payments differently: one by the purchase, the other by its booking."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from statistics import fmean

from pecule.ledger.reconciling.likeness import are_one_card_payment
from pecule.ledger.reconciling.overlaps import MAX_DAYS_MOVED
from pecule.ledger.transactions import Transaction

# It takes this many payments that both files hold once, and that moved, to know by how much the others did.
FEWEST_MOVED = 2
# A run whose lag is within this many days of the other payments', on average, is rightly aligned.
LAG_TOLERANCE = 0.5

_Pair = tuple[int, int]


def lagged_pairs(ours: Sequence[Transaction], theirs: Sequence[Transaction]) -> Iterator[_Pair]:
    """The positions of the repeated payments that are the same, such as a daily toll.

    Paired by their dates, each would meet the next day's, and those at a file's edge would be lost or count twice.
    """
    our_amounts, their_amounts = _by_amount(ours), _by_amount(theirs)
    lags, repeated = [], []
    for amount, positions in our_amounts.items():
        twins = their_amounts.get(amount, [])
        if len(positions) == len(twins) == 1:
            row, twin = ours[positions[0]], theirs[twins[0]]
            if abs(_lag(row, twin)) <= MAX_DAYS_MOVED and are_one_card_payment(row.label, twin.label):
                lags.append(_lag(row, twin))
        elif twins:
            repeated.append((positions, twins))
    if sum(lag != 0 for lag in lags) < FEWEST_MOVED or min(lags) < 0 < max(lags):
        return
    alignment = _Alignment(ours, theirs, lags)
    for positions, twins in repeated:
        yield from alignment.best(positions, twins)


class _Alignment:
    """Pairs two runs of one amount in their order, as far apart as the other payments are."""

    def __init__(self, ours: Sequence[Transaction], theirs: Sequence[Transaction], lags: Sequence[int]) -> None:
        self._ours, self._theirs = ours, theirs
        self._shortest, self._longest, self._usual = min(lags), max(lags), fmean(lags)

    def best(self, positions: list[int], twins: list[int]) -> list[_Pair]:
        """A run's first pair may be wrong, where one file starts later. All the others then slip with it."""
        best = self._in_order(positions, twins)
        for position, twin in best[:MAX_DAYS_MOVED]:
            if self._error(best) <= LAG_TOLERANCE:
                break
            later_rows = self._in_order(positions[positions.index(position) + 1 :], twins)
            later_twins = self._in_order(positions, twins[twins.index(twin) + 1 :])
            for pairs in (later_rows, later_twins):
                if 2 * len(pairs) > len(best) and self._error(pairs) + LAG_TOLERANCE < self._error(best):
                    best = pairs
        return best

    def _in_order(self, positions: Sequence[int], twins: Sequence[int]) -> list[_Pair]:
        pairs = []
        ours, theirs = list(reversed(positions)), list(reversed(twins))
        while ours and theirs:
            row, twin = self._ours[ours[-1]], self._theirs[theirs[-1]]
            if _lag(row, twin) < self._shortest:
                theirs.pop()
            elif _lag(row, twin) > self._longest or not are_one_card_payment(row.label, twin.label):
                ours.pop()
            else:
                pairs.append((ours.pop(), theirs.pop()))
        return pairs

    def _error(self, pairs: Sequence[_Pair]) -> float:
        return abs(fmean(_lag(self._ours[position], self._theirs[twin]) for position, twin in pairs) - self._usual)


def _by_amount(rows: Sequence[Transaction]) -> dict[Decimal, list[int]]:
    positions = defaultdict(list)
    for position in sorted(range(len(rows)), key=lambda position: rows[position].date):
        positions[rows[position].amount].append(position)
    return positions


def _lag(row: Transaction, twin: Transaction) -> int:
    return (twin.date - row.date).days
