"""The dated movements to come on a set of current accounts."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from statistics import median_low

from pecule.budget.ahead.commitments import Obligation, beats_after, name_of, obligations, still_to_come, young_accounts
from pecule.budget.ahead.deferred_card import CardDebt, card_debts, is_card_total
from pecule.budget.ahead.recent import Holding, entries_of
from pecule.budget.ahead.shapes import Due
from pecule.budget.findings.contracts import Charge, running_charges, runs
from pecule.budget.findings.view import View
from pecule.ledger.categories import OWN_TRANSFERS
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.cadence import Cadence
from pecule.ledger.patterns.series import RECENT
from pecule.money import ZERO, rounded
from pecule.periods import Period

CARD_LABEL = "Carte à débit différé"
# An income is one to live until when it brings this part of all that comes in.
MAIN_INCOME_SHARE = Decimal("0.2")
# Where income is uneven, two payments a month apart are chance.
PAYMENTS_IF_UNEVEN = 5
DAYS_IN_TRANSIT = 4
DAYS_OF_USUAL = 91
DAYS_OF_INCOME = 365
DAYS_A_MONTH = Decimal("30.44")
_PAY_WORDS = frozenset(
    ("salaire", "paie", "paye", "remuneration", "traitement", "retraite", "pension", "caf", "travail")
)


@dataclass(frozen=True, slots=True)
class Income:
    payments: list[Entry]
    cadence: Cadence
    dates: list[dt.date]

    @property
    def amount(self) -> Decimal:
        """The lower middle one: counting on too much does more harm than counting on too little."""
        amounts = [entry.amount for entry in self.payments[-RECENT:]]
        if len(amounts) > 1 and amounts[-1] == amounts[-2]:
            return amounts[-1]
        return median_low(amounts)

    def on(self, day: dt.date) -> Due:
        last = self.payments[-1]
        varies = len(self.payments) < 2 or last.amount != self.payments[-2].amount
        return Due(
            date=day,
            label=name_of(last),
            amount=self.amount,
            kind="income",
            account=last.account,
            estimated=varies,
            transactions=[entry.id for entry in self.payments[-RECENT:]],
        )


@dataclass(frozen=True)
class Schedule:
    view: View
    holdings: Sequence[Holding]
    # The accounts that are counted, each with its last known day.
    known_until: dict[str, dt.date]
    day: dt.date

    @cached_property
    def all_entries(self) -> list[Entry]:
        return entries_of(self.view)

    @cached_property
    def entries(self) -> list[Entry]:
        """The counted accounts' rows, without the moves among them."""
        own = [entry for entry in self.all_entries if entry.account in self.known_until]
        moves: dict[Decimal, list[Entry]] = defaultdict(list)
        for entry in own:
            if entry.category is OWN_TRANSFERS:
                moves[entry.amount].append(entry)
        return [entry for entry in own if not _has_other_side(entry, moves)]

    @cached_property
    def obligations(self) -> list[Obligation]:
        return [one for one in obligations(self.view) if one.last.account in self.known_until]

    @cached_property
    def cards(self) -> list[CardDebt]:
        debts = card_debts(self.all_entries, self.holdings, self.day)
        return [debt for debt in debts if not debt.totals or debt.totals[-1].account in self.known_until]

    @cached_property
    def other_charges(self) -> list[Charge]:
        """Standing transfers, and the totals of cards whose purchases are not in the files."""
        transfers = [entry for entry in self.entries if entry.amount < 0 and not entry.is_spending]
        charges = running_charges((entry for entry in transfers if not is_card_total(entry)), self.day)
        itemised = {(total.account, total.payee) for debt in self.cards for total in debt.totals}
        totals = [row for row in self.entries if is_card_total(row) and (row.account, row.payee) not in itemised]
        charges += [run for run in runs(totals, lambda row: (row.account, row.payee)) if run.series.is_active(self.day)]
        return [charge for charge in charges if not self.view.is_dismissed(charge.payments)]

    @cached_property
    def incomes(self) -> list[Income]:
        """Those large and regular enough to live until."""
        arrivals = [
            entry
            for entry in self.entries
            if entry.amount > 0 and (entry.bucket == "income" or entry.category is OWN_TRANSFERS)
        ]
        span = self._days_seen(DAYS_OF_INCOME)
        monthly = (
            sum((entry.amount for entry in arrivals if entry.date in span), ZERO) * DAYS_A_MONTH / max(span.days, 30)
        )
        found = []
        for income in self._regular(arrivals):
            if income.amount * income.cadence.per_year / 12 >= monthly * MAIN_INCOME_SHARE:
                found.append(income)
        return found

    def arrivals(self, earliest: dt.date) -> list[Due]:
        """Each income's next payment from that day on."""
        dues = []
        for income in self.incomes:
            dates = still_to_come(income.dates, income.cadence, self.known_until[income.payments[-1].account])
            # One that missed its day may have stopped: it is not counted on until it comes again.
            if len(dates) == len(income.dates):
                dues += [income.on(day) for day in dates if day >= earliest][:1]
        return dues

    def next_income(self, earliest: dt.date) -> Due | None:
        return min(self.arrivals(earliest), key=lambda due: (due.date, -due.amount), default=None)

    def late_incomes(self) -> Iterator[Due]:
        for income in self.incomes:
            if income.dates[0] < self.known_until[income.payments[-1].account]:
                yield income.on(income.dates[0])

    def debits(self, days: Period) -> list[Due]:
        dues = [*self._obligations_due(days.end), *self._others_due(days.end)]
        dues += [self.card_due([debt]) for debt in self.cards if debt.amount]
        return sorted((due for due in dues if due.date in days), key=lambda due: (due.date, -due.amount))

    def card_due(self, debts: Sequence[CardDebt]) -> Due:
        first = min(debts, key=lambda debt: debt.date)
        return Due(
            date=first.date,
            label=CARD_LABEL,
            amount=sum((debt.amount for debt in debts), ZERO),
            kind="card",
            account=first.totals[-1].account if first.totals else "",
            estimated=not all(debt.is_proven for debt in debts),
            transactions=[entry.id for debt in debts for entry in debt.purchases],
        )

    def usual_per_day(self) -> Decimal | None:
        span = self._days_seen(DAYS_OF_USUAL)
        if span.days < DAYS_A_MONTH - 3:
            return None
        committed = {entry.id for one in obligations(self.view) for entry in one.payments}
        spent = ZERO
        for entry in self.all_entries:
            if entry.date in span and entry.is_spending and entry.id not in committed:
                spent -= entry.amount
        return rounded(max(ZERO, spent) / span.days)

    def _days_seen(self, at_most: int) -> Period:
        return Period(max(self.all_entries[0].date, Period.ending(self.day, at_most).start), self.day)

    def _regular(self, arrivals: list[Entry]) -> Iterator[Income]:
        seen = set()
        for run in runs(arrivals, lambda entry: (entry.account, entry.payee)):
            seen.add(run.last.payee)
            is_chance = self.view.has_uneven_income and not _is_retainer(run)
            if run.cadence.months <= 1 and run.series.is_active(self.day) and not is_chance:
                yield Income(run.payments, run.cadence, run.series.next_dates(Cadence.YEARLY.after(run.last.date)))
        # Pay that varies shows its beat only at the third time; until then, its label must say that it is pay.
        latest = {entry.payee: entry for entry in arrivals if entry.payee not in seen and _is_named_pay(entry)}
        young = young_accounts(self.view)
        for entry in latest.values():
            dates = beats_after(entry.date, Cadence.MONTHLY)
            if entry.account in young and (self.day - dates[0]).days <= Cadence.MONTHLY.slack:
                yield Income([entry], Cadence.MONTHLY, dates)

    def _obligations_due(self, until: dt.date) -> Iterator[Due]:
        for one in self.obligations:
            for day in one.dates_after(self.known_until[one.last.account]):
                if day > until:
                    break
                yield Due(
                    date=day,
                    label=one.label,
                    amount=rounded(one.price),
                    kind=one.kind,
                    account=one.last.account,
                    estimated=one.estimated,
                    transactions=[entry.id for entry in one.payments[-RECENT:]],
                )

    def _others_due(self, until: dt.date) -> Iterator[Due]:
        for charge in self.other_charges:
            last, is_card = charge.last, is_card_total(charge.last)
            for day in still_to_come(charge.series.next_dates(until), charge.cadence, self.known_until[last.account]):
                yield Due(
                    date=day,
                    label=CARD_LABEL if is_card else last.category.name,
                    amount=rounded(charge.price),
                    kind="card" if is_card else "transfer",
                    account=last.account,
                    estimated=is_card,
                    transactions=[entry.id for entry in charge.payments[-RECENT:]],
                )


def _is_retainer(run: Charge) -> bool:
    recent = run.payments[-PAYMENTS_IF_UNEVEN:]
    is_unbroken = all(day < recent[0].date for day in run.series.skipped_dates)
    amounts = [entry.amount for entry in recent]
    return len(recent) == PAYMENTS_IF_UNEVEN and is_unbroken and max(amounts) <= min(amounts) * 2


def _is_named_pay(entry: Entry) -> bool:
    return entry.bucket == "income" and entry.trade != "bonus" and not _PAY_WORDS.isdisjoint(entry.wording.words)


def _has_other_side(entry: Entry, moves: dict[Decimal, list[Entry]]) -> bool:
    if entry.category is not OWN_TRANSFERS:
        return False
    others = (other for other in moves.get(-entry.amount, ()) if other.account != entry.account)
    return any(abs((other.date - entry.date).days) <= DAYS_IN_TRANSIT for other in others)
