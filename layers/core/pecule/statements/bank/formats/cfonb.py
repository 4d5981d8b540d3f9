"""CFONB 120: records of 120 characters. 01 opens a statement, 04 is a movement, 05 adds to it, and 07 closes."""

import datetime as dt
import re
from dataclasses import dataclass, field
from decimal import Decimal

from pecule.errors import UnreadableInputError
from pecule.ledger.transactions import Transaction
from pecule.statements.bank.draft import StatementDraft, unreadable_amount, unreadable_date
from pecule.statements.bank.formats.balanced import StatedBalance, note_balanced
from pecule.statements.bank.labels import joined
from pecule.statements.tables.currencies import currency_code
from pecule.statements.tables.dates import readings
from pecule.statements.tables.limits import MAX_ROWS, within

FIRST_RECORD = re.compile(r"01\d{5}.{4}\d{5}[A-Z ]{3}[\d ].{14}\d{6}.{50}\d{13}[{}A-R]")

_WIDTH = 120
_CURRENCY, _DECIMALS, _ACCOUNT, _DATE = slice(16, 19), slice(19, 20), slice(21, 32), slice(34, 40)
_LABEL, _AMOUNT, _QUALIFIER, _DETAIL = slice(48, 79), slice(90, 104), slice(45, 48), slice(48, 118)
# An amount's last character is both its last digit and its sign.
_POSITIVE, _NEGATIVE = "{ABCDEFGHI", "}JKLMNOPQR"
_DIGITS = re.compile(r"[0-9]{13}[{}A-R]")
# The details that are names or words, and no reference: label, parties, ultimate parties and purpose.
_WORDED = {"LIB", "NPY", "NBE", "NPO", "NBU", "LCC", "LC2"}
_CUT_SHORT = "Ce fichier CFONB est tronqué : il manque un solde de début ou de fin. Téléchargez-le de nouveau."


@dataclass(slots=True)
class _Movement:
    line: int
    record: str
    details: list[str] = field(default_factory=list)


def read_cfonb(text: str, draft: StatementDraft) -> None:
    draft.layout = "cfonb"
    opening = ""
    movements: list[_Movement] = []
    for line, record in enumerate(_records(text), 1):
        code = record[:2]
        if not record.strip():
            continue
        if code not in ("01", "04", "05", "07"):
            raise UnreadableInputError(f"Ce fichier CFONB est endommagé à la ligne {line}. Téléchargez-le de nouveau.")
        if (code == "01") == bool(opening):
            raise UnreadableInputError(_CUT_SHORT)
        if code == "01":
            opening, movements = record, []
        elif code == "04":
            movements.append(_Movement(line, record))
        elif code == "07":
            _read_statement(opening, movements, record, draft)
            opening = ""
        elif movements and record[_QUALIFIER] in _WORDED:
            movements[-1].details.append(record[_DETAIL])
    if opening:
        raise UnreadableInputError(_CUT_SHORT)


def _records(text: str) -> list[str]:
    """Some banks write no line ends, and editors trim the spaces before those that there are."""
    text = text.strip("\n")
    within(max(text.count("\n"), len(text) // _WIDTH), MAX_ROWS, "lignes")
    if "\n" not in text:
        return [text[start : start + _WIDTH] for start in range(0, len(text), _WIDTH)]
    return text.split("\n")


def _read_statement(opening: str, movements: list[_Movement], closing: str, draft: StatementDraft) -> None:
    account = joined([opening[_ACCOUNT]])
    draft.currencies.add(currency_code(opening[_CURRENCY]))
    transactions = []
    for movement in movements:
        date, amount = _date(movement.record), _amount(movement.record)
        if date is None:
            draft.reject(movement.line, unreadable_date(movement.record[_DATE]))
        elif amount is None:
            draft.reject(movement.line, unreadable_amount(movement.record[_AMOUNT]))
        else:
            label = joined([movement.record[_LABEL], *movement.details[:20]])
            transactions.append(Transaction(date, amount, label, account))
            draft.add(movement.line, transactions[-1])
    first, last = StatedBalance(_date(opening), _amount(opening)), StatedBalance(_date(closing), _amount(closing))
    note_balanced(account, first, transactions, last, draft)


def _date(record: str) -> dt.date | None:
    digits = record[_DATE]
    return readings(f"{digits[:2]}/{digits[2:4]}/{digits[4:]}").dmy


def _amount(record: str) -> Decimal | None:
    text = record[_AMOUNT]
    if not _DIGITS.fullmatch(text):
        return None
    places = int(record[_DECIMALS]) if record[_DECIMALS].isdecimal() else 2
    if text[-1] in _POSITIVE:
        return Decimal(f"{text[:-1]}{_POSITIVE.index(text[-1])}").scaleb(-places)
    return -Decimal(f"{text[:-1]}{_NEGATIVE.index(text[-1])}").scaleb(-places)
