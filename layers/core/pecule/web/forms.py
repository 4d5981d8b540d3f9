"""Reads a form's fields, and keeps a French sentence for each one that is wrong."""

import datetime as dt
from collections.abc import Callable
from decimal import Decimal
from typing import TypeVar

from pecule.errors import InvalidInputError, LimitExceededError, PeculeError, UnreadableInputError
from pecule.text import one_line
from pecule.web.typed import signed_amount, typed_deadline, unsigned_amount
from pecule.web.visit import Visit
from pecule.web.words import without_flags

ValueT = TypeVar("ValueT")
# What the household can mend itself. Any other error is the operator's, and its cause stays off the page.
REFUSALS = (InvalidInputError, UnreadableInputError, LimitExceededError)
FAULTS_SHOWN = 8


class Fields:
    """Each reader gives None for a field that is empty or wrong."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self.errors: dict[str, str] = {}

    def require(self, name: str, message: str) -> None:
        if not self._visit.sent(name):
            self.errors[name] = message

    def text(self, name: str, longest: int) -> str | None:
        text = one_line(self._visit.sent(name))
        if len(text) > longest:
            self.errors[name] = f"Écrivez {longest} caractères au plus."
            return None
        return text or None

    def choice(self, name: str, choices: dict[ValueT, str]) -> ValueT | None:
        sent = self._visit.sent(name)
        for value in choices:
            if str(value) == sent:
                return value
        if sent:
            self.errors[name] = "Choisissez dans la liste."
        return None

    def amount(self, name: str) -> Decimal | None:
        return self._read(name, unsigned_amount)

    def signed_amount(self, name: str) -> Decimal | None:
        return self._read(name, signed_amount)

    def deadline(self, name: str) -> dt.date | None:
        return self._read(name, lambda text: typed_deadline(text, self._visit.today))

    def _read(self, name: str, reader: Callable[[str], ValueT]) -> ValueT | None:
        if not self._visit.sent(name):
            return None
        try:
            return reader(self._visit.sent(name))
        except InvalidInputError as error:
            self.errors[name] = error.message
            return None


def explained(error: PeculeError) -> str:
    """The message, then a line for each of its first faults."""
    lines = [error.message]
    for fault in error.faults[:FAULTS_SHOWN]:
        lines.append(f"{fault.place}\xa0: {fault.message}" if fault.place else fault.message)
    return without_flags("\n".join(lines))
