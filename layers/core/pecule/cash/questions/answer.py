"""Sends a query to the code that answers it, or says why the books cannot."""

from collections.abc import Callable
from dataclasses import replace

from pecule.cash.desk import Desk
from pecule.cash.questions import about_changes, about_clients, about_flows, about_future, about_invoices
from pecule.cash.questions.query import ON_INVOICES, Intent, Query
from pecule.cash.questions.subjects import voice_of
from pecule.cash.questions.understanding import CashReading
from pecule.cash.wording import facts
from pecule.cash.wording.reply import Reply
from pecule.narration.script import Fact
from pecule.questions.answers.answering import not_covered

_HELP = (
    "you can ask about your balance, income and spending, amounts invoiced, overdue invoices, one client, who pays "
    "late, the weeks ahead and what-ifs, anything unusual, or one period against another, and have a reminder drafted",
    "vous pouvez m'interroger sur le solde, les encaissements et les dépenses, la facturation, les impayés, un client, "
    "les mauvais payeurs, les semaines à venir, les anomalies ou deux périodes, et faire préparer une relance",
)
_EXAMPLES = (
    'try "who owes me money?", "what did we spend on rent last month?" or "can I make payroll?"',
    "essayez « qui me doit de l'argent ? », « le loyer du mois dernier » ou « puis-je payer les salaires ? »",
)
_FROM_THE_LEDGER: dict[Intent, Callable[[Query, Desk], Reply]] = {
    "balance": about_flows.balance,
    "summary": about_flows.summary,
    "expenses": about_flows.regular_costs,
    "anomalies": about_changes.anomalies,
    "weekly": about_flows.weekly,
}
_FROM_INVOICES: dict[Intent, Callable[[Query, Desk], Reply]] = {
    "overdue": about_invoices.overdue,
    "risk": about_clients.risk,
    "reminder": about_invoices.reminder,
}
_ANSWERERS = _FROM_THE_LEDGER | _FROM_INVOICES | {"client": about_clients.client, "forecast": about_future.forecast}


def answer(query: Query, desk: Desk) -> Reply:
    """For a query that meets no obstacle."""
    if query.is_a_sum:
        return about_flows.sums(query, desk)
    answerer = _ANSWERERS[query.intent]
    first = answerer(query, desk)
    if query.intent not in ("client", "risk") or query.focus:
        return first
    found = {fact.text: fact for fact in first.facts}
    for turn, name in enumerate(query.others, 2):
        for fact in answerer(query.model_copy(update={"client": name}), desk).facts:
            found.setdefault(fact.text, replace(fact, id=f"{fact.id}_for_{turn}"))
    return Reply(list(found.values()), first.action)


def obstacle(reading: CashReading, desk: Desk) -> list[Fact]:
    """What is said in place of an answer; nothing when there is one."""
    style, query = desk.style, reading.query
    can_ask = Fact("help", None, style.say(*_HELP))
    if query.intent == "help":
        return [can_ask, Fact("examples", None, style.say(*_EXAMPLES))]
    if reading.unclear:
        reason = reading.unclear.explain(voice_of(desk))
        found = [Fact("cannot_answer", None, style.say(reason, reason))]
        if query.unmatched:
            return [*found, *_known_names(query, desk)]
        return [*found, can_ask] if reading.unclear.cause == "nothing" else found
    if query.intent == "unknown":
        reason = style.say(
            "I cannot answer that from your transactions and invoices",
            "vos opérations et vos factures ne le disent pas",
        )
        return [Fact("cannot_answer", None, reason), can_ask]
    missing = _missing_data(query, desk)
    return [Fact("cannot_answer", None, missing)] if missing else []


def _known_names(query: Query, desk: Desk) -> list[Fact]:
    style, is_on_clients = desk.style, query.intent != "unknown"
    names = style.listed(list(desk.payers) or desk.clients if is_on_clients else desk.categories, 8)
    if not names:
        return []
    if is_on_clients:
        return [Fact("known", None, style.say(f"the clients are {names}", f"les clients sont {names}"))]
    return [Fact("known", None, style.say(f"the categories are {names}", f"les catégories sont {names}"))]


def _missing_data(query: Query, desk: Desk) -> str | None:
    if query.intent in _FROM_INVOICES or query.focus in ON_INVOICES:
        if not desk.bills:
            day = desk.style.day(desk.as_of)
            return desk.style.say(f"the books hold no invoice up to {day}", f"aucune facture n'est connue au {day}")
        if not query.is_a_sum:
            return None
    elif query.intent == "client" and not query.is_a_sum:
        return None
    elif not desk.transactions:
        can_do_without = query.intent == "forecast" or (
            query.intent in ("balance", "summary") and not (query.period or query.focus or query.is_a_sum)
        )
        return None if can_do_without and (desk.bills or desk.knows_balance) else facts.no_transactions(desk).text
    if query.intent == "forecast":
        return None
    return not_covered(query.rows, about_flows.source_of(query, desk), voice_of(desk))
