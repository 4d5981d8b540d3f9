"""Rows that a bank sent twice with no id. They look like two equal purchases: only the balance tells them apart."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import product
from math import prod

from pecule.ledger.transactions import Balance, Transaction

_MOST_CHOICES = 20_000


def without_repeats(rows: Sequence[Transaction], opening: Decimal, closing: Balance) -> list[Transaction]:
    """They all stay, unless leaving some copies out is the one way to lead from `opening` to `closing`."""
    covered = [row for row in rows if row.date <= closing.date]
    excess = opening + sum(row.amount for row in covered) - closing.amount
    copies = Counter(row for row in covered if not row.bank_id)
    repeated = {row: count for row, count in copies.items() if count > 1}
    fitting = []
    for choice in _choices(list(repeated.values())):
        if sum(row.amount * count for row, count in zip(repeated, choice, strict=True)) == excess:
            fitting.append(choice)
    if len(fitting) != 1:
        return list(rows)
    to_drop = Counter(dict(zip(repeated, fitting[0], strict=True)))
    kept = []
    for row in rows:
        if to_drop[row]:
            to_drop[row] -= 1
        else:
            kept.append(row)
    return kept


def _choices(counts: Sequence[int]) -> list[tuple[int, ...]]:
    """How many copies of each row may be too many."""
    if prod(counts) <= _MOST_CHOICES:
        return list(product(*map(range, counts)))
    # So many repeats: either none is, or the bank sent everything twice.
    return [(0,) * len(counts), tuple(count // 2 for count in counts)]
