"""One client's payments that cite no invoice. Only an exact amount settles anything."""

import datetime as dt
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from pecule.cash.settling.bills import Debt
from pecule.cash.settling.payments import Matches, Payment
from pecule.cash.settling.recorded import MAX_TRIED, may_be_recorded, recognise_recorded, recorded_until, suspect_others

# Among more invoices than this, some would add up to any amount, so only the oldest are tried together.
MAX_COMBINED = 8
# Equal invoices and payments show a habit from this many.
MIN_HABIT = 3


class _Part(NamedTuple):
    """What a payment could pay: the part that a record counts and the bank has not shown, or the part still owed."""

    debt: Debt
    amount: Decimal
    is_recorded: bool


def settle_by_amount(payments: Sequence[Payment], debts: Sequence[Debt], matches: Matches) -> None:
    """Both lists are one client's, the oldest first."""
    recognise_recorded(payments, debts, matches)
    earlier = _for_earlier_invoices(payments, debts, matches)
    payments = [payment for payment in payments if payment.left and payment not in earlier]
    waiting = [debt for debt in debts if debt.owed or debt.unseen]
    for payment in payments:
        waiting[:MAX_TRIED] = [debt for debt in waiting[:MAX_TRIED] if _still_waits(debt, payment.date)]
        _settle_whole_invoices(payment, waiting[:MAX_TRIED], matches)
    unused = [payment for payment in payments if payment.left]
    unpaid = [debt for debt in debts if debt.owed]
    for debt in debts:
        _settle_from_instalments(debt, unused, unpaid, matches)


def _still_waits(debt: Debt, day: dt.date) -> bool:
    return bool(debt.owed) or (bool(debt.unseen) and day <= recorded_until(debt))


def _for_earlier_invoices(payments: Sequence[Payment], debts: Sequence[Debt], matches: Matches) -> list[Payment]:
    """A retainer's first payment can be for the month before the books: the later ones then fall on the due dates."""
    alike: dict[Decimal, list[Debt]] = defaultdict(list)
    for debt in debts:
        alike[debt.invoice.amount].append(debt)
    paying: dict[Decimal, list[Payment]] = defaultdict(list)
    for payment in payments:
        paying[payment.left].append(payment)
    earlier = []
    for amount, run in alike.items():
        own = [payment for payment in paying[amount] if payment.date >= run[0].start]
        if MIN_HABIT < len(own) <= len(run) and all(debt.owed == amount for debt in run):
            count = len(own) - 1
            if 2 * _days_off(own[1:], run[:count]) < _days_off(own[:count], run[:count]):
                earlier.append(own[0])
                matches.suspect(own[-1], run[count], "client and amount")
    return earlier


def _days_off(payments: Sequence[Payment], debts: Sequence[Debt]) -> int:
    return sum(abs((payment.date - debt.invoice.due_date).days) for payment, debt in zip(payments, debts, strict=True))


def _settle_whole_invoices(payment: Payment, debts: Sequence[Debt], matches: Matches) -> None:
    parts = []
    for debt in debts:
        if may_be_recorded(payment, debt):
            parts.append(_Part(debt, debt.unseen, is_recorded=True))
        if debt.owed and debt.start <= payment.date:
            parts.append(_Part(debt, debt.owed, is_recorded=False))
    unpaid = [part.debt for part in parts if not part.is_recorded]
    _suspect_credited(payment, unpaid, matches)
    chosen = [parts[position] for position in _adding_up([part.amount for part in parts], payment.left)]
    if any(part.is_recorded and not part.debt.invoice.payment_history for part in chosen):
        # That invoice may have been paid some other way, and this payment be for open ones.
        for position in _adding_up([debt.owed for debt in unpaid], payment.left):
            matches.suspect(payment, unpaid[position], "client and amount")
    for debt, amount, is_recorded in chosen:
        if debt in matches.touched or "unknown part" in debt.doubts:
            suspect_others(payment, debt, unpaid, matches)
        if is_recorded:
            matches.recognise(payment, debt, amount)
        else:
            matches.apply(payment, debt, amount, "client and amount")


def _suspect_credited(payment: Payment, unpaid: Sequence[Debt], matches: Matches) -> None:
    """A credit note that names no invoice may be another's, and this one paid in full."""
    for debt in unpaid:
        if debt.loose_credit and debt.owed + debt.loose_credit == payment.left:
            matches.suspect(payment, debt, "client and amount")


def _adding_up(amounts: Sequence[Decimal], total: Decimal) -> Sequence[int]:
    """The positions that make `total`: one amount, or the oldest ones together, or the only set that does."""
    if total in amounts:
        return [amounts.index(total)]
    count = _first_ones(amounts, total)
    if count:
        return range(count)
    smaller = [position for position, amount in enumerate(amounts) if amount < total][:MAX_COMBINED]
    found = []
    for size in range(2, len(smaller) + 1):
        for positions in combinations(smaller, size):
            if sum(map(amounts.__getitem__, positions)) == total:
                found.append(positions)
    return found[0] if len(found) == 1 else []


def _first_ones(amounts: Sequence[Decimal], total: Decimal) -> int:
    """How many of the first amounts make `total`; 0 if none do."""
    for count, amount in enumerate(amounts, 1):
        total -= amount
        if total <= 0:
            return count if total == 0 else 0
    return 0


def _settle_from_instalments(debt: Debt, payments: Sequence[Payment], unpaid: Sequence[Debt], matches: Matches) -> None:
    first = bisect_left(payments, debt.start, key=lambda payment: payment.date)
    since = payments[first : first + MAX_TRIED]
    if debt.unseen:
        earlier = [payment for payment in since if payment.left and payment.date <= recorded_until(debt)]
        for payment in earlier[: _first_ones([one.left for one in earlier], debt.unseen)]:
            if not debt.invoice.payment_history:
                suspect_others(payment, debt, unpaid, matches)
            matches.recognise(payment, debt, payment.left)
    if debt.owed:
        later = [payment for payment in since if payment.left]
        for payment in later[: _first_ones([one.left for one in later], debt.owed)]:
            suspect_others(payment, debt, unpaid, matches)
            matches.apply(payment, debt, payment.left, "client and amount")
