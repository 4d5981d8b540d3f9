"""Answers on the days ahead."""

from decimal import Decimal

from pecule.cash.books import net
from pecule.cash.desk import Desk
from pecule.cash.flows import Flows
from pecule.cash.questions.about_flows import select
from pecule.cash.questions.query import Query
from pecule.cash.wording import facts
from pecule.cash.wording.reply import Reply
from pecule.ledger.patterns.forecast import Day
from pecule.narration.script import Fact
from pecule.periods import Period, english_day

_CANNOT_TELL = Fact(
    "no_opening_balance", None, "without an opening balance, the books cannot tell whether cash will last"
)
_GIVE_BALANCE = "give the opening balance and ask again"


def forecast(query: Query, desk: Desk) -> Reply:
    if query.period and query.period.start > desk.forecast.days[-1].date:
        found = [*_on_the_day(query, desk), *facts.outlook(desk)]
    elif query.amount:
        found = _can_spend(query.amount, query, desk)
    elif query.subject:
        found = _next_payment(query, desk)
    elif query.unmatched:
        unknown = Fact("not_found", None, f'the books show no payment for "{query.unmatched}" to go by')
        found = [unknown, *facts.outlook(desk)]
    else:
        found = [*_on_the_day(query, desk), *facts.outlook(desk), *_dated_items(query, desk)]
    if not desk.knows_balance:
        return Reply([*found, _CANNOT_TELL], _GIVE_BALANCE)
    return Reply(found, facts.protect_cash(desk))


def _on_the_day(query: Query, desk: Desk) -> list[Fact]:
    last = desk.forecast.days[-1].date
    if query.period and query.period.end > last:
        return [
            Fact(
                "horizon",
                None,
                f"the forecast stops on {english_day(last)}, so it cannot speak for {english_day(query.period.end)}",
            )
        ]
    asked = [one for one in desk.forecast.days[:-1] if query.period and one.date == query.period.end]
    return [Fact("on_the_day", one.balance, facts.forecast_on(one, desk)) for one in asked]


def _dated_items(query: Query, desk: Desk) -> list[Fact]:
    items = [item for item in desk.forecast.scheduled if query.period and item.date in query.period]
    if not items:
        return []
    totals, roughly = Flows.of(items), desk.style.roughly
    text = (
        f"invoices and regular items should bring {roughly(totals.income)} in and take {roughly(totals.expenses)} out"
    )
    return [
        Fact("scheduled", totals.net, f"from {english_day(items[0].date)} to {english_day(items[-1].date)}, {text}")
    ]


def _next_payment(query: Query, desk: Desk) -> list[Fact]:
    items = select(query, desk.forecast.scheduled)
    items = [item for item in items if query.period and item.date in query.period] or items
    if not items:
        text = f"the books show no regular {query.subject} payment due by {english_day(desk.forecast.days[-1].date)}"
        lately = -net(select(query, desk.within(Period.ending(desk.as_of, 31))))
        if query.focus == "afford" and lately > 0:
            text += f", so this takes the {desk.style.money(lately)} of the past month"
            return [*_can_spend(lately, query, desk), Fact("next_payment", lately, text)]
        return [Fact("next_payment", None, text), *facts.outlook(desk)]
    date = items[0].date
    amount = net(item for item in items if item.date == date)
    after = next(one for one in desk.forecast.days if one.date == date)
    due = (
        f"the next {query.subject} payment, about {desk.style.roughly(abs(amount))}, is expected on {english_day(date)}"
    )
    found = [
        Fact("next_payment", abs(amount), due),
        Fact("after", after.balance, f"after it, {facts.forecast_on(after, desk)}"),
    ]
    return [*_verdict(after.balance, after.low, desk), *found] if query.focus == "afford" else found


def _can_spend(amount: Decimal, query: Query, desk: Desk) -> list[Fact]:
    today = Day(desk.as_of, desk.balance, desk.balance, desk.balance)
    days = [one for one in (today, *desk.forecast.days) if not query.period or one.date >= query.period.start]
    lowest = min(days, key=lambda one: one.balance)
    left = lowest.balance - amount
    text = (
        f"after an extra {desk.style.money(amount)}, your {desk.balance_name} would be at its lowest on "
        f"{english_day(lowest.date)}, at {desk.style.roughly(left)}"
    )
    return [*_verdict(left, min(one.low for one in days) - amount, desk), Fact("left", left, text)]


def _verdict(expected: Decimal, poor_case: Decimal, desk: Desk) -> list[Fact]:
    if not desk.knows_balance:
        return []
    if expected < 0:
        return [Fact("verdict", "no", "no, on this forecast you would be short")]
    if poor_case < 0:
        return [Fact("verdict", "probably", "probably, but it is tight: in a poor case you would be short")]
    return [Fact("verdict", "yes", "yes, on this forecast you can cover it")]
