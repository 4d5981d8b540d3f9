"""Payments that the invoices already count. They must not settle a second invoice of the same amount."""

import datetime as dt
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from pecule.cash.settling.bills import Debt
from pecule.cash.settling.by_number import DATE_SLACK
from pecule.cash.settling.payments import Matches, Payment

# An invoice marked paid on no stated day was paid by this long after its due date.
LATEST_PAYMENT = dt.timedelta(180)
# How many of one client's invoices a payment is tried against. Past that, it is only a possible payment.
MAX_TRIED = 60


def recognise_recorded(payments: Sequence[Payment], debts: Sequence[Debt], matches: Matches) -> None:
    """Both lists run from the oldest."""
    paying: dict[Decimal, list[Payment]] = defaultdict(list)
    for payment in payments:
        paying[payment.left].append(payment)
    paid: dict[Decimal, list[Debt]] = defaultdict(list)
    for debt in debts:
        paid[debt.unseen].append(debt)
    unpaid = [debt for debt in debts if debt.owed]
    for amount, recorded in paid.items():
        if amount and amount in paying:
            _pair_up(paying[amount], recorded, unpaid, matches)


def recorded_until(debt: Debt) -> dt.date:
    stated = debt.invoice.payment_history
    return max(stated) + DATE_SLACK if stated else debt.invoice.due_date + LATEST_PAYMENT


def may_be_recorded(payment: Payment, debt: Debt) -> bool:
    return bool(debt.unseen) and _recorded_from(debt) <= payment.date <= recorded_until(debt)


def suspect_others(payment: Payment, chosen: Debt, unpaid: Sequence[Debt], matches: Matches) -> None:
    """A payment that only completes others may be a part of another invoice. A later one would be owed all the same."""
    is_guess = bool(chosen.unseen) or "unknown part" in chosen.doubts
    for other in _around(payment, unpaid):
        if other is not chosen and other.owed and (is_guess or other.invoice.due_date < chosen.invoice.due_date):
            matches.suspect(payment, other, "client")


def _recorded_from(debt: Debt) -> dt.date:
    stated = debt.invoice.payment_history
    return min(stated) - DATE_SLACK if stated and not debt.owed else debt.start


def _around(payment: Payment, debts: Sequence[Debt]) -> list[Debt]:
    """Those already sent on its day, among the nearest by due date."""
    middle = bisect_left(debts, payment.date, key=lambda debt: debt.invoice.due_date)
    return [debt for debt in debts[max(0, middle - MAX_TRIED) : middle + MAX_TRIED] if debt.start <= payment.date]


def _pair_up(payments: list[Payment], paid: Sequence[Debt], unpaid: Sequence[Debt], matches: Matches) -> None:
    """All are of one amount. They pair in order, but a spare early payment may be for an invoice before the books."""
    spare = len(payments) - len(paid)
    is_even = spare == 0
    for debt in paid:
        first = bisect_left(payments, _recorded_from(debt), key=lambda payment: payment.date)
        fitting = [payment for payment in payments[first : first + MAX_TRIED] if may_be_recorded(payment, debt)]
        if not fitting:
            continue
        likely = debt.paid_on or debt.invoice.due_date
        payment = min(fitting[: max(spare - first, 0) + 1], key=lambda one: abs(one.date - likely))
        skipped = payments.index(payment, first)
        spare -= skipped
        del payments[: skipped + 1]
        if not debt.paid_on:
            _suspect_twins(payment, likely, unpaid, matches, is_shifted=not is_even and spare <= 0)
        if debt in matches.touched and payment.naming.sure:
            suspect_others(payment, debt, unpaid, matches)
        matches.recognise(payment, debt, debt.unseen)


def _suspect_twins(
    payment: Payment, likely: dt.date, unpaid: Sequence[Debt], matches: Matches, *, is_shifted: bool
) -> None:
    """With no date to go by, a payment could as well be for an open invoice of its amount."""
    for other in _around(payment, unpaid):
        if other.owed == payment.left:
            is_nearer = abs(payment.date - other.invoice.due_date) < abs(payment.date - likely)
            if is_nearer or is_shifted:
                matches.suspect(payment, other, "client and amount" if payment.naming.sure else "amount")
