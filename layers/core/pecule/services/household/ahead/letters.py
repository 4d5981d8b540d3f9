"""The letters that a household's rows give it a reason to write."""

import datetime as dt

from pecule.budget.ahead import letters
from pecule.budget.ahead.shapes import Letter, LetterKind, Letters
from pecule.services.household.ahead.recent import load_recent
from pecule.services.wiring import Wiring


def list_letters(wiring: Wiring, name: str, as_of: dt.date) -> Letters:
    return Letters(letters=letters.offers(load_recent(wiring, name, as_of).view))


def write_letter(wiring: Wiring, name: str, kind: LetterKind, as_of: dt.date, transaction: str | None = None) -> Letter:
    return letters.write(load_recent(wiring, name, as_of).view, kind, as_of, transaction)
