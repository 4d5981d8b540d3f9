"""What the owner should know about the books before trusting the figures."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from pecule.cash.books import is_cancelled, is_marked_paid, is_part_paid
from pecule.cash.desk import Desk
from pecule.cash.flows import Flows
from pecule.cash.outlook import is_doubtful
from pecule.cash.wording.style import counted, listed
from pecule.periods import Period, english_day
from pecule.text import fold

STALE_DAYS = 21
# Weekly metrics are often rounded.
METRIC_TOLERANCE = Decimal("0.01")


def cautions(desk: Desk) -> list[str]:
    return [*_about_the_ledger(desk), *_about_invoices(desk), *_about_metrics(desk)]


def _about_the_ledger(desk: Desk) -> Iterator[str]:
    if not desk.transactions:
        yield f"There is no transaction up to {english_day(desk.as_of)}."
    elif (quiet := (desk.as_of - desk.transactions[-1].date).days) > STALE_DAYS:
        yield (
            f"The last transaction is on {english_day(desk.transactions[-1].date)}, {quiet:,} days before the "
            "stated date: "
            "the balance and the forecast miss whatever came after it."
        )
    repeats = Counter((entry.id, entry.date, entry.signed_amount) for entry in desk.entries if entry.id)
    if repeated := [str(key[0]) for key, times in repeats.items() if times > 1]:
        yield f"Transactions listed more than once, and counted each time: {listed(repeated)}."


def _about_invoices(desk: Desk) -> Iterator[str]:
    live = [invoice for invoice in desk.invoices if not is_cancelled(invoice)]
    pairs = list(zip(live, desk.bills, strict=True))
    repeats = Counter((bill.id, bill.client) for bill in desk.bills)
    notes = {
        "Invoices listed more than once, and counted each time": [key[0] for key, n in repeats.items() if n > 1],
        "Too long overdue to be counted on in the forecast": [
            bill.id for bill in desk.overdue if is_doubtful(bill, desk.payers)
        ],
        "Cancelled or draft invoices, left out": [item.id for item in desk.invoices if is_cancelled(item)],
        "Marked paid with no payment date, and taken as paid": [
            item.id for item in live if is_marked_paid(item) and not item.payment_history
        ],
        "Part paid with no amountPaid, and counted in full": [
            item.id for item in live if is_part_paid(item) and not item.amount_paid
        ],
        "Marked unpaid but with a payment date, and taken as paid (give amountPaid if part is left)": [
            item.id for item, bill in pairs if bill.settled and fold(item.status or "") in {"unpaid", "overdue", "open"}
        ],
    }
    yield from (f"{note}: {listed(ids)}." for note, ids in notes.items() if ids)


def _about_metrics(desk: Desk) -> Iterator[str]:
    disputes = {}
    for week in desk.metrics:
        ledger = Flows.of(desk.within(Period.ending(week.week_end_date, 7)))
        figures = {"expenses": (week.expenses, ledger.expenses), "revenue": (week.revenue, ledger.income)}
        for name, (stated, booked) in figures.items():
            if stated is not None and abs(stated - booked) > METRIC_TOLERANCE * booked:
                disputes[week.week_end_date] = name, stated, booked
    if disputes:
        name, stated, booked = disputes[max(disputes)]
        yield (
            f"The weekly metrics disagree with the ledger in {len(disputes)} of {counted(len(desk.metrics), 'week')} "
            f"(week to {english_day(max(disputes))}: {name} of {desk.style.money(stated)} against "
            f"{desk.style.money(booked)}). The ledger's figures are used."
        )
