"""Sets credit notes against invoices, once: a stated balance already counts those that were used."""

from collections.abc import Sequence
from decimal import Decimal

from pecule.cash.request import CreditNote
from pecule.cash.settling.bills import Debt
from pecule.cash.settling.numbers import number_key
from pecule.cash.settling.statuses import standing
from pecule.money import ZERO


def apply_credit(note: CreditNote, debts: Sequence[Debt]) -> Decimal:
    """`debts` are its client's, the oldest first. Returns what it took off them."""
    named = [debt for debt in debts if note.invoice and number_key(debt.invoice.id) == number_key(note.invoice)]
    left = _unused(note, named, debts)
    for debt in named:
        if debt.invoice.amount_paid is None:
            debt.unseen = max(ZERO, debt.unseen - (note.amount - left))
    is_spent = note.amount_left is None and standing(note.status) == "paid"
    taken = ZERO
    for debt in _targets(note, named, debts, is_spent=is_spent):
        part = min(left - taken, debt.owed)
        debt.owed -= part
        taken += part
    if taken < left and not is_spent:
        # Its own invoice is paid: the client paid less, was refunded, or still holds this credit.
        for debt in debts:
            debt.doubt("loose credit")
    return taken


def _unused(note: CreditNote, named: Sequence[Debt], debts: Sequence[Debt]) -> Decimal:
    if note.amount_left is not None:
        return min(note.amount_left, note.amount)
    with_balance = [debt.invoice for debt in named or debts if debt.invoice.amount_due is not None]
    if with_balance and standing(note.status) == "paid":
        return ZERO
    for invoice in with_balance:
        unexplained = invoice.amount - (invoice.amount_due or ZERO) - (invoice.amount_paid or ZERO)
        if unexplained == note.amount:
            return ZERO
        if named and unexplained > note.amount:
            # The balance may count this note and a payment, or a payment alone.
            named[0].doubt("loose credit")
            return ZERO
    return note.amount


def _targets(note: CreditNote, named: Sequence[Debt], debts: Sequence[Debt], *, is_spent: bool) -> Sequence[Debt]:
    if note.amount_left is not None:
        return [*named, *debts]
    if note.invoice:
        return named
    alike = [debt for debt in debts if debt.invoice.amount == note.amount]
    if alike and not any(debt.owed for debt in alike):
        # It may be what closed that invoice.
        return []
    if is_spent and note.issue_date:
        debts = [debt for debt in debts if debt.start <= note.issue_date]
    # A note for a whole invoice cancels that one.
    return sorted(debts, key=lambda debt: debt.owed != note.amount)
