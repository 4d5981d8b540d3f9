"""Sends a query to the code that answers it, or says why the books cannot."""

from collections.abc import Callable
from dataclasses import replace

from pecule.cash.desk import Desk
from pecule.cash.questions import about_changes, about_clients, about_flows, about_future
from pecule.cash.questions.query import Intent, Query
from pecule.cash.wording import facts
from pecule.cash.wording.reply import Reply
from pecule.cash.wording.style import listed
from pecule.narration.script import Fact
from pecule.periods import english_day

HELP = (
    "you can ask about your balance, income and spending, overdue invoices, one client, who pays late, the next "
    "30 days, anything unusual, or one period against another, and have a reminder drafted"
)
EXAMPLES = 'try "who owes me money?", "what did we spend on rent last month?" or "can I make payroll?"'

_FROM_THE_LEDGER: dict[Intent, Callable[[Query, Desk], Reply]] = {
    "balance": about_flows.balance,
    "summary": about_flows.summary,
    "expenses": about_flows.expenses,
    "anomalies": about_changes.anomalies,
    "compare": about_changes.compare,
    "weekly": about_flows.weekly,
}
_FROM_INVOICES: dict[Intent, Callable[[Query, Desk], Reply]] = {
    "overdue": about_clients.overdue,
    "risk": about_clients.risk,
    "reminder": about_clients.reminder,
}
_ANSWERERS = _FROM_THE_LEDGER | _FROM_INVOICES | {"client": about_clients.client, "forecast": about_future.forecast}


def answer(query: Query, desk: Desk) -> Reply:
    """For a query that meets no obstacle."""
    answerer, field = _ANSWERERS[query.intent], "client" if query.client else "category"
    first = answerer(query, desk)
    found = {fact.text: fact for fact in first.facts}
    # One draft at a time.
    for turn, name in enumerate(query.others if query.intent != "reminder" else (), 2):
        for fact in answerer(query.model_copy(update={field: name}), desk).facts:
            found.setdefault(fact.text, replace(fact, id=f"{fact.id}_for_{turn}"))
    return Reply(list(found.values()), first.action)


def obstacle(query: Query, desk: Desk) -> list[Fact]:
    """What is said in place of an answer; nothing when there is one."""
    if query.intent == "help":
        return [Fact("help", None, HELP), Fact("examples", None, EXAMPLES)]
    reason = _misunderstanding(query, desk) or _missing_data(query, desk)
    return [Fact("cannot_answer", None, reason)] if reason else []


def _misunderstanding(query: Query, desk: Desk) -> str | None:
    if query.has_impossible_date:
        return "I cannot read the date in that question: write it like 28 February 2026"
    if query.focus == "payables":
        return "I cannot answer that: the books hold the invoices that you send, not the bills that you owe"
    if query.intent == "unknown":
        return f"I cannot answer that from your transactions and invoices; {HELP}"
    if query.candidates:
        return f"that could mean {listed(query.candidates)}: ask again with one of them"
    if query.unmatched and query.intent != "forecast":
        is_about_spending = query.intent in {"expenses", "compare", "anomalies"}
        kind, known = ("categories", desk.categories) if is_about_spending else ("clients", desk.clients)
        return f'I cannot find "{query.unmatched}" in the books' + (
            f"; their {kind} are {listed(known, 8)}" if known else ""
        )
    return None


def _missing_data(query: Query, desk: Desk) -> str | None:
    if query.intent in _FROM_INVOICES:
        return None if desk.bills else f"the books hold no invoice up to {english_day(desk.as_of)}"
    if query.intent == "client":
        return None
    if not desk.transactions:
        can_do_without = query.intent in {"balance", "summary", "forecast"} and not (query.period or query.focus)
        return None if can_do_without and (desk.bills or desk.knows_balance) else facts.no_transactions(desk).text
    for period in filter(None, (query.period, query.against) if query.intent in _FROM_THE_LEDGER else ()):
        if period.end < desk.span.start or period.start > desk.as_of:
            return f"I cannot answer for {period}: the books cover {desk.span}"
    return None
