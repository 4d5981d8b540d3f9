"""Incidents frequent enough that the bank may have to cap its fees."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from pecule.budget.findings.incidents import incidents_behind, is_capped_when_fragile, paid
from pecule.budget.findings.rights import right
from pecule.budget.findings.tally import Tally
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import BANK_FEES
from pecule.ledger.entries import Entry
from pecule.money import ZERO

INCIDENTS_IN_A_MONTH = 5
MONTHS_RUNNING = 3


@dataclass(frozen=True, slots=True)
class Grounds:
    """Why one account's holder may count as fragile."""

    # What the account shows, as a French noun phrase.
    shown: str
    # The month's fees that the cap would cover.
    fees: list[Entry]


def find(view: View) -> Iterator[Finding]:
    for found in grounds(view):
        fees, cap = paid(found.fees), right("fragile").cap_monthly
        text = f"Votre compte montre {found.shown} : demandez à votre banque si vous relevez de sa clientèle fragile."
        if fees > cap:
            text += f" Vos frais d'incident du mois passeraient de {view.money(fees)} à {view.money(cap)} au plus."
        yield view.finding(
            "fragile_customer",
            "Plafond des frais d’incident",
            max(ZERO, fees - cap),
            text,
            category=BANK_FEES.name,
            right_to="fragile",
        )


def grounds(view: View) -> Iterator[Grounds]:
    if view.currency != "EUR":
        return
    since = view.month.when.plus(1 - MONTHS_RUNNING)
    run = [_capped_fees(month) for month in view.months if month.when >= since]
    for account, fees in sorted(run[-1].items()):
        incidents = sum(map(incidents_behind, fees))
        if incidents >= INCIDENTS_IN_A_MONTH:
            yield Grounds(f"au moins {incidents} incidents facturés en {view.month.when.in_french}", fees)
        elif sum(account in month for month in run) == MONTHS_RUNNING:
            yield Grounds(f"des incidents facturés trois mois de suite, jusqu'en {view.month.when.in_french}", fees)


def _capped_fees(month: Tally) -> dict[str, list[Entry]]:
    by_account = defaultdict(list)
    for entry in filter(is_capped_when_fragile, month.debits):
        by_account[entry.account].append(entry)
    return by_account
