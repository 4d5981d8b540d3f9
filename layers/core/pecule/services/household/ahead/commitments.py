"""A household's commitments, and setting a false one aside."""

import datetime as dt
from collections.abc import Callable

from pecule.budget.ahead import commitments
from pecule.budget.ahead.shapes import Commitments
from pecule.errors import NotFoundError
from pecule.services.household.ahead.dismissals import change_dismissed
from pecule.services.household.ahead.recent import load_recent
from pecule.services.household.keeping.ledger import refresh_months
from pecule.services.wiring import Wiring
from pecule.storage.household import Household


def list_commitments(wiring: Wiring, name: str, as_of: dt.date) -> Commitments:
    return commitments.list_commitments(load_recent(wiring, name, as_of).view, as_of)


def dismiss(wiring: Wiring, name: str, row: str, as_of: dt.date) -> Commitments:
    """`row` is any of its payments. They still count as spending."""
    return _change(wiring, name, row, as_of, set.union)


def restore(wiring: Wiring, name: str, row: str, as_of: dt.date) -> Commitments:
    return _change(wiring, name, row, as_of, set.difference)


def _change(
    wiring: Wiring, name: str, row: str, as_of: dt.date, combine: Callable[[set[str], list[str]], set[str]]
) -> Commitments:
    listed = list_commitments(wiring, name, as_of)
    found = next((one for one in (*listed.commitments, *listed.dismissed) if row in one.transactions), None)
    if found is None:
        raise NotFoundError("Cette opération n’appartient à aucune échéance en cours.")
    change_dismissed(Household(wiring.store(), name), lambda rows: combine(rows, found.transactions))
    refresh_months(wiring, name)
    return list_commitments(wiring, name, as_of)
