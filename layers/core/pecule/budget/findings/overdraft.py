"""A current account that was below zero in the month, or is expected there within 30 days of its end."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from pecule.budget.findings.outlook import MIN_DAYS_OF_HISTORY, foresee
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categorising.merchants import is_savings_account
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.forecast import Forecast
from pecule.ledger.transactions import Balance
from pecule.money import ZERO
from pecule.periods import ONE_DAY, Period, french_day

MIN_OVERDRAFT = 20
# A balance dated long after the last row has unseen movements behind it.
MAX_DAYS_UNSEEN = 10
# A balance this many times the deepest recent fall needs no forecast, which is slow.
SAFE_MARGIN = Decimal("1.1")
DAYS_OF_FALLS = 92
WAY_OUT = "Décaler une dépense ou prévenir votre banque peut vous éviter des frais."


def find(view: View) -> Iterator[Finding]:
    for balance in view.month.balances:
        entries = [
            entry
            for month in view.months
            for entry in month.entries
            if entry.account == balance.account and entry.date <= balance.date
        ]
        entries.sort(key=lambda entry: entry.date)
        if _is_current(entries, balance):
            yield from _of_account(view, entries, balance)


def _of_account(view: View, entries: Sequence[Entry], balance: Balance) -> Iterator[Finding]:
    """`entries` are those of the balance's account up to its day, in date order."""
    held = _daily_balances(entries, balance)
    in_month = {day: amount for day, amount in held.items() if day in view.month.when.period}
    lowest = min(in_month.values(), default=balance.amount)
    on_the_day = f"au {french_day(balance.date)}"
    if balance.amount <= -MIN_OVERDRAFT:
        text = f"Votre compte est à découvert de {view.money(-balance.amount)} {on_the_day}."
        if lowest < balance.amount:
            text += f" Ce mois-ci : {_time_below_zero(view, in_month)}"
        yield view.finding("overdraft_risk", "Découvert", -balance.amount, f"{text} {WAY_OUT}", right_to="budget_help")
    elif lowest <= -MIN_OVERDRAFT:
        text = f"Votre compte est passé à découvert : {_time_below_zero(view, in_month)}"
        text += f" Il est à {view.money(balance.amount)} {on_the_day}."
        yield view.finding("overdraft_risk", "Découvert", -lowest, text)
    elif _needs_forecast(entries, balance, held):
        forecast = foresee(view, entries, balance.amount, balance.date)
        if forecast.runs_out_on and forecast.lowest.balance <= -MIN_OVERDRAFT:
            text = (
                f"Avec {view.money(balance.amount)} {on_the_day}, votre compte risque d'être à découvert dès le "
                f"{french_day(forecast.runs_out_on)}, et de descendre à {bottom(view, forecast)}. {WAY_OUT}"
            )
            yield view.finding("overdraft_risk", "Risque de découvert", -forecast.lowest.balance, text)


def _time_below_zero(view: View, in_month: dict[dt.date, Decimal]) -> str:
    days = sum(amount < 0 for amount in in_month.values())
    lowest = min(sorted(in_month), key=lambda day: in_month[day])
    length = "un jour" if days == 1 else f"{days} jours"
    return f"{length} sous zéro, jusqu'à {view.money(in_month[lowest])} le {french_day(lowest)}."


def bottom(view: View, forecast: Forecast) -> str:
    return f"environ {view.money(round(forecast.lowest.balance, -1))} vers le {french_day(forecast.lowest.date)}"


def _daily_balances(entries: Sequence[Entry], balance: Balance) -> dict[dt.date, Decimal]:
    """At the end of each recent day, the latest first."""
    moved: dict[dt.date, Decimal] = defaultdict(Decimal)
    for entry in entries:
        moved[entry.date] += entry.amount
    first = max(entries[0].date, Period.ending(balance.date, DAYS_OF_FALLS).start)
    held, day, amount = {}, balance.date, balance.amount
    while day >= first:
        held[day] = amount
        amount -= moved[day]
        day -= ONE_DAY
    return held


def _needs_forecast(entries: Sequence[Entry], balance: Balance, held: dict[dt.date, Decimal]) -> bool:
    if (entries[-1].date - entries[0].date).days < MIN_DAYS_OF_HISTORY:
        return False
    if (balance.date - entries[-1].date).days > MAX_DAYS_UNSEEN:
        return False
    deepest_fall, lowest_since = ZERO, balance.amount
    for amount in held.values():
        deepest_fall = max(deepest_fall, amount - lowest_since)
        lowest_since = min(lowest_since, amount)
    return balance.amount < deepest_fall * SAFE_MARGIN


def _is_current(entries: Sequence[Entry], balance: Balance) -> bool:
    # A card's or a loan's balance is below zero by nature: neither receives pay nor pays direct debits.
    is_used = any(entry.bucket == "income" or entry.wording.channel == "direct_debit" for entry in entries)
    return is_used and not is_savings_account(balance.account)
