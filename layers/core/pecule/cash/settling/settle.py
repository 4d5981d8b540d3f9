"""Invoices, credit notes and the bank's rows, to what each party still owes. A doubtful match changes no figure."""

import datetime as dt
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal

from pecule.cash.request import CreditNote, Invoice
from pecule.cash.settling.bills import Bill, Debt, as_recorded
from pecule.cash.settling.by_amount import settle_by_amount
from pecule.cash.settling.by_number import settle_by_number
from pecule.cash.settling.credits import apply_credit
from pecule.cash.settling.numbers import number_key, without_prefix
from pecule.cash.settling.parties import Parties
from pecule.cash.settling.payments import Basis, Match, Matches, Payment, not_returned
from pecule.cash.settling.recorded import recognise_recorded
from pecule.cash.settling.statuses import standing
from pecule.ledger.transactions import Transaction

MONEY_IN, MONEY_OUT = 1, -1


@dataclass(frozen=True, slots=True)
class Settlement:
    bills: list[Bill]
    applied: list[Match]
    possible: list[Match]
    # The credit notes that lowered what the invoices' own records show.
    credited: list[str]
    # By transaction id.
    parties: dict[str, str]
    # The cheques and transfers from nobody that no invoice explains, the oldest first.
    unnamed: list[Transaction]


class Settler:
    """For the clients' side, where payments are `MONEY_IN`, or the suppliers'."""

    def __init__(self, invoices: Sequence[Invoice], spelling: Callable[[str], str], as_of: dt.date, sign: int) -> None:
        self._spelling, self._as_of, self._sign = spelling, as_of, sign
        self._debts = self._distinct([item for item in invoices if self._counts(item)])
        self._cancelled = [item for item in invoices if standing(item.status) == "cancelled"]
        self._by_party: dict[str, list[Debt]] = defaultdict(list)
        for debt in sorted(self._debts, key=lambda debt: debt.invoice.due_date):
            self._by_party[debt.client].append(debt)
        self._parties = Parties(self._by_party)
        self._matches = Matches()
        self._unnamed: list[Transaction] = []

    def settle(
        self, notes: Sequence[CreditNote], transactions: Sequence[Transaction], confirmed_unpaid: Collection[str]
    ) -> Settlement:
        credited = self._credit(notes)
        if self._debts and transactions:
            self._match(transactions)
        confirmed = set(map(number_key, confirmed_unpaid))
        possible = []
        for debt, match in self._matches.possible.items():
            if debt.owed and number_key(debt.invoice.id) not in confirmed:
                debt.doubt("possible payment")
                possible.append(match)
        for debt in self._debts:
            if number_key(debt.invoice.id) in confirmed:
                debt.doubts = [doubt for doubt in debt.doubts if doubt != "loose credit"]
            elif self._may_be_part_paid(debt):
                debt.doubt("unnamed receipt")
        bills = [debt.as_bill(self._as_of) for debt in self._debts]
        return Settlement(bills, self._matches.applied, possible, credited, self._matches.parties, self._unnamed)

    def _may_be_part_paid(self, debt: Debt) -> bool:
        """Only an overdue invoice is ever demanded, so only there does it matter."""
        if not self._unnamed or debt in self._matches.possible or debt.invoice.due_date >= self._as_of:
            return False
        return self._unnamed[-1].date >= debt.start

    def _counts(self, item: Invoice | CreditNote) -> bool:
        return (item.issue_date or self._as_of) <= self._as_of and standing(item.status) != "cancelled"

    def _distinct(self, invoices: Sequence[Invoice]) -> list[Debt]:
        """An invoice listed twice counts once, at the lesser of what is said to be owed."""
        debts: dict[tuple[str, Decimal, dt.date, tuple[str, ...]], Debt] = {}
        repeated = set()
        for invoice in invoices:
            debt = as_recorded(invoice, self._spelling(invoice.client), self._as_of)
            key = (debt.client, invoice.amount, invoice.due_date, without_prefix(invoice.id))
            if key in debts:
                repeated.add(key)
            if key not in debts or debt.owed < debts[key].owed:
                debts[key] = debt
        listings = Counter(map(self._number, debts.values()))
        for key, debt in debts.items():
            if key in repeated or listings[self._number(debt)] > 1:
                debt.doubt("duplicate number")
        return list(debts.values())

    def _number(self, debt: Debt) -> str:
        number = " ".join(number_key(debt.invoice.id))
        # Each supplier numbers its bills in its own way.
        return number if self._sign == MONEY_IN else f"{debt.client} {number}"

    def _credit(self, notes: Sequence[CreditNote]) -> list[str]:
        credited = []
        distinct = {(note.id, note.client, note.amount): note for note in notes if self._counts(note)}
        numbers = {number_key(item.id) for item in self._cancelled}
        amounts = {(item.client, item.amount) for item in self._cancelled}
        for note in distinct.values():
            # The note that cancelled an invoice is spent, since that invoice is left out.
            if note.invoice and number_key(note.invoice) in numbers:
                continue
            if not note.invoice and not note.amount_left and (note.client, note.amount) in amounts:
                continue
            party = self._parties.named_in(note.client, "").sure
            if party and apply_credit(note, self._by_party[party]):
                credited.append(note.id)
        return credited

    def _match(self, transactions: Sequence[Transaction]) -> None:
        payments = []
        for item in not_returned(transactions, self._sign):
            naming = self._parties.named_in(item.source_category[1], item.label)
            payments.append(Payment(item, naming, abs(item.amount)))
        settle_by_number(payments, self._debts, transactions[0].date, self._matches)
        free: dict[str, list[Payment]] = defaultdict(list)
        for payment in payments:
            if payment.left and not payment.is_earmarked:
                free[payment.naming.sure].append(payment)
        unnamed = free.pop("", [])
        for party, own in free.items():
            settle_by_amount(own, self._by_party[party], self._matches)
        recognise_recorded(unnamed, sorted(self._debts, key=lambda debt: debt.invoice.due_date), self._matches)
        unexplained = [payment for payment in payments if payment.left]
        self._suspect(unexplained)
        if self._sign == MONEY_IN:
            self._unnamed = self._from_nobody(unexplained)

    def _from_nobody(self, unexplained: Sequence[Payment]) -> list[Transaction]:
        """One that is exactly an invoice's amount is shown beside that invoice instead."""
        shown = {(match.date, match.amount) for match in self._matches.possible.values() if match.basis == "amount"}
        anonymous = [payment.transaction for payment in unexplained if payment.is_anonymous]
        return [item for item in anonymous if (item.date, item.amount) not in shown]

    def _suspect(self, unexplained: Sequence[Payment]) -> None:
        """Any money that came from a client since an invoice, and any that came from nobody for its amount."""
        by_party: dict[str, list[Payment]] = defaultdict(list)
        by_amount: dict[tuple[str, Decimal], list[Payment]] = defaultdict(list)
        for payment in unexplained:
            naming = payment.naming
            by_amount[naming.sure, payment.left].append(payment)
            for party in [naming.sure] if naming.sure else naming.possible:
                by_party[party].append(payment)
        for party, debts in self._by_party.items():
            unpaid = [debt for debt in debts if debt.owed]
            in_all = sum((debt.owed for debt in unpaid), Decimal(0))
            overdue = sum((debt.owed for debt in unpaid if debt.invoice.due_date < self._as_of), Decimal(0))
            movable = self._movable(party, by_party[party])
            for debt in unpaid:
                self._suspect_first(by_amount[party, debt.owed], debt, "client and amount")
                self._suspect_first(by_party[party], debt, "client")
                self._suspect_first(movable, debt, "client")
                for amount in (debt.owed, in_all, overdue):
                    self._suspect_first(by_amount["", amount], debt, "amount")

    def _movable(self, party: str, unexplained: Sequence[Payment]) -> list[Payment]:
        """If unexplained money went to an invoice, the payment that seemed to settle it went to another."""
        movable: list[Payment] = []
        if not unexplained:
            return movable
        reach = unexplained[-1].date
        for payment, debt in sorted(self._matches.inferred.get(party, []), key=lambda pair: pair[0].date):
            if debt.start <= reach:
                movable.append(payment)
                reach = max(reach, payment.date)
        return movable

    def _suspect_first(self, payments: Sequence[Payment], debt: Debt, basis: Basis) -> None:
        position = bisect_left(payments, debt.start, key=lambda payment: payment.date)
        if position < len(payments):
            self._matches.suspect(payments[position], debt, basis)
