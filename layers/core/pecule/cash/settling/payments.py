"""The bank's movements as payments, and the record of which invoice each one paid or may have paid."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from pecule.cash.settling.bills import Debt
from pecule.cash.settling.parties import Naming
from pecule.ledger.transactions import Transaction
from pecule.records import FrozenModel, Number
from pecule.text import fold

Basis = Literal["number", "client and amount", "client", "amount"]
RETURN_DAYS = 60
_RETURNED = re.compile(r"\b(?:rejet\w*|impaye\w*|returned|reversal|reversed|bounced|chargeback|dishonou?red)\b")


class Match(FrozenModel):
    """A movement in the bank, set beside an invoice."""

    invoice: str
    client: str
    date: dt.date
    amount: Number
    label: str
    basis: Basis


@dataclass(eq=False, slots=True)
class Payment:
    transaction: Transaction
    naming: Naming
    # Positive: what no invoice explains yet.
    left: Decimal
    # It cites a number, so its amount alone must not settle another invoice.
    is_earmarked: bool = False

    @property
    def date(self) -> dt.date:
        return self.transaction.date


@dataclass(slots=True)
class Matches:
    # Payments that the invoices' own records did not count.
    applied: list[Match] = field(default_factory=list)
    possible: dict[Debt, Match] = field(default_factory=dict)
    # The party that each transaction turned out to be with, by its id.
    parties: dict[str, str] = field(default_factory=dict)
    # The invoices that a payment went to.
    touched: set[Debt] = field(default_factory=set)
    # By party: the payments that only their amount tied to an invoice.
    inferred: dict[str, list[tuple[Payment, Debt]]] = field(default_factory=dict)

    def recognise(self, payment: Payment, debt: Debt, amount: Decimal) -> None:
        """The invoice's record already counts this payment."""
        debt.unseen -= amount
        if not debt.invoice.payment_history:
            debt.paid_on = max(payment.date, debt.paid_on or payment.date)
        self._use(payment, debt, amount)

    def apply(self, payment: Payment, debt: Debt, amount: Decimal, basis: Basis) -> None:
        debt.owed -= amount
        debt.paid_on = max(payment.date, debt.paid_on or payment.date)
        if basis != "number":
            self.inferred.setdefault(debt.client, []).append((payment, debt))
        self.applied.append(_match(payment, debt, amount, basis))
        self._use(payment, debt, amount)

    def suspect(self, payment: Payment, debt: Debt, basis: Basis) -> None:
        """One is shown for an invoice: the first found, since the best clues are tried first."""
        if debt not in self.possible and payment.date > debt.checked_until:
            self.possible[debt] = _match(payment, debt, abs(payment.transaction.amount), basis)

    def _use(self, payment: Payment, debt: Debt, amount: Decimal) -> None:
        payment.left -= amount
        self.touched.add(debt)
        self.parties[payment.transaction.id] = debt.client


def not_returned(transactions: Sequence[Transaction], sign: int) -> list[Transaction]:
    """The movements of that sign, without the cheques and direct debits that the bank took back."""
    by_amount: dict[Decimal, list[Transaction]] = defaultdict(list)
    returned = set()
    for item in transactions:
        if item.amount * sign > 0:
            by_amount[item.amount].append(item)
        elif by_amount.get(-item.amount) and _RETURNED.search(fold(item.label)):
            words = set(fold(item.label).split())
            earlier = reversed(by_amount[-item.amount])
            original = max(earlier, key=lambda one: len(words.intersection(fold(one.label).split())))
            if (item.date - original.date).days <= RETURN_DAYS:
                by_amount[-item.amount].remove(original)
                returned.add(original.id)
    return [item for item in transactions if item.amount * sign > 0 and item.id not in returned]


def _match(payment: Payment, debt: Debt, amount: Decimal, basis: Basis) -> Match:
    label = payment.transaction.label
    return Match(
        invoice=debt.invoice.id, client=debt.client, date=payment.date, amount=amount, label=label, basis=basis
    )
