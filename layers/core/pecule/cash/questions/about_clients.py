"""Answers on clients: what one owes, and how they pay."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from pecule.cash.books import Bill, net
from pecule.cash.clients.risk import ClientRisk
from pecule.cash.desk import Desk
from pecule.cash.questions.about_flows import fact, past_period
from pecule.cash.questions.about_invoices import expected, invoice, narrowed
from pecule.cash.questions.query import ON_PACE, Query
from pecule.cash.questions.subjects import chosen
from pecule.cash.wording import facts
from pecule.cash.wording.reply import Reply
from pecule.cash.wording.style import MAX_LISTED
from pecule.money import format_number, rounded
from pecule.narration.script import Fact

MAX_RISKS_TOLD = 3
MAX_INVOICES_LISTED = 15


def client(query: Query, desk: Desk) -> Reply:
    if query.invoice:
        return invoice(next(bill for bill in desk.bills if bill.id == query.invoice), desk)
    style = desk.style
    if not query.client:
        names = list(desk.payers) or desk.clients
        count, listing = style.counted(len(names), "client", "client"), style.listed(names, 3 * MAX_LISTED)
        return Reply([fact(desk, "clients", len(names), f"the books name {count}: {listing}", f"{count} : {listing}")])
    standing = next((one for one in desk.risks if one.client == query.client), None)
    if standing is None:
        english, french = f"there is no invoice for {query.client}", f"aucune facture n'est adressée à {query.client}"
        return Reply([*_receipts(query, desk), fact(desk, "no_invoices", None, english, french)])
    bills = [bill for bill in desk.open_bills if bill.client == query.client]
    found, receipts = [_standing(standing, "risk", desk), *expected(bills, desk)], _receipts(query, desk)
    return Reply([*receipts, *found] if query.period else [*found, *receipts], standing.next_step)


def _receipts(query: Query, desk: Desk) -> list[Fact]:
    own = [item for item in desk.transactions if desk.party_of(item) == query.client]
    period, found = past_period(query, desk), []
    during = desk.style.during(period)
    for name, english, french in (("income", "received from", "reçus de"), ("expense", "paid to", "versés à")):
        moved = [item for item in own if (item.amount > 0) == (name == "income")]
        if moved:
            total = abs(net(item for item in moved if item.date in period))
            money = desk.style.money(total)
            english = f"the ledger shows {money} {english} {query.client} {during}"
            found.append(fact(desk, name, total, english, f"la banque montre {money} {french} {query.client} {during}"))
    return found


def risk(query: Query, desk: Desk) -> Reply:
    if query.focus in ON_PACE:
        return _days_to_pay(query, desk)
    if query.client:
        return client(query, desk)
    left_out = {one.name for one in query.rows.without}
    risks, most = [one for one in desk.risks if one.client not in left_out], query.rows.limit or MAX_RISKS_TOLD
    if query.focus == "reliable":
        judged = (one for one in risks if one.settled_invoices and one.risk == "LOW")
        best = sorted(judged, key=lambda one: (one.days_overdue, one.average_delay))[:most]
        none = fact(
            desk,
            "reliable",
            0,
            "no client has both a payment record and a low risk",
            "aucun client n'a à la fois un historique de paiement et un risque faible",
        )
        return Reply([_standing(one, f"client_{turn}", desk) for turn, one in enumerate(best, 1)] or [none])
    risky = [one for one in risks if one.risk != "LOW"]
    if not risky:
        scope = narrowed(query, desk)
        calm = fact(
            desk, "risky", 0, f"every client{scope} is at low risk", f"tous les clients{scope} sont à faible risque"
        )
        return Reply([calm, facts.overdue(desk)], facts.chase(desk))
    found = [_standing(one, f"client_{turn}", desk) for turn, one in enumerate(risky[:most], 1)]
    if others := desk.style.listed([one.client for one in risky[most:]]):
        found.append(fact(desk, "others", None, f"also above low risk: {others}", f"à surveiller aussi : {others}"))
    return Reply(found, f"{desk.style.say('with', 'avec')} {risky[0].client}, {risky[0].next_step}")


def _standing(one: ClientRisk, name: str, desk: Desk) -> Fact:
    level = desk.style.level(one.risk)
    english = f"{one.client} is {level} risk: it {one.evidence.replace('; ', ', and ')}"
    return fact(desk, name, one.risk, english, f"{one.client} présente un risque {level} : ce client {one.evidence}")


def _days_to_pay(query: Query, desk: Desk) -> Reply:
    bills = [bill for bill in chosen(desk.bills, query.rows, desk) if bill.settled]
    scope = narrowed(query, desk)
    if query.period:
        bills = [bill for bill in bills if bill.settled and bill.settled in query.period]
        scope += f" {desk.style.during(query.period)}"
    if not bills:
        english, french = f"no invoice has a dated payment{scope}", f"aucune facture n'a de règlement daté{scope}"
        return Reply([fact(desk, "days_to_pay", None, english, french)])
    if query.focus == "paid_late":
        return _paid_late(bills, scope, desk)
    by_client: dict[str, list[Bill]] = defaultdict(list)
    for bill in bills:
        by_client[bill.client].append(bill)
    is_fastest = query.focus == "fastest"
    ranked = sorted(by_client, key=lambda name: _lateness(by_client[name]), reverse=not is_fastest)
    each = [_pace(f"client_{turn}", name, by_client[name], desk) for turn, name in enumerate(ranked[:MAX_LISTED], 1)]
    if query.focus == "days_to_pay":
        who = desk.style.say(f"invoices settled{scope}", f"factures réglées{scope}")
        everyone = _pace("days_to_pay", who, bills, desk)
        return Reply([everyone, *each] if len(ranked) > 1 else [everyone])
    english, french = ("fastest", "rapide") if is_fastest else ("slowest", "lent")
    first = fact(
        desk,
        english,
        ranked[0],
        f"the {english} payer{scope} is {ranked[0]}",
        f"le client le plus {french} à payer{scope} est {ranked[0]}",
    )
    return Reply([first, *each])


def _paid_late(settled: Sequence[Bill], scope: str, desk: Desk) -> Reply:
    style = desk.style
    delays = [((bill.settled - bill.due).days, bill) for bill in settled if bill.settled and bill.settled > bill.due]
    items = []
    for days, bill in sorted(delays, key=lambda pair: -pair[0]):
        items.append(f"{bill.id} ({bill.client}, {style.money(bill.amount)}, {style.counted(days, 'day', 'jour')})")
    english = f"invoices paid late{scope}: {len(items)} of the {len(settled)} settled"
    french = f"factures réglées en retard{scope} : {len(items)} sur {len(settled)}"
    found = [fact(desk, "paid_late", len(items), english, french)]
    if items:
        listing = style.listed(items, MAX_INVOICES_LISTED)
        found.append(
            fact(desk, "invoices", None, f"longest delay first: {listing}", f"par retard décroissant : {listing}")
        )
    return Reply(found)


def _lateness(bills: Sequence[Bill]) -> Decimal:
    return _mean([(bill.settled - bill.due).days for bill in bills if bill.settled])


def _mean(days: Sequence[int]) -> Decimal:
    return rounded(Decimal(sum(days)) / len(days), 1)


def _pace(name: str, who: str, bills: Sequence[Bill], desk: Desk) -> Fact:
    style, late = desk.style, _lateness(bills)
    waits = [(bill.settled - bill.issued).days for bill in bills if bill.settled and bill.issued]
    days = format_number(abs(late), style.language)
    text = style.say(
        f"{days} days {'after' if late >= 0 else 'before'} the due date",
        f"{days} j {'après' if late >= 0 else 'avant'} l'échéance",
    )
    if waits:
        wait = format_number(_mean(waits), style.language)
        text = style.say(f"{wait} days after issue, or {text}", f"{wait} j après l'émission, soit {text}")
    overdue = sum(bill.settled > bill.due for bill in bills if bill.settled)
    count = style.counted(len(bills), "invoice", "facture")
    count += style.say(f" ({overdue} paid late)", f" (dont {overdue} en retard)")
    english, french = f"{who}: paid on average {text}, over {count}", f"{who} : paiement en moyenne {text}, sur {count}"
    return fact(desk, name, _mean(waits) if waits else late, english, french)
