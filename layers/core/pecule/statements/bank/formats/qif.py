"""QIF: one field a line, named by its first letter, and `^` after each record."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pecule.ledger.categories import OWN_TRANSFERS
from pecule.ledger.transactions import AccountKind, Transaction
from pecule.statements.bank.conventions import has_decimal_comma
from pecule.statements.bank.draft import Flaw, StatementDraft, unreadable_amount, unreadable_date
from pecule.statements.bank.labels import joined, tidy
from pecule.statements.tables.cells import read_amounts
from pecule.statements.tables.limits import MAX_CELLS, MAX_ROWS, within
from pecule.statements.tables.rows import Cell
from pecule.statements.tables.summaries import is_balance

_LISTS = {"cat", "class", "memorized", "security", "prices", "tag"}
_INVESTMENTS = {"invst", "port"}
_ACCOUNT_KINDS: dict[str, AccountKind] = {"ccard": "card", "oth l": "loan"}
_PADDING = re.compile(r"(?<=[/'.-]) ")
_SHORT_YEAR = re.compile(r"'(\d)$")


@dataclass(slots=True)
class _Record:
    line: int
    kind: str
    account: str
    fields: dict[str, str] = field(default_factory=dict)
    closed: bool = False

    def __getitem__(self, letter: str) -> str:
        return self.fields.get(letter, "")


def read_qif(text: str, draft: StatementDraft) -> None:
    within(text.count("\n"), MAX_CELLS // 2, "lignes")
    draft.layout = "qif"
    records = []
    for record in _records(text):
        if record.kind in _INVESTMENTS:
            draft.skip(record.line, "opération sur titres")
        elif record.kind not in _LISTS and record.kind != "account":
            records.append(record)
            within(len(records), MAX_ROWS, "opérations")
    date_cells = [Cell(record.line, _date_text(record["D"])) for record in records]
    amount_cells = [Cell(record.line, record["T"] or record["U"]) for record in records]
    dates = draft.dates(date_cells, is_european=has_decimal_comma(cell.text for cell in amount_cells))
    amounts = read_amounts(amount_cells)
    draft.currencies |= amounts.currencies
    for record, date, amount in zip(records, dates, amounts.values, strict=True):
        if date is None or amount is None:
            draft.reject(record.line, unreadable_amount(record["T"]) if date else unreadable_date(record["D"]))
        elif not record.closed and list(record.fields)[-1] in "TU":
            draft.reject(record.line, Flaw("opération coupée par la fin du fichier"))
        elif is_balance(record["P"]):
            draft.skip(record.line, "ligne de solde")
        else:
            label = joined([record["P"], record["M"]]) or tidy(record["N"])
            category, kind = _category(record["L"]), _ACCOUNT_KINDS.get(record.kind)
            draft.add(record.line, Transaction(date, amount, label, record.account, category, account_kind=kind))
    if records and not records[-1].closed:
        draft.warn("La dernière opération n'a pas sa marque de fin (^) : le fichier est peut-être tronqué.")


def _records(text: str) -> Iterator[_Record]:
    kind = account = ""
    record = None
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        letter, value = line[:1].upper(), line[1:].strip()
        # A second date starts a record even when the `^` before it is missing.
        if record and (letter in ("^", "!") or (letter == "D" and "D" in record.fields)):
            record.closed = True
            account = tidy(record["N"]) if kind == "account" else account
            yield record
            record = None
        if letter == "!" and value.lower().startswith(("type", "account")):
            kind = value.lower().rpartition(":")[2].strip()
        elif letter not in ("", "^", "!"):
            record = record or _Record(number, kind, account or ("Carte" if kind == "ccard" else ""))
            record.fields.setdefault(letter, value)
    if record:
        yield record


def _date_text(text: str) -> str:
    """Quicken pads with spaces: `1/ 5' 4` is `1/5'04`."""
    return _SHORT_YEAR.sub(r"'0\1", _PADDING.sub("", text))


def _category(text: str) -> tuple[str, ...]:
    """`Logement:Loyer`, or another of the user's accounts in square brackets."""
    if text.startswith("["):
        return OWN_TRANSFERS.name, tidy(text[1:].partition("]")[0])
    return tuple(filter(None, map(tidy, text.split(":", 3))))
