"""Sets the payments that no invoice explains beside the invoices that they may have paid."""

import datetime as dt
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from pecule.cash.settling.bills import Debt
from pecule.cash.settling.by_number import EARLIEST_DEPOSIT
from pecule.cash.settling.payments import Basis, Matches, Payment
from pecule.money import ZERO
from pecule.text import fold

# Less than this too much is a client's rounding.
LEAST_OVERPAYMENT = 1
# An invoice paid on order, or on a pro forma, is issued within this time.
EARLIEST_PREPAYMENT = dt.timedelta(31)
_DEPOSIT = re.compile(r"\b(?:acomptes?|acpte?|arrhes|avance|devis|advance|deposit|down ?payment|upfront|quote)\b")


class Suspicions:
    def __init__(self, unexplained: Sequence[Payment], matches: Matches) -> None:
        """`unexplained` runs from the oldest."""
        self._matches = matches
        self._by_party: dict[str, list[Payment]] = defaultdict(list)
        # By party and amount; the party is empty for a payment that names none.
        self._by_amount: dict[tuple[str, Decimal], list[Payment]] = defaultdict(list)
        for payment in unexplained:
            naming = payment.naming
            self._by_amount[naming.sure, payment.left].append(payment)
            for party in {naming.sure, *naming.possible} - {""}:
                self._by_party[party].append(payment)

    def cast_on(self, party: str, debts: Sequence[Debt], as_of: dt.date) -> None:
        """Any money that came from the party since an invoice, and any that came from nobody for its amount."""
        unpaid = [debt for debt in debts if debt.owed]
        in_all = sum((debt.owed for debt in unpaid), ZERO)
        overdue = sum((debt.owed for debt in unpaid if debt.invoice.due_date < as_of), ZERO)
        own = self._by_party[party]
        movable = self._movable(party)
        overpaid = [payment for payment in own if self._paid_too_much(payment, party)]
        deposits = [payment for payment in own if _DEPOSIT.search(fold(payment.transaction.label))]
        # Money that went to an invoice with a credit note on it may free that credit for another.
        first_credited = min((debt.start for debt in debts if debt.loose_credit), default=dt.date.max)
        for debt in unpaid:
            self._first(self._by_amount[party, debt.owed], debt, "client and amount", debt.start)
            self._first(own, debt, "client", min(debt.start, first_credited))
            self._first(movable, debt, "client", debt.start)
            self._first(self._by_amount[party, debt.owed], debt, "client and amount", debt.start - EARLIEST_PREPAYMENT)
            for amount in (debt.owed, in_all, overdue):
                self._first(self._by_amount["", amount], debt, "amount", debt.start)
            # The client keeps that credit, however old it is.
            self._first(overpaid, debt, "client", dt.date.min)
            if debt.usual_deposits:
                self._paid_ahead(debt, deposits)

    def _paid_ahead(self, debt: Debt, deposits: Sequence[Payment]) -> None:
        """A deposit comes before its invoice. It says what it is, or it is a usual share of the total."""
        since = debt.start - EARLIEST_DEPOSIT
        self._first(deposits, debt, "client", since)
        for amount in debt.usual_deposits:
            self._first(self._by_amount.get((debt.client, amount), []), debt, "client", since)

    def _paid_too_much(self, payment: Payment, party: str) -> bool:
        return self._matches.parties.get(payment.transaction.id) == party and payment.left >= LEAST_OVERPAYMENT

    def _movable(self, party: str) -> list[Payment]:
        """If unexplained money went to an invoice, the payment that seemed to settle it went to another."""
        movable: list[Payment] = []
        if not self._by_party[party]:
            return movable
        reach = self._by_party[party][-1].date
        for payment, debt in sorted(self._matches.inferred.get(party, []), key=lambda pair: pair[0].date):
            if debt.start <= reach:
                movable.append(payment)
                reach = max(reach, payment.date)
        return movable

    def _first(self, payments: Sequence[Payment], debt: Debt, basis: Basis, since: dt.date) -> None:
        if not payments or payments[-1].date <= debt.checked_until:
            return
        since = max(since, debt.checked_until + dt.timedelta(1))
        position = bisect_left(payments, since, key=lambda payment: payment.date)
        if position < len(payments):
            self._matches.suspect(payments[position], debt, basis)
