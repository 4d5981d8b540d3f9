"""The answers about what lies ahead. Their text is French. Labels may name people: they are for the household alone."""

import datetime as dt
from typing import Literal

from pecule.money import ZERO
from pecule.records import FrozenModel, Number

CommitmentKind = Literal["subscription", "bill", "instalments", "credit", "yearly_bill"]
LetterKind = Literal["fees", "fragile", "double-charge", "cancellation"]


class Due(FrozenModel):
    """Money expected on a day. The amount is positive, in or out."""

    date: dt.date
    label: str
    amount: Number
    kind: CommitmentKind | Literal["income", "card", "transfer"]
    account: str
    # The amount varies, or it is not sure to come.
    estimated: bool = False
    # The rows that it was foreseen from.
    transactions: list[str] = []


class HeldBalance(FrozenModel):
    name: str
    balance: Number | None
    # The last day known of the account.
    date: dt.date


class ForecastPoint(FrozenModel):
    """The real balance falls between `low` and `high` more often than not."""

    date: dt.date
    balance: Number
    low: Number
    high: Number


class PlanProgress(FrozenModel):
    category: str
    target: Number
    spent: Number
    left: Number
    # `ahead`: spent faster than the month goes by.
    status: Literal["ok", "ahead", "over"]


class SavingsProgress(FrozenModel):
    target: Number
    # Moved to savings this month, less what was taken back. It may be negative.
    saved: Number
    # Zero once the target is reached.
    left: Number


class Attention(FrozenModel):
    kind: str
    text: str
    help: str | None = None


class Today(FrozenModel):
    as_of: dt.date
    currency: str
    data_until: dt.date
    data_age_days: int
    # The figures tell how things stood on `data_until`, and no longer how they stand.
    outdated: bool
    summary: str
    # The current accounts together. Null when no statement gives one.
    balance: Number | None
    accounts: list[HeldBalance]
    # Null when income keeps no date.
    next_income: Due | None
    # The next income's day, or else 30 days on.
    until: dt.date
    upcoming: list[Due]
    # The balance less `upcoming`.
    left: Number | None
    # How far the debits that follow the next income outrun it.
    to_keep: Number = ZERO
    # `left` less `to_keep`, spread over the days from `data_until` to `until`.
    per_day: Number | None
    # `left` is mostly savings kept on current accounts, so `per_day` is no allowance.
    holds_reserves: bool = False
    # What the household spent a day outside its commitments, over the last three months.
    usual_per_day: Number | None
    # Purchases on deferred cards that no account was debited for yet.
    card_due: Due | None
    forecast: list[ForecastPoint]
    plan: list[PlanProgress]
    # Null when the plan sets no transfer.
    savings: SavingsProgress | None = None
    attention: list[Attention]
    notes: list[str]


class Commitment(FrozenModel):
    # That of its latest payment.
    id: str
    kind: CommitmentKind
    label: str
    category: str
    account: str
    amount: Number
    estimated: bool
    # `par mois`, `par an`.
    cadence: str
    next_date: dt.date
    yearly_cost: Number | None = None
    # For instalments: what is left to pay, and the last one's day.
    remaining: Number | None = None
    ends: dt.date | None = None
    note: str = ""
    transactions: list[str]
    # Whether a cancellation letter can be written for it.
    cancellable: bool


class Commitments(FrozenModel):
    currency: str
    # Soonest first.
    commitments: list[Commitment]
    dismissed: list[Commitment]
    # All but the yearly bills, brought to a month; then a twelfth of those.
    monthly_total: Number
    yearly_provision: Number


class LetterOffer(FrozenModel):
    kind: LetterKind
    title: str
    # The row to name when asking for it.
    transaction: str | None = None


class Letters(FrozenModel):
    letters: list[LetterOffer]


class Letter(FrozenModel):
    kind: LetterKind
    title: str
    subject: str
    # The whole letter, as plain text. What is left to fill in stands in [brackets].
    text: str
    blanks: list[str]
    # For the household, not for the addressee.
    notes: list[str]
    transactions: list[str]
