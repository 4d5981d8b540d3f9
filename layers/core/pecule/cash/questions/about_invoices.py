"""Answers on open invoices, and the reminder for them."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from pecule.cash.books import Bill, owed
from pecule.cash.clients.reminder import Reminder, draft_reminder
from pecule.cash.desk import Desk
from pecule.cash.questions.about_flows import fact
from pecule.cash.questions.query import Query
from pecule.cash.questions.subjects import chosen, voice_of
from pecule.cash.wording import facts
from pecule.cash.wording.reply import Reply
from pecule.cash.wording.style import MAX_LISTED
from pecule.narration.script import Fact
from pecule.periods import ONE_DAY, Period
from pecule.questions.answers.telling import Telling
from pecule.questions.rows import QueryData


def narrowed(query: Query, desk: Desk) -> str:
    """The question's names, amounts and exclusions, restated."""
    filters = Telling(query.rows, QueryData(desk.as_of, desk.span, lambda _: []), voice_of(desk)).filters
    return f" {filters}" if filters else ""


def overdue(query: Query, desk: Desk) -> Reply:
    if query.focus == "upcoming":
        return _upcoming(query, desk)
    if query.focus == "receipts":
        return _receipts(query, desk)
    style = desk.style
    late, later = (chosen(bills, query.rows, desk) for bills in (desk.overdue, desk.upcoming))
    scope = narrowed(query, desk)
    if query.older_than_days is not None:
        late = [bill for bill in late if bill.days_overdue > query.older_than_days]
        days = style.counted(query.older_than_days, "day", "jour")
        scope += style.say(f" by more than {days}", f" depuis plus de {days}")
    if query.period and query.period.start < desk.as_of:
        late = [bill for bill in late if bill.due in query.period]
        during = style.during(query.period)
        scope += style.say(f" that fell due {during}", f" à échéance {during}")
    found = [_narrowed_total(late, scope, desk), facts.overdue(desk)] if scope else [facts.overdue(desk)]
    if scope and desk.overdue:
        text = found[1].text
        found[1] = fact(desk, "overdue", found[1].value, f"in all, {text}", f"en tout, {text}")
    found[1:1] = _details(late, query, desk)
    if later and query.older_than_days is None:
        open_bills = chosen(desk.open_bills, query.rows, desk)
        due, whole = style.money(owed(later)), style.money(owed(open_bills))
        count = style.counted(len(open_bills), "invoice", "facture")
        english = f"{due}{narrowed(query, desk)} is not yet due, which makes {whole} owed in all, on {count}"
        french = f"{due}{narrowed(query, desk)} ne sont pas encore échus, soit {whole} dus en tout, sur {count}"
        found.append(fact(desk, "upcoming", owed(later), english, french))
    return Reply(found, None if scope else facts.chase(desk))


def _narrowed_total(bills: Sequence[Bill], scope: str, desk: Desk) -> Fact:
    amount, count = desk.style.money(owed(bills)), desk.style.counted(len(bills), "invoice", "facture")
    english = f"invoices overdue{scope}: {amount}, on {count}"
    return fact(desk, "older", owed(bills), english, f"factures en retard{scope} : {amount}, sur {count}")


def _details(late: Sequence[Bill], query: Query, desk: Desk) -> list[Fact]:
    if not late:
        return []
    style, debtors, oldest = desk.style, by_client(late, desk), late[0]
    age = style.counted(oldest.days_overdue, "day", "jour")
    found = [
        fact(desk, "debtors", None, f"it is owed by {debtors}", f"les débiteurs sont {debtors}"),
        fact(
            desk,
            "oldest",
            oldest.days_overdue,
            f"the oldest, {oldest.id} from {oldest.client} ({style.money(oldest.owed)}), is {age} overdue",
            f"la plus ancienne, {oldest.id} de {oldest.client} ({style.money(oldest.owed)}), a {age} de retard",
        ),
    ]
    if query.rows.measure != "total":
        is_largest = query.rows.measure == "largest"
        ranked = sorted(late, key=lambda bill: bill.owed, reverse=is_largest)[: query.rows.limit or 1]
        named = style.listed([f"{bill.id} ({bill.client}, {style.money(bill.owed)})" for bill in ranked])
        english, french = ("largest", "élevé") if is_largest else ("smallest", "faible")
        found.append(
            fact(desk, "ranked", ranked[0].owed, f"the {english}: {named}", f"le montant le plus {french} : {named}")
        )
    return found


def _upcoming(query: Query, desk: Desk) -> Reply:
    style = desk.style
    period = query.period
    bills = [
        bill for bill in chosen(desk.upcoming, query.rows, desk) if not period or bill.due in _from_today(period, desk)
    ]
    when = style.say(f"from {style.day(desk.as_of)}", f"à partir du {style.day(desk.as_of)}")
    when = f"{style.during(period) if period else when}{narrowed(query, desk)}"
    amount, count = style.money(owed(bills)), style.counted(len(bills), "invoice", "facture")
    english, french = f"{amount} falls due {when}, on {count}", f"{amount} arrivent à échéance {when}, sur {count}"
    if not bills:
        english, french = f"no invoice falls due {when}", f"aucune facture n'arrive à échéance {when}"
    found = [fact(desk, "upcoming", owed(bills), english, french), *expected(bills, desk)]
    return Reply([*found, facts.overdue(desk)] if desk.overdue else found, facts.chase(desk))


def _receipts(query: Query, desk: Desk) -> Reply:
    """By each client's habits, overdue invoices included; then by the due dates."""
    style = desk.style
    period = query.period or Period(desk.as_of + ONE_DAY, desk.forecast.days[-1].date)
    bills = []
    for bill in chosen(desk.open_bills, query.rows, desk):
        if desk.payers[bill.client].expected_date(bill) in period:
            bills.append(bill)
    amount, count = style.money(owed(bills)), style.counted(len(bills), "invoice", "facture")
    when, payers = f"{style.during(period)}{narrowed(query, desk)}", by_client(bills, desk)
    english = f"going by how clients usually pay, {amount} should come in {when}, on {count}"
    french = f"d'après les habitudes des clients, {amount} devraient rentrer {when}, sur {count}"
    if bills:
        english, french = f"{english}: {payers}", f"{french} : {payers}"
    english += ". Takings with no invoice are not counted"
    french += ". Les recettes sans facture ne sont pas comptées"
    due = _upcoming(query.model_copy(update={"period": period}), desk)
    return Reply([fact(desk, "receipts", owed(bills), english, french), due.facts[0], facts.overdue(desk)], due.action)


def _from_today(period: Period, desk: Desk) -> Period:
    """A period ahead starts tomorrow, and what is due today is still to come."""
    return Period(desk.as_of, period.end) if (period.start - desk.as_of).days == 1 else period


def by_client(bills: Sequence[Bill], desk: Desk) -> str:
    amounts: dict[str, Decimal] = defaultdict(Decimal)
    for bill in bills:
        amounts[bill.client] += bill.owed
    return desk.style.ranked(dict(sorted(amounts.items(), key=lambda pair: -pair[1])))


def expected(bills: Sequence[Bill], desk: Desk) -> list[Fact]:
    style, found = desk.style, []
    for turn, bill in enumerate(bills[:MAX_LISTED], 1):
        what, due = f"{bill.id} ({bill.client}, {style.money(bill.owed)})", style.day(bill.due)
        day = style.day(desk.payers[bill.client].expected_date(bill))
        english = f"invoice {what}, due {due}, is expected around {day}"
        french = f"la facture {what}, à échéance le {due}, est attendue vers le {day}"
        found.append(fact(desk, f"invoice_{turn}", bill.owed, english, french))
    return found


def invoice(bill: Bill, desk: Desk) -> Reply:
    style = desk.style
    if not bill.owed:
        what = f"{bill.id} ({bill.client}, {style.money(bill.amount)})"
        when = style.say(f" on {style.day(bill.settled)}", f" le {style.day(bill.settled)}") if bill.settled else ""
        return Reply(
            [
                fact(
                    desk,
                    "invoice",
                    bill.amount,
                    f"invoice {what} was paid{when}",
                    f"la facture {what} a été réglée{when}",
                )
            ]
        )
    if not bill.is_overdue:
        state = fact(desk, "state", bill.days_overdue, "it is unpaid, and not yet due", "elle n'est ni réglée ni échue")
        return Reply([*expected([bill], desk), state])
    days = style.counted(bill.days_overdue, "day", "jour")
    state = fact(desk, "state", bill.days_overdue, f"it is {days} overdue", f"elle a {days} de retard")
    action = None if bill.doubts else style.say(f"send {bill.client} a reminder", f"relancer {bill.client}")
    return Reply([*expected([bill], desk), state], action)


def reminder_for(query: Query, desk: Desk) -> Reminder | None:
    """For the client named or, when the question points at nobody, for the one most worth chasing."""
    name = query.client or next((one.client for one in desk.risks if one.overdue), None)
    return draft_reminder(desk, name) if name else None


def reminder(query: Query, desk: Desk) -> Reply:
    style, draft = desk.style, reminder_for(query, desk)
    if draft is None:
        english = f"{query.client} has no overdue invoice" if query.client else "no invoice is overdue"
        french = f"{query.client} n'a aucune facture en retard" if query.client else "aucune facture n'est en retard"
        return Reply(
            [fact(desk, "reminder", 0, f"{english}, so there is no reminder to write", f"{french} : rien à relancer")]
        )
    amount, numbers = style.money(draft.total), style.listed(draft.invoices)
    english = f"a {draft.tone} reminder is drafted for {draft.client}, about {amount} overdue on {numbers}"
    french = f"une relance est prête pour {draft.client}, au sujet de {amount} en retard sur {numbers}"
    found = [
        fact(desk, "reminder", draft.total, english, french),
        fact(desk, "tone", None, "its tone follows the oldest invoice's age", "le ton suit l'ancienneté du retard"),
        *(Fact(f"held_{turn}", None, reason.removesuffix(".")) for turn, reason in enumerate(draft.held, 1)),
        fact(desk, "not_sent", None, "nothing has been sent: a question never sends mail", "rien n'a été envoyé"),
    ]
    action = style.say(
        "read it with `pecule cash remind`, then add `--send`",
        "la relire avec `pecule cash remind`, puis ajouter `--send`",
    )
    return Reply(found, None if draft.held else action)
