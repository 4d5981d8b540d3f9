"""What a detector may see: one month and the ones before it, never a later one."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from statistics import median

from pecule.budget.findings.contracts import Charge, running_charges
from pecule.budget.findings.rights import right
from pecule.budget.findings.tally import Tally
from pecule.budget.months import Finding
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.instalments import InstalmentPlan, find_instalments
from pecule.money import ZERO, format_money, rounded
from pecule.narration.language import FRENCH
from pecule.periods import Month
from pecule.records import parse

# Enough to see a yearly bill twice.
MONTHS_SEEN = 14
HABIT_MONTHS = 12
# Income is uneven when less than this part of it comes from payers who pay in most months.
EVEN_SHARE = Decimal("0.6")
MOST_MONTHS = Decimal("0.75")
# A job that began or ended within the year still counts after this many months.
LONG_ENOUGH = Decimal(4)
_INVOICE_WORDS = frozenset(("fact", "facture", "fac", "invoice", "honoraires"))


@dataclass(frozen=True)
class View:
    month: Tally
    # Oldest first, within MONTHS_SEEN.
    earlier: Sequence[Tally]
    currency: str
    # Rows that the household says belong to no commitment.
    dismissed: frozenset[str] = frozenset()

    @cached_property
    def months(self) -> tuple[Tally, ...]:
        return (*self.earlier, self.month)

    @cached_property
    def habit(self) -> list[Tally]:
        """The latest complete months before this one."""
        return [month for month in self.earlier if month.complete][-HABIT_MONTHS:]

    @cached_property
    def usual_income(self) -> Decimal:
        """What thresholds scale with. Spending stands in for it when the files show less income."""
        return median(max(month.income, month.spending, ZERO) for month in self.habit or [self.month])

    @cached_property
    def has_uneven_income(self) -> bool:
        """Paid by invoice or by changing payers, as the self-employed are."""
        months = self.habit or [self.month]
        months_paid = Counter(payer for month in months for payer in month.income_by_payer)
        often = min(len(months) * MOST_MONTHS, LONG_ENOUGH)
        even = ZERO
        for month in months:
            for entry in month.incomes:
                is_invoiced = not _INVOICE_WORDS.isdisjoint(entry.wording.words)
                if not is_invoiced and months_paid[entry.payee] >= often:
                    even += entry.amount
        return even < sum(month.income for month in months) * EVEN_SHARE

    @cached_property
    def last_day(self) -> dt.date:
        return max(entry.date for entry in self.month.entries)

    @cached_property
    def charges(self) -> list[Charge]:
        return [charge for charge in self._all_charges if not self.is_dismissed(charge.payments)]

    @cached_property
    def dismissed_charges(self) -> list[Charge]:
        return [charge for charge in self._all_charges if self.is_dismissed(charge.payments)]

    @cached_property
    def _all_charges(self) -> list[Charge]:
        return running_charges((entry for month in self.months for entry in month.possible_charges), self.last_day)

    @cached_property
    def instalments(self) -> list[InstalmentPlan]:
        """The plans that are still running."""
        plans = find_instalments(entry for month in self.months for entry in month.instalments)
        return [plan for plan in plans if plan.is_running(self.last_day) and not self.is_dismissed(plan.payments)]

    def is_dismissed(self, payments: Sequence[Entry]) -> bool:
        return any(payment.id in self.dismissed for payment in payments)

    def is_recurring(self, entry: Entry) -> bool:
        return entry.id in self._recurring

    @cached_property
    def _recurring(self) -> set[str]:
        return {entry.id for charge in self._all_charges for entry in charge.payments}

    def money(self, amount: Decimal) -> str:
        return format_money(amount, self.currency).replace("-", "−")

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
        per_month: Decimal | None = None,
        ends: Month | None = None,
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
                "per_month": rounded(per_month) if per_month else None,
                "ends": str(ends) if ends else None,
            },
        )
