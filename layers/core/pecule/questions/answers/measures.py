"""Each measure's figure, and its sentences."""

from collections.abc import Sequence
from decimal import Decimal

from pecule.money import rounded, share
from pecule.periods import Month, Period
from pecule.questions.answers.groups import BY_DATE, days_of, slices, whole_months
from pecule.questions.answers.rankings import tell_groups, tell_place
from pecule.questions.answers.telling import Telling
from pecule.questions.query import RowQuery
from pecule.questions.rows import QueryRow, size, total

DAYS_IN_YEAR = Decimal("365.25")
MAX_ROWS_LISTED = 10
_FEW = 3
_RATES = {
    "per_day": (Decimal(1), "day", "jour"),
    "per_week": (Decimal(7), "week", "semaine"),
    "per_month": (DAYS_IN_YEAR / 12, "month", "mois"),
    "per_year": (DAYS_IN_YEAR, "year", "an"),
}


def tell_total(telling: Telling) -> None:
    query = telling.query
    _sum(telling)
    if query.group_by:
        tell_groups(telling, query.group_by)
    elif _is_best_listed(telling):
        telling.add("rows", None, "in detail", "le détail", [_with_refund_mark(telling, row) for row in telling.rows])
        return
    elif query.flow in ("out", "net") and not query.only:
        _name_the_largest_categories(telling, [row for row in telling.rows if row.side == "out"])
    if query.group_by in (None, "month"):
        _monthly_mean(telling)
    if query.only and not query.periods and not query.group_by and telling.payments:
        last = telling.row(telling.payments[-1])
        telling.add("last", None, f"the latest: {last}", f"dernière opération : {last}")


def _is_best_listed(telling: Telling) -> bool:
    query = telling.query
    if query.flow not in ("out", "net") or query.only:
        return len(telling.rows) <= _FEW
    # « Qu'est-ce que j'ai acheté hier ? »
    return days_of(query, telling.source) <= _FEW and len(telling.rows) <= MAX_ROWS_LISTED


def _sum(telling: Telling) -> None:
    money, heading, flow = telling.voice.money, telling.heading, telling.query.flow
    amount, count = money(telling.total), telling.counted(len(telling.payments))
    if flow in ("net", "all"):
        came = [row for row in telling.rows if (row.side == "in" if flow == "net" else row.amount > 0)]
        came_in, went_out = money(total(came, "in")), money(total(came, "in") - telling.total)
        telling.add(
            "net",
            telling.total,
            f"{heading}: {came_in} came in and {went_out} went out, a net flow of {amount}",
            f"{heading} : {came_in} d’entrées et {went_out} de sorties, soit une différence de {amount}",
        )
        return
    name = {"out": "spending", "in": "income"}.get(flow or "", "total")
    telling.add(name, telling.total, f"{heading}: {amount}, in {count}", f"{heading} : {amount}, en {count}")


def _mean_of_whole_months(telling: Telling) -> tuple[Decimal, Period, int] | None:
    months = whole_months(telling.query, telling.source)
    if not months:
        return None
    rows = [row for row in telling.rows if (row.month or Month.of(row.date)) in months]
    mean = rounded(total(rows, telling.query.flow) / len(months))
    return mean, Period(months[0].first_day, months[-1].last_day), len(months)


def _monthly_mean(telling: Telling) -> None:
    found = _mean_of_whole_months(telling)
    if not found or found[2] < 2:
        return
    mean, _, months = found
    amount = telling.voice.money(mean)
    telling.add(
        "monthly",
        mean,
        f"that is {amount} a month on average, over {months} whole months",
        f"soit {amount} par mois en moyenne, sur {months} mois complets",
    )
    _chart_months(telling)


def _chart_months(telling: Telling) -> None:
    if not telling.groups:
        telling.groups = slices(telling.rows, telling.query, "month", telling.source, telling.voice)
        telling.chart = "time"


def tell_rate(telling: Telling) -> None:
    query, voice = telling.query, telling.voice
    days, english, french = _RATES[query.measure]
    # A rolling period has few whole months, and is better divided by its length.
    starts_with_a_month = all(period.start.day == 1 for period in query.periods)
    whole = _mean_of_whole_months(telling) if days > 7 and starts_with_a_month else None
    if whole:
        mean, period, months = whole
        if query.measure == "per_year":
            mean *= 12
        basis = f"{voice.during(period)}, {voice.say(f'{months} whole months', f'{months} mois complets')}"
        basis = voice.during(period) if months == 1 else basis
    else:
        covered = days_of(query, telling.source)
        if covered < days * Decimal("0.9") and query.measure != "per_year":
            tell_total(telling)
            telling.add("too_short", None, "the period is too short for that mean", "c’est trop court pour une moyenne")
            return
        mean = rounded(telling.total * days / max(covered, 1))
        basis = f"{telling.when}, {voice.counted(covered, 'day', 'jour')}"
    telling.add(
        "mean",
        mean,
        f"{telling.subject}: {voice.money(mean)} a {english} on average ({basis})",
        f"{telling.subject} : {voice.money(mean)} par {french} en moyenne ({basis})",
    )
    _in_all(telling)
    if query.group_by and query.group_by not in BY_DATE:
        tell_groups(telling, query.group_by)
    elif query.measure == "per_month":
        tell_groups(telling, "month")


def _in_all(telling: Telling) -> None:
    amount, count = telling.voice.money(telling.total), telling.counted(len(telling.payments))
    telling.add(
        "total",
        telling.total,
        f"in all, {amount} {telling.when}, in {count}",
        f"en tout, {amount} {telling.when}, en {count}",
    )


def tell_average(telling: Telling) -> None:
    paid, money = telling.payments, telling.voice.money
    mean = rounded(sum(abs(row.amount) for row in paid) / Decimal(len(paid)))
    one = telling.counted(1).removeprefix("1 ")
    telling.add(
        "mean",
        mean,
        f"{telling.heading}: {money(mean)} per {one} on average",
        f"{telling.heading} : {money(mean)} par {one} en moyenne",
    )
    _in_all(telling)
    _monthly_mean(telling)


def tell_count(telling: Telling) -> None:
    voice, count = telling.voice, len(telling.payments)
    counted, amount = telling.counted(count), voice.money(telling.total)
    telling.add(
        "count", count, f"{telling.heading}: {counted}, for {amount}", f"{telling.heading} : {counted}, pour {amount}"
    )
    days = days_of(telling.query, telling.source)
    if days >= 14:
        weekly, monthly = (voice.number(count * _RATES[rate][0] / days) for rate in ("per_week", "per_month"))
        telling.add(
            "pace",
            None,
            f"that is about {monthly} a month, or {weekly} a week",
            f"soit environ {monthly} par mois, ou {weekly} par semaine",
        )
    if telling.query.group_by:
        tell_groups(telling, telling.query.group_by)


def tell_share(telling: Telling) -> None:
    query, voice = telling.query, telling.voice
    everything = telling.source.select(query.model_copy(update={"only": [], "bounds": [], "flow": "net"}))
    spent = total((row for row in everything if row.side == "out"), "out")
    earned = total((row for row in everything if row.side == "in"), "in")
    bases = [(spent, "spending", "des dépenses")] if query.flow == "out" else []
    bases.append((earned, "income", "des revenus"))
    shares = [
        voice.say(
            f"{voice.percent(share(telling.total, base))} of {english} ({voice.money(base)})",
            f"{voice.percent(share(telling.total, base))} {french} ({voice.money(base)})",
        )
        for base, english, french in bases
        if base > 0
    ]
    if not shares:
        _sum(telling)
        return
    text = f"{voice.money(telling.total)}, {voice.say('or', 'soit')} {voice.listed(shares)}"
    value = share(telling.total, next(base for base, *_ in bases if base > 0))
    telling.add("share", value, f"{telling.heading}: {text}", f"{telling.heading} : {text}")


def tell_rows(telling: Telling) -> None:
    """The largest, the smallest, the latest or the first."""
    query = telling.query
    orders = {
        "largest": (lambda row: -abs(row.amount), "the largest", "le plus gros montant", "les plus gros montants"),
        "smallest": (lambda row: abs(row.amount), "the smallest", "le plus petit montant", "les plus petits montants"),
        "last": (lambda row: -row.date.toordinal(), "the latest", "la dernière opération", "les dernières opérations"),
        "first": (lambda row: row.date.toordinal(), "the first", "la première opération", "les premières opérations"),
    }
    key, english, one, several = orders[query.measure]
    ranked = sorted(telling.payments, key=key)
    if query.place:
        tell_place(telling, [(abs(row.amount), telling.row(row)) for row in ranked], english, several)
        telling.cited = ranked[: query.place]
        return
    telling.cited = chosen = ranked[: query.limit or 1]
    items, value = [telling.row(row) for row in chosen], abs(chosen[0].amount)
    if len(chosen) == 1:
        telling.add(
            query.measure, value, f"{telling.heading}, {english}: {items[0]}", f"{telling.heading}, {one} : {items[0]}"
        )
    else:
        telling.add(query.measure, value, f"{telling.heading}, {english}", f"{telling.heading}, {several}", items)
        if query.flow not in ("net", "all"):
            together = total(chosen, query.flow)
            amount = telling.voice.money(together)
            telling.add("together", together, f"together, {amount}", f"ensemble, {amount}")
    if query.measure == "largest" and query.flow == "out" and not query.only:
        # « Ma plus grosse dépense » may also mean a kind of spending.
        _name_the_largest_categories(telling, telling.rows)


def _name_the_largest_categories(telling: Telling, rows: Sequence[QueryRow]) -> None:
    voice = telling.voice
    telling.groups = slices(rows, RowQuery(flow="out"), "category", telling.source, voice)
    telling.chart = "rank"
    main = voice.listed([f"{one.label} ({voice.money(one.amount)})" for one in telling.groups[:_FEW]])
    if main:
        telling.add("categories", None, f"the largest categories are {main}", f"les premiers postes sont {main}")


def tell_list(telling: Telling) -> None:
    _sum(telling)
    newest = telling.rows[::-1][: telling.query.limit or MAX_ROWS_LISTED]
    items = [_with_refund_mark(telling, row) for row in newest]
    if len(newest) == len(telling.rows):
        telling.add("rows", None, "in detail", "le détail", items)
    else:
        telling.add("rows", None, f"the latest {len(newest)}", f"les {len(newest)} plus récentes", items)


def _with_refund_mark(telling: Telling, row: QueryRow) -> str:
    if telling.query.flow in ("all", "net") or size(row, telling.query.flow) >= 0:
        return telling.row(row)
    return f"{telling.row(row)} {telling.voice.say('(taken off)', '(en déduction)')}"
