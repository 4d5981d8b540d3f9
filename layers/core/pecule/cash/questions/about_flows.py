"""Answers on money that has moved."""

from collections.abc import Sequence
from decimal import Decimal

from pecule.cash import flows
from pecule.cash.books import category_of, client_of, net
from pecule.cash.desk import Desk
from pecule.cash.flows import Direction, Flows, breakdown, going
from pecule.cash.questions.query import Query
from pecule.cash.wording import facts
from pecule.cash.wording.reply import Reply
from pecule.cash.wording.style import MAX_LISTED, counted, listed, percent
from pecule.ledger.transactions import Transaction
from pecule.money import rounded, share
from pecule.narration.script import Fact
from pecule.periods import ONE_DAY, Period, english_day
from pecule.text import fold

_NOT_PROFIT = Fact("not_profit", None, "that is cash in less cash out, not an accounting profit")


def balance(query: Query, desk: Desk) -> Reply:
    if not query.period or query.period.end >= desk.as_of:
        return Reply(facts.position(desk), facts.chase(desk))
    date, amount = query.period.end, desk.balance_on(query.period.end)
    fact = Fact(
        "balance", amount, f"your {desk.balance_name} at the end of {english_day(date)} was {desk.style.money(amount)}"
    )
    return Reply([fact] if desk.knows_balance else [fact, facts.NO_BALANCE])


def summary(query: Query, desk: Desk) -> Reply:
    if query.focus == "income":
        return _one_way("income", query, desk)
    if query.focus == "months":
        return _months(desk)
    if not (query.period or query.focus):
        return facts.overview(desk)
    period, money = past_period(query, desk), desk.style.money
    moved = desk.within(period)
    totals = Flows.of(moved)
    text = f"{period.during}, {money(totals.income)} came in and {money(totals.expenses)} went out"
    found = [Fact("net", totals.net, f"{text}, a net flow of {money(totals.net)}")]
    if query.focus == "profit":
        found.append(_NOT_PROFIT)
    if costs := breakdown("expense", moved):
        found.append(Fact("top_expenses", None, f"the spending was on {desk.style.ranked(costs)}"))
    return Reply([*found, *coverage(period, desk)], facts.chase(desk) if period.end == desk.as_of else None)


def _months(desk: Desk) -> Reply:
    months, money = flows.monthly(desk), desk.style.money
    found = [
        Fact(
            f"month_{n}",
            one.net,
            f"{one.period.during}, {money(one.income)} came in and {money(one.expenses)} went out",
        )
        for n, one in enumerate(months[-MAX_LISTED:], 1)
    ]
    if len(whole := sorted((one for one in months if one.complete), key=lambda one: one.net)) > 1:
        best, worst = (f"{one.period} ({money(one.net)})" for one in (whole[-1], whole[0]))
        found.append(
            Fact("best_month", whole[-1].net, f"by net flow, the best whole month is {best} and the worst {worst}")
        )
    return Reply(found)


def weekly(query: Query, desk: Desk) -> Reply:
    week = query.period or Period.ending(desk.as_of, 7)
    reply = summary(query.model_copy(update={"period": week, "focus": None}), desk)
    before = Period.ending(week.start - ONE_DAY, 7)
    if week.days != 7 or before.start not in desk.span:
        return reply
    earlier = net(desk.within(before))
    fact = Fact("week_before", earlier, f"the week before had a net flow of {desk.style.money(earlier)}")
    return Reply([*reply.facts, fact], reply.action)


def expenses(query: Query, desk: Desk) -> Reply:
    if query.focus == "regular":
        return _regular_costs(desk)
    return _one_way("expense", query, desk)


def _one_way(direction: Direction, query: Query, desk: Desk) -> Reply:
    period, money = past_period(query, desk), desk.style.money
    everything = going(direction, desk.within(period))
    chosen = select(query, everything)
    total, noun = abs(net(chosen)), "income" if direction == "income" else "spending"
    subject = f"{query.subject} {noun}" if query.subject else f"total {noun}"
    found = [Fact(noun, total, f"{subject} was {money(total)} {period.during}")]
    if period.days >= 28 and (query.focus == "average" or (direction == "income" and not query.period)):
        monthly = rounded(total * Decimal("30.44") / period.days)
        found.append(Fact("monthly", monthly, f"that is about {desk.style.roughly(monthly)} a month"))
    if chosen and query.focus == "single":
        top = max(chosen, key=lambda item: abs(item.amount))
        text = f"the largest payment was {money(abs(top.amount))} for {category_of(top)}, on {english_day(top.date)}"
        found.insert(0, Fact("largest", abs(top.amount), text))
    elif chosen and query.subject:
        part = share(total, abs(net(everything)))
        found.append(Fact("share", part, f"it is {percent(part)} of all {noun}, in {counted(len(chosen), 'payment')}"))
    elif chosen:
        lead = "it came from" if direction == "income" else "it went on"
        found.append(Fact("categories", None, f"{lead} {desk.style.ranked(breakdown(direction, chosen))}"))
    return Reply([*found, *coverage(period, desk)])


def _regular_costs(desk: Desk) -> Reply:
    costs = sorted(
        (one for one in desk.series if one.usual_amount < 0 and one.is_active(desk.as_of)),
        key=lambda s: s.yearly_amount,
    )
    if not costs:
        return Reply([Fact("regular", 0, "no cost comes back regularly in the books")])
    monthly = rounded(-sum((one.yearly_amount for one in costs), Decimal(0)) / 12)
    beats = {one.cadence: one.cadence.name.lower().replace("_", "-") for one in costs}
    items = [f"{category_of(one.last)} ({desk.style.roughly(-one.usual_amount)} {beats[one.cadence]})" for one in costs]
    return Reply(
        [
            Fact(
                "regular",
                monthly,
                f"regular costs come to about {desk.style.roughly(monthly)} a month: {listed(items)}",
            )
        ]
    )


def select(query: Query, transactions: Sequence[Transaction]) -> list[Transaction]:
    return [
        item
        for item in transactions
        if query.category in (None, category_of(item))
        and query.client in (None, client_of(item))
        and (not query.keyword or f" {query.keyword} " in f" {fold(item.label)} ")
    ]


def past_period(query: Query, desk: Desk) -> Period:
    return query.period.until(desk.as_of) if query.period and query.period.start <= desk.as_of else desk.span


def coverage(period: Period, desk: Desk) -> list[Fact]:
    if period.start >= desk.span.start:
        return []
    return [Fact("coverage", None, f"the books only start on {english_day(desk.span.start)}")]
