"""Answers on what comes back: subscriptions, fixed costs, debts, and the debits to come."""

from collections.abc import Sequence

from pecule.budget.ahead.shapes import Commitment, Commitments, Today
from pecule.money import ZERO, rounded
from pecule.periods import Period
from pecule.questions.answers.telling import Telling
from pecule.questions.query import Slice

MAX_LISTED = 25
_CADENCES = {"par mois": "a month", "par an": "a year", "par semaine": "a week", "par trimestre": "a quarter"}


def _asked_for(telling: Telling, commitments: Sequence[Commitment]) -> list[Commitment]:
    """Those whose payments pass the question's filters."""
    query = telling.query
    if not (query.only or query.without):
        return list(commitments)
    ids = {row.id for row in telling.source.about(query, [Period.ending(telling.source.span.end, 400)])}
    return [one for one in commitments if ids.intersection(one.transactions)]


def _scope(telling: Telling) -> str:
    return f" {telling.filters}" if telling.filters else ""


def _item(telling: Telling, one: Commitment) -> str:
    voice = telling.voice
    about = voice.say("about ", "environ ") if one.estimated else ""
    cadence = voice.say(_CADENCES.get(one.cadence, one.cadence), one.cadence)
    return f"{one.label}, {about}{voice.money(one.amount)} {cadence}"


def tell_subscriptions(telling: Telling, known: Commitments, *, with_bills: bool) -> None:
    voice = telling.voice
    found = [one for one in _asked_for(telling, known.commitments) if with_bills or one.kind == "subscription"]
    found.sort(key=lambda one: -(one.yearly_cost or one.amount))
    name = (
        voice.say("recurring charges", "charges régulières")
        if with_bills
        else voice.say("subscriptions", "abonnements")
    )
    lead = f"{name}{_scope(telling)} {voice.say('running on', 'en cours au')} {voice.day(telling.source.span.end)}"
    if not found:
        telling.add("commitments", 0, f"{lead}: I see none", f"{lead} : je n’en vois pas")
        return
    yearly = sum((one.yearly_cost or ZERO for one in found), ZERO)
    monthly = rounded(yearly / 12)
    telling.add(
        "commitments",
        monthly,
        f"{lead}: {len(found)}, for {voice.money(monthly)} a month, or {voice.money(yearly)} a year",
        f"{lead} : {len(found)}, pour {voice.money(monthly)} par mois, soit {voice.money(yearly)} par an",
    )
    telling.add("each", None, "in detail", "le détail", [_item(telling, one) for one in found[:MAX_LISTED]])
    telling.groups = [Slice(label=one.label, amount=rounded((one.yearly_cost or ZERO) / 12), count=1) for one in found]
    telling.chart = "rank"
    telling.also_cited = [row for one in found for row in one.transactions]


def tell_debts(telling: Telling, known: Commitments) -> None:
    voice = telling.voice
    found = [one for one in _asked_for(telling, known.commitments) if one.kind in ("instalments", "credit")]
    day = voice.day(telling.source.span.end)
    if not found:
        telling.add(
            "debts",
            None,
            f"I see no loan or instalment plan{_scope(telling)} being repaid on {day}",
            f"je ne vois aucun crédit ni paiement en plusieurs fois{_scope(telling)} en cours au {day}",
        )
        return
    items = []
    for one in found[:MAX_LISTED]:
        left = voice.say("what is left is not on the statements", "le reste dû ne figure pas sur les relevés")
        if one.remaining is not None:
            left = voice.say(f"{voice.money(one.remaining)} left", f"reste {voice.money(one.remaining)}")
        items.append(f"{_item(telling, one)} ({left})")
    telling.add("debts", None, f"being repaid on {day}", f"en cours de remboursement au {day}", items)
    telling.also_cited = [row for one in found for row in one.transactions]


def tell_upcoming(telling: Telling, known: Commitments, today: Today) -> None:
    query, voice = telling.query, telling.voice
    period = query.periods[0] if query.periods else Period(today.data_until, max(today.until, today.data_until))
    found = _asked_for(telling, known.commitments)
    if query.periods or not query.only:
        found = [one for one in found if one.next_date in period]
    dues = [(one.next_date, one.label, one.amount) for one in found]
    if today.card_due and today.card_due.date in period and not query.only:
        dues.append((today.card_due.date, today.card_due.label, today.card_due.amount))
    lead = f"{voice.say('next debits expected', 'prochaines échéances attendues')}{_scope(telling)}"
    if query.periods or not query.only:
        lead += f" {voice.during(period)}"
    amount = sum((due[2] for due in dues), ZERO)
    if not dues:
        telling.add("upcoming", 0, f"{lead}: I see none", f"{lead} : je n’en vois pas")
    else:
        items = [f"{voice.day(day)}, {label}, {voice.money(size)}" for day, label, size in sorted(dues)[:MAX_LISTED]]
        telling.add("upcoming", amount, f"{lead}: {voice.money(amount)}", f"{lead} : {voice.money(amount)}")
        telling.add("each", None, "in detail", "le détail", items)
    if (period.end - today.data_until).days > 31:
        telling.add(
            "horizon",
            None,
            "only each charge's next date is counted, not those after it",
            "seule la prochaine échéance de chaque charge est comptée, pas les suivantes",
        )
    telling.also_cited = [row for one in found for row in one.transactions[-1:]]
