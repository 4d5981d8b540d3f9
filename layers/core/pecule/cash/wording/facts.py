"""The facts that the report's summary and the answers have in common."""

from pecule.cash.books import owed
from pecule.cash.desk import Desk
from pecule.cash.flows import Flows
from pecule.cash.wording.reply import Reply
from pecule.cash.wording.style import counted
from pecule.ledger.patterns.forecast import Day
from pecule.narration.script import Fact
from pecule.periods import english_day

NO_BALANCE = Fact("no_opening_balance", None, "with no opening balance, this is net flow, not what the bank holds")


def position(desk: Desk) -> list[Fact]:
    money, totals = desk.style.money, Flows.of(desk.transactions)
    flows = f"{money(totals.income)} in and {money(totals.expenses)} out since {english_day(desk.span.start)}"
    if desk.knows_balance:
        after = f", after {flows}" if desk.transactions else ""
        return [
            Fact("balance", desk.balance, f"your balance on {english_day(desk.as_of)} is {money(desk.balance)}{after}")
        ]
    if not desk.transactions:
        return [no_transactions(desk)]
    return [Fact("net_flow", totals.net, f"your net flow is {money(totals.net)}, from {flows}"), NO_BALANCE]


def no_transactions(desk: Desk) -> Fact:
    return Fact("no_transactions", None, f"the books hold no transaction up to {english_day(desk.as_of)}")


def overdue(desk: Desk) -> Fact:
    total = owed(desk.overdue)
    if not total:
        return Fact("overdue", total, f"no invoice is overdue on {english_day(desk.as_of)}")
    return Fact("overdue", total, f"{desk.style.money(total)} is overdue on {counted(len(desk.overdue), 'invoice')}")


def forecast_on(one: Day, desk: Desk) -> str:
    roughly = desk.style.roughly
    band = f" (likely {roughly(one.low)} to {roughly(one.high)})" if one.low != one.high else ""
    return f"your {desk.balance_name} is forecast at {roughly(one.balance)} on {english_day(one.date)}{band}"


def outlook(desk: Desk) -> list[Fact]:
    last, lowest = desk.forecast.days[-1], desk.forecast.lowest
    low_point = f"{desk.style.roughly(lowest.balance)} on {english_day(lowest.date)}"
    text = f"{forecast_on(last, desk)}, with a low point of {low_point}"
    return [Fact("forecast", last.balance, text), *([_shortfall(desk)] if desk.knows_balance else [])]


def _shortfall(desk: Desk) -> Fact:
    if desk.balance < 0:
        return Fact("runs_out", desk.as_of.isoformat(), "the account is already overdrawn")
    if date := desk.forecast.runs_out_on:
        return Fact("runs_out", date.isoformat(), f"cash is expected to run out on {english_day(date)}")
    if date := desk.forecast.may_run_out_on:
        return Fact(
            "runs_out", date.isoformat(), f"cash should last, but in a poor case it runs out on {english_day(date)}"
        )
    return Fact("runs_out", None, f"cash is not expected to run out by {english_day(desk.forecast.days[-1].date)}")


def chase(desk: Desk) -> str | None:
    worst = next((one for one in desk.risks if one.overdue), None)
    return f"chase {worst.client} for the {desk.style.money(worst.overdue)} overdue" if worst else None


def protect_cash(desk: Desk) -> str | None:
    """The action that helps the forecast most."""
    date = desk.forecast.may_run_out_on if desk.knows_balance else None
    return chase(desk) or (f"line up credit or put off a payment before {english_day(date)}" if date else None)


def overview(desk: Desk) -> Reply:
    receivables = [overdue(desk)] if desk.bills else []
    ahead = outlook(desk) if desk.transactions or desk.open_bills else []
    return Reply([*position(desk), *receivables, *ahead], protect_cash(desk))
