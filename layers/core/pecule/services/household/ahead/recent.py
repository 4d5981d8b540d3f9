"""Reads the last months of a ledger, as they stood on a day."""

import datetime as dt
from dataclasses import dataclass

from pecule.budget.ahead.recent import Holding, recent_view
from pecule.budget.findings.view import MONTHS_SEEN, View
from pecule.errors import NotFoundError
from pecule.periods import Month, french_date
from pecule.services.household.ahead.dismissals import dismissed_rows
from pecule.services.household.keeping.ledger import HouseholdLedger, open_ledger
from pecule.services.wiring import Wiring
from pecule.storage.household import Household


@dataclass(frozen=True, slots=True)
class Recent:
    ledger: HouseholdLedger
    as_of: dt.date
    view: View

    def holdings(self) -> list[Holding]:
        holdings = []
        for account in self.ledger.accounts:
            begun = [days for days in account.covered if days.start <= self.as_of]
            if account.closed or not begun:
                continue
            day = min(self.as_of, begun[-1].end)
            balance = self.ledger.balance(account, day) if account.kind == "current" else None
            # One from before a gap says nothing of that day.
            amount = balance.amount if balance and balance.date == day else None
            holdings.append(Holding(account.name, account.kind, day, amount))
        return holdings


def load_recent(wiring: Wiring, name: str, as_of: dt.date) -> Recent:
    ledger = open_ledger(wiring, name)
    if not ledger.months:
        raise NotFoundError(f"Aucune opération n’est enregistrée pour « {name} » : importez d’abord un relevé.")
    last = min(Month.of(as_of), ledger.months[-1])
    closed = {account.name for account in ledger.accounts if account.closed}
    # Pay that came early counts in the next month.
    entries = ledger.entries(last.plus(1 - MONTHS_SEEN), last.next)
    entries = [entry for entry in entries if entry.date <= as_of and entry.account not in closed]
    if not entries:
        raise NotFoundError(f"Aucune opération n’est connue dans l’année qui précède le {french_date(as_of)}.")
    dismissed = dismissed_rows(Household(wiring.store(), name))
    return Recent(ledger, as_of, recent_view(entries, ledger.currency, dismissed))
