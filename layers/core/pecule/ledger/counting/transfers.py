"""Money that moves between the household's own accounts is neither income nor spending."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from pecule.ledger.categories import BORROWED, CARD_REPAYMENTS, OWN_TRANSFERS, SAVINGS, Category
from pecule.ledger.categorising.merchants import is_savings_account
from pecule.ledger.categorising.payees import POCKET_MONEY
from pecule.ledger.entries import Entry

# A transfer sent on a Friday before a bank holiday arrives four days later.
MAX_DAYS_IN_TRANSIT = 4
# Keeps the search linear when a file repeats one amount.
MAX_CANDIDATES = 20


def settle_transfers(entries: Sequence[Entry]) -> list[Entry]:
    """`entries` are in date order. A move to savings counts once, on the current account's side."""
    settled = list(entries)
    savings = _savings_accounts(entries)
    for sent, received in _pairs(entries):
        for position, category in zip((sent, received), _sides(entries[sent], entries[received], savings), strict=True):
            if not entries[position].is_stated:
                settled[position] = replace(entries[position], category=category, basis="guess", risk=0, paired=True)
    # Alone, the savings account's side of a move would read as money taken out of savings, or as income.
    for position, entry in enumerate(settled):
        if entry.account in savings and _is_lone_move(entry):
            settled[position] = replace(entry, category=OWN_TRANSFERS, basis="guess", risk=0)
    return settled


def _savings_accounts(entries: Sequence[Entry]) -> set[str]:
    savings = set()
    for account, kind in {(entry.account, entry.transaction.account_kind) for entry in entries}:
        if kind == "savings" or (kind is None and is_savings_account(account)):
            savings.add(account)
    return savings


def _is_lone_move(entry: Entry) -> bool:
    return not (entry.is_stated or entry.paired) and _may_be_own(entry)


def _pairs(entries: Sequence[Entry]) -> Iterator[tuple[int, int]]:
    waiting: dict[Decimal, deque[int]] = defaultdict(lambda: deque(maxlen=MAX_CANDIDATES))
    for position, entry in enumerate(entries):
        if not entry.amount or entry.paired or entry.category is BORROWED:
            continue
        if not (_may_be_own(entry) or _may_echo(entry)):
            continue
        opposite = waiting[-entry.amount]
        fitting = [other for other in reversed(opposite) if _mirror(entries[other], entry)]
        if fitting:
            other = max(fitting, key=lambda at: _evidence(entries[at]))
            opposite.remove(other)
            yield (other, position) if entry.amount > 0 else (position, other)
        else:
            waiting[entry.amount].append(position)


def _may_be_own(entry: Entry) -> bool:
    if entry.bucket in ("excluded", "compound"):
        return True
    pays_someone = entry.wording.channel in ("card", "direct_debit") and entry.wording.payee
    return entry.basis == "unknown" and not pays_someone and not entry.brand


def _may_echo(entry: Entry) -> bool:
    """A transfer to the joint account can be called « Courses » or « Loyer », on both sides."""
    return entry.basis in ("merchant", "guess", "unknown") and entry.wording.channel != "card" and not entry.brand


def _evidence(entry: Entry) -> int:
    return 2 if entry.bucket in ("excluded", "compound") else int(entry.wording.channel == "transfer")


def _mirror(earlier: Entry, later: Entry) -> bool:
    if (later.date - earlier.date).days > MAX_DAYS_IN_TRANSIT:
        return False
    if not (_may_be_own(earlier) and _may_be_own(later)):
        echoed = bool(earlier.payee) and earlier.payee == later.payee
        return earlier.account != later.account and (echoed or _repays_card(earlier, later))
    evidence = _evidence(earlier), _evidence(later)
    if earlier.account != later.account:
        return _alike(earlier.payee, later.payee) or (any(evidence) and not _two_people(earlier, later))
    # A file that names no account may still hold several. Saving and taking it back is not one move.
    if earlier.account or not all(evidence) or earlier.bucket == later.bucket == "compound":
        return False
    return max(evidence) > 1 or _alike(earlier.payee, later.payee)


def _two_people(one: Entry, other: Entry) -> bool:
    """20 € sent to one friend, and 20 € received from another, are a coincidence. A large sum is none."""
    both_unknown = one.basis == other.basis == "unknown"
    return both_unknown and one.is_person and other.is_person and abs(one.amount) < POCKET_MONEY


def _repays_card(one: Entry, other: Entry) -> bool:
    """One side is enough to tell: the other bears the issuer's name, or its thanks."""
    return CARD_REPAYMENTS in (one.category, other.category) and "unknown" in (one.basis, other.basis)


def _alike(payee: str, other: str) -> bool:
    """Nothing tells them apart: one names nobody, or they share a word, as `M DUPONT` and `JEAN DUPONT` do."""
    return not (payee and other) or not set(payee.split()).isdisjoint(other.split())


def _sides(sent: Entry, received: Entry, savings: set[str]) -> tuple[Category, Category]:
    if CARD_REPAYMENTS in (sent.category, received.category):
        return CARD_REPAYMENTS, CARD_REPAYMENTS
    leaves, enters = sent.account in savings, received.account in savings
    if not leaves and not enters:
        enters = sent.bucket == "compound"
        leaves = received.bucket == "compound" and not enters
    if leaves == enters:
        return OWN_TRANSFERS, OWN_TRANSFERS
    return (SAVINGS, OWN_TRANSFERS) if enters else (OWN_TRANSFERS, SAVINGS)
