"""A month's insight, from a request or from imported bank files. No record is changed."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pecule.budget.insights.activity import FEWEST_TRANSACTIONS, Activity
from pecule.budget.insights.records import GivenTransactions, Insight
from pecule.budget.insights.summary import insight_of, script_for, slipped_pay
from pecule.errors import InvalidInputError
from pecule.periods import Month
from pecule.services.household.importing.imports import loose_ledger
from pecule.services.local import narrate_locally
from pecule.services.wiring import Wiring

if TYPE_CHECKING:
    from pecule.services.household.importing.records import ImportResult


def insight_on_request(request: GivenTransactions, month: Month, wiring: Wiring) -> Insight:
    ledger = loose_ledger([request.statement])
    entries = ledger.entries()
    own = [entry for entry in entries if entry.month == month]
    complete = month in ledger.complete
    warnings = list(slipped_pay(month, entries))
    if others := len(entries) - len(own):
        warnings.append(f"Opérations laissées de côté, car hors de {month.in_french}\xa0: {others}.")
    return _write(Activity(month, own, request.currency, complete), wiring, warnings)


def insight_on_import(imported: "ImportResult", wanted: Month | None, wiring: Wiring) -> Insight:
    """By default, on the latest month that has something to tell."""
    months = {month.when: month for month in imported.months}
    sizes = Counter(entry.month for entry in imported.entries if entry.month in months)
    if not (
        chosen := wanted or max(sizes, key=lambda month: (sizes[month] >= FEWEST_TRANSACTIONS, month), default=None)
    ):
        raise InvalidInputError("The files hold no transaction between 2000 and 2100.")
    own = [entry for entry in imported.entries if entry.month == chosen]
    complete = chosen in months and months[chosen].complete
    warnings = list(imported.warnings)
    if imported.skipped:
        warnings.append(f"Lignes écartées à la lecture\xa0: {len(imported.skipped)}. `pecule import` dit pourquoi.")
    if sizes and not own:
        warnings.append(f"Premier mois des fichiers\xa0: {min(sizes)}\xa0; dernier\xa0: {max(sizes)}.")
    return _write(Activity(chosen, own, imported.currency, complete), wiring, warnings)


def _write(month: Activity, wiring: Wiring, warnings: Sequence[str]) -> Insight:
    script = script_for(month)
    narration, remedy = (wiring.narrate(script, None), None) if month.is_sparse else narrate_locally(script, wiring)
    return insight_of(month, narration, remedy, warnings)
