"""The columns that a household chose for each table that was not understood, to be offered again."""

from collections.abc import Sequence

from pecule.ledger.digests import digest
from pecule.records import FrozenModel
from pecule.services.wiring import Wiring
from pecule.statements.bank.options import ReadOptions
from pecule.storage.household import Household

DOCUMENT = "layouts"
MAX_LAYOUTS = 50


class Layouts(FrozenModel):
    # By a digest of the header, the latest last.
    options: dict[str, ReadOptions] = {}


def recall_layout(wiring: Wiring, name: str, header: Sequence[str]) -> ReadOptions | None:
    stored = Household(wiring.store(), name).read("document", DOCUMENT, Layouts)
    return stored.options.get(digest(list(header))) if stored else None


def remember_layout(wiring: Wiring, name: str, header: Sequence[str], options: ReadOptions) -> None:
    # Without names, two banks' tables of one width cannot be told apart.
    if not any(header):
        return
    key = digest(list(header))

    def edit(stored: Layouts | None) -> Layouts:
        known = stored.options if stored else {}
        others = [layout for layout in known.items() if layout[0] != key]
        return Layouts(options=dict([*others, (key, options)][-MAX_LAYOUTS:]))

    Household(wiring.store(), name).change("document", DOCUMENT, Layouts, edit)
