"""Runs a query and words its result, with what a reader must know to trust the figure."""

from collections.abc import Callable

from pecule.periods import Period
from pecule.questions.answers import measures, prices, rankings, thresholds
from pecule.questions.answers.groups import MISSING_DAYS_FORGIVEN
from pecule.questions.answers.telling import RowWords, Telling
from pecule.questions.answers.voice import Voice
from pecule.questions.dates.spans import BEGINNING
from pecule.questions.query import Measure, RowQuery
from pecule.questions.rows import QueryData, payments, says, total

_TELLERS: dict[Measure, Callable[[Telling], None]] = {
    "total": measures.tell_total,
    "count": measures.tell_count,
    "average": measures.tell_average,
    "per_day": measures.tell_rate,
    "per_week": measures.tell_rate,
    "per_month": measures.tell_rate,
    "per_year": measures.tell_rate,
    "share": measures.tell_share,
    "largest": measures.tell_rows,
    "smallest": measures.tell_rows,
    "last": measures.tell_rows,
    "first": measures.tell_rows,
    "list": measures.tell_list,
    "rank": rankings.tell_rank,
}
_SUMS: tuple[Measure, ...] = ("total", "count", "average")


def not_covered(query: RowQuery, source: QueryData, voice: Voice) -> str | None:
    """Why there is no figure to give: zero would be a wrong one."""
    for period in query.periods:
        if not source.covered(period):
            asked = voice.during(period)
            if period.start == BEGINNING:
                asked = voice.say(f"up to {voice.day(period.end)}", f"jusqu’au {voice.day(period.end)}")
            return voice.say(
                f"I have nothing {asked}: the data covers {source.span}",
                f"je n’ai aucune donnée {asked} : vos opérations sont connues {source.span.in_french}",
            )
    return None


def tell(query: RowQuery, source: QueryData, voice: Voice, words: RowWords | None = None) -> Telling:
    """For a query whose periods are covered, at least in part."""
    telling = Telling(source.settle(query), source, voice, words)
    if query.at_present:
        prices.tell_present_price(telling)
    _tell_figures(telling)
    if query.threshold and not query.group_by:
        thresholds.tell_verdict(telling, query.threshold)
    if len(query.periods) < 2:
        _tell_refunds(telling)
    if not telling.query.compare:
        _tell_what_is_near(telling)
    _tell_coverage(telling)
    return telling


def _tell_figures(telling: Telling) -> None:
    query = telling.query
    alternatives = next((group for group in query.only if len(group) > 1), None)
    is_a_sum = query.measure in _SUMS and not query.group_by
    if query.against_usual and query.periods:
        rankings.tell_against_usual(telling)
    elif len(query.periods) > 1 and (is_a_sum or (query.compare and query.measure != "rank")):
        rankings.tell_periods(telling)
    elif not telling.rows or (not telling.payments and query.measure not in ("total", "list")):
        _tell_nothing(telling)
    elif query.threshold and query.group_by:
        thresholds.tell_groups_that_pass(telling, query.threshold, query.group_by)
    elif query.compare and query.group_by == "month":
        prices.tell_last_changes(telling)
        rankings.tell_trend(telling)
    elif query.compare and alternatives:
        rankings.tell_alternatives(telling, alternatives)
    else:
        _TELLERS[query.measure](telling)
        if alternatives and query.measure in (*_SUMS, "per_month"):
            rankings.tell_alternatives(telling, alternatives)


def _tell_nothing(telling: Telling) -> None:
    query, source, voice = telling.query, telling.source, telling.voice
    zero = voice.money(total([], None))
    telling.add("total", 0, f"{telling.heading}: none ({zero})", f"{telling.heading} : aucune opération ({zero})")
    if query.only and query.periods:
        lately = payments(source.select(query, [Period.ending(source.span.end, 366)]), query.flow)
        if lately:
            last = telling.row(lately[-1])
            telling.add("last", None, f"the latest known: {last}", f"dernière opération connue : {last}")
            return
    if len(query.only) < 2:
        return
    # Each name may have rows of its own, which the reader probably had in mind.
    for turn, group in enumerate(query.only):
        alone = Telling(query.model_copy(update={"only": [group]}), source, voice)
        if alone.rows:
            amount = voice.money(alone.total)
            telling.add(f"alone_{turn}", alone.total, f"all {alone.subject}: {amount}", f"{alone.subject} : {amount}")


def _tell_refunds(telling: Telling) -> None:
    query, money = telling.query, telling.voice.money
    paid = total(telling.payments, query.flow)
    if paid == telling.total or telling.cited is not None:
        return
    back = money(paid - telling.total)
    if query.flow == "out":
        telling.add(
            "refunds",
            paid - telling.total,
            f"refunds are taken off: {money(paid)} paid, {back} refunded",
            f"les remboursements sont déduits : {money(paid)} payés, {back} remboursés",
        )
    else:
        telling.add(
            "taken_back",
            paid - telling.total,
            f"that is net: {money(paid)}, less {back} that went the other way",
            f"c’est un montant net : {money(paid)}, moins {back} repartis dans l’autre sens",
        )


def _tell_what_is_near(telling: Telling) -> None:
    """Rows that bear a party's name and were not counted: Uber Eats beside Uber, pay beside purchases."""
    query, source, voice = telling.query, telling.source, telling.voice
    parties = [one for group in query.only for one in group if one.on in ("payee", "words")]
    if not parties or query.bounds or len(query.only) > 1 or query.flow in ("all", "refunds"):
        return
    counted = {row.id for row in telling.rows}
    others = [
        row
        for row in source.about(query.model_copy(update={"only": []}), source.periods(query))
        if row.id not in counted and any(says(row, one.name) for one in parties)
    ]
    if not others:
        return
    names = voice.listed(list(dict.fromkeys(row.payee or row.label for row in others)))
    sums = [
        voice.say(f"{voice.money(amount)} {english}", f"{voice.money(amount)} {french}")
        for amount, english, french in (
            (total(payments(others, "debits"), "debits"), "paid out", "versés"),
            (total(payments(others, "credits"), "credits"), "received", "reçus"),
        )
        if amount
    ]
    if sums:
        text = f"{voice.listed(sums)} ({names})"
        telling.add("not_counted", None, f"not counted here: {text}", f"non comptés ici : {text}")


def _tell_coverage(telling: Telling) -> None:
    source, voice = telling.source, telling.voice
    periods, span = telling.query.periods, source.span
    if any(one.start != BEGINNING and (span.start - one.start).days > MISSING_DAYS_FORGIVEN for one in periods):
        day = voice.day(span.start)
        telling.add("coverage", None, f"the data only starts on {day}", f"vos opérations ne commencent que le {day}")
    if any((min(one.end, source.today) - span.end).days > MISSING_DAYS_FORGIVEN for one in periods):
        day = voice.day(span.end)
        telling.add("stale", None, f"the data stops on {day}", f"vos opérations s’arrêtent au {day}")
    slipped = [row for row in telling.rows if row.month and not any(row.date in one for one in periods)]
    if periods and slipped and slipped[0].month:
        row, month = telling.row(slipped[0]), voice.month(slipped[0].month)
        telling.add("slipped", None, f"counted for {month}: {row}", f"compté pour {month} : {row}")
