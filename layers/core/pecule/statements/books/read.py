"""A small business's files, in JSON, CSV or xlsx. What each one holds is told from its content."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from pecule.cash.request import CashRequest
from pecule.errors import Fault, InvalidInputError, PeculeError, UnreadableInputError
from pecule.records import MAX_FAULTS_LISTED, parse
from pecule.statements.books.columns import INVOICES, LAYOUTS, TRANSACTIONS, Layout
from pecule.statements.books.records import TableReader
from pecule.statements.tables.content import is_zip, text_of
from pecule.statements.tables.currencies import single_currency
from pecule.statements.tables.dates import DateOrder
from pecule.statements.tables.rows import Sheet
from pecule.statements.tables.table import MAX_TITLE_ROWS, Table, describe, find_table, read_sheets

_KINDS = [layout.kind for layout in LAYOUTS]
_SETTINGS = ("as_of", "opening_balance", "currency", "locale")
_RECORD_PLACE = re.compile(r"(\w+)\[(\d+)\]\.?")


@dataclass
class BookFiles:
    """Gathers files, and remembers where each record came from so that a fault can be shown there."""

    date_order: DateOrder | None = None
    warnings: list[str] = field(default_factory=list)
    _records: dict[str, list[tuple[str, object]]] = field(default_factory=lambda: {kind: [] for kind in _KINDS})
    _settings: dict[str, object] = field(default_factory=dict)
    _signs: list[str | None] = field(default_factory=list)

    def add(self, name: str, data: bytes) -> None:
        try:
            if not is_zip(data) and (text := text_of(data).lstrip()).startswith(("{", "[")):
                self._add_json(name, text)
            else:
                self._add_sheets(name, read_sheets(data))
        except PeculeError as error:
            raise type(error)(f"{name}: {error.message}", error.faults) from None

    def request(self, given: Mapping[str, object], defaults: Mapping[str, object]) -> CashRequest:
        """`given` settings win over those of the files, and those over `defaults`."""
        lists = {kind: [record for _, record in records] for kind, records in self._records.items()}
        stated = {name: value for name, value in given.items() if value is not None}
        try:
            request = parse(CashRequest, {**defaults, **self._settings, **stated, **lists})
        except PeculeError as error:
            raise type(error)(error.message, [self._placed(fault) for fault in error.faults]) from None
        signs = single_currency(self._signs)
        # Several countries write their money with `$` or `¥`.
        if signs and request.currencies - {signs} and signs not in {"USD", "JPY"}:
            raise InvalidInputError(f"The amounts are written in {signs}, not in {min(request.currencies)}.")
        return request if request.currencies else request.model_copy(update={"currency": signs})

    def _placed(self, fault: Fault) -> Fault:
        found = _RECORD_PLACE.match(fault.place)
        if not found:
            return fault
        origin, rest = self._records[found[1]][int(found[2])][0], fault.place[found.end() :]
        return Fault(f"{origin}, {rest}" if rest else origin, fault.message)

    def _add_json(self, name: str, text: str) -> None:
        try:
            document = json.loads(text, parse_float=Decimal)
        except (ValueError, RecursionError) as error:
            raise UnreadableInputError(f"This is not valid JSON: {error}.") from None
        if isinstance(document, list):
            document = {_kind_of(document): document}
        lists = {kind: document[kind] for kind in _KINDS if document.get(kind) is not None}
        if not lists or not all(isinstance(records, list) for records in lists.values()):
            raise UnreadableInputError(
                "Expected a list of records, or an object with lists of transactions or invoices."
            )
        for kind, records in lists.items():
            self._records[kind] += [(f"{name}, {kind}[{index}]", record) for index, record in enumerate(records)]
        self._settings |= {key: document[key] for key in _SETTINGS if document.get(key) is not None}

    def _add_sheets(self, name: str, sheets: list[Sheet]) -> None:
        tables = [(sheet, _find_table(sheet)) for sheet in sheets]
        if not any(found for _, found in tables):
            raise UnreadableInputError(
                "No header names a date and an amount (transactions), or a due date (invoices). "
                + describe(max(sheets[0].rows[:MAX_TITLE_ROWS], key=lambda row: len(row.cells)))
            )
        for sheet, found in tables:
            origin = f"{name}, sheet {sheet.name}" if len(sheets) > 1 else name
            if found:
                self._add_table(origin, *found)
            else:
                self.warnings.append(f"{origin} holds no transactions or invoices, and was left out.")
            if sheet.cut_short:
                self.warnings.append(f"{origin} seems to stop in the middle of its last line.")

    def _add_table(self, origin: str, layout: Layout, table: Table) -> None:
        reader = TableReader(table, self.date_order)
        if reader.faults:
            faults = [Fault(f"{origin}, {fault.place}", fault.message) for fault in reader.faults[:MAX_FAULTS_LISTED]]
            raise InvalidInputError("Some cells cannot be read.", faults)
        if layout is INVOICES:
            reader.as_invoices()
        elif layout is TRANSACTIONS:
            reader.as_transactions()
        self._records[layout.kind] += [(f"{origin}, line {line}", fields) for line, fields in reader.rows.items()]
        self._signs.append(reader.currency_of_signs)
        self.warnings += [f"{origin}: {warning}" for warning in reader.warnings]


def _kind_of(records: Iterable[Any]) -> str:
    keys = {key for record in records if isinstance(record, dict) for key in record}
    if keys & {"dueDate", "due_date", "issueDate", "issue_date"}:
        return "invoices"
    return "metrics" if keys & {"weekEndDate", "week_end_date"} else "transactions"


def _find_table(sheet: Sheet) -> tuple[Layout, Table] | None:
    found = [(layout, table) for layout in LAYOUTS if (table := find_table(sheet, layout.synonyms, layout.fits))]
    return min(found, key=lambda pair: pair[1].header.line, default=None)
