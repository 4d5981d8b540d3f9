"""What a figure told from labels or categories must be read with."""

from dataclasses import replace
from decimal import Decimal

from pecule.budget.questions.traits import is_of_any_category, is_told_by_label, trades
from pecule.ledger.categories import BANK_FEES, CASH, UNKNOWN
from pecule.money import ZERO
from pecule.periods import Period
from pecule.questions.answers.groups import slices
from pecule.questions.answers.telling import Telling
from pecule.questions.query import Filter
from pecule.questions.rows import total

MAX_PAYEES_TOLD = 5
# From this share of a total, unclassified spending is part of the answer, and no mere warning.
LARGE_SHARE = Decimal("0.1")
_NO_SUM = ("largest", "smallest", "last", "first", "average")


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


def tell_unclassified(telling: Telling) -> list[str]:
    """Adds a large amount to the answer, and gives a small one back as a warning."""
    amount, voice = _unclassified(telling), telling.voice
    if amount <= 0:
        return []
    english = f"{voice.money(amount)} of spending in that time has no category yet, and is not counted"
    french = f"{voice.money(amount)} de dépenses non classées ne sont pas comptés"
    gives_a_sum = telling.query.measure not in _NO_SUM and telling.value is not None
    if not gives_a_sum or amount < telling.total * LARGE_SHARE:
        return [voice.say(f"{english}.", f"Sur cette période, {french}.")]
    telling.add(
        "unclassified",
        None,
        f"the figure may be too low: {english}",
        f"le chiffre peut être trop bas : sur cette période, {french}",
    )
    return []


def _unclassified(telling: Telling) -> Decimal:
    """What could be of the kind asked about: on the same account, at the same shop, on the same days."""
    query = telling.query
    others = [group for group in query.only if not any(map(_is_a_kind, group))]
    if query.flow != "out" or others == query.only:
        return ZERO
    unknown = query.model_copy(update={"only": [*others, [Filter(on="category", name=UNKNOWN.name)]]})
    counted = {row.id for row in telling.rows}
    return total((row for row in telling.source.select(unknown) if row.id not in counted), "out")


def _is_a_kind(one: Filter) -> bool:
    if one.on == "trait":
        return not is_of_any_category(one.name)
    # The bank itself names its withdrawals and its fees.
    return one.on == "category" and one.name not in (CASH.name, BANK_FEES.name)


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
