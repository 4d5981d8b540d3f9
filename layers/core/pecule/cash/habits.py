"""The regular items of a business, and what broke its habits by enough to matter."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from typing import Literal

from pecule.cash.books import RECENT_DAYS, Books, category_of, client_of, is_uncategorised, net
from pecule.cash.flows import Direction, going
from pecule.cash.wording.style import Style
from pecule.ledger.patterns.anomalies import DWARFS, MEMORY, MIN_HISTORY, Habit, Outlier, find_missing, find_outliers
from pecule.ledger.patterns.recurring import Key, find_series, grouped
from pecule.ledger.patterns.series import Series
from pecule.ledger.transactions import Transaction
from pecule.money import ZERO, rounded, share
from pecule.periods import Period
from pecule.records import FrozenModel, Number
from pecule.text import fold

# A difference matters from this part of a month's turnover.
MATERIAL = Decimal("0.03")
WHOLE_CATEGORY = 0.9
# A category with this many movements a week is also judged on its weekly totals.
BUSY_PER_WEEK = 2
MIN_WEEKS = 4
MAX_WEEKS = 53
# A first payment of its kind is news from this part of a month's turnover, once the books are this old.
LARGE_ONE_OFF = Decimal("0.1")
SETTLED_IN_DAYS = 45
# What changes from one occurrence's description to the next: numbers and month names.
_CHANGING = re.compile(
    r"\b(?:\w*\d\w*|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
    r"|janv(?:ier)?|fevr?(?:ier)?|mars|avr(?:il)?|mai|juin|juil(?:let)?|aout|(?:septem|octo|novem|decem)bre)\b ?"
)


AnomalyKind = Literal["spike", "drop", "missing", "new"]


class Anomaly(FrozenModel):
    kind: AnomalyKind
    # The last day of the week when `days` is 7, and the day it was due for a missing item.
    date: dt.date
    days: int
    category: str
    type: Direction
    amount: Number
    usual: Number
    text: str


def series_key(transactions: Sequence[Transaction]) -> Key:
    """A category that keeps one beat is one item, whatever its descriptions; any other is split by description."""
    sizes = Counter(map(_flow, transactions))
    whole = {
        one.key for one in find_series(transactions, _flow) if len(one.occurrences) >= WHOLE_CATEGORY * sizes[one.key]
    }
    names = {label: _CHANGING.sub("", fold(label)).strip() for label in {item.label for item in transactions}}

    def key(item: Transaction) -> Hashable:
        if _flow(item) in whole:
            return _flow(item)
        return _flow(item), client_of(item), names[item.label]

    return key


def find_anomalies(books: Books, series: Sequence[Series]) -> list[Anomaly]:
    """Those of the recent days, the latest first."""
    turnover = books.monthly_turnover or _mean_month(books)
    material = MATERIAL * turnover
    # An invoice explains its payment's size, and its own lateness is reported with it.
    invoiced = {(bill.client, bill.amount) for bill in books.bills}
    found = [
        _anomaly(one.transaction, one.transaction.amount, one.usual, one.transaction.date, books.style)
        for one in _outliers(books, series, material)
        if (client_of(one.transaction), one.transaction.amount) not in invoiced
        and one.transaction.id not in books.sales.parties
    ]
    regular = []
    for one in series:
        if (client_of(one.last), one.last.amount) not in invoiced and one.last.id not in books.sales.parties:
            regular.append(one)
    found += [
        _anomaly(one.series.last, ZERO, one.series.usual_amount, one.due, books.style)
        for one in find_missing(regular, books.as_of, material, min_occurrences=2)
    ]
    found += _skipped(books, regular, material)
    found += _one_offs(books, LARGE_ONE_OFF * turnover, found)
    explained = {(one.category, (books.as_of - one.date).days // 7) for one in found}
    weeks = _odd_weeks(books, material)
    found += [one for one in weeks if (one.category, (books.as_of - one.date).days // 7) not in explained]
    recent = Period.ending(books.as_of, RECENT_DAYS)
    return sorted((one for one in found if one.date in recent), key=lambda one: one.date, reverse=True)


def _flow(item: Transaction) -> Hashable:
    return category_of(item), item.amount > 0


def _kind(item: Transaction) -> Hashable:
    """With no category, a payee's other payments are the only ones alike."""
    return (category_of(item), client_of(item)) if is_uncategorised(item) else category_of(item)


def _mean_month(books: Books) -> Decimal:
    return sum((abs(item.amount) for item in books.transactions), ZERO) * 15 / books.span.days


def _outliers(books: Books, series: Sequence[Series], material: Decimal) -> Iterator[Outlier]:
    """A regular item is judged against its own past, and any other movement against its category's."""
    own = {item.id: index for index, one in enumerate(series) for item in one.occurrences}
    regular = [item for item in books.transactions if item.id in own]
    yield from find_outliers(regular, lambda item: own[item.id], material)
    has_regular = set(map(_flow, regular))
    for one in find_outliers(books.transactions, _kind, material):
        # A small extra beside the wages is no drop in wages.
        if one.transaction.id not in own and (one.is_spike or _flow(one.transaction) not in has_regular):
            yield one


def _one_offs(books: Books, large: Decimal, known: Sequence[Anomaly]) -> list[Anomaly]:
    """Large payments in a category with too short a past to judge by, or to a new payee where there is no category."""
    told = {(one.date, one.amount) for one in known}
    earlier: dict[tuple[str, str], list[Decimal]] = defaultdict(list)
    found = []
    for item in going("expense", books.transactions):
        payee = ""
        if is_uncategorised(item):
            payee = client_of(item) or _CHANGING.sub("", fold(item.label))
        past, amount = earlier[category_of(item), payee], -item.amount
        is_new = len(past) < MIN_HISTORY and amount > DWARFS * max(past, default=ZERO)
        is_settled_in = (item.date - books.span.start).days >= SETTLED_IN_DAYS
        if is_new and is_settled_in and amount >= large and (item.date, amount) not in told:
            found.append(_one_off(item, books.style))
        past.append(amount)
    return found


def _one_off(item: Transaction, style: Style) -> Anomaly:
    amount, day = style.money(-item.amount), style.day(item.date)
    name = category_of(item)
    if item.label:
        name = item.label if is_uncategorised(item) else f"{name}, {item.label}"
    text = style.say(
        f"{amount} went out on {day} ({name}), with nothing like it before",
        f"une dépense de {amount} le {day} ({name}) est sans précédent",
    )
    return Anomaly(
        kind="new",
        date=item.date,
        days=1,
        category=category_of(item),
        type="expense",
        amount=-item.amount,
        usual=ZERO,
        text=text,
    )


def _skipped(books: Books, series: Sequence[Series], material: Decimal) -> Iterator[Anomaly]:
    """Beats left out in the middle of a series, unless something of that category came around then."""
    paid_on = {(_flow(item), item.date) for item in books.transactions}
    for one in series:
        reach = int(one.cadence.days / 2)
        for due in one.skipped_dates if abs(one.usual_amount) >= material else ():
            if not any((_flow(one.last), due + dt.timedelta(slip)) in paid_on for slip in range(-reach, reach + 1)):
                yield _anomaly(one.last, ZERO, one.usual_amount, due, books.style)


def _odd_weeks(books: Books, material: Decimal) -> Iterator[Anomaly]:
    """Many small movements can add up to a spike or a slump that none of them shows alone."""
    count = min(MAX_WEEKS, books.span.days // 7)
    if count <= MIN_WEEKS:
        return
    for items in grouped(books.within(Period.ending(books.as_of, 7 * count)), _flow).values():
        if len(items) < BUSY_PER_WEEK * count:
            continue
        weeks = grouped(items, lambda item: (books.as_of - item.date).days // 7)
        totals = [net(weeks.get(back, ())) for back in range(count)]
        for back, total in enumerate(totals[:-MIN_WEEKS]):
            earlier = totals[back + 1 : back + 1 + MEMORY]
            # Where empty weeks are common, as with wages, a full one is no surprise.
            if sum(map(bool, earlier)) > 0.75 * len(earlier) and (habit := Habit.of(earlier)).is_far(total, material):
                yield _anomaly(items[0], total, habit.usual, books.as_of - dt.timedelta(weeks=back), books.style, 7)


def _anomaly(like: Transaction, amount: Decimal, usual: Decimal, date: dt.date, style: Style, days: int = 1) -> Anomaly:
    amount, usual, is_income = abs(amount), abs(usual), like.amount > 0
    kind: AnomalyKind = "missing"
    if amount > usual:
        kind = "spike"
    elif amount or days > 1:
        kind = "drop"
    category, habit = category_of(like), style.roughly(usual)
    if is_income:
        subject = style.say(f"{category} income", f"recette « {category} »")
    else:
        subject = style.say(f"{category} spending", f"dépense « {category} »")
    if kind == "missing":
        due = style.day(date)
        text = style.say(
            f"the regular {subject} of about {habit}, due around {due}, is not in the books",
            f"la {subject} d'environ {habit}, attendue vers le {due}, n'apparaît pas",
        )
    else:
        seen = f"{style.money(amount)} {style.during(Period.ending(date, days))}"
        side = style.say("above", "de plus") if kind == "spike" else style.say("below", "de moins")
        gap = f"{style.percent(abs(share(amount - usual, usual)))} {side}"
        text = style.say(
            f"{subject} was {seen}, {gap} the usual {habit}",
            f"la {subject} a été de {seen}, soit {gap} que d'habitude ({habit})",
        )
    return Anomaly(
        kind=kind,
        date=date,
        days=days,
        category=category_of(like),
        type="income" if is_income else "expense",
        amount=amount,
        usual=rounded(usual),
        text=text,
    )
