"""The cash report: every figure of the desk, in one record."""

import datetime as dt
from typing import Literal

from pecule.cash import flows
from pecule.cash.ahead.outlook import name_of
from pecule.cash.books import category_of
from pecule.cash.cautions import cautions
from pecule.cash.clients.receivables import AgeBand, OpenInvoice, Owed, ageing, open_invoices
from pecule.cash.clients.risk import ClientRisk
from pecule.cash.desk import Desk
from pecule.cash.flows import Comparison, Flows, Summary, breakdown
from pecule.cash.habits import Anomaly
from pecule.cash.wording.reply import worded
from pecule.narration.outcome import Narrated, Narration
from pecule.records import FrozenModel, Number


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


class CashForecast(FrozenModel):
    days: list[ForecastDay]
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
    anomalies: list[Anomaly]
    weekly: list[Summary]
    monthly: list[Summary]
    comparisons: list[Comparison]
    forecast: CashForecast


def build_report(desk: Desk, summary: Narration) -> CashReport:
    return CashReport(
        as_of=desk.as_of,
        currency=desk.style.currency,
        locale=desk.style.locale,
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
        anomalies=desk.anomalies,
        weekly=flows.weekly(desk),
        monthly=flows.monthly(desk),
        comparisons=flows.usual_comparisons(desk),
        forecast=_forecast(desk),
        **summary.fields(*cautions(desk)),
    )


def _forecast(desk: Desk) -> CashForecast:
    forecast = desk.forecast
    return CashForecast(
        days=[ForecastDay.model_validate(day, from_attributes=True) for day in forecast.days],
        lowest_balance=forecast.lowest.balance,
        lowest_date=forecast.lowest.date,
        runs_out_on=forecast.runs_out_on if desk.knows_balance else None,
        may_run_out_on=forecast.may_run_out_on if desk.knows_balance else None,
        scheduled=[
            ScheduledItem(date=item.date, category=category_of(item), name=name_of(item), amount=item.amount)
            for item in forecast.scheduled
        ],
    )
