"""What the rows of two files say about their being one account's. It depends on those two files alone."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from pecule.ledger.categorising.merchants import is_savings_account
from pecule.ledger.reconciling.likeness import (
    are_one_card_payment,
    file_family,
    labels_agree,
    name_two_accounts,
    numbers_may_agree,
    same_number,
)
from pecule.ledger.reconciling.sources import Source
from pecule.ledger.transactions import Transaction
from pecule.periods import ONE_DAY, Month, Period

# Between the day of a purchase and the day that it is booked.
MAX_DAYS_MOVED = 5
DAYS_OF_AN_EDGE = 3
# Two exports of one account agree on the days that they share. It is measured in different amounts, since two people
# pay the same baker and the same fees.
AGREEMENT = 0.7
CLOSE_AGREEMENT = 0.8
# Fewer rows than this prove nothing unless their labels agree too.
FEWEST_RELABELLED = 3
# Where one file ends as another begins, fewer equal amounts than this may be chance.
FEWEST_AMOUNTS_AT_AN_EDGE = 3
# Twins' savings accounts have the same rows, but not this many different amounts.
FEWEST_AMOUNTS_AGAINST_NAMES = 15
# Nor do two accounts have this many different card payments in common, and little else.
FEWEST_PURCHASES_AGAINST_NAMES = 5
# It takes this many debits on each side to tell apart two files that bear the same number, or only the same name.
FEWEST_DEBITS_AGAINST_NUMBERS = 5
FEWEST_DEBITS_AGAINST_NAMES = 3
DISAGREEMENT_AGAINST_NUMBERS = 0.2

_Pair = tuple[Transaction, Transaction]


@dataclass(frozen=True, slots=True)
class Overlap:
    sources: tuple[str, str]
    # How many different amounts show that they are one account. Zero says that they are two.
    shared: int
    # Too few to prove it.
    is_hint: bool = False
    # The one that was filtered, if any: on the days in common, the other has all its rows, and more.
    part: str = ""


def reach(source: Source) -> Period:
    """The days on which another file may hold one of its rows."""
    margin = dt.timedelta(MAX_DAYS_MOVED)
    return Period(source.span.start - margin, source.span.end + margin)


def compare(one: Source, ours: Sequence[Transaction], other: Source, theirs: Sequence[Transaction]) -> Overlap | None:
    """None when the rows say nothing either way."""
    if one.is_only_a_balance or other.is_only_a_balance:
        return None
    if other.precedence < one.precedence:
        return _compare_in_order(other, theirs, one, ours)
    return _compare_in_order(one, ours, other, theirs)


def _compare_in_order(
    one: Source, ours: Sequence[Transaction], other: Source, theirs: Sequence[Transaction]
) -> Overlap | None:
    apart = Overlap((one.id, other.id), 0)
    names = one.origin.account, other.origin.account
    # The account that pays for a wallet has all its amounts, a few days later.
    if (one.kind == "wallet") != (other.kind == "wallet"):
        return None if _named_alike(*names) else apart
    common = one.span.shared_with(other.span)
    if common is None or common.days == 1:
        if not any(names) and _is_other_side(one, ours, other, theirs):
            return apart
        if common is None:
            return None
    pairs = _pairs(ours, theirs, common)
    inside = [row for row in ours if row.date in common], [row for row in theirs if row.date in common]
    share = _agreement(pairs, inside, common, dates_may_move=one.origin.layout != other.origin.layout)
    if not same_number(*names) and _are_twins(one, other, inside, common):
        return apart
    if _is_one_account(names, pairs, share):
        amounts = len({row.amount for row, _ in pairs})
        is_hint = only_meet(one, other) and amounts < FEWEST_AMOUNTS_AT_AN_EDGE
        return Overlap(apart.sources, amounts, is_hint, _part(apart, inside))
    if only_meet(one, other) or share >= AGREEMENT:
        return None
    if not all(names):
        is_amid = one.span.start < common.start and common.end < one.span.end
        return apart if is_amid or (common.days > 1 and max(map(len, inside)) > 1) else None
    return apart if _are_namesakes(names, inside, share) else None


def only_meet(earlier: Source, later: Source) -> bool:
    """A row booked late falls among the last days of the file before, and is not in it."""
    common = earlier.span.shared_with(later.span)
    if common is None or common.days > MAX_DAYS_MOVED + 1:
        return False
    return earlier.span.start < common.start and common.end < later.span.end


def rivalries(overlaps: Sequence[Overlap]) -> list[Overlap]:
    """The pairs that are two accounts. Two parts of a third file, such as its debits and its credits, are not."""
    wholes: dict[str, set[str]] = defaultdict(set)
    for overlap in overlaps:
        if overlap.part and not overlap.is_hint:
            wholes[overlap.part].update(set(overlap.sources) - {overlap.part})
    apart = [overlap for overlap in overlaps if not overlap.shared]
    return [overlap for overlap in apart if wholes[overlap.sources[0]].isdisjoint(wholes[overlap.sources[1]])]


def _part(overlap: Overlap, inside: Sequence[Sequence[Transaction]]) -> str:
    ours, theirs = (Counter((row.date, row.amount) for row in rows) for rows in inside)
    if ours < theirs:
        return overlap.sources[0]
    if theirs < ours:
        return overlap.sources[1]
    return ""


def _agreement(
    pairs: Sequence[_Pair], inside: Sequence[Sequence[Transaction]], common: Period, *, dates_may_move: bool
) -> float:
    """The share of one file's amounts, on the days in common, that the other has too."""
    paired = {row.amount for row, _ in pairs}
    # Near an edge, the other format may date a row outside its own days. Most rows must agree all the same.
    edge = DAYS_OF_AN_EDGE if dates_may_move and 2 * len(pairs) >= min(map(len, inside)) else 0
    sizes = []
    for rows in inside:
        deep = [row for row in rows if min(row.date - common.start, common.end - row.date).days >= edge]
        sizes.append(len(paired | {row.amount for row in deep}))
    return len(paired) / max(1, min(sizes))


def _named_alike(name: str, other: str) -> bool:
    return name == other or same_number(name, other)


def _is_one_account(names: tuple[str, str], pairs: Sequence[_Pair], share: float) -> bool:
    if share < AGREEMENT:
        return False
    is_close = share >= CLOSE_AGREEMENT and len(pairs) >= FEWEST_RELABELLED
    if not all(names) or _named_alike(*names):
        return is_close or 2 * sum(labels_agree(ours.label, theirs.label) for ours, theirs in pairs) >= len(pairs)
    if numbers_may_agree(*names):
        return is_close
    if len({ours.amount for ours, _ in pairs}) >= FEWEST_AMOUNTS_AGAINST_NAMES:
        return is_close
    purchases = {ours.amount for ours, theirs in pairs if are_one_card_payment(ours.label, theirs.label)}
    return is_close and len(purchases) >= FEWEST_PURCHASES_AGAINST_NAMES


def _are_twins(one: Source, other: Source, inside: Sequence[Sequence[Transaction]], common: Period) -> bool:
    """Two savings accounts may get the same transfers. Their running balances, or their files' names, tell."""
    ours, theirs = (sorted((row.date, row.amount) for row in rows) for rows in inside)
    if one.origin.layout != other.origin.layout or ours != theirs:
        return False
    if not 0 < len({amount for _, amount in ours}) < FEWEST_AMOUNTS_AGAINST_NAMES:
        return False
    our_levels, their_levels = _levels(one, inside[0], common), _levels(other, inside[1], common)
    if our_levels and their_levels:
        return our_levels.isdisjoint(their_levels)
    files = one.origin.file, other.origin.file
    return name_two_accounts(*files) and all(is_savings_account(file_family(file)) for file in files)


def _levels(source: Source, rows: Sequence[Transaction], common: Period) -> set[Decimal]:
    """What the account held before the days in common, by each balance among them."""
    balances = source.origin.balances
    # A lone balance may be that of the day of the download.
    if len(balances) < 2:
        return set()
    levels = set()
    for balance in balances:
        if common.start - ONE_DAY <= balance.date <= common.end:
            levels.add(balance.amount - sum(row.amount for row in rows if row.date <= balance.date))
    return levels


def _are_namesakes(names: tuple[str, str], inside: Iterable[Sequence[Transaction]], share: float) -> bool:
    """A bank may call every account `Compte courant`, and a card's export may bear the number of the one that pays."""
    if not _named_alike(*names):
        return False
    debits = min(sum(row.amount < 0 for row in rows) for rows in inside)
    if same_number(*names):
        return debits >= FEWEST_DEBITS_AGAINST_NUMBERS and share < DISAGREEMENT_AGAINST_NUMBERS
    return debits >= FEWEST_DEBITS_AGAINST_NAMES


def _pairs(ours: Sequence[Transaction], theirs: Sequence[Transaction], common: Period) -> list[_Pair]:
    """Rows of the same amount, on the same day or else a few days apart."""
    waiting: dict[tuple[Decimal, int], list[Transaction]] = defaultdict(list)
    for row in theirs:
        waiting[row.amount, row.date.toordinal()].append(row)
    pairs = []
    margin = dt.timedelta(MAX_DAYS_MOVED)
    unpaired = [row for row in ours if common.start - margin <= row.date <= common.end + margin]
    for moved in sorted(range(-MAX_DAYS_MOVED, MAX_DAYS_MOVED + 1), key=abs):
        left = []
        for row in unpaired:
            if twins := waiting.get((row.amount, row.date.toordinal() + moved)):
                pairs.append((row, twins.pop(0)))
            else:
                left.append(row)
        unpaired = left
    return [(row, twin) for row, twin in pairs if row.date in common or twin.date in common]


def _is_other_side(earlier: Source, ours: Sequence[Transaction], later: Source, theirs: Sequence[Transaction]) -> bool:
    """A few days that open on the other side of a transfer at the end of another file are another account's."""
    if Month.of(later.span.end) != Month.of(earlier.span.end):
        return False
    opening = {-row.amount for row in theirs if row.date == later.span.start}
    return any(row.amount in opening and row.date in reach(later) for row in ours)
