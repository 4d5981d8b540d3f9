"""What the owner should know about the books before trusting the figures."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from pecule.cash.ahead.outlook import is_doubtful
from pecule.cash.desk import Desk
from pecule.cash.flows import Flows
from pecule.cash.settling.settle import STALE_DAYS
from pecule.cash.settling.statuses import standing
from pecule.cash.wording.doubts import about, doubts_on
from pecule.periods import Period

# Weekly metrics are often rounded.
METRIC_TOLERANCE = Decimal("0.01")
# A planned item this close to a regular one, in amount and in days, may be that one.
SAME_AMOUNT = Decimal("0.1")
SAME_DAYS = 5

_REPEATED = (
    "Transactions listed more than once, and counted each time",
    "Opérations présentes plusieurs fois, et comptées à chaque fois",
)
_TOO_OLD = ("Too long overdue to be counted on in the forecast", "Retard trop ancien pour compter dans la prévision")
_CANCELLED = ("Cancelled or draft invoices, left out", "Factures annulées ou en brouillon, non comptées")
_UNDATED = ("Marked paid with no payment date, and taken as paid", "Factures marquées payées sans date de paiement")
_DATED = (
    "Marked unpaid but with a payment date, and taken as paid (give amountPaid if part is left)",
    "Factures marquées impayées mais datées d'un paiement, tenues pour payées (indiquez le reste à payer)",
)
_PAID_WITH_BALANCE = (
    "Marked paid though a balance is stated, and taken as paid",
    "Factures marquées payées malgré un reste à payer, tenues pour payées",
)
_FROM_THE_BANK = (
    "Paid in whole or in part according to the bank, though their file does not say so",
    "Factures réglées en tout ou partie d'après la banque, sans que leur fichier le dise",
)
_CREDITED = ("Credit notes taken off what is owed", "Avoirs déduits des sommes dues")
_PLANNED_TWICE = (
    "Planned items that look like a regular payment, and are counted on top of it",
    "Prévisions qui ressemblent à un paiement régulier, et s'y ajoutent",
)
_PAST_WHAT_IF = ("Dated outside the forecast, so without effect", "Hypothèses hors de la période prévue, sans effet")


def cautions(desk: Desk) -> list[str]:
    return [*about_the_bank(desk), *_about_invoices(desk), *_about_plans(desk), *_about_metrics(desk)]


def about_the_bank(desk: Desk) -> Iterator[str]:
    style = desk.style
    if not desk.transactions:
        day = style.day(desk.as_of)
        yield style.say(f"There is no transaction up to {day}.", f"Aucune opération n'est connue au {day}.")
        return
    last = desk.transactions[-1].date
    quiet = (desk.as_of - last).days
    if quiet > STALE_DAYS:
        day, days = style.day(last), style.counted(quiet, "day", "jour")
        yield style.say(
            f"The last transaction is on {day}, {days} before the stated date: "
            "the balance and the forecast miss whatever came after it.",
            f"La dernière opération date du {day}, {days} avant la date du rapport : "
            "le solde et la prévision ignorent ce qui a suivi.",
        )
    repeats = Counter((entry.id, entry.date, entry.signed_amount) for entry in desk.entries if entry.id)
    repeated = [str(key[0]) for key, times in repeats.items() if times > 1]
    if repeated:
        yield about(_REPEATED, repeated, desk)


def _about_invoices(desk: Desk) -> Iterator[str]:
    yield from doubts_on([*desk.open_bills, *desk.payables], desk)
    notes: dict[tuple[str, str], list[str]] = {
        _FROM_THE_BANK: [match.invoice for match in (*desk.sales.applied, *desk.purchases.applied)],
        _CREDITED: [*desk.sales.credited, *desk.purchases.credited],
        _TOO_OLD: [bill.id for bill in desk.overdue if is_doubtful(bill, desk.payers)],
        _CANCELLED: [],
        _UNDATED: [],
        _DATED: [],
        _PAID_WITH_BALANCE: [],
    }
    dated = {bill.id for bill in desk.bills if bill.settled}
    for invoice in desk.invoices:
        meaning = standing(invoice.status)
        has_amounts = invoice.amount_due is not None or invoice.amount_paid
        if meaning == "cancelled":
            notes[_CANCELLED].append(invoice.id)
        elif meaning == "paid" and invoice.amount_due:
            notes[_PAID_WITH_BALANCE].append(invoice.id)
        elif meaning == "paid" and not (invoice.payment_history or has_amounts or invoice.id in dated):
            notes[_UNDATED].append(invoice.id)
        elif (
            meaning == "open" and invoice.status and invoice.payment_history and invoice.id in dated and not has_amounts
        ):
            notes[_DATED].append(invoice.id)
    for reason, numbers in notes.items():
        if numbers:
            yield about(reason, list(dict.fromkeys(numbers)), desk)


def _about_plans(desk: Desk) -> Iterator[str]:
    ahead = Period(desk.as_of, desk.as_of + dt.timedelta(desk.horizon))
    alike = []
    for item in desk.request.planned:
        for series in desk.series:
            if series.is_active(desk.as_of) and abs(series.usual_amount - item.amount) <= SAME_AMOUNT * abs(
                item.amount
            ):
                gaps = [abs((own - due).days) for own in item.dates(ahead) for due in series.next_dates(ahead.end)]
                if gaps and min(gaps) <= SAME_DAYS:
                    alike.append(item.label)
                    break
    if alike:
        yield about(_PLANNED_TWICE, alike, desk)
    if desk.request.what_if:
        outside = [item.label for item in desk.request.what_if.items if not item.dates(ahead)]
        if outside:
            yield about(_PAST_WHAT_IF, outside, desk)


def _about_metrics(desk: Desk) -> Iterator[str]:
    style = desk.style
    disputes = {}
    for week in desk.metrics:
        ledger = Flows.of(desk.within(Period.ending(week.week_end_date, 7)))
        figures = {
            style.say("expenses", "dépenses"): (week.expenses, ledger.expenses),
            style.say("revenue", "recettes"): (week.revenue, ledger.income),
        }
        for name, (stated, booked) in figures.items():
            if stated is not None and abs(stated - booked) > METRIC_TOLERANCE * booked:
                disputes[week.week_end_date] = name, style.money(stated), style.money(booked)
    if disputes:
        name, claimed, found = disputes[max(disputes)]
        weeks, day = style.counted(len(desk.metrics), "week", "semaine"), style.day(max(disputes))
        yield style.say(
            f"The weekly metrics disagree with the ledger in {len(disputes)} of {weeks} "
            f"(week to {day}: {name} of {claimed} against {found}). The ledger's figures are used.",
            f"Les indicateurs hebdomadaires contredisent les opérations {len(disputes)} fois sur {weeks} "
            f"(semaine close le {day} : {claimed} de {name} contre {found}). Les opérations font foi.",
        )
