"""Answers on what stands out."""

from pecule.cash.books import category_of
from pecule.cash.desk import Desk
from pecule.cash.questions.about_flows import as_facts, fact, past_period, select
from pecule.cash.questions.about_invoices import narrowed
from pecule.cash.questions.query import Query
from pecule.cash.questions.subjects import transaction_source, voice_of
from pecule.cash.wording.reply import Reply
from pecule.cash.wording.style import MAX_LISTED
from pecule.narration.script import Fact
from pecule.questions.answers import doubles
from pecule.questions.rows import passing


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
    period = past_period(query, desk)
    pairs = doubles.pairs_in(passing(transaction_source(desk).rows_around(desk.span), query.rows), period)
    heading = f"{narrowed(query, desk)} {desk.style.during(period)}".strip()
    return Reply(as_facts(doubles.remarks_on(pairs, heading, voice_of(desk)), desk))
