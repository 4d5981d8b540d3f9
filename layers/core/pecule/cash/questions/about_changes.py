"""Answers on what changed, and on what stands out."""

from decimal import Decimal

from pecule.cash.desk import Desk
from pecule.cash.flows import MAX_DRIVERS, Flows, drivers
from pecule.cash.questions.about_flows import coverage, past_period, select
from pecule.cash.questions.query import Query
from pecule.cash.wording.reply import Reply
from pecule.cash.wording.style import MAX_LISTED, counted, listed, percent
from pecule.money import rounded, share
from pecule.narration.script import Fact
from pecule.periods import Period, english_day


def compare(query: Query, desk: Desk) -> Reply:
    current, previous = _pair(query, desk)
    if previous.end < desk.span.start:
        text = (
            f"the books start on {english_day(desk.span.start)}, so there is nothing {previous.during} to compare with"
        )
        return Reply([Fact("no_comparison", None, text)])
    now, then = (select(query, desk.within(period)) for period in (current, previous))
    after, before, money = Flows.of(now), Flows.of(then), desk.style.money
    about = f"{query.subject or query.client} " if query.subject or query.client else ""
    found = []
    for noun, new, old in (("income", after.income, before.income), ("spending", after.expenses, before.expenses)):
        if new or old or not about:
            figures = f"{money(new)} {current.during} against {money(old)} {previous.during}"
            found.append(Fact(noun, new - old, f"{about}{noun} was {figures}{_change(new, old)}"))
    if not found:
        found.append(Fact("no_change", 0, f"the books show nothing for {about}{current.during} or {previous.during}"))
    if not about:
        found.append(
            Fact("net", after.net - before.net, f"net flow was {money(after.net)} against {money(before.net)}")
        )
        moves = [
            f"{one.category} ({'up' if one.change > 0 else 'down'} {money(abs(one.change))})"
            for one in drivers(now, then)[:MAX_DRIVERS]
        ]
        found += [Fact("drivers", None, f"the change comes mostly from {listed(moves)}")] if moves else []
    return Reply([*found, *coverage(previous, desk)])


def _pair(query: Query, desk: Desk) -> tuple[Period, Period]:
    """A period still under way is compared with the same first days of the other."""
    this_month = Period.months_from(desk.as_of)
    named = sorted(filter(None, (query.period, query.against)), key=lambda period: period.start)
    current = named[-1] if named else this_month
    so_far = current.until(desk.as_of)
    if len(named) < 2:
        if current.is_whole_months:
            named.insert(0, current.previous())
        else:
            return so_far, so_far.previous()
    previous = named[0]
    return so_far, previous if so_far == current else previous.until(previous.start + (so_far.end - so_far.start))


def _change(new: Decimal, old: Decimal) -> str:
    if not rounded(old) or new == old:
        return ""
    return f", {'up' if new > old else 'down'} {percent(abs(share(new - old, old)))}"


def anomalies(query: Query, desk: Desk) -> Reply:
    period = past_period(query, desk)
    found = [one for one in desk.anomalies if one.date in period and query.category in (None, one.category)]
    if not found:
        scope = f" in {query.category}" if query.category else ""
        return Reply([Fact("anomalies", 0, f"nothing large enough to matter stands out{scope} {period.during}")])
    count = f"{counted(len(found), 'item')} {'stands' if len(found) == 1 else 'stand'} out {period.during}"
    listing = [Fact(f"anomaly_{n}", one.amount, one.text) for n, one in enumerate(found[:MAX_LISTED], 1)]
    worry = next(
        (one for one in found if (one.type == "expense") == (one.kind == "spike") or one.kind == "missing"), None
    )
    action = f"check the {worry.category} entries around {english_day(worry.date)}" if worry else None
    return Reply([Fact("anomalies", len(found), count), *listing], action)
