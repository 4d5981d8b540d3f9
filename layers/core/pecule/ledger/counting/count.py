"""From transactions to entries that can be added up."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from pecule.ledger.categories import Bucket
from pecule.ledger.categorising.categorise import categorise
from pecule.ledger.categorising.rules import NO_RULES, Rules
from pecule.ledger.corrections import NO_CORRECTIONS, Corrections
from pecule.ledger.counting.card_totals import settle_card_totals
from pecule.ledger.counting.own_names import settle_own_names
from pecule.ledger.counting.paydays import settle_paydays
from pecule.ledger.counting.possible_needs import mark_possible_needs
from pecule.ledger.counting.refunds import settle_refunds
from pecule.ledger.counting.side_accounts import settle_side_accounts
from pecule.ledger.counting.transfers import settle_transfers
from pecule.ledger.counting.unknown_money_in import guess_money_in
from pecule.ledger.counting.unknown_spending import guess_spending
from pecule.ledger.entries import Entry
from pecule.ledger.transactions import Transaction
from pecule.money import ZERO

# Each takes and gives entries in date order. What other rows prove comes before what a series only suggests.
_PASSES = (
    settle_side_accounts,
    settle_transfers,
    settle_own_names,
    settle_card_totals,
    guess_spending,
    settle_refunds,
    guess_money_in,
    mark_possible_needs,
    settle_paydays,
)


def count(
    transactions: Iterable[Transaction], rules: Rules = NO_RULES, corrections: Corrections = NO_CORRECTIONS
) -> list[Entry]:
    """One entry for each transaction, in date order, with its category, bucket and budget month."""
    entries = [categorise(row, rules, corrections.category_of(row)) for row in transactions]
    # The passes see the rows in an order of their own, so that the order given changes no category.
    positions = sorted(range(len(entries)), key=lambda position: _content(entries[position].transaction))
    entries = [entries[position] for position in positions]
    for settle in _PASSES:
        entries = settle(entries)
    as_given = sorted(zip(positions, entries, strict=True), key=lambda placed: (placed[1].date, placed[0]))
    return [entry for _, entry in as_given]


def _content(row: Transaction) -> tuple[dt.date, Decimal, str, str]:
    return row.date, row.amount, row.label, row.account


def total(entries: Iterable[Entry], *buckets: Bucket) -> Decimal:
    """Income as received; anything else as paid out, net of what came back."""
    counted = (entry for entry in entries if entry.bucket in buckets)
    return sum((entry.amount if entry.bucket == "income" else -entry.amount for entry in counted), ZERO)


def by_category(entries: Iterable[Entry], buckets: tuple[Bucket, ...] = ("core", "choice")) -> dict[str, Decimal]:
    """What was paid out under each category's name, net of what came back, the largest first."""
    paid: dict[str, Decimal] = defaultdict(Decimal)
    for entry in entries:
        if entry.amount and entry.bucket in buckets:
            paid[entry.category.name] -= entry.amount
    return dict(sorted(paid.items(), key=lambda item: -item[1]))
