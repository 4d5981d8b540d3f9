"""What a household has agreed to pay: subscriptions, bills, instalments, credits and yearly bills."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from pecule.budget.ahead.shapes import Commitment, CommitmentKind, Commitments
from pecule.budget.findings import debt_collection, instalments, revolving_credit, yearly_bill
from pecule.budget.findings.contracts import Charge, is_bill
from pecule.budget.findings.naming import PER, VAGUE, instalment_label
from pecule.budget.findings.view import View
from pecule.ledger.categories import BANK_FEES, CHILDREN, HOUSING, LOANS, TAXES, UTILITIES
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.cadence import Cadence
from pecule.money import ZERO, rounded
from pecule.narration.language import FRENCH, sentence
from pecule.periods import ONE_DAY, add_months

# A lease, a loan or a tax does not end with a plain letter, and ending water or power cuts it off.
NOT_CANCELLABLE = (HOUSING, LOANS, TAXES, UTILITIES, CHILDREN, BANK_FEES)
# A quarterly bill would have a like this near.
MONTHS_AROUND = 4
MONTHS_TO_SHOW_A_BEAT = 3
YEARS_FORESEEN = 2
SMALLEST_RENT = 200


@dataclass(frozen=True, slots=True)
class Obligation:
    """A commitment with its rows and its coming dates, of which the first may be past."""

    kind: CommitmentKind
    label: str
    cadence: Cadence
    price: Decimal
    payments: list[Entry]
    dates: list[dt.date]
    estimated: bool = False
    note: str = ""

    @property
    def last(self) -> Entry:
        return self.payments[-1]

    @property
    def is_cancellable(self) -> bool:
        if self.kind in ("instalments", "credit") or self.last.wording.channel == "transfer":
            return False
        # Stopping what a bailiff collects would bring a seizure.
        return self.last.category not in NOT_CANCELLABLE and not debt_collection.is_collected(self.last)

    def dates_after(self, day: dt.date) -> list[dt.date]:
        return still_to_come(self.dates, self.cadence, day)


def still_to_come(dates: list[dt.date], cadence: Cadence, day: dt.date) -> list[dt.date]:
    """After the last known `day`. One that is a little late is expected on the morrow."""
    return [max(due, day + ONE_DAY) for due in dates if (day - due).days <= cadence.slack]


def obligations(view: View) -> list[Obligation]:
    """Those that the household did not dismiss."""
    revolving = {reserve.repayments[-1].id: reserve for reserve in revolving_credit.reserves(view)}
    found = [_of_charge(charge, revolving.get(charge.last.id)) for charge in view.charges]
    for plan in view.instalments:
        note = sentence(FRENCH.typeset(instalments.progress(view, plan)).removesuffix("."))
        label, guessed = instalment_label(plan), not plan.is_length_stated
        found.append(
            Obligation("instalments", label, Cadence.MONTHLY, plan.price, plan.payments, plan.dates_left, guessed, note)
        )
    found += _yearly_bills(view)
    explained = {entry.id for obligation in found for entry in obligation.payments}
    found += _presumed_monthly(view, explained)
    return found


def list_commitments(view: View, as_of: dt.date) -> Commitments:
    kept, dismissed = [], []
    monthly = yearly = ZERO
    for obligation in obligations(replace(view, dismissed=frozenset())):
        dates = [due for due in obligation.dates_after(view.last_day) if due >= as_of]
        if not dates:
            continue
        if view.is_dismissed(obligation.payments):
            dismissed.append(_shown(obligation, dates))
            continue
        kept.append(_shown(obligation, dates))
        if obligation.cadence is Cadence.YEARLY:
            yearly += obligation.price
        else:
            monthly += obligation.price * obligation.cadence.per_year / 12
    return Commitments(
        currency=view.currency,
        commitments=sorted(kept, key=_soonest),
        dismissed=sorted(dismissed, key=_soonest),
        monthly_total=rounded(monthly),
        yearly_provision=rounded(yearly / 12),
    )


def beats_after(day: dt.date, cadence: Cadence) -> list[dt.date]:
    return [cadence.after(day, beat) for beat in range(1, cadence.per_year * YEARS_FORESEEN + 1)]


def _soonest(commitment: Commitment) -> tuple[dt.date, str]:
    return commitment.next_date, commitment.label


def _shown(obligation: Obligation, dates: list[dt.date]) -> Commitment:
    last, ends = obligation.last, obligation.kind == "instalments"
    return Commitment(
        id=last.id,
        kind=obligation.kind,
        label=obligation.label,
        category=last.category.name,
        account=last.account,
        amount=rounded(obligation.price),
        estimated=obligation.estimated,
        cadence=PER[obligation.cadence],
        next_date=dates[0],
        yearly_cost=None if ends else rounded(obligation.price * obligation.cadence.per_year),
        remaining=obligation.price * len(dates) if ends else None,
        ends=dates[-1] if ends else None,
        note=obligation.note,
        transactions=[entry.id for entry in obligation.payments],
        cancellable=obligation.is_cancellable,
    )


def name_of(entry: Entry) -> str:
    if entry.category is BANK_FEES or not entry.payee:
        return entry.category.name
    return entry.payee_name


def _of_charge(charge: Charge, reserve: revolving_credit.CreditLine | None) -> Obligation:
    last, note = charge.last, ""
    if reserve:
        note = "Sans doute un crédit renouvelable." if reserve.is_certain else "Peut-être un crédit renouvelable."
    dates = charge.series.next_dates(Cadence.YEARLY.after(last.date, YEARS_FORESEEN))
    varies = len({entry.amount for entry in charge.payments[-3:]}) == len(charge.payments[-3:])
    kind = _kind(last, charge.cadence)
    return Obligation(kind, name_of(last), charge.cadence, charge.price, charge.payments, dates, varies, note)


def _kind(payment: Entry, cadence: Cadence) -> CommitmentKind:
    if payment.category is LOANS:
        return "credit"
    if cadence is Cadence.YEARLY:
        return "yearly_bill"
    if payment.bucket == "choice" and payment.wording.channel != "transfer":
        return "subscription"
    return "bill"


def _yearly_bills(view: View) -> Iterator[Obligation]:
    """Unlike a month's finding, this also has the months after a bill to go by."""
    for month in view.months:
        around = [other for other in view.months if abs(other.when.since(month.when)) <= MONTHS_AROUND]
        later = [other for other in view.months if other.when > month.when]
        for entry in month.debits:
            if not yearly_bill.may_be_yearly(view, entry):
                continue
            is_said = entry.wording.says("yearly")
            if not is_said and (len(around) < MONTHS_AROUND or not yearly_bill.is_large(view, entry)):
                continue
            if not any(yearly_bill.is_paid_in(other, entry) for other in (*around, *later[10:])):
                dates = beats_after(entry.date, Cadence.YEARLY)
                note = FRENCH.typeset(f"Mettre {view.money(-entry.amount / 12)} de côté chaque mois la couvrirait.")
                yield Obligation(
                    "yearly_bill", name_of(entry), Cadence.YEARLY, -entry.amount, [entry], dates, True, note
                )


def young_accounts(view: View) -> set[str]:
    """Those whose rows began too lately for a varying amount to have shown its beat."""
    first_days: dict[str, dt.date] = {}
    for month in view.months:
        for entry in month.entries:
            first_days.setdefault(entry.account, entry.date)
    return {account for account, day in first_days.items() if view.last_day < add_months(day, MONTHS_TO_SHOW_A_BEAT)}


def _may_be_monthly(entry: Entry) -> bool:
    may_be_rent = entry.wording.channel == "transfer" and entry.category in VAGUE and -entry.amount >= SMALLEST_RENT
    return may_be_rent or is_bill(entry)


def _presumed_monthly(view: View, explained: set[str]) -> Iterator[Obligation]:
    """Before a bill has had the time to show its beat, it is safer taken for monthly than for gone."""
    young = young_accounts(view)
    for month in view.months[-2:]:
        for entry in month.possible_charges:
            if entry.account not in young or entry.id in explained or view.is_dismissed([entry]):
                continue
            dates = beats_after(entry.date, Cadence.MONTHLY)
            if _may_be_monthly(entry) and not yearly_bill.is_said_yearly(entry) and dates[0] > view.last_day:
                kind, note = _kind(entry, Cadence.MONTHLY), "Supposé mensuel, faute de recul."
                yield Obligation(kind, name_of(entry), Cadence.MONTHLY, -entry.amount, [entry], dates, True, note)
