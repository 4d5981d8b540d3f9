"""A question once it is understood, and its answer."""

from typing import Literal

from pecule.cash.clients.reminder import Reminder
from pecule.narration.outcome import Narrated
from pecule.periods import Period
from pecule.records import FrozenModel, Number

Intent = Literal[
    "balance",
    "summary",
    "expenses",
    "overdue",
    "client",
    "risk",
    "forecast",
    "anomalies",
    "compare",
    "weekly",
    "reminder",
    "help",
    "unknown",
]
# The side of an intent that is asked about.
Focus = Literal[
    "income", "profit", "months", "average", "regular", "single", "upcoming", "reliable", "afford", "payables"
]


class Query(FrozenModel):
    intent: Intent
    focus: Focus | None = None
    client: str | None = None
    invoice: str | None = None
    category: str | None = None
    # More clients, or else more categories, that the same is asked about.
    others: list[str] = []
    # A word of the transactions' descriptions, when it names no category.
    keyword: str | None = None
    period: Period | None = None
    # The other period of a comparison.
    against: Period | None = None
    # What the owner wants to afford.
    amount: Number | None = None
    older_than_days: int | None = None
    # A name that the books do not hold, and those that an ambiguous one could mean.
    unmatched: str | None = None
    candidates: list[str] = []
    has_impossible_date: bool = False

    @property
    def subject(self) -> str | None:
        return self.category or self.keyword


class CashAnswer(Narrated):
    intent: Intent
    answer: str
    query: Query
    # A draft only: no question sends mail.
    reminder: Reminder | None = None
