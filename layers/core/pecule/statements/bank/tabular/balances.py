"""A table's opening and closing balances: from rows that state them, or from a running column."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from pecule.money import ZERO
from pecule.periods import ONE_DAY
from pecule.statements.bank.draft import StatementDraft, opening_day


class BalanceRow(NamedTuple):
    account: str
    date: dt.date | None
    amount: Decimal
    # Whether its words say that it opens the table.
    opens: bool
    transactions_above: int


class BalanceStep(NamedTuple):
    """A transaction, and what the balance column shows beside it."""

    date: dt.date
    amount: Decimal
    balance: Decimal | None


def note_balance_rows(
    rows: Sequence[BalanceRow],
    days: Sequence[dt.date],
    start: dt.date | None,
    end: dt.date | None,
    draft: StatementDraft,
) -> None:
    """`days` are the transactions', `start` is the stated period's, and `end` the last day known."""
    first, last = min(days, default=None), max(days, default=None)
    eve = closed = None
    for row in rows:
        # With no word for it, an opening balance is one at an end of the table, dated before the rows are over.
        at_an_end = row.transactions_above in (0, len(days))
        leads = len(rows) > 1 and row is rows[0] and not row.transactions_above
        is_early = bool(row.date and first and last and row.date <= first and (row.date < last or leads))
        if at_an_end and (row.opens or is_early):
            day = opening_day(row.date, filter(None, [start, first]))
            draft.note_opening(row.account, day, row.amount)
            eve = day if row.date else None
        elif not row.opens and (row.date or at_an_end):
            draft.note_balance(row.account, row.date or end, row.amount)
            closed = row.date
    if eve and closed and last and closed >= last:
        draft.note_period(eve + ONE_DAY, closed)


def note_running_balance(account: str, steps: Sequence[BalanceStep], draft: StatementDraft) -> None:
    """Only what the amounts confirm: some exports repeat the balance of the download's day on every row."""
    eve, last = min(step.date for step in steps) - ONE_DAY, max(step.date for step in steps)
    total = sum((step.amount for step in steps), ZERO)
    orders = [order for order in (steps, steps[::-1]) if order[0].date <= order[-1].date]
    openings = {opening for opening in map(_opening_of_chain, orders) if opening is not None}
    if len(openings) == 1:
        opening = openings.pop()
        draft.note_opening(account, eve, opening)
        draft.note_balance(account, last, opening + total)
        return
    # The rows of a day may be in any order, or all show its end. Rows may be missing, so each end stands alone.
    by_day = _openings_by_day(steps)
    draft.note_opening(account, eve, _agreed(by_day))
    opening_for_last_days = _agreed(by_day[::-1])
    if opening_for_last_days is not None:
        draft.note_balance(account, last, opening_for_last_days + total)


def _opening_of_chain(steps: Sequence[BalanceStep]) -> Decimal | None:
    """The opening balance that explains every row's, in this order."""
    openings, moved = set(), ZERO
    for step in steps:
        moved += step.amount
        if step.balance is not None:
            openings.add(step.balance - moved)
    return openings.pop() if len(openings) == 1 else None


def _openings_by_day(steps: Sequence[BalanceStep]) -> list[set[Decimal]]:
    """For each day that shows balances, the opening balances that would make one of them the day's end."""
    days: dict[dt.date, list[BalanceStep]] = defaultdict(list)
    for step in steps:
        days[step.date].append(step)
    found, moved = [], ZERO
    for day in sorted(days):
        moved += sum(step.amount for step in days[day])
        if openings := {step.balance - moved for step in days[day] if step.balance is not None}:
            found.append(openings)
    return found


def _agreed(by_day: Sequence[set[Decimal]]) -> Decimal | None:
    """The one that the first days agree on."""
    if not by_day:
        return None
    agreed = by_day[0]
    for openings in by_day[1:]:
        agreed = agreed & openings
        if len(agreed) <= 1:
            break
    return min(agreed) if len(agreed) == 1 else None
