"""The regular items of a business, and what broke its habits by enough to matter."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from typing import Literal

from pecule.cash.books import Books, category_of, client_of, net
from pecule.cash.flows import Direction
from pecule.cash.wording.style import Style, percent
from pecule.ledger.patterns.anomalies import MEMORY, Habit, Outlier, find_missing, find_outliers
from pecule.ledger.patterns.recurring import Key, find_series, grouped
from pecule.ledger.patterns.series import Series
from pecule.ledger.transactions import Transaction
from pecule.money import ZERO, rounded, share
from pecule.periods import Period, english_day
from pecule.records import FrozenModel, Number
from pecule.text import fold

# A difference matters from this part of a month's turnover.
MATERIAL = Decimal("0.03")
WHOLE_CATEGORY = 0.9
# A category with this many movements a week is also judged on its weekly totals.
BUSY_PER_WEEK = 2
MIN_WEEKS = 4
MAX_WEEKS = 53
# What changes from one occurrence's description to the next: numbers and month names.
_CHANGING = re.compile(
    r"\b(?:\w*\d\w*|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b ?"
)


class Anomaly(FrozenModel):
    kind: Literal["spike", "drop", "missing"]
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
    return lambda item: _flow(item) if _flow(item) in whole else (_flow(item), client_of(item), names[item.label])


def find_anomalies(books: Books, series: Sequence[Series]) -> list[Anomaly]:
    """The latest first."""
    material = MATERIAL * (books.monthly_turnover or _mean_month(books))
    # An invoice explains its payment's size, and its own lateness is reported with it.
    invoiced = {(bill.client, bill.amount) for bill in books.bills}
    found = [
        _anomaly(one.transaction, one.transaction.amount, one.usual, one.transaction.date, books.style)
        for one in _outliers(books, series, material)
        if (client_of(one.transaction), one.transaction.amount) not in invoiced
    ]
    regular = [one for one in series if (client_of(one.last), one.last.amount) not in invoiced]
    found += [
        _anomaly(one.series.last, ZERO, one.series.usual_amount, one.due, books.style)
        for one in find_missing(regular, books.as_of, material, min_occurrences=2)
    ]
    found += _skipped(books, regular, material)
    explained = {(one.category, (books.as_of - one.date).days // 7) for one in found}
    weeks = _odd_weeks(books, material)
    found += [one for one in weeks if (one.category, (books.as_of - one.date).days // 7) not in explained]
    return sorted(found, key=lambda one: one.date, reverse=True)


def _flow(item: Transaction) -> Hashable:
    return category_of(item), item.amount > 0


def _mean_month(books: Books) -> Decimal:
    return sum((abs(item.amount) for item in books.transactions), ZERO) * 15 / books.span.days


def _outliers(books: Books, series: Sequence[Series], material: Decimal) -> Iterator[Outlier]:
    """A regular item is judged against its own past, and any other movement against its category's."""
    own = {item.id: index for index, one in enumerate(series) for item in one.occurrences}
    regular = [item for item in books.transactions if item.id in own]
    yield from find_outliers(regular, lambda item: own[item.id], material)
    has_regular = set(map(_flow, regular))
    for one in find_outliers(books.transactions, category_of, material):
        # A small extra beside the wages is no drop in wages.
        if one.transaction.id not in own and (one.is_spike or _flow(one.transaction) not in has_regular):
            yield one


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
    subject = f"{category_of(like)} {'income' if is_income else 'spending'}"
    if amount or days > 1:
        when = Period.ending(date, days).during
        gap = f"{percent(abs(share(amount - usual, usual)))} {'above' if amount > usual else 'below'}"
        text = f"{subject} was {style.money(amount)} {when}, {gap} the usual {style.roughly(usual)}"
    else:
        due = english_day(date)
        text = f"the regular {subject} of about {style.roughly(usual)}, due around {due}, is not in the books"
    return Anomaly(
        kind="spike" if amount > usual else "drop" if amount or days > 1 else "missing",
        date=date,
        days=days,
        category=category_of(like),
        type="income" if is_income else "expense",
        amount=amount,
        usual=rounded(usual),
        text=text,
    )
