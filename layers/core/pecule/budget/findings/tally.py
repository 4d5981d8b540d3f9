"""One month's entries, with the sums and groupings that detectors ask for again and again."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from pecule.budget.findings.incidents import is_incident_fee
from pecule.ledger.categories import CASH, DINING, GROCERIES, TAXIS, TOBACCO_AND_BETS
from pecule.ledger.counting.count import by_category, total
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.instalments import is_instalment
from pecule.ledger.transactions import Balance
from pecule.money import ZERO
from pecule.periods import Month

# A shop visited more often than weekly is a habit, not a contract.
MAX_CHARGES_A_MONTH = 5
_NEVER_BILLED = (GROCERIES, DINING, CASH, TOBACCO_AND_BETS, TAXIS)


@dataclass(frozen=True)
class Tally:
    when: Month
    entries: list[Entry]
    complete: bool
    # What each current account held on the month's last known day.
    balances: Sequence[Balance] = ()

    @cached_property
    def income(self) -> Decimal:
        return total(self.entries, "income")

    @cached_property
    def spending(self) -> Decimal:
        return total(self.entries, "core", "choice")

    @cached_property
    def by_category(self) -> dict[str, Decimal]:
        return by_category(self.entries)

    @cached_property
    def incomes(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.bucket == "income"]

    @cached_property
    def income_by_payer(self) -> dict[str, Decimal]:
        received: dict[str, Decimal] = defaultdict(Decimal)
        for entry in self.incomes:
            received[entry.payee] += entry.amount
        return dict(received)

    @cached_property
    def debits(self) -> list[Entry]:
        """Spending that was not refunded in full within the month."""
        spending = [entry for entry in self.entries if entry.is_spending]
        refunds = Counter((entry.category.name, entry.amount) for entry in spending if entry.amount > 0)
        kept = []
        for entry in reversed(spending):
            if refunds[key := (entry.category.name, -entry.amount)] > 0:
                refunds[key] -= 1
            elif entry.amount < 0:
                kept.append(entry)
        return kept[::-1]

    @cached_property
    def paid_to(self) -> dict[str, list[Entry]]:
        paid = defaultdict(list)
        for entry in self.debits:
            paid[entry.payee].append(entry)
        return dict(paid)

    @cached_property
    def times_paid(self) -> Counter[tuple[str, Decimal]]:
        return Counter((entry.payee, entry.amount) for entry in self.debits)

    @cached_property
    def accounts(self) -> set[str]:
        return {entry.account for entry in self.entries}

    def holds_the_like_of(self, payment: Entry) -> bool:
        """Whether the same payee was paid at least half as much."""
        return self._largest_paid.get(payment.payee, ZERO) * 2 > -payment.amount

    @cached_property
    def _largest_paid(self) -> dict[str, Decimal]:
        return {payee: max(-entry.amount for entry in entries) for payee, entries in self.paid_to.items()}

    @cached_property
    def instalments(self) -> list[Entry]:
        return list(filter(is_instalment, self.debits))

    @cached_property
    def possible_charges(self) -> list[Entry]:
        charges: list[Entry] = []
        for payee, entries in self.paid_to.items():
            if payee and len(entries) <= MAX_CHARGES_A_MONTH:
                charges += filter(_may_be_charge, entries)
        return charges


def _may_be_charge(entry: Entry) -> bool:
    if entry.trade == "card_total" or is_incident_fee(entry) or is_instalment(entry):
        return False
    return entry.wording.channel == "direct_debit" or entry.category not in _NEVER_BILLED
