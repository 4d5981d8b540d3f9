"""Answers on the days ahead. Each says where its forecast stops."""

import datetime as dt
from decimal import Decimal
from math import ceil

from pecule.cash.ahead.plans import MAX_WEEKS_AHEAD, QUARTER_DAYS, LatePayment, PlannedItem, WhatIf
from pecule.cash.books import net, owed
from pecule.cash.desk import Desk
from pecule.cash.flows import Flows, going
from pecule.cash.questions.about_flows import fact, name_of, select
from pecule.cash.questions.about_invoices import narrowed
from pecule.cash.questions.query import Query
from pecule.cash.questions.subjects import chosen
from pecule.cash.wording import facts
from pecule.cash.wording.reply import Reply
from pecule.cash.wording.style import MAX_LISTED
from pecule.money import rounded
from pecule.narration.script import Fact
from pecule.periods import ONE_DAY, Period


def forecast(query: Query, desk: Desk) -> Reply:
    desk = _looking_far_enough(query, desk)
    if query.focus == "payables":
        return Reply([*_bills_to_pay(query, desk), facts.horizon(desk, desk.forecast)])
    if query.period and query.period.start > desk.forecast.days[-1].date:
        found = [facts.horizon(desk, desk.forecast), *facts.outlook(desk)]
        return Reply(found)
    if query.focus == "what_if":
        found = _if_a_client_fails(query, desk)
    elif query.amount:
        found = _can_spend(query.amount, query, desk)
    elif query.subject:
        found = _next_payment(query, desk)
    else:
        found = [*_no_price(query, desk), *_on_the_day(query, desk), *facts.outlook(desk), *_dated_items(query, desk)]
    found.append(facts.horizon(desk, desk.forecast))
    if desk.knows_balance:
        return Reply(found, facts.protect_cash(desk))
    cannot_tell = fact(
        desk,
        "no_opening_balance",
        None,
        "without an opening balance, the books cannot tell whether cash will last",
        "sans solde de départ, impossible de dire si la trésorerie suffira",
    )
    return Reply([*found, cannot_tell], desk.style.say("give the opening balance and ask again", "indiquer le solde"))


def _looking_far_enough(query: Query, desk: Desk) -> Desk:
    """A quarter for a decision, and as far as the day asked about for anything."""
    days = QUARTER_DAYS if query.amount or query.focus in ("what_if", "runway") else 0
    if query.period:
        days = max(days, (query.period.end - desk.as_of).days)
        if query.amount:
            days = max(days, (query.period.start - desk.as_of).days + QUARTER_DAYS)
    if days <= desk.horizon:
        return desk
    return Desk(desk.request.model_copy(update={"weeks": min(ceil(days / 7), MAX_WEEKS_AHEAD)}))


def _supposing(what_if: WhatIf, desk: Desk) -> tuple[Desk, list[Fact]]:
    given = desk.request.what_if or WhatIf()
    both = WhatIf(late=[*given.late, *what_if.late], items=[*given.items, *what_if.items])
    other = Desk(desk.request.model_copy(update={"what_if": both}))
    supposed, without = facts.supposing(other, both)
    return other, [supposed, *facts.outlook(other), without]


def _if_a_client_fails(query: Query, desk: Desk) -> list[Fact]:
    clients = [name for name in (query.client, *query.others) if name]
    owing = [name for name in clients if any(bill.client == name for bill in desk.open_bills)]
    if not owing:
        names = desk.style.listed(clients)
        english, french = (
            f"nothing is owed by {names}, so nothing changes",
            f"rien n'est dû par {names} : rien ne change",
        )
        return [fact(desk, "what_if", 0, english, french), *facts.outlook(desk)]
    return _supposing(WhatIf(late=[LatePayment(client=name, days=query.delay_days) for name in owing]), desk)[1]


def _can_spend(amount: Decimal, query: Query, desk: Desk) -> list[Fact]:
    day = max(desk.as_of + ONE_DAY, query.period.start if query.period else dt.date.min)
    every = query.every
    if every == "year":
        # A yearly cost, such as a salary, is paid month by month.
        amount, every = rounded(amount / 12), "month"
    label = desk.style.say("the new cost", "la nouvelle dépense")
    other, found = _supposing(WhatIf(items=[PlannedItem(label=label, date=day, amount=-amount, every=every)]), desk)
    days = [one for one in other.forecast.days if one.date >= day]
    return [*_verdict(min(one.balance for one in days), min(one.low for one in days), desk), *found]


def _no_price(query: Query, desk: Desk) -> list[Fact]:
    if query.focus != "afford":
        return []
    english = "for a yes or a no on a purchase or a hire, give its cost; here is the forecast as it stands"
    french = "pour un oui ou un non sur un achat ou une embauche, donnez son coût ; voici la prévision actuelle"
    return [fact(desk, "no_amount", None, english, french)]


def _on_the_day(query: Query, desk: Desk) -> list[Fact]:
    asked = [one for one in desk.forecast.days[:-1] if query.period and one.date == query.period.end]
    return [Fact("on_the_day", one.balance, facts.forecast_on(one, desk)) for one in asked]


def _dated_items(query: Query, desk: Desk) -> list[Fact]:
    items = [item for item in desk.forecast.scheduled if query.period and item.date in query.period]
    if not items:
        return []
    totals, during = Flows.of(items), desk.style.during(Period(items[0].date, items[-1].date))
    came, went = desk.style.roughly(totals.income), desk.style.roughly(totals.expenses)
    english = f"{during}, invoices and regular items should bring {came} in and take {went} out"
    french = f"{during}, factures et opérations régulières devraient apporter {came} et coûter {went}"
    return [fact(desk, "scheduled", totals.net, english, french)]


def _next_payment(query: Query, desk: Desk) -> list[Fact]:
    style, name = desk.style, query.subject
    items = select(query.rows, desk.forecast.scheduled, desk)
    items = [item for item in items if query.period and item.date in query.period] or items
    if not items:
        english, french = (
            f"the forecast holds no regular {name} payment",
            f"aucun paiement régulier « {name} » n'est prévu",
        )
        lately = -net(select(query.rows, desk.within(Period.ending(desk.as_of, 31)), desk))
        if query.focus != "afford" or lately <= 0:
            return [fact(desk, "next_payment", None, english, french), *facts.outlook(desk)]
        english += f", so this takes the {style.money(lately)} of the past month"
        french += f" : je retiens les {style.money(lately)} du mois écoulé"
        return [*_can_spend(lately, query, desk), fact(desk, "next_payment", lately, english, french)]
    date = items[0].date
    amount = abs(net(item for item in items if item.date == date))
    after = next(one for one in desk.forecast.days if one.date == date)
    about, day, then = style.roughly(amount), style.day(date), facts.forecast_on(after, desk)
    english = f"the next {name} payment, about {about}, is expected on {day}"
    found = [
        fact(
            desk,
            "next_payment",
            amount,
            english,
            f"le prochain paiement « {name} », environ {about}, est attendu le {day}",
        ),
        fact(desk, "after", after.balance, f"after it, {then}", f"ensuite, {then}"),
    ]
    return [*_verdict(after.balance, after.low, desk), *found] if query.focus == "afford" else found


def _verdict(expected: Decimal, poor_case: Decimal, desk: Desk) -> list[Fact]:
    if not desk.knows_balance:
        return []
    if expected < 0:
        return [fact(desk, "verdict", "no", "no, on this forecast you would be short", "non, la trésorerie manquerait")]
    if poor_case < 0:
        english = "probably, but it is tight: in a poor case you would be short"
        return [fact(desk, "verdict", "probably", english, "sans doute, mais la trésorerie peut venir à manquer")]
    return [fact(desk, "verdict", "yes", "yes, on this forecast you can cover it", "oui, d'après cette prévision")]


def _bills_to_pay(query: Query, desk: Desk) -> list[Fact]:
    style, scope = desk.style, narrowed(query, desk)
    last = desk.forecast.days[-1].date
    period = (
        Period(query.period.start, min(query.period.end, last)) if query.period else Period(desk.as_of + ONE_DAY, last)
    )
    names_a_party = all(one.on == "payee" for group in query.rows.only for one in group)
    bills = chosen(desk.payables, query.rows, desk) if names_a_party else desk.payables
    bills = [bill for bill in bills if not query.period or bill.due <= query.period.end]
    if desk.supplier_bills:
        listing = style.listed([f"{bill.client} ({style.money(bill.owed)}, {style.day(bill.due)})" for bill in bills])
        amount = f"{style.money(owed(bills))}{': ' + listing if bills else ''}"
        english, french = f"open supplier bills come to {amount}", f"les factures fournisseurs à régler font {amount}"
    else:
        english = "the books hold no supplier bill, so I cannot tell what you owe"
        french = "aucune facture fournisseur n'est chargée : je ne connais pas vos dettes"
    found = [fact(desk, "payables", owed(bills) if desk.supplier_bills else None, english, french)]
    items = [
        item for item in going("expense", select(query.rows, desk.forecast.scheduled, desk)) if item.date in period
    ]
    if period.start > period.end:
        return found
    listing = style.listed(
        [f"{name_of(item, desk)} ({style.roughly(-item.amount)}, {style.day(item.date)})" for item in items],
        2 * MAX_LISTED,
    )
    total, during = style.roughly(-net(items)), style.during(period)
    detail = style.say(f": {listing}", f" : {listing}") if items else ""
    english = f"payments expected{scope} {during}, regular costs included, come to about {total}{detail}"
    french = f"les paiements attendus{scope} {during}, charges régulières comprises, font environ {total}{detail}"
    scheduled = fact(desk, "scheduled", -net(items), english, french)
    # Bills have no category: their total is not that of the rent.
    return [scheduled, *found] if query.subject else [*found, scheduled]
