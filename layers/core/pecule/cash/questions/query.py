"""A question once it is understood, and its answer."""

from typing import Literal

from pecule.cash.clients.reminder import Reminder
from pecule.narration.outcome import Narrated
from pecule.periods import Period
from pecule.questions.query import RowQuery
from pecule.records import Amount, FrozenModel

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
    "income", "profit", "months", "average", "regular", "single", "upcoming", "reliable", "afford", "payables",
    "invoiced", "settled", "days_to_pay", "slowest", "doubles", "what_if", "fastest", "receipts", "runway", "lowest",
    "highest", "paid_late",
]  # fmt: skip
# The sums that are of invoices, not of transactions.
ON_INVOICES = ("invoiced", "settled")
ON_PACE = ("days_to_pay", "slowest", "fastest", "paid_late")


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
    amount: Amount | None = None
    older_than_days: int | None = None
    # A name that the books do not hold, and those that an ambiguous one could mean.
    unmatched: str | None = None
    candidates: list[str] = []
    has_impossible_date: bool = False
    # The measure, the filters and the exclusions, in the engine's terms.
    rows: RowQuery = RowQuery()
    # Whether the answer is that of `rows`, and not the intent's own account.
    is_a_sum: bool = False
    # How often the amount would be paid, and how many days late a client would pay.
    every: Literal["week", "month", "year"] | None = None
    delay_days: int | None = None

    @property
    def subject(self) -> str | None:
        return self.category or self.keyword


class Earlier(FrozenModel):
    """What a follow-up leans on."""

    query: Query
    # Whom the answer was about: "them".
    clients: list[str] = []


class CashAnswer(Narrated):
    intent: Intent
    answer: str
    query: Query
    # A draft only: no question sends mail.
    reminder: Reminder | None = None
    # To send back with the next question.
    context: str | None = None
