"""What a figure told from labels must be read with."""

from dataclasses import replace

from pecule.budget.questions.traits import is_told_by_label, trades
from pecule.periods import Period
from pecule.questions.answers.groups import slices
from pecule.questions.answers.telling import Telling
from pecule.questions.query import Filter

MAX_PAYEES_TOLD = 5


def tell_wider_kind(telling: Telling) -> None:
    query = telling.query
    names = [one for group in query.only for one in group]
    if len(names) != 1 or names[0].on != "trait" or not is_told_by_label(names[0].name):
        return
    if query.compare or query.bounds:
        return
    trade = trades()[names[0].name]
    if "part_of" in trade:
        wider = _about(telling, [Filter(on="trait", name=trade["part_of"])])
    elif "within" in trade and not telling.rows:
        wider = _about(telling, [Filter(on="category", name=name) for name in trade["within"]])
    else:
        if not _is_ever_seen(telling):
            _own_up(telling)
        return
    if wider.rows and not _is_ever_seen(telling):
        _own_up(telling)
        _tell_total(telling, wider)
    elif "part_of" in trade and wider.total != telling.total:
        _tell_total(telling, wider)


def _about(telling: Telling, names: list[Filter]) -> Telling:
    # With no row of its own, the trade could not tell which way its money goes.
    flow = telling.query.flow if telling.rows else None
    query = telling.query.model_copy(update={"only": [names], "flow": flow})
    return Telling(telling.source.settle(query), telling.source, telling.voice)


def _is_ever_seen(telling: Telling) -> bool:
    lately = Period.ending(telling.source.span.end, 366)
    return bool(telling.rows or telling.source.about(telling.query, [lately]))


def _own_up(telling: Telling) -> None:
    """An insurer's label seldom says what is insured: « 0 € » of car insurance would be false."""
    name = telling.voice.quoted(telling.name(telling.query.only[0][0]))
    text = telling.voice.say(
        f"no label says {name} {telling.when}, so I cannot give that figure",
        f"aucun libellé n’indique {name} {telling.when} : je ne peux pas donner ce montant",
    )
    telling.lines[0] = replace(telling.lines[0], value=None, text=text)


def _tell_total(telling: Telling, wider: Telling) -> None:
    voice = telling.voice
    payees = slices(wider.rows, wider.query, "payee", wider.source, voice)[:MAX_PAYEES_TOLD]
    main = voice.listed([f"{one.label} ({voice.money(one.amount)})" for one in payees])
    amount = voice.money(wider.total)
    telling.add(
        "wider",
        wider.total,
        f"more widely, {wider.heading}: {amount}, including {main}",
        f"plus largement, {wider.heading} : {amount}, dont {main}",
    )
