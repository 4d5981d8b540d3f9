"""What the shape of a series says of money in that no word explains."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from pecule.ledger.categories import FRIENDS, INCOME, UNKNOWN
from pecule.ledger.categorising.groups import SHORTEST_SERIES, Guess, LikeRows, guessed, like_rows
from pecule.ledger.categorising.payees import POCKET_MONEY
from pecule.ledger.categorising.risks import LARGEST_UNMARKED_REFUND
from pecule.ledger.counting.possible_needs import is_self_employed
from pecule.ledger.entries import Entry
from pecule.ledger.transactions import Transaction
from pecule.money import ZERO

# When small sums from people make this much of all money in, they are a living: lessons, care, haircuts.
LIVING_SHARE = Decimal("0.3")
SMALLEST_PAY = Decimal(300)
# A cheque or cash paid in may be earned, given, repaid or one's own.
DEPOSIT_RISK = 30
SMALLEST_PENSION = Decimal(150)
SMALLEST_FARM_BENEFIT = Decimal(100)
PENSION_RISK = 25
# A large transfer that only its label calls a refund may be earned.
LARGE_REFUND_RISK = 30


def guess_money_in(entries: Sequence[Entry]) -> list[Entry]:
    groups = list(like_rows(entry for entry in entries if entry.basis == "unknown" and entry.amount > 0))
    from_friends = sum((group.total for group in groups if _is_small_and_personal(group)), ZERO)
    received = sum((entry.amount for entry in entries if entry.bucket == "income"), ZERO)
    payments = sum(len(group.entries) for group in groups if _is_small_and_personal(group))
    is_living = payments > SHORTEST_SERIES and from_friends > received * LIVING_SHARE
    has_clients = is_self_employed(entries)
    guesses = [(group, _guess(group, is_living=is_living, has_clients=has_clients)) for group in groups]
    settled = guessed(entries, guesses)
    pensions = _pensions(entries)
    for position, entry in enumerate(settled):
        if _is_deposit(entry):
            settled[position] = replace(entry, risk=DEPOSIT_RISK)
        elif (pensions and entry.transaction in pensions) or _is_farm_benefit(entry):
            settled[position] = replace(entry, category=INCOME, basis="guess", risk=PENSION_RISK)
        elif entry.amount > LARGEST_UNMARKED_REFUND and entry.basis == "merchant" and _is_sent_back(entry):
            settled[position] = replace(entry, risk=max(entry.risk, LARGE_REFUND_RISK))
    return settled


def _pensions(entries: Sequence[Entry]) -> set[Transaction]:
    """Insurers and social security also pay pensions, sick leave and wages: a large sum every month is no refund."""
    refunds = []
    for entry in entries:
        if entry.amount < SMALLEST_PENSION or not _is_sent_back(entry):
            continue
        if entry.amount > LARGEST_UNMARKED_REFUND or (entry.bucket == "core" and not entry.wording.says("refund")):
            refunds.append(entry)
    pensions: set[Transaction] = set()
    for group in like_rows(refunds):
        # One payer may send two pensions, or a pension and a few large refunds.
        for series in (group, *group.by_amount()):
            if series.is_monthly and len(series.entries) >= SHORTEST_SERIES:
                pensions.update(entry.transaction for entry in series.entries)
    return pensions


def _is_farm_benefit(entry: Entry) -> bool:
    """The MSA is also the farmers' pension fund and CAF, so most of its large payments are no health refund."""
    if entry.brand != "MSA" or entry.amount < SMALLEST_FARM_BENEFIT or not _is_sent_back(entry):
        return False
    return not entry.wording.says("refund") and not entry.wording.says("health")


def _is_sent_back(entry: Entry) -> bool:
    return entry.is_spending and not entry.is_stated and entry.wording.channel in ("transfer", "other")


def _is_deposit(entry: Entry) -> bool:
    return entry.trade == "deposit" and entry.category is INCOME and not entry.is_stated


def _is_small_and_personal(group: LikeRows) -> bool:
    by_app = group.last.wording.says("funded_wallet") and not group.last.wording.says("company")
    return (group.last.is_person or by_app) and group.usual < POCKET_MONEY


def _guess(group: LikeRows, *, is_living: bool, has_clients: bool) -> Guess:
    last = group.last
    is_series = group.is_monthly and len(group.entries) >= SHORTEST_SERIES
    # It is marked as a refund, and its purchase was not found.
    if last.category is UNKNOWN:
        return Guess(FRIENDS, 15) if last.is_person else Guess(UNKNOWN, 30)
    if last.wording.says("invoice"):
        return Guess(INCOME, 5)
    if _is_small_and_personal(group):
        if is_living or (is_series and group.is_steady):
            return Guess(INCOME, 30)
        return Guess(FRIENDS, 15)
    if last.is_person or group.party.kind == "nameless":
        return Guess(INCOME, 25 if is_series else 45)
    if last.wording.says("expenses"):
        return Guess(INCOME, 60)
    if group.usual >= SMALLEST_PAY:
        pays_for_work = has_clients or last.wording.says("company") or len(group.entries) >= SHORTEST_SERIES
        return Guess(INCOME, 5 if pays_for_work else 25)
    return Guess(INCOME, 20 if is_series else 45)
