"""What a detector may see: one month and the ones before it, never a later one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from statistics import median

from pecule.budget.findings.rights import right
from pecule.budget.findings.tally import Tally
from pecule.budget.months import Finding
from pecule.ledger import categories
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.cadence import Cadence
from pecule.ledger.patterns.recurring import find_series
from pecule.money import ZERO, format_money, rounded
from pecule.narration.language import FRENCH
from pecule.records import parse

# Enough to see a yearly bill twice.
MONTHS_SEEN = 14
HABIT_MONTHS = 12

BILLED = (
    *(categories.HOUSING, categories.LOANS, categories.TAXES, categories.INSURANCE),
    *(categories.UTILITIES, categories.TELECOM, categories.SUBSCRIPTIONS),
)


def is_bill(entry: Entry) -> bool:
    return entry.wording.channel == "direct_debit" or entry.category in BILLED or entry.trade == "gym"


@dataclass(frozen=True, slots=True)
class Charge:
    """A recurring charge that is still running. Its payments run from the oldest."""

    cadence: Cadence
    payments: list[Entry]
    price: Decimal

    @property
    def last(self) -> Entry:
        return self.payments[-1]

    def yearly(self, amount: Decimal) -> Decimal:
        return amount * self.cadence.per_year


@dataclass(frozen=True)
class View:
    month: Tally
    # Oldest first, within MONTHS_SEEN.
    earlier: Sequence[Tally]
    currency: str

    @cached_property
    def habit(self) -> list[Tally]:
        """The latest complete months before this one."""
        return [month for month in self.earlier if month.complete][-HABIT_MONTHS:]

    @cached_property
    def usual_income(self) -> Decimal:
        """What thresholds scale with. Spending stands in for it when the files show less income."""
        return median(max(month.income, month.spending, ZERO) for month in self.habit or [self.month])

    @cached_property
    def charges(self) -> list[Charge]:
        months = (*self.earlier, self.month)
        entries = {entry.id: entry for month in months for entry in month.possible_charges}
        today = max(entry.date for entry in self.month.entries)
        charges = []
        for series in find_series((entry.transaction for entry in entries.values()), lambda row: entries[row.id].payee):
            payments = [entries[row.id] for row in series.occurrences]
            if series.is_active(today) and _is_contract(payments):
                steady = len(payments) > 2 and payments[-2].amount == payments[-3].amount
                charges.append(
                    Charge(series.cadence, payments, -(payments[-1].amount if steady else series.usual_amount))
                )
        return charges

    def is_recurring(self, entry: Entry) -> bool:
        return entry.id in self._recurring

    @cached_property
    def _recurring(self) -> set[str]:
        return {entry.id for charge in self.charges for entry in charge.payments}

    def money(self, amount: Decimal) -> str:
        return format_money(amount, self.currency)

    def finding(
        self,
        kind: str,
        label: str,
        amount: Decimal,
        text: str,
        *,
        category: str | None = None,
        right_to: str | None = None,
        monthly_saving: Decimal = ZERO,
    ) -> Finding:
        # French law is no help with an account in another currency.
        applies = self.currency == "EUR"
        return parse(
            Finding,
            {
                "kind": kind,
                "label": label,
                "amount": rounded(amount),
                "text": FRENCH.typeset(text),
                "help": FRENCH.typeset(right(right_to).sentence) if right_to and applies else None,
                "category": category,
                "monthly_saving": rounded(monthly_saving),
            },
        )


def _is_contract(payments: list[Entry]) -> bool:
    """A bill may vary. Anything else must keep its price, or every weekly tank of fuel would be one."""
    if is_bill(payments[-1]):
        return True
    prices = Counter(payment.amount for payment in payments)
    return max(prices.values()) >= 3 and len(prices) <= 1 + len(payments) // 3
