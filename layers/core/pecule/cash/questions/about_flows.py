"""Answers on money that has moved."""

import datetime as dt
from collections.abc import Sequence
from decimal import Decimal

from pecule.cash import flows
from pecule.cash.books import category_of, net
from pecule.cash.desk import Desk
from pecule.cash.flows import Flows, breakdown
from pecule.cash.questions.query import ON_INVOICES, Query
from pecule.cash.questions.subjects import invoice_source, transaction_source, voice_of
from pecule.cash.wording import facts
from pecule.cash.wording.reply import Reply
from pecule.cash.wording.style import MAX_LISTED
from pecule.ledger.transactions import Transaction
from pecule.money import ZERO, rounded
from pecule.narration.script import Fact
from pecule.periods import ONE_DAY, Period
from pecule.questions.answers.answering import tell
from pecule.questions.answers.balances import extremes
from pecule.questions.answers.telling import Remark, RowWords
from pecule.questions.query import RowQuery
from pecule.questions.rows import QueryData, QueryRow, passing

_INVOICE_WORDS = {
    "invoiced": RowWords(("amounts invoiced", "montants facturés"), ("invoice", "facture"), ("to", "à")),
    "settled": RowWords(("invoices paid in full", "factures soldées"), ("invoice", "facture"), ("by", "par")),
}
_FRENCH_CADENCES = {"weekly": "par semaine", "monthly": "par mois", "quarterly": "par trimestre", "yearly": "par an"}


def fact(desk: Desk, name: str, value: Decimal | int | str | None, english: str, french: str) -> Fact:
    return Fact(name, value, desk.style.say(english, french))


def source_of(query: Query, desk: Desk) -> QueryData:
    if query.focus in ON_INVOICES:
        return invoice_source(desk, by_settlement=query.focus == "settled")
    return transaction_source(desk)


def sums(query: Query, desk: Desk) -> Reply:
    """Whatever the engine can add up, rank or compare."""
    source, voice = source_of(query, desk), voice_of(desk)
    if query.rows.flow is not None:
        found = as_facts(tell(query.rows, source, voice, _INVOICE_WORDS.get(query.focus or "")).lines, desk)
    else:
        # A comparison that names nothing is of both sides, and of what they leave.
        lines = []
        for flow in ("in", "out", "net"):
            told = tell(query.rows.model_copy(update={"flow": flow}), source, voice).lines
            lines += told if flow == "net" else told[:1]
        found = as_facts(lines, desk)
    if query.focus == "profit":
        found.append(_not_profit(desk))
    return Reply(found)


def as_facts(lines: Sequence[Remark], desk: Desk) -> list[Fact]:
    found: dict[str, Fact] = {}
    for turn, line in enumerate(lines):
        items = desk.style.say("; ", " ; ").join(line.items)
        text = desk.style.say(f"{line.text}: {items}", f"{line.text} : {items}") if items else line.text
        name = f"{line.id}_{turn}" if line.id in found else line.id
        found[name] = Fact(name, line.value, desk.style.say(text, text))
    return list(found.values())


def _not_profit(desk: Desk) -> Fact:
    return fact(
        desk,
        "not_profit",
        None,
        "that is cash in less cash out, not an accounting profit",
        "ce sont les encaissements moins les décaissements, pas un résultat comptable",
    )


def balance(query: Query, desk: Desk) -> Reply:
    if query.focus in ("lowest", "highest"):
        return _extreme_balance(query, desk)
    if not query.period or query.period.end >= desk.as_of:
        return Reply(facts.position(desk), facts.chase(desk))
    amount = desk.balance_on(query.period.end)
    day, money = desk.style.day(query.period.end), desk.style.money(amount)
    found = fact(
        desk,
        "balance",
        amount,
        f"your {desk.balance_name} at the end of {day} was {money}",
        f"votre {desk.balance_name} au soir du {day} était de {money}",
    )
    return Reply([found, *facts.position(desk)[1:]])


def _extreme_balance(query: Query, desk: Desk) -> Reply:
    if not desk.knows_balance:
        english, french = "that takes an opening balance", "il faut pour cela un solde de départ"
        return Reply([fact(desk, "no_opening_balance", None, english, french)])
    period = past_period(query, desk).shared_with(desk.span) or desk.span
    balances, amount = {}, desk.balance_on(period.start - ONE_DAY)
    for step in range(period.days):
        day = period.start + dt.timedelta(step)
        amount += net(desk.within(Period(day, day)))
        balances[day] = amount
    name = desk.style.say("cash", "trésorerie")
    return Reply(as_facts([extremes(name, balances, voice_of(desk), is_highest=query.focus == "highest")], desk))


def summary(query: Query, desk: Desk) -> Reply:
    if query.focus == "months":
        return _months(query, desk)
    if not (query.period or query.focus):
        return facts.overview(desk)
    period, style = past_period(query, desk), desk.style
    moved = desk.within(period)
    found = [_in_and_out("net", period, Flows.of(moved), desk)]
    if query.focus == "profit":
        found.append(_not_profit(desk))
    if costs := breakdown("expense", moved):
        ranked = style.ranked(costs)
        found.append(fact(desk, "top_expenses", None, f"the spending was on {ranked}", f"les dépenses : {ranked}"))
    if period.start < desk.span.start:
        day = style.day(desk.span.start)
        found.append(fact(desk, "coverage", None, f"the books only start on {day}", f"les comptes commencent le {day}"))
    return Reply(found, facts.chase(desk) if period.end == desk.as_of else None)


def _in_and_out(name: str, period: Period, totals: Flows, desk: Desk) -> Fact:
    came, went, left = map(desk.style.money, (totals.income, totals.expenses, totals.net))
    during = desk.style.during(period)
    return fact(
        desk,
        name,
        totals.net,
        f"{during}, {came} came in and {went} went out, a net flow of {left}",
        f"{during}, {came} d'entrées et {went} de sorties, soit un flux net de {left}",
    )


def _months(query: Query, desk: Desk) -> Reply:
    style = desk.style
    months = [one for one in flows.monthly(desk) if not query.period or one.period.shared_with(query.period)]
    shown = months if query.period else months[-MAX_LISTED:]
    found = [_in_and_out(f"month_{turn}", one.period, one, desk) for turn, one in enumerate(shown, 1)]
    whole = sorted((one for one in months if one.complete), key=lambda one: one.net)
    if len(whole) > 1:
        best, worst = (f"{style.period(one.period)} ({style.money(one.net)})" for one in (whole[-1], whole[0]))
        english = f"by net flow, the best whole month is {best} and the worst {worst}"
        french = f"en flux net, le meilleur mois complet est {best} et le pire {worst}"
        found.insert(0, fact(desk, "best_month", whole[-1].net, english, french))
    return Reply(found or [facts.no_transactions(desk)])


def weekly(query: Query, desk: Desk) -> Reply:
    week = query.period or Period.ending(desk.as_of, 7)
    reply = summary(query.model_copy(update={"period": week, "focus": None}), desk)
    before = Period.ending(week.start - ONE_DAY, 7)
    if week.days != 7 or before.start not in desk.span:
        return reply
    earlier = net(desk.within(before))
    money = desk.style.money(earlier)
    english, french = f"the week before had a net flow of {money}", f"la semaine d'avant, le flux net était de {money}"
    return Reply([*reply.facts, fact(desk, "week_before", earlier, english, french)], reply.action)


def regular_costs(query: Query, desk: Desk) -> Reply:
    style = desk.style
    running = [one for one in desk.series if one.usual_amount < 0 and one.is_active(desk.as_of)]
    costs = sorted((one for one in running if select(query.rows, [one.last], desk)), key=lambda one: one.yearly_amount)
    if not costs:
        return Reply(
            [fact(desk, "regular", 0, "no such cost comes back regularly", "aucune charge de ce type ne revient")]
        )
    monthly = rounded(-sum((one.yearly_amount for one in costs), ZERO) / 12)
    items = []
    for one in costs:
        beat = one.cadence.name.lower().replace("_", "-")
        beat = style.say(beat, _FRENCH_CADENCES.get(beat, f"tous les {round(one.cadence.days)} jours"))
        items.append(f"{name_of(one.last, desk)} ({style.roughly(-one.usual_amount)} {beat})")
    about, listing = style.roughly(monthly), style.listed(items, 3 * MAX_LISTED)
    english = f"regular costs come to about {about} a month: {listing}"
    return Reply(
        [fact(desk, "regular", monthly, english, f"les charges régulières font environ {about} par mois : {listing}")]
    )


def name_of(item: Transaction, desk: Desk) -> str:
    return desk.party_of(item) or category_of(item)


def select(query: RowQuery, transactions: Sequence[Transaction], desk: Desk) -> list[Transaction]:
    """Those that pass the question's names and amounts, whatever their dates."""
    rows = [
        QueryRow(str(place), desk.as_of, item.amount, "out", desk.party_of(item), category_of(item), item.label)
        for place, item in enumerate(transactions)
    ]
    return [transactions[int(row.id)] for row in passing(rows, query)]


def past_period(query: Query, desk: Desk) -> Period:
    return query.period.until(desk.as_of) if query.period and query.period.start <= desk.as_of else desk.span
