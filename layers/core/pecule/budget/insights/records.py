"""A request for a month's insight, and the insight as callers receive it and as it is stored."""

import datetime as dt
from typing import Annotated, Literal

from pydantic import Field

from pecule.ledger.categories import Bucket
from pecule.ledger.transactions import Statement, Transaction
from pecule.narration.outcome import Narrated
from pecule.records import MAX_LABEL_LENGTH, Amount, FrozenModel, JsonMonth, MonthKey, Number

MAX_TRANSACTIONS = 20_000
MAX_BANK_LABEL_LENGTH = 1000


class GivenTransaction(FrozenModel):
    date: Annotated[dt.date, Field(ge=dt.date(1999, 1, 1), le=dt.date(2101, 12, 31))]
    # Money in is positive.
    amount: Amount
    label: Annotated[str, Field(max_length=MAX_BANK_LABEL_LENGTH)]
    category: Annotated[str, Field(max_length=MAX_LABEL_LENGTH)] | None = None
    account: Annotated[str, Field(max_length=MAX_LABEL_LENGTH)] | None = None


class GivenTransactions(FrozenModel):
    transactions: Annotated[list[GivenTransaction], Field(max_length=MAX_TRANSACTIONS)]
    currency: Annotated[str, Field(pattern=r"^[A-Z]{3}$")] = "EUR"

    @property
    def statement(self) -> Statement:
        rows = (
            Transaction(row.date, row.amount, row.label, row.account or "", (row.category,) if row.category else ())
            for row in self.transactions
        )
        return Statement("request", tuple(rows), currency=self.currency)


class InsightRequest(GivenTransactions):
    month: JsonMonth


class InsightTotals(FrozenModel):
    income: Number
    # Net of refunds, without savings or transfers between the household's own accounts.
    spending: Number
    net: Number
    # The part of `net` that went to savings; negative when savings were drawn on.
    saved: Number


class CategoryTotal(FrozenModel):
    category: str
    bucket: Bucket
    amount: Number
    transactions: int


class Insight(Narrated):
    month: MonthKey
    summary: str
    totals: InsightTotals
    # Spending, the largest first.
    categories: list[CategoryTotal]
    currency: str
    # False when the transactions may not cover the whole month.
    complete: bool
    status: Literal["ok", "sparse", "unavailable"]
    # The shell command that mends an unavailable runtime.
    remedy: str | None = None
