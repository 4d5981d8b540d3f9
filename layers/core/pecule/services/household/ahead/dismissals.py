"""The rows that a household says belong to no commitment."""

from collections.abc import Callable

from pecule.records import FrozenModel
from pecule.storage.household import Household

DOCUMENT = "dismissed"


class Dismissed(FrozenModel):
    rows: list[str] = []


def dismissed_rows(household: Household) -> frozenset[str]:
    stored = household.read("document", DOCUMENT, Dismissed)
    return frozenset(stored.rows if stored else ())


def change_dismissed(household: Household, edit: Callable[[set[str]], set[str]]) -> None:
    def edited(stored: Dismissed | None) -> Dismissed:
        return Dismissed(rows=sorted(edit(set(stored.rows if stored else ()))))

    household.change("document", DOCUMENT, Dismissed, edited)
