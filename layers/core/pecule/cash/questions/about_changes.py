"""Answers on what stands out."""

from collections import defaultdict
from itertools import pairwise

from pecule.cash.books import category_of
from pecule.cash.desk import Desk
from pecule.cash.questions.about_flows import fact, name_of, past_period, select
from pecule.cash.questions.query import Query
from pecule.cash.wording.reply import Reply
from pecule.cash.wording.style import MAX_LISTED
from pecule.ledger.transactions import Transaction
from pecule.narration.script import Fact
from pecule.text import fold

DOUBLE_WITHIN_DAYS = 5


def anomalies(query: Query, desk: Desk) -> Reply:
    if query.focus == "doubles":
        return _doubles(query, desk)
    style, period = desk.style, past_period(query, desk)
    categories = {category_of(item) for item in select(query.rows, desk.transactions, desk)}
    found = [one for one in desk.anomalies if one.date in period and one.category in categories]
    during = style.during(period)
    if not found:
        scope = f" ({query.subject})" if query.subject else ""
        english, french = (
            f"nothing large enough to matter stands out{scope} {during}",
            f"rien de notable{scope} {during}",
        )
        return Reply([fact(desk, "anomalies", 0, english, french)])
    count = style.counted(len(found), "item", "anomalie")
    english = f"{count} {'stands' if len(found) == 1 else 'stand'} out {during}"
    listing = [Fact(f"anomaly_{turn}", one.amount, one.text) for turn, one in enumerate(found[:MAX_LISTED], 1)]
    worries = [one for one in found if (one.type == "expense") == (one.kind != "drop") or one.kind == "missing"]
    action = None
    if worries:
        category, day = worries[0].category, style.day(worries[0].date)
        action = style.say(f"check the {category} entries around {day}", f"vérifier « {category} » autour du {day}")
    return Reply([fact(desk, "anomalies", len(found), english, f"{count} {during}"), *listing], action)


def _doubles(query: Query, desk: Desk) -> Reply:
    style, period = desk.style, past_period(query, desk)
    alike: dict[tuple[object, ...], list[Transaction]] = defaultdict(list)
    for item in select(query.rows, desk.transactions, desk):
        if item.amount < 0:
            alike[item.amount, category_of(item), desk.party_of(item) or fold(item.label)].append(item)
    pairs = [
        (first, second)
        for items in alike.values()
        for first, second in pairwise(items)
        if (second.date - first.date).days <= DOUBLE_WITHIN_DAYS and second.date in period
    ]
    pairs.sort(key=lambda pair: pair[1].date, reverse=True)
    during = style.during(period)
    rule = style.say(
        f"the same amount to the same party within {DOUBLE_WITHIN_DAYS} days",
        f"même montant, même tiers, à {DOUBLE_WITHIN_DAYS} jours d'écart au plus",
    )
    if not pairs:
        english, french = f"no payment looks doubled {during} ({rule})", f"aucun paiement en double {during} ({rule})"
        return Reply([fact(desk, "doubles", 0, english, french)])
    count = style.counted(len(pairs), "payment", "paiement")
    english, french = (
        f"{count} may have been made twice {during} ({rule})",
        f"{count} peut-être en double {during} ({rule})",
    )
    found = [fact(desk, "doubles", len(pairs), english, french)]
    for turn, (first, second) in enumerate(pairs[:MAX_LISTED], 1):
        what = f"{first.label or name_of(first, desk)}, {style.money(-first.amount)}"
        days = style.day(first.date), style.day(second.date)
        english, french = f"{what}, on {days[0]} and {days[1]}", f"{what}, le {days[0]} et le {days[1]}"
        found.append(fact(desk, f"double_{turn}", -first.amount, english, french))
    return Reply(found)
