"""Sets credit notes against invoices, once: a stated balance already counts those that were used."""

from collections.abc import Collection, Sequence
from decimal import Decimal

from pecule.cash.request import CreditNote
from pecule.cash.settling.bills import Debt
from pecule.cash.settling.numbers import number_key
from pecule.cash.settling.statuses import standing
from pecule.money import ZERO


def apply_credit(note: CreditNote, debts: Sequence[Debt], banked: Collection[Decimal]) -> Decimal:
    """`debts` are its client's, the oldest first, and `banked` the payments' amounts. Returns what it took off."""
    named = [debt for debt in debts if note.invoice and number_key(debt.invoice.id) == number_key(note.invoice)]
    left = _unused(note, named, debts)
    used = note.amount - left
    for debt in named:
        if debt.invoice.amount_paid is None:
            debt.unseen = max(ZERO, debt.unseen - used)
    if used and banked and not note.invoice:
        _find_in_balances(used, debts)
    is_spent = note.amount_left is None and standing(note.status) == "paid"
    taken = ZERO
    # An invoice that the bank shows paid in full has no use for the note, and one paid net of it took it.
    likeliest = sorted(debts, key=lambda debt: (debt.owed in banked, debt.owed - left not in banked))
    for debt in _targets(note, named, likeliest, is_spent=is_spent):
        part = min(left - taken, debt.owed)
        debt.owed -= part
        taken += part
        if not note.invoice:
            debt.loose_credit += part
    if taken < left and not is_spent:
        # Its own invoice is paid: the client paid less, was refunded, or still holds this credit.
        for debt in debts:
            debt.doubt("loose credit")
    return taken


def move_to_oldest(debts: Sequence[Debt]) -> None:
    """Once the payments are known: a note that names no invoice belongs on the oldest that is still open."""
    unpaid = [debt for debt in debts if debt.owed]
    credit = sum((debt.loose_credit for debt in unpaid), ZERO)
    for debt in unpaid:
        debt.owed += debt.loose_credit
        debt.loose_credit = min(credit, debt.owed)
        debt.owed -= debt.loose_credit
        credit -= debt.loose_credit


def _find_in_balances(used: Decimal, debts: Sequence[Debt]) -> None:
    """A balance lowered by a credit must not pass for a payment, which would hide a real one of that amount."""
    lowered = [debt for debt in debts if debt.invoice.amount_paid is None and debt.unseen >= used]
    if len(lowered) == 1:
        lowered[0].unseen -= used
    else:
        for debt in lowered:
            debt.doubt("loose credit")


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
