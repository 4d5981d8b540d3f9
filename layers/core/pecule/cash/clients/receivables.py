"""What is owed: each open invoice with its outlook, and the totals by age."""

import datetime as dt
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Self

from pecule.cash.books import Bill, owed
from pecule.cash.clients.payers import Payer
from pecule.money import rounded
from pecule.records import FrozenModel, Number

# Each band with the last day overdue that it holds.
AGE_BANDS = {"not yet due": 0, "1-30 days": 30, "31-60 days": 60, "61-90 days": 90}
OLDEST_BAND = "over 90 days"


class Owed(FrozenModel):
    count: int
    total: Number

    @classmethod
    def of(cls, bills: Sequence[Bill], **more: object) -> Self:
        return cls(count=len(bills), total=owed(bills), **more)


class AgeBand(Owed):
    band: str


class OpenInvoice(FrozenModel):
    id: str
    client: str
    # What is left to pay.
    amount: Number
    due_date: dt.date
    days_overdue: int
    expected_payment_date: dt.date
    late_probability: Number


def open_invoices(bills: Sequence[Bill], payers: Mapping[str, Payer]) -> list[OpenInvoice]:
    return [
        OpenInvoice(
            id=bill.id,
            client=bill.client,
            amount=bill.owed,
            due_date=bill.due,
            days_overdue=max(0, bill.days_overdue),
            expected_payment_date=payers[bill.client].expected_date(bill),
            late_probability=rounded(Decimal(payers[bill.client].late_probability(bill)), 4),
        )
        for bill in bills
    ]


def ageing(bills: Sequence[Bill]) -> list[AgeBand]:
    bands: dict[str, list[Bill]] = {name: [] for name in (*AGE_BANDS, OLDEST_BAND)}
    for bill in bills:
        bands[next((name for name, last in AGE_BANDS.items() if bill.days_overdue <= last), OLDEST_BAND)].append(bill)
    return [AgeBand.of(held, band=name) for name, held in bands.items()]
