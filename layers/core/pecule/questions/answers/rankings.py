"""Groups in an answer: listed, ranked, or set side by side."""

import datetime as dt
from collections.abc import Sequence
from decimal import Decimal

from pecule.money import ZERO, rounded, share
from pecule.periods import Month, Period, joined
from pecule.questions.answers.groups import BY_DATE, MISSING_DAYS_FORGIVEN, slice_of, slices, whole_months
from pecule.questions.answers.telling import Telling
from pecule.questions.dates.spans import BEGINNING
from pecule.questions.query import Filter, Grouping, RowQuery, Slice
from pecule.questions.rows import QueryData, payments, total

MAX_DATES_LISTED = 24
MAX_RANKED = 8
MAX_DRIVERS = 3
USUAL_MONTHS = 6


def tell_groups(telling: Telling, by: Grouping) -> None:
    telling.groups = groups = slices(telling.rows, telling.query, by, telling.source, telling.voice)
    telling.chart = "time" if by in BY_DATE else "rank"
    shown = groups[-MAX_DATES_LISTED:] if by in BY_DATE else groups[: telling.query.limit or 2 * MAX_RANKED]
    items = _items(telling, shown, with_share=by not in BY_DATE)
    if len(shown) == len(groups):
        telling.add("groups", None, "the totals", "les totaux", items)
    else:
        part = f"{len(shown)} {telling.voice.say('of', 'sur')} {len(groups)}"
        telling.add("groups", None, f"the totals ({part})", f"les totaux ({part})", items)


def _items(telling: Telling, groups: Sequence[Slice], *, with_share: bool) -> list[str]:
    voice, query, items = telling.voice, telling.query, []
    for one in groups:
        text = f"{one.label}{voice.say(':', ' :')} {voice.money(one.amount)}"
        if query.by_count or query.measure == "count":
            text += f" ({telling.counted(one.count)})"
        elif with_share and telling.total > 0 and query.flow not in ("net", "all"):
            text += f" ({voice.percent(share(one.amount, telling.total))})"
        items.append(text)
    return items


def tell_rank(telling: Telling) -> None:
    query, voice = telling.query, telling.voice
    by = query.group_by or "category"
    rows = telling.rows
    if by == "payee":
        # A till's takings are nobody's best client.
        rows = [row for row in rows if row.payee] or rows
    telling.groups = groups = slices(rows, query, by, telling.source, voice)
    telling.chart = "time" if by in BY_DATE else "rank"
    whole = {voice.month(month) for month in whole_months(query, telling.source)}
    if by == "month" and whole and query.lowest_first:
        # Part of a month would come lowest for that reason alone.
        groups = [one for one in groups if one.label in whole]
    ranked = sorted(groups, key=lambda one: one.count if query.by_count else one.amount, reverse=not query.lowest_first)
    items = _items(telling, ranked[: query.limit or MAX_RANKED], with_share=True)
    english, french = "highest first", "du plus au moins élevé"
    if query.by_count:
        english, french = "by number", "par nombre d’opérations"
    elif query.lowest_first:
        english, french = "lowest first", "du moins au plus élevé"
    if query.place:
        texts = _items(telling, ranked, with_share=True)
        tell_place(telling, [(one.amount, text) for one, text in zip(ranked, texts, strict=True)], english, french)
        return
    telling.add("rank", ranked[0].amount, f"{telling.heading}, {english}", f"{telling.heading}, {french}", items)
    amount = voice.money(telling.total)
    telling.add("total", telling.total, f"in all, {amount}", f"en tout, {amount}")
    if by == "payee":
        _tell_nameless(telling)


def _tell_nameless(telling: Telling) -> None:
    nameless = [row for row in telling.rows if not row.payee]
    if len(nameless) == len(telling.rows):
        english = "these transactions name nobody, so they are ranked by category"
        telling.add("nameless", None, english, "ces opérations ne nomment personne : elles sont classées par catégorie")
    elif nameless:
        amount = total(nameless, telling.query.flow)
        money = telling.voice.money(amount)
        english, french = f"{money} of it bears no name and is not ranked", f"{money} sans nom ne sont pas classés"
        telling.add("nameless", amount, english, french)


def tell_place(telling: Telling, ranked: Sequence[tuple[Decimal, str]], english: str, french: str) -> None:
    """The one that the query's `place` asks for, then those before it. `english` and `french` name the order."""
    place = telling.query.place or 1
    amount, text = ranked[place - 1] if place <= len(ranked) else (None, telling.voice.say("none", "aucun"))
    heading = telling.heading
    telling.add(
        "place", amount, f"{heading}, {english}, no. {place}: {text}", f"{heading}, {french}, n° {place} : {text}"
    )
    telling.add("ahead", None, "ahead of it", "devant", [text for _, text in ranked[: place - 1]])


def _figure(one: Slice, query: RowQuery) -> Decimal:
    if query.measure == "count":
        return Decimal(one.count)
    if query.measure == "average":
        return rounded(one.amount / one.count) if one.count else ZERO
    return one.amount


def _shown(telling: Telling, one: Slice) -> str:
    voice, measure = telling.voice, telling.query.measure
    if measure == "count":
        return f"{telling.counted(one.count)} ({voice.money(one.amount)})"
    each = voice.say(" each on average", " en moyenne par opération") if measure == "average" else ""
    return f"{voice.money(_figure(one, telling.query))}{each}"


def _change(telling: Telling, new: Decimal, old: Decimal) -> str:
    voice = telling.voice
    if new == old:
        return voice.say("the same", "autant")
    gap = voice.number(abs(new - old)) if telling.query.measure == "count" else voice.money(abs(new - old))
    text = voice.say(f"{gap} more", f"{gap} de plus") if new > old else voice.say(f"{gap} less", f"{gap} de moins")
    if old <= 0 or new < 0:
        return text
    return f"{text} ({'+' if new > old else '−'}{voice.percent(abs(share(new - old, old)))})"


def _against(telling: Telling, name: str, lead: str, new: Slice, old: Slice) -> None:
    after, before = _figure(new, telling.query), _figure(old, telling.query)
    now, then = f"{_shown(telling, new)} {new.label}", f"{_shown(telling, old)} {old.label}"
    change = _change(telling, after, before)
    telling.add(
        name,
        after - before,
        f"{lead}: {now} against {then}, or {change}",
        f"{lead} : {now} contre {then}, soit {change}",
    )


def _period_slice(telling: Telling, period: Period) -> Slice:
    return slice_of(telling.during(period), telling.source.select(telling.query, [period]), telling.query)


def tell_periods(telling: Telling) -> None:
    query = telling.query
    periods = sorted(query.periods)
    telling.groups, telling.chart = [_period_slice(telling, period) for period in periods], "time"
    if not query.compare or len(periods) > 2:
        items = [f"{_shown(telling, one)} {one.label}" for one in telling.groups]
        telling.add("periods", telling.total, telling.subject, telling.subject, items)
        amount = telling.voice.money(telling.total)
        telling.add("total", telling.total, f"in all, {amount}", f"en tout, {amount}")
        return
    earlier, later = periods
    same_days = _same_days(earlier, later, telling.source)
    if same_days:
        earlier, later = same_days
        _against(telling, "change", telling.subject, _period_slice(telling, later), _period_slice(telling, earlier))
        text = telling.voice.listed([f"{_shown(telling, one)} {one.label}" for one in reversed(telling.groups)])
        telling.add("whole", None, f"with every day known, it is {text}", f"avec tous les jours connus : {text}")
    else:
        _against(telling, "change", telling.subject, telling.groups[1], telling.groups[0])
    if not query.only and query.flow != "all":
        _drivers(telling, later, earlier)


def _same_days(earlier: Period, later: Period, source: QueryData) -> tuple[Period, Period] | None:
    """When the rows cover only part of one period, the same part of the other."""
    skipped = max(0, (source.span.start - earlier.start).days)
    if skipped <= MISSING_DAYS_FORGIVEN or earlier.start == BEGINNING:
        skipped = 0
    is_under_way = later.end > source.today or (later.end - source.span.end).days > MISSING_DAYS_FORGIVEN
    kept = later.until(source.span.end).days
    if not (skipped or is_under_way) or skipped >= kept or earlier.start == BEGINNING:
        return None
    first, last = dt.timedelta(skipped), dt.timedelta(kept - 1)
    if not is_under_way:
        return Period(earlier.start + first, earlier.end), Period(later.start + first, later.end)
    return Period(earlier.start + first, earlier.start + last).until(earlier.end), Period(
        later.start + first, later.start + last
    )


def _drivers(telling: Telling, later: Period, earlier: Period) -> None:
    query, voice = telling.query, telling.voice
    moves: dict[str, Decimal] = {}
    for period, sign in ((later, 1), (earlier, -1)):
        for one in slices(telling.source.select(query, [period]), query, "category", telling.source, voice):
            moves[one.label] = moves.get(one.label, ZERO) + sign * one.amount
    largest = sorted((pair for pair in moves.items() if pair[1]), key=lambda pair: -abs(pair[1]))[:MAX_DRIVERS]
    if len(moves) > 1 and largest:
        named = voice.listed([f"{name} ({'+' if gap > 0 else '−'}{voice.money(abs(gap))})" for name, gap in largest])
        telling.add("drivers", None, f"the change comes mostly from {named}", f"l’écart vient surtout de {named}")


def tell_alternatives(telling: Telling, alternatives: Sequence[Filter]) -> None:
    """Each of « Lidl et Aldi » on its own."""
    query, voice = telling.query, telling.voice
    groups = []
    for one in alternatives:
        rows = [row for row in telling.rows if telling.source.passes(row, one)]
        groups.append(slice_of(telling.name(one), rows, query))
    groups.sort(key=lambda one: -_figure(one, query))
    telling.groups, telling.chart = groups, "rank"
    items = [f"{one.label}{voice.say(':', ' :')} {_shown(telling, one)}" for one in groups]
    if not query.compare:
        telling.add("each", None, "of which", "dont", items)
        return
    first, second = groups[:2]
    gap = _figure(first, query) - _figure(second, query)
    telling.add("each", gap, telling.heading, telling.heading, items)
    change = _change(telling, _figure(first, query), _figure(second, query))
    telling.add(
        "gap", gap, f"{first.label} against {second.label}: {change}", f"{first.label} face à {second.label} : {change}"
    )


def tell_trend(telling: Telling) -> None:
    months = whole_months(telling.query, telling.source)
    if len(months) < 2:
        text = f"{telling.heading}{telling.voice.say(':', ' :')} {telling.voice.money(telling.total)}"
        telling.add("total", telling.total, f"{text}, too short for a trend", f"{text}, trop peu pour une tendance")
    else:
        last, before, first = (_period_slice(telling, months[place].period) for place in (-1, -2, 0))
        _against(telling, "change", telling.subject, last, before)
        if len(months) > 2:
            _against(telling, "since_first", telling.voice.say("from the start", "depuis le début"), last, first)
    tell_groups(telling, "month")


def tell_against_usual(telling: Telling) -> None:
    query, source, voice = telling.query, telling.source, telling.voice
    period = query.periods[0]
    first = Month.of(period.start)
    before = query.model_copy(
        update={"periods": [Period.months_from(first.plus(-USUAL_MONTHS).first_day, USUAL_MONTHS)]}
    )
    past = joined(month.period for month in whole_months(before, source))
    now = _period_slice(telling, period)
    if not past:
        text = f"{telling.heading}{voice.say(':', ' :')} {voice.money(now.amount)}"
        telling.add("total", now.amount, f"{text}, with no month before", f"{text}, sans mois antérieur pour comparer")
        return
    rows = source.select(query, past)
    months = len(whole_months(before, source))
    # A month is set against a month, and any other period against as many days.
    scale = Decimal(1) / months if period == first.period else Decimal(period.days) / sum(one.days for one in past)
    label = voice.say(
        f"usually (mean of the {months} months before)", f"d’habitude (moyenne des {months} mois d’avant)"
    )
    usual = Slice(label=label, amount=rounded(total(rows, query.flow) * scale), count=len(payments(rows, query.flow)))
    telling.groups, telling.chart = [usual, now], "time"
    _against(telling, "change", telling.subject, now, usual)
    if period.end > source.span.end:
        telling.add("under_way", None, "the period is not over", "la période n’est pas terminée")
