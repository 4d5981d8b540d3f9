"""Answers on what clients owe and how they pay."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from pecule.cash.books import Bill, client_of, net, owed
from pecule.cash.clients.reminder import Reminder, draft_reminder
from pecule.cash.clients.risk import ClientRisk
from pecule.cash.desk import Desk
from pecule.cash.flows import breakdown, going
from pecule.cash.questions.about_flows import past_period
from pecule.cash.questions.query import Query
from pecule.cash.wording import facts
from pecule.cash.wording.reply import Reply
from pecule.cash.wording.style import MAX_LISTED, counted, listed
from pecule.narration.script import Fact
from pecule.periods import english_day

MAX_RISKS_TOLD = 3


def overdue(query: Query, desk: Desk) -> Reply:
    if query.focus == "upcoming":
        return _upcoming(query, desk)
    money, found = desk.style.money, [facts.overdue(desk)]
    if desk.overdue:
        oldest = desk.overdue[0]
        age = f"the oldest, {oldest.id} from {oldest.client}, is {counted(oldest.days_overdue, 'day')} overdue"
        found += [
            Fact("debtors", None, f"it is owed by {_by_client(desk.overdue, desk)}"),
            Fact("oldest", oldest.days_overdue, age),
        ]
    if query.older_than_days is not None:
        old = [bill for bill in desk.overdue if bill.days_overdue > query.older_than_days]
        age = f"more than {counted(query.older_than_days, 'day')} overdue"
        text = f"{money(owed(old))} is {age}, from {_by_client(old, desk)}" if old else f"nothing is {age}"
        found = [Fact("older", owed(old), text), replace(found[0], text=f"in all, {found[0].text}")]
    if desk.overdue and query.period and query.period.start < desk.as_of:
        part = owed(bill for bill in desk.overdue if bill.due in query.period)
        found.append(Fact("overdue_in_period", part, f"of the total, {money(part)} fell due {query.period.during}"))
    if later := owed(desk.upcoming):
        in_all = f", which makes {money(owed(desk.open_bills))} owed in all" if desk.overdue else ""
        found.append(Fact("upcoming", later, f"{'another ' * bool(in_all)}{money(later)} is not yet due{in_all}"))
    return Reply(found, facts.chase(desk))


def _upcoming(query: Query, desk: Desk) -> Reply:
    bills = [bill for bill in desk.upcoming if not query.period or bill.due in query.period]
    when = query.period.during if query.period else f"from {english_day(desk.as_of)}"
    total = f"{desk.style.money(owed(bills))} falls due {when}, on {counted(len(bills), 'invoice')}"
    found = [Fact("upcoming", owed(bills), total if bills else f"no invoice falls due {when}"), *_expected(bills, desk)]
    return Reply([*found, facts.overdue(desk)] if desk.overdue else found, facts.chase(desk))


def _by_client(bills: Sequence[Bill], desk: Desk) -> str:
    amounts: dict[str, Decimal] = defaultdict(Decimal)
    for bill in bills:
        amounts[bill.client] += bill.owed
    return desk.style.ranked(dict(sorted(amounts.items(), key=lambda pair: -pair[1])))


def _expected(bills: Sequence[Bill], desk: Desk) -> list[Fact]:
    return [
        Fact(
            f"invoice_{n}",
            bill.owed,
            f"invoice {bill.id} ({bill.client}, {desk.style.money(bill.owed)}), due {english_day(bill.due)}, "
            f"is expected around {english_day(desk.payers[bill.client].expected_date(bill))}",
        )
        for n, bill in enumerate(bills[:MAX_LISTED], 1)
    ]


def client(query: Query, desk: Desk) -> Reply:
    if query.invoice:
        return _invoice(next(bill for bill in desk.bills if bill.id == query.invoice), desk)
    if not query.client:
        return _largest_clients(query, desk)
    standing = next((one for one in desk.risks if one.client == query.client), None)
    if standing is None:
        return Reply([*_receipts(query, desk), Fact("no_invoices", None, f"there is no invoice for {query.client}")])
    bills = [bill for bill in desk.open_bills if bill.client == query.client]
    found, receipts = [_standing(standing, "risk"), *_expected(bills, desk)], _receipts(query, desk)
    return Reply([*receipts, *found] if query.period else [*found, *receipts], standing.next_step)


def _invoice(bill: Bill, desk: Desk) -> Reply:
    if not bill.owed:
        when = f" on {english_day(bill.settled)}" if bill.settled else ""
        text = f"invoice {bill.id} ({bill.client}, {desk.style.money(bill.amount)}) was paid{when}"
        return Reply([Fact("invoice", bill.amount, text)])
    state = f"{counted(bill.days_overdue, 'day')} overdue" if bill.is_overdue else "unpaid, and not yet due"
    action = f"send {bill.client} a reminder" if bill.is_overdue else None
    return Reply([*_expected([bill], desk), Fact("state", bill.days_overdue, f"it is {state}")], action)


def _receipts(query: Query, desk: Desk) -> list[Fact]:
    own = [item for item in desk.transactions if client_of(item) == query.client]
    period = past_period(query, desk)
    found = []
    for direction, wording in (("income", "received from"), ("expense", "paid to")):
        if moved := [item for item in own if (item.amount > 0) == (direction == "income")]:
            total = abs(net(item for item in moved if item.date in period))
            text = f"the ledger shows {desk.style.money(total)} {wording} {query.client} {period.during}"
            found.append(Fact(direction, total, text))
    return found


def _largest_clients(query: Query, desk: Desk) -> Reply:
    period = past_period(query, desk)
    paid = breakdown("income", filter(client_of, going("income", desk.within(period))), client_of)
    if paid:
        text = f"your {counted(len(paid), 'client')} by money received {period.during}: {desk.style.ranked(paid)}"
        return Reply([Fact("clients", len(paid), text)])
    found = [Fact("clients", None, f"no receipt names a client {period.during}")]
    if desk.open_bills:
        found.append(Fact("debtors", None, f"open invoices are owed by {_by_client(desk.open_bills, desk)}"))
    return Reply(found)


def risk(query: Query, desk: Desk) -> Reply:
    if query.client:
        return client(query, desk)
    if query.focus == "reliable":
        judged = (one for one in desk.risks if one.settled_invoices and one.risk == "LOW")
        best = sorted(judged, key=lambda one: (one.days_overdue, one.average_delay))[:MAX_RISKS_TOLD]
        found = [_standing(one, f"client_{n}") for n, one in enumerate(best, 1)]
        return Reply(found or [Fact("reliable", 0, "no client has both a payment record and a low risk")])
    risky = [one for one in desk.risks if one.risk != "LOW"]
    if not risky:
        return Reply([Fact("risky", 0, "every client is at low risk"), facts.overdue(desk)], facts.chase(desk))
    found = [_standing(one, f"client_{n}") for n, one in enumerate(risky[:MAX_RISKS_TOLD], 1)]
    if others := [one.client for one in risky[MAX_RISKS_TOLD:]]:
        found.append(Fact("others", len(others), f"also above low risk: {listed(others)}"))
    return Reply(found, f"with {risky[0].client}, {risky[0].next_step}")


def _standing(one: ClientRisk, name: str) -> Fact:
    return Fact(name, one.risk, f"{one.client} is {one.risk} risk: it {one.evidence.replace('; ', ', and ')}")


def reminder_for(query: Query, desk: Desk) -> Reminder | None:
    """For the client named, or else for the one most worth chasing."""
    name = query.client or next((one.client for one in desk.risks if one.overdue), None)
    return draft_reminder(desk, name) if name else None


def reminder(query: Query, desk: Desk) -> Reply:
    draft = reminder_for(query, desk)
    if draft is None:
        nothing = f"{query.client} has no overdue invoice" if query.client else "no invoice is overdue"
        return Reply([Fact("reminder", 0, f"{nothing}, so there is no reminder to write")])
    about = f"{desk.style.money(draft.total)} overdue on {listed(draft.invoices)}"
    found = [
        Fact("reminder", draft.total, f"a {draft.tone} reminder is drafted for {draft.client}, about {about}"),
        Fact("not_sent", None, "nothing has been sent: a question never sends mail"),
    ]
    return Reply(found, "read it with `pecule cash remind`, then add `--send`")
