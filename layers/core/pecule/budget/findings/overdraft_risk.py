"""A current account that is expected below zero within 30 days of its last known balance."""

from collections.abc import Iterator, Sequence

from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categorising.merchants import is_savings_account
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.forecast import forecast_balance
from pecule.ledger.transactions import Balance
from pecule.periods import french_day

# Pay and rent must have been seen twice to be foreseen.
MIN_DAYS_OF_HISTORY = 56
MAX_DAYS_OF_HISTORY = 400
# A balance dated long after the last row has unseen movements behind it.
MAX_DAYS_UNSEEN = 10
MIN_OVERDRAFT = 20


def find(view: View, entries: Sequence[Entry], balance: Balance) -> Iterator[Finding]:
    """`entries` are those of the balance's account, in date order. Unlike other findings, this one looks ahead."""
    today = max(balance.date, entries[-1].date)
    recent = [entry for entry in entries if (today - entry.date).days <= MAX_DAYS_OF_HISTORY]
    if not _can_foresee(recent, balance):
        return
    held = balance.amount + sum(entry.amount for entry in entries if entry.date > balance.date)
    payees = {entry.id: entry.payee or entry.category.name for entry in recent}
    forecast = forecast_balance([entry.transaction for entry in recent], held, today, lambda row: payees[row.id])
    lowest, first_day = forecast.lowest, forecast.runs_out_on
    depth = -min(held, lowest.balance)
    if depth < MIN_OVERDRAFT:
        return
    bottom = f"environ {view.money(round(lowest.balance, -1))} vers le {french_day(lowest.date)}"
    if held >= 0 and first_day:
        text = f"Avec {view.money(held)} au {french_day(today)}, votre compte risque d'être à découvert "
        text += f"dès le {french_day(first_day)}, et de descendre à {bottom}."
    else:
        text = f"Votre compte est à découvert de {view.money(-held)} au {french_day(today)}"
        text += f" et pourrait descendre à {bottom}." if lowest.balance < held - MIN_OVERDRAFT else "."
    text += " Décaler une dépense ou prévenir votre banque peut vous éviter des frais."
    yield view.finding("overdraft_risk", "Risque de découvert", depth, text, right_to="budget_help")


def _can_foresee(entries: list[Entry], balance: Balance) -> bool:
    # A card's or a loan's balance is below zero by nature: neither receives pay nor pays direct debits.
    is_current = any(entry.bucket == "income" or entry.wording.channel == "direct_debit" for entry in entries)
    return (
        is_current
        and not is_savings_account(balance.account)
        and (balance.date - entries[-1].date).days <= MAX_DAYS_UNSEEN
        and (entries[-1].date - entries[0].date).days >= MIN_DAYS_OF_HISTORY
    )
