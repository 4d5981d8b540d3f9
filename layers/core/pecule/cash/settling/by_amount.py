"""One client's payments that cite no invoice. Only an exact amount settles anything."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations

from pecule.cash.settling.bills import Debt
from pecule.cash.settling.by_number import DATE_SLACK
from pecule.cash.settling.payments import Matches, Payment

# An invoice marked paid on no stated day was paid by this long after its due date.
LATEST_PAYMENT = dt.timedelta(180)
# Among more invoices than this, some would add up to any amount, so only the oldest are tried together.
MAX_COMBINED = 8
# Of a client's oldest open invoices, those that one payment is tried against.
MAX_TRIED = 200


def settle_by_amount(payments: Sequence[Payment], debts: Sequence[Debt], matches: Matches) -> None:
    """Both lists are one client's, the oldest first."""
    recognise_recorded(payments, debts, matches)
    waiting = [debt for debt in debts if debt.owed or debt.unseen]
    for payment in payments:
        if payment.left:
            waiting = [debt for debt in waiting if debt.owed or _may_be_recorded_later(payment, debt)]
            _settle_whole_invoices(payment, waiting[:MAX_TRIED], matches)
    unused = [payment for payment in payments if payment.left]
    for debt in debts:
        if unused and (debt.owed or debt.unseen):
            _settle_from_instalments(debt, unused, debts, matches)


def recognise_recorded(payments: Sequence[Payment], debts: Sequence[Debt], matches: Matches) -> None:
    """Payments that the invoices already count must not settle a second invoice of the same amount."""
    paying: dict[Decimal, list[Payment]] = defaultdict(list)
    for payment in payments:
        paying[payment.left].append(payment)
    paid: dict[Decimal, list[Debt]] = defaultdict(list)
    unpaid: dict[Decimal, list[Debt]] = defaultdict(list)
    for debt in debts:
        paid[debt.unseen].append(debt)
        unpaid[debt.owed].append(debt)
    for amount, recorded in paid.items():
        if amount and amount in paying:
            _pair_up(paying[amount], recorded, unpaid[amount], debts, matches)


def _pair_up(
    payments: list[Payment], paid: Sequence[Debt], unpaid: Sequence[Debt], debts: Sequence[Debt], matches: Matches
) -> None:
    """All are of one amount. They pair in order, but a spare early payment may be for an invoice before the books."""
    spare = len(payments) - len(paid)
    is_even = spare == 0
    for debt in paid:
        fitting = [payment for payment in payments[:MAX_TRIED] if _may_be_recorded(payment, debt)]
        if not fitting:
            continue
        likely = debt.paid_on or debt.invoice.due_date
        payment = min(fitting[: max(spare, 0) + 1], key=lambda one: abs(one.date - likely))
        skipped = payments.index(payment)
        spare -= skipped
        del payments[: skipped + 1]
        if not debt.paid_on:
            # With no date to go by, this payment could as well be an open invoice's.
            for other in unpaid:
                is_nearer = abs(payment.date - other.invoice.due_date) < abs(payment.date - likely)
                is_shifted = not is_even and spare <= 0
                if other.start <= payment.date and (is_nearer or is_shifted):
                    matches.suspect(payment, other, "client and amount" if payment.naming.sure else "amount")
        if debt in matches.touched and payment.naming.sure:
            _suspect_others(payment, debt, debts, matches)
        matches.recognise(payment, debt, debt.unseen)


def _recorded_until(debt: Debt) -> dt.date:
    stated = debt.invoice.payment_history
    return max(stated) + DATE_SLACK if stated else debt.invoice.due_date + LATEST_PAYMENT


def _may_be_recorded_later(payment: Payment, debt: Debt) -> bool:
    return bool(debt.unseen) and payment.date <= _recorded_until(debt)


def _may_be_recorded(payment: Payment, debt: Debt) -> bool:
    stated = debt.invoice.payment_history
    earliest = debt.start
    if stated and not debt.owed:
        earliest = min(stated) - DATE_SLACK
    return payment.date >= earliest and _may_be_recorded_later(payment, debt)


def _settle_whole_invoices(payment: Payment, debts: Sequence[Debt], matches: Matches) -> None:
    # What it could pay: the part that a record counts and the bank has not shown, or the part still owed.
    parts = []
    for debt in debts:
        if _may_be_recorded(payment, debt):
            parts.append((debt, debt.unseen, True))
        if debt.owed and debt.start <= payment.date:
            parts.append((debt, debt.owed, False))
    for position in _adding_up([amount for _, amount, _ in parts], payment.left):
        debt, amount, is_recorded = parts[position]
        if debt in matches.touched:
            _suspect_others(payment, debt, debts, matches)
        if is_recorded:
            if not debt.invoice.payment_history:
                # That invoice may have been paid some other way, and this payment be for open ones.
                _suspect_open(payment, [part[0] for part in parts if not part[2]], matches)
            matches.recognise(payment, debt, amount)
        else:
            matches.apply(payment, debt, amount, "client and amount")


def _suspect_others(payment: Payment, chosen: Debt, debts: Sequence[Debt], matches: Matches) -> None:
    """A payment that only completes others may be a part of another invoice. A later one would be owed all the same."""
    for other in debts[:MAX_TRIED]:
        is_affected = bool(chosen.unseen) or other.invoice.due_date < chosen.invoice.due_date
        if other is not chosen and other.owed and other.start <= payment.date and is_affected:
            matches.suspect(payment, other, "client")


def _suspect_open(payment: Payment, debts: Sequence[Debt], matches: Matches) -> None:
    for position in _adding_up([debt.owed for debt in debts], abs(payment.transaction.amount)):
        matches.suspect(payment, debts[position], "client and amount")


def _adding_up(amounts: Sequence[Decimal], total: Decimal) -> Sequence[int]:
    """The positions that make `total`: one amount, or the oldest ones together, or the only set that does."""
    if total in amounts:
        return [amounts.index(total)]
    run = _first_ones(amounts, total)
    if run:
        return run
    smaller = [position for position, amount in enumerate(amounts) if amount < total][:MAX_COMBINED]
    found = []
    for size in range(2, len(smaller) + 1):
        for positions in combinations(smaller, size):
            if sum(amounts[position] for position in positions) == total:
                found.append(positions)
    return found[0] if len(found) == 1 else []


def _first_ones(amounts: Sequence[Decimal], total: Decimal) -> range:
    for position, amount in enumerate(amounts):
        total -= amount
        if total <= 0:
            return range(position + 1 if total == 0 else 0)
    return range(0)


def _settle_from_instalments(debt: Debt, payments: Sequence[Payment], debts: Sequence[Debt], matches: Matches) -> None:
    if debt.unseen:
        earlier = [one for one in payments if one.left and debt.start <= one.date <= _recorded_until(debt)]
        for position in _first_ones([one.left for one in earlier], debt.unseen):
            if not debt.invoice.payment_history:
                _suspect_others(earlier[position], debt, debts, matches)
            matches.recognise(earlier[position], debt, earlier[position].left)
    if debt.owed:
        later = [one for one in payments if one.left and debt.start <= one.date]
        for position in _first_ones([one.left for one in later], debt.owed):
            _suspect_others(later[position], debt, debts, matches)
            matches.apply(later[position], debt, later[position].left, "client and amount")
