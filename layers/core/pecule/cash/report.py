"""The cash report: every figure of the desk, in one record."""

import datetime as dt
from typing import Literal

from pecule.cash import flows
from pecule.cash.ahead.outlook import name_of
from pecule.cash.books import category_of, net
from pecule.cash.cautions import cautions
from pecule.cash.clients.receivables import AgeBand, OpenInvoice, Owed, ageing, open_invoices
from pecule.cash.clients.risk import ClientRisk
from pecule.cash.desk import Desk
from pecule.cash.fields import LanguageCode
from pecule.cash.flows import Comparison, Flows, Summary, breakdown
from pecule.cash.habits import Anomaly
from pecule.cash.settling.payments import Match
from pecule.cash.wording.reply import worded
from pecule.narration.outcome import Narrated, Narration
from pecule.periods import Period
from pecule.records import FrozenModel, Number

PAST_DAYS = 91


class FileRead(FrozenModel):
    """How a file was read."""

    file: str
    kind: str
    records: int
    # Headers, by meaning.
    columns: dict[str, str]


class PastDay(FrozenModel):
    date: dt.date
    balance: Number


class ForecastDay(FrozenModel):
    date: dt.date
    balance: Number
    low: Number
    high: Number


class ScheduledItem(FrozenModel):
    date: dt.date
    category: str
    # The invoice and its client, or the regular item.
    name: str
    # Money in is positive.
    amount: Number


class ForecastWeek(FrozenModel):
    period: Period
    # Invoices, bills, planned and regular items.
    dated_in: Number
    dated_out: Number
    # The net of the movements that have no date, as the past suggests.
    other: Number
    # At the end of the week.
    balance: Number
    low: Number
    high: Number


class OpenBill(FrozenModel):
    id: str
    supplier: str
    # What is left to pay.
    amount: Number
    due_date: dt.date


class CashForecast(FrozenModel):
    days: list[ForecastDay]
    weeks: list[ForecastWeek]
    # Nothing after this day is foreseen.
    ends_on: dt.date
    lowest_balance: Number
    lowest_date: dt.date
    # When the balance, and the low end of its band, first go below zero. Null without an opening balance.
    runs_out_on: dt.date | None
    may_run_out_on: dt.date | None
    scheduled: list[ScheduledItem]


class CashReport(Narrated):
    as_of: dt.date
    currency: str
    locale: str
    language: LanguageCode
    summary: str
    # Without an opening balance, this and the forecast are the net flow since the first transaction.
    balance: Number
    balance_kind: Literal["balance", "net_flow"]
    totals: Flows
    income_by_category: dict[str, Number]
    expenses_by_category: dict[str, Number]
    overdue: Owed
    upcoming: Owed
    ageing: list[AgeBand]
    clients: list[ClientRisk]
    open_invoices: list[OpenInvoice]
    # Payments in the bank that the invoices' own records lacked, and those too doubtful to be counted.
    settled_from_bank: list[Match]
    possible_payments: list[Match]
    supplier_bills: list[OpenBill]
    anomalies: list[Anomaly]
    weekly: list[Summary]
    monthly: list[Summary]
    comparisons: list[Comparison]
    # The balance at the end of each recent day, up to `as_of`.
    past: list[PastDay]
    forecast: CashForecast
    # Empty when the books came as JSON.
    sources: list[FileRead] = []


def build_report(desk: Desk, summary: Narration) -> CashReport:
    return CashReport(
        as_of=desk.as_of,
        currency=desk.style.currency,
        locale=desk.style.locale,
        language=desk.style.language,
        summary=worded(summary),
        balance=desk.balance,
        balance_kind="balance" if desk.knows_balance else "net_flow",
        totals=Flows.of(desk.transactions),
        income_by_category=breakdown("income", desk.transactions),
        expenses_by_category=breakdown("expense", desk.transactions),
        overdue=Owed.of(desk.overdue),
        upcoming=Owed.of(desk.upcoming),
        ageing=ageing(desk.open_bills),
        clients=desk.risks,
        open_invoices=open_invoices(desk.open_bills, desk.payers),
        settled_from_bank=[*desk.sales.applied, *desk.purchases.applied],
        possible_payments=[*desk.sales.possible, *desk.purchases.possible],
        supplier_bills=[
            OpenBill(id=bill.id, supplier=bill.client, amount=bill.owed, due_date=bill.due) for bill in desk.payables
        ],
        past=_past(desk),
        anomalies=desk.anomalies,
        weekly=flows.weekly(desk),
        monthly=flows.monthly(desk),
        comparisons=flows.usual_comparisons(desk),
        forecast=_forecast(desk),
        **summary.fields(*cautions(desk)),
    )


def _past(desk: Desk) -> list[PastDay]:
    days, balance = [], desk.balance
    for back in range(min(PAST_DAYS, desk.span.days)):
        date = desk.as_of - dt.timedelta(back)
        days.append(PastDay(date=date, balance=balance))
        balance -= net(desk.within(Period(date, date)))
    return days[::-1]


def _weeks(desk: Desk) -> list[ForecastWeek]:
    weeks, before = [], desk.balance
    for start in range(0, len(desk.forecast.days), 7):
        days = desk.forecast.days[start : start + 7]
        period, last = Period(days[0].date, days[-1].date), days[-1]
        dated = Flows.of([item for item in desk.forecast.scheduled if item.date in period])
        weeks.append(
            ForecastWeek(
                period=period,
                dated_in=dated.income,
                dated_out=dated.expenses,
                other=last.balance - before - dated.net,
                balance=last.balance,
                low=last.low,
                high=last.high,
            )
        )
        before = last.balance
    return weeks


def _forecast(desk: Desk) -> CashForecast:
    forecast = desk.forecast
    return CashForecast(
        days=[ForecastDay.model_validate(day, from_attributes=True) for day in forecast.days],
        weeks=_weeks(desk),
        ends_on=forecast.days[-1].date,
        lowest_balance=forecast.lowest.balance,
        lowest_date=forecast.lowest.date,
        runs_out_on=forecast.runs_out_on if desk.knows_balance else None,
        may_run_out_on=forecast.may_run_out_on if desk.knows_balance else None,
        scheduled=[
            ScheduledItem(date=item.date, category=category_of(item), name=name_of(item), amount=item.amount)
            for item in forecast.scheduled
        ],
    )
