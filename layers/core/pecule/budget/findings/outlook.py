"""A household's balance over the next 30 days, in which instalments end."""

import datetime as dt
from collections.abc import Hashable, Sequence
from dataclasses import replace
from decimal import Decimal

from pecule.budget.findings.view import View
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.forecast import HORIZON, Day, Expected, Forecast, forecast_balance
from pecule.ledger.patterns.instalments import is_instalment
from pecule.ledger.transactions import Transaction
from pecule.money import rounded
from pecule.periods import ONE_DAY

# Pay and rent must have been seen twice to be foreseen.
MIN_DAYS_OF_HISTORY = 56
# The band is tuned on accounts with years of rows. A household's few months have not shown all its surprises.
WIDENING = Decimal("1.2")


def foresee(
    view: View,
    entries: Sequence[Entry],
    balance: Decimal,
    day: dt.date,
    known: Sequence[Transaction] = (),
    replaced: frozenset[str] = frozenset(),
) -> Forecast:
    """`known` are movements to come. They stand for the past rows in `replaced`, which are not projected."""
    accounts = {entry.account for entry in entries}
    coming = list(known)
    for plan in view.instalments:
        if plan.last.account in accounts:
            coming += [replace(plan.last.transaction, date=max(due, day + ONE_DAY)) for due in plan.dates_left]
    covered = replaced | {entry.id for entry in entries if is_instalment(entry)}
    dismissed = {entry.id for charge in view.dismissed_charges for entry in charge.payments}
    keys: dict[str, Hashable] = {}
    for entry in entries:
        # A key of its own keeps a row out of every series.
        stands_alone = entry.id in dismissed or entry.id in covered
        keys[entry.id] = entry.id if stands_alone else (entry.account, entry.payee or entry.category.name)
    forecast = forecast_balance(
        [entry.transaction for entry in entries],
        balance,
        day,
        lambda row: keys[row.id],
        [_certain(movement, day) for movement in coming],
        lambda row: float(row.id in covered),
    )
    return replace(forecast, days=tuple(map(_widened, forecast.days)))


def _widened(day: Day) -> Day:
    below, above = day.balance - day.low, day.high - day.balance
    return replace(day, low=rounded(day.balance - below * WIDENING), high=rounded(day.balance + above * WIDENING))


def _certain(movement: Transaction, day: dt.date) -> Expected:
    days_until = (movement.date - day).days
    return Expected(movement, [float(days >= days_until) for days in range(1, HORIZON + 1)])
