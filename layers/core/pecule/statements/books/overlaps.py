"""Several files of transactions as one list: two exports of one account must not count twice."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from pecule.money import ZERO
from pecule.periods import Period
from pecule.statements.books.reading import BookContents, BookLine, signed_amount

# Files are of one account when this part of their rows agree, over the days that both cover.
MOSTLY = 0.6
MIN_AGREEING = 3

Movement = tuple[dt.date, Decimal]


@dataclass(slots=True)
class _Run:
    """The files of one account, or of one set of accounts."""

    accounts: frozenset[str]
    period: Period
    movements: Counter[Movement] = field(default_factory=Counter)
    labels: set[tuple[Movement, str]] = field(default_factory=set)
    opening_balance: Decimal | None = None


def drop_repeats(readings: Sequence[BookContents]) -> Decimal | None:
    """Takes the repeated rows out of the readings. Returns the opening balance, if every account has one."""
    runs: list[_Run] = []
    spans = [(period, reading) for reading in readings if (period := _period(reading))]
    for period, reading in sorted(spans, key=lambda pair: pair[0].start):
        own = Counter(map(_movement, reading.records["transactions"]))
        labels = set(map(_labelled, reading.records["transactions"]))
        run = next((run for run in runs if _continues(run, reading, period, own, labels)), None)
        if run is None:
            run = _Run(reading.accounts, period)
            runs.append(run)
        _drop(reading, run.movements & own)
        run.movements |= own
        run.labels |= labels
        run.period = Period(run.period.start, max(run.period.end, period.end))
        if reading.opening_balance is not None:
            # The latest balance is the one that today's must agree with.
            known = sum(amount * count for (date, amount), count in run.movements.items() if date <= period.end)
            run.opening_balance = reading.opening_balance + sum(amount for _, amount in own.elements()) - known
    openings = [run.opening_balance for run in runs if run.opening_balance is not None]
    return sum(openings, ZERO) if runs and len(openings) == len(runs) else None


def _period(reading: BookContents) -> Period | None:
    """None too when a record is incomplete: the request's check will name it."""
    records = reading.records.get("transactions", [])
    for record in records:
        if not record.fields.keys() >= {"date", "amount", "type"}:
            return None
    dates = [record.fields["date"] for record in records]
    return Period(min(dates), max(dates)) if dates else None


def _movement(record: BookLine) -> Movement:
    return record.fields["date"], signed_amount(record.fields)


def _labelled(record: BookLine) -> tuple[Movement, str]:
    return _movement(record), record.fields.get("description", "")


def _continues(
    run: _Run, reading: BookContents, period: Period, own: Counter[Movement], labels: set[tuple[Movement, str]]
) -> bool:
    has_same_name = run.accounts == reading.accounts
    shared = run.period.shared_with(period)
    if has_same_name and (any(run.accounts) or shared is None or shared.days == 1):
        return True
    if shared is None:
        return False
    agreeing = (run.movements & own).total()
    fewest = min(sum(count for (date, _), count in side.items() if date in shared) for side in (run.movements, own))
    is_convincing = agreeing >= MIN_AGREEING or (has_same_name and bool(run.labels & labels))
    return is_convincing and agreeing >= MOSTLY * fewest


def _drop(reading: BookContents, repeats: Counter[Movement]) -> None:
    count = repeats.total()
    if not count:
        return
    kept = []
    for record in reading.records["transactions"]:
        if repeats[_movement(record)]:
            repeats[_movement(record)] -= 1
        else:
            kept.append(record)
    reading.records["transactions"] = kept
    reading.remark(
        f"Transactions that another file also holds, and that count once: {count}.",
        f"Opérations présentes aussi dans un autre fichier, et comptées une seule fois : {count}.",
    )
