"""Invoices, credit notes and the bank's rows, to what each party still owes. A doubtful match changes no figure."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal

from pecule.cash.request import CreditNote, Invoice
from pecule.cash.settling.bills import Bill, Debt, as_recorded
from pecule.cash.settling.by_amount import settle_by_amount
from pecule.cash.settling.by_number import settle_by_number
from pecule.cash.settling.credits import apply_credit, move_to_oldest
from pecule.cash.settling.numbers import number_key, reissue_of, without_prefix
from pecule.cash.settling.parties import Parties
from pecule.cash.settling.payments import Match, Matches, Payment, not_returned
from pecule.cash.settling.recorded import MAX_TRIED, recognise_recorded
from pecule.cash.settling.statuses import standing
from pecule.cash.settling.strays import Strays, strays_among
from pecule.cash.settling.suspicions import Suspicions
from pecule.errors import InvalidInputError
from pecule.ledger.transactions import Transaction
from pecule.money import ZERO

MONEY_IN, MONEY_OUT = 1, -1
# A bank file that has no row for longer than this misses those days, unless the account has few rows anyway.
STALE_DAYS = 21
BUSY_ACCOUNT = 10
_CHECKED_ON = re.compile(r"(.+)@([\d/.-]+)")


@dataclass(frozen=True, slots=True)
class Settlement:
    bills: list[Bill]
    applied: list[Match]
    possible: list[Match]
    # The credit notes that lowered what the invoices' own records show.
    credited: list[str]
    # By transaction id.
    parties: dict[str, str]
    strays: Strays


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
        self._strays = Strays()

    def settle(
        self, notes: Sequence[CreditNote], transactions: Sequence[Transaction], confirmed_unpaid: Collection[str]
    ) -> Settlement:
        checks = _checks(confirmed_unpaid)
        for debt in self._debts:
            debt.checked_until = checks.get(number_key(debt.invoice.id), dt.date.min)
        credited = self._credit(
            notes, {item.amount * self._sign for item in transactions if item.amount * self._sign > 0}
        )
        if self._debts and transactions:
            self._match(transactions)
        possible = []
        for debt, match in self._matches.possible.items():
            if debt.owed:
                debt.doubt("possible payment")
                possible.append(match)
        self._doubt_strays()
        if self._sign == MONEY_IN and len(transactions) >= BUSY_ACCOUNT:
            self._doubt_missing_days(transactions[0].date, transactions[-1].date)
        for debt in self._debts:
            if debt.is_checked:
                debt.doubts = [doubt for doubt in debt.doubts if doubt not in ("loose credit", "remark")]
        bills = [debt.as_bill(self._as_of) for debt in self._debts]
        return Settlement(bills, self._matches.applied, possible, credited, self._matches.parties, self._strays)

    def _overdue(self, debts: Sequence[Debt]) -> list[Debt]:
        """Only these are ever demanded, so only there does a faint doubt matter."""
        return [debt for debt in debts if debt.owed and debt.invoice.due_date < self._as_of]

    def _doubt_strays(self) -> None:
        for party, debts in self._by_party.items():
            inferred = self._matches.inferred.get(party, [])[-MAX_TRIED:]
            in_all = sum((debt.owed for debt in debts), ZERO)
            for debt in self._overdue(debts):
                # If a stray went to an earlier invoice, the payment that seemed to settle that one went to this.
                earlier = [other.start for payment, other in inferred if payment.date >= debt.start]
                day = self._strays.first_for(debt, min([debt.start, *earlier]), in_all)
                if day and debt not in self._matches.possible:
                    debt.strays_since = day
                    debt.doubt("unnamed receipt")

    def _doubt_missing_days(self, first: dt.date, last: dt.date) -> None:
        """Where the invoices record no payment, only the bank can show one: its rows must span the invoice's life."""
        if any(_tells_payment(debt.invoice) for debt in self._debts):
            return
        for debt in self._overdue(self._debts):
            ends_early = (self._as_of - max(last, debt.checked_until)).days > STALE_DAYS
            # If the bank settled none of them, this is a list of unpaid invoices, and the days before it are known.
            starts_late = self._matches.applied and (first - max(debt.start, debt.checked_until)).days > STALE_DAYS
            if ends_early or starts_late:
                debt.doubt("bank too short")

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
        _doubt_reissues(list(debts.values()))
        return list(debts.values())

    def _number(self, debt: Debt) -> str:
        number = " ".join(number_key(debt.invoice.id))
        # Each supplier numbers its bills in its own way.
        return number if self._sign == MONEY_IN else f"{debt.client} {number}"

    def _credit(self, notes: Sequence[CreditNote], banked: Collection[Decimal]) -> list[str]:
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
            if party and apply_credit(note, self._by_party[party], banked):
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
        suspicions = Suspicions(unexplained, self._matches)
        for party, debts in self._by_party.items():
            move_to_oldest(debts)
            suspicions.cast_on(party, debts, self._as_of)
        if self._sign == MONEY_IN:
            self._strays = strays_among(unexplained)


def _checks(confirmed_unpaid: Collection[str]) -> dict[tuple[str, ...], dt.date]:
    """The day up to which each number was checked."""
    checks: dict[tuple[str, ...], dt.date] = {}
    for text in confirmed_unpaid:
        number, day = text, dt.date.max
        if dated := _CHECKED_ON.fullmatch(text):
            try:
                number, day = dated[1], dt.date.fromisoformat(dated[2])
            except ValueError:
                raise InvalidInputError(f"In {text!r}, write the day as YYYY-MM-DD.") from None
        key = number_key(number)
        checks[key] = max(day, checks.get(key, day))
    return checks


def _tells_payment(invoice: Invoice) -> bool:
    return bool(invoice.status or invoice.payment_history or invoice.amount_paid) or invoice.amount_due is not None


def _doubt_reissues(debts: Sequence[Debt]) -> None:
    """« F-41 bis » may replace the same client's F-41."""
    by_number = {(debt.client, number_key(debt.invoice.id)): debt for debt in debts}
    for debt in debts:
        corrected = reissue_of(debt.invoice.id)
        if corrected and (original := by_number.get((debt.client, corrected))):
            original.doubt("duplicate number")
            debt.doubt("duplicate number")
