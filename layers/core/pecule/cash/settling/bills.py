"""An invoice on the books' date, and what its own record says is left to pay."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from pecule.cash.request import Invoice
from pecule.cash.settling.statuses import standing
from pecule.money import ZERO, rounded

# Why the amount owed may be less than it seems.
Doubt = Literal[
    "duplicate number",
    "unknown status",
    "disputed",
    "unknown part",
    "assumed due date",
    "loose credit",
    "possible payment",
    "unnamed receipt",
    "bank too short",
    "remark",
]
# In place of a number that the file does not give, before the line's own.
UNNUMBERED = "on line "
# How long before its due date an invoice with no issue date may have been sent.
LONGEST_TERMS = dt.timedelta(90)
DEPOSIT_PERCENTS = (20, 25, 30, 40, 50)


@dataclass(frozen=True, slots=True)
class Bill:
    """An invoice on the books' date. On a supplier's, `client` is the supplier."""

    id: str
    client: str
    amount: Decimal
    owed: Decimal
    issued: dt.date | None
    due: dt.date
    # None while it is open, and when it is paid on no stated date.
    settled: dt.date | None
    # Negative until the due date.
    days_overdue: int
    email: str | None
    doubts: tuple[Doubt, ...] = ()
    remark: str | None = None
    # From this day, receipts that name no client may have paid a part of it.
    strays_since: dt.date | None = None

    @property
    def start(self) -> dt.date:
        return self.issued or self.due - LONGEST_TERMS

    @property
    def is_overdue(self) -> bool:
        return self.owed > 0 and self.days_overdue > 0


@dataclass(eq=False, slots=True)
class Debt:
    """An invoice while credit notes and payments are being set against it."""

    invoice: Invoice
    client: str
    owed: Decimal
    # What the record counts as paid, and no movement in the bank has been found for yet.
    unseen: Decimal
    # The last payment, by the record or else by the bank.
    paid_on: dt.date | None
    doubts: list[Doubt]
    # What credit notes that name no invoice took off it.
    loose_credit: Decimal = ZERO
    # The owner has checked that no doubtful receipt up to this day is for it.
    checked_until: dt.date = dt.date.min
    strays_since: dt.date | None = None

    @property
    def start(self) -> dt.date:
        return self.invoice.issue_date or self.invoice.due_date - LONGEST_TERMS

    @property
    def is_checked(self) -> bool:
        return self.checked_until > dt.date.min

    @property
    def usual_deposits(self) -> list[Decimal]:
        """What a deposit on it would likely be; nothing once a payment or a credit is known."""
        if self.owed < self.invoice.amount:
            return []
        return [rounded(self.owed * percent / 100) for percent in DEPOSIT_PERCENTS]

    def doubt(self, reason: Doubt) -> None:
        if reason not in self.doubts:
            self.doubts.append(reason)

    def as_bill(self, as_of: dt.date) -> Bill:
        invoice = self.invoice
        return Bill(
            id=invoice.id,
            client=self.client,
            amount=invoice.amount,
            owed=self.owed,
            issued=invoice.issue_date,
            due=invoice.due_date,
            settled=None if self.owed or not invoice.amount else self.paid_on,
            days_overdue=(as_of - invoice.due_date).days,
            email=invoice.email or None,
            doubts=tuple(self.doubts) if self.owed else (),
            remark=invoice.remark,
            strays_since=self.strays_since,
        )


def as_recorded(invoice: Invoice, client: str, as_of: dt.date) -> Debt:
    last_payment = max(invoice.payment_history or (), default=None)
    if last_payment and last_payment > as_of:
        # The status and the amounts then describe a later day.
        return Debt(invoice, client, invoice.amount, ZERO, None, [])
    owed = _left_to_pay(invoice)
    paid = invoice.amount - owed
    if invoice.amount_paid:
        # The rest of the difference is credit, which the bank will not show.
        paid = min(paid, invoice.amount_paid)
    return Debt(invoice, client, owed, paid, last_payment, _doubts(invoice, owed))


def _left_to_pay(invoice: Invoice) -> Decimal:
    meaning = standing(invoice.status)
    if meaning == "paid":
        return ZERO
    unpaid = max(ZERO, invoice.amount - (invoice.amount_paid or ZERO))
    if invoice.amount_due is not None:
        return min(invoice.amount_due, unpaid)
    if invoice.amount_paid or meaning == "part paid":
        return unpaid
    return ZERO if invoice.payment_history else unpaid


def _doubts(invoice: Invoice, owed: Decimal) -> list[Doubt]:
    meaning = standing(invoice.status)
    doubts: list[Doubt] = []
    if meaning == "unknown":
        doubts.append("unknown status")
    elif meaning == "disputed":
        doubts.append("disputed")
    elif meaning == "part paid" and owed == invoice.amount and not invoice.total_unknown:
        doubts.append("unknown part")
    if invoice.remark and not doubts:
        doubts.append("remark")
    if invoice.due_date_assumed:
        doubts.append("assumed due date")
    return doubts
