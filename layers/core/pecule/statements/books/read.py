"""A small business's files. What each one holds is told from its content."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from pecule.cash.report import FileRead
from pecule.cash.request import DEFAULT_CURRENCY, CashRequest
from pecule.errors import Fault, InvalidInputError, PeculeError, UnreadableInputError
from pecule.narration.language import FRENCH
from pecule.records import parse
from pecule.statements.books.bank_file import read_bank_file
from pecule.statements.books.overlaps import drop_repeats
from pecule.statements.books.reading import BookContents, Hints, Remark
from pecule.statements.books.tables import read_book_sheets
from pecule.statements.books.transfers import drop_transfers
from pecule.statements.tables.content import is_workbook, text_of
from pecule.statements.tables.currencies import single_currency
from pecule.statements.tables.table import read_sheets

_LISTS = ("invoices", "metrics", "transactions", "credit_notes", "supplier_bills", "supplier_credit_notes", "planned")
_BALANCES = ("opening_balance", "balance", "balance_date")
_RECORD_PLACE = re.compile(r"(\w+)\[(\d+)\]\.?")
# OFX, CAMT, QIF and MT940.
_NO_TABLE = re.compile(r"<|OFXHEADER|!(?:type|account|option)|D[ \d][\d/.' -]+\n[A-Z]|\{1:|:2[05]:", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class LoadedBooks:
    request: CashRequest
    # About the files, in the books' language.
    warnings: list[str]
    sources: list[FileRead]


@dataclass
class BookFiles:
    """Gathers files, and remembers where each record came from so that a fault can be shown there."""

    _readings: list[tuple[str, BookContents]] = field(default_factory=list)
    _records: dict[str, list[tuple[str, object]]] = field(default_factory=lambda: {kind: [] for kind in _LISTS})
    _settings: dict[str, object] = field(default_factory=dict)
    _remarks: list[Remark] = field(default_factory=list)

    def add(self, name: str, data: bytes, hints: Hints | None = None) -> None:
        try:
            self._add(name, data, hints or Hints())
        except PeculeError as error:
            faults = [Fault(f"{name}, {fault.place}", fault.message) for fault in error.faults]
            raise type(error)(f"{name}: {error.message}", faults, english=f"{name}: {error.english}") from None

    def add_records(self, name: str, kind: str, records: Iterable[object]) -> None:
        self._records[kind] += [(f"{name}, {kind}[{index}]", record) for index, record in enumerate(records)]

    def load(self, given: Mapping[str, object], defaults: Mapping[str, object]) -> LoadedBooks:
        """`given` settings win over those of the files, and those over `defaults`."""
        readings = [reading for _, reading in self._readings]
        found: dict[str, object] = {"language": _language(readings)}
        opening_balance = drop_repeats(readings)
        drop_transfers(readings)
        if not self._records["transactions"]:
            found["opening_balance"] = opening_balance
        if found.get("opening_balance") is None and any(one.opening_balance is not None for one in readings):
            self._remarks.append(_PARTIAL_BALANCE)
        settings = layered(defaults, found, self._settings, given)
        request = self._with_currency(self._parse(settings), readings)
        sources = []
        for origin, reading in self._readings:
            rows = sum(map(len, reading.records.values()))
            sources.append(FileRead(file=origin, kind=reading.kind, records=rows, columns=reading.columns))
        return LoadedBooks(request, self._warnings(request), sources)

    def _add(self, name: str, data: bytes, hints: Hints) -> None:
        text = "" if is_workbook(data) or data.startswith(b"%PDF") else text_of(data).lstrip()
        if data.startswith(b"%PDF") or _NO_TABLE.match(text):
            self._readings.append((name, read_bank_file(data, [], hints)))
        elif text.startswith(("{", "[")):
            self._add_json(name, text, hints)
        else:
            self._add_sheets(name, data, hints)

    def _add_json(self, name: str, text: str, hints: Hints) -> None:
        try:
            document = json.loads(text, parse_float=Decimal)
        except (ValueError, RecursionError) as error:
            raise UnreadableInputError(f"This is not valid JSON: {error}.") from None
        if isinstance(document, list):
            document = {"supplier_bills" if hints.holds_bills else _kind_of(document): document}
        lists = {kind: document[kind] for kind in _LISTS if document.get(kind) is not None}
        if not lists or not all(isinstance(records, list) for records in lists.values()):
            raise UnreadableInputError(
                "Expected a list of records, or an object with lists of transactions or invoices."
            )
        for kind, records in lists.items():
            self.add_records(name, kind, records)
        settings = {key: document.get(key) for key in CashRequest.model_fields if key not in _LISTS}
        self._settings = layered(self._settings, settings)

    def _add_sheets(self, name: str, data: bytes, hints: Hints) -> None:
        sheets = read_sheets(data)
        readings = read_book_sheets(data, sheets, hints)
        for sheet_name, reading in readings.items():
            origin = f"{name}, sheet {sheet_name}" if len(readings) > 1 else name
            if reading:
                self._readings.append((origin, reading))
            else:
                self._remarks.append(
                    Remark(
                        f"{origin} holds no transactions or invoices, and was left out.",
                        f"{name}, feuille {sheet_name} : ni opérations ni factures, elle n'est pas lue.",
                    )
                )
        if any(sheet.cut_short for sheet in sheets):
            self._remarks.append(
                Remark(
                    f"{name} seems to stop in the middle of its last line.",
                    f"{name} semble s'arrêter au milieu de sa dernière ligne.",
                )
            )

    def _parse(self, settings: Mapping[str, object]) -> CashRequest:
        placed = {kind: list(records) for kind, records in self._records.items()}
        for origin, reading in self._readings:
            for kind, records in reading.records.items():
                placed[kind] += [(_joined(origin, place), fields) for place, fields in records]
        lists = {kind: [record for _, record in records] for kind, records in placed.items()}
        try:
            return parse(CashRequest, {**settings, **lists})
        except PeculeError as error:
            faults = []
            for fault in error.faults:
                found = _RECORD_PLACE.match(fault.place)
                place = fault.place
                if found and found[1] in placed:
                    place = _joined(placed[found[1]][int(found[2])][0], place[found.end() :])
                faults.append(Fault(place, fault.message))
            raise type(error)(error.message, faults) from None

    def _with_currency(self, request: CashRequest, readings: list[BookContents]) -> CashRequest:
        signs = single_currency(reading.currency for reading in readings)
        # Several countries write their money with `$` or `¥`.
        if signs and request.currencies - {signs} and signs not in {"USD", "JPY"}:
            raise InvalidInputError(f"The amounts are written in {signs}, not in {min(request.currencies)}.")
        if request.currencies or not readings:
            return request
        if signs:
            return request.model_copy(update={"currency": signs})
        assumed = "EUR" if any(reading.is_french for reading in readings) else DEFAULT_CURRENCY
        self._remarks.append(
            Remark(
                f"No file names the currency, so {assumed} is assumed: give --currency.",
                f"Aucun fichier n'indique la devise, {assumed} est supposé : ajoutez --currency.",
            )
        )
        return request.model_copy(update={"currency": assumed, "currency_assumed": True})

    def _warnings(self, request: CashRequest) -> list[str]:
        remarks = []
        for origin, reading in self._readings:
            remarks += [Remark(f"{origin}: {one.english}", f"{origin} : {one.french}") for one in reading.remarks]
        remarks += self._remarks
        if request.balance is not None or request.opening_balance is not None:
            remarks = [remark for remark in remarks if remark is not _PARTIAL_BALANCE]
        if request.language == "fr":
            return [FRENCH.typeset(remark.french) for remark in remarks]
        return [remark.english for remark in remarks]


_PARTIAL_BALANCE = Remark(
    "Only some of the files state a balance, so none is used: give --balance.",
    "Seuls certains fichiers indiquent un solde, aucun n'est donc retenu : ajoutez --balance.",
)


def layered(*layers: Mapping[str, object]) -> dict[str, object]:
    """Later settings win. A balance replaces an earlier one of either kind."""
    settings: dict[str, object] = {}
    for layer in layers:
        stated = {name: value for name, value in layer.items() if value is not None}
        if stated.keys() & {"opening_balance", "balance"}:
            settings = {name: value for name, value in settings.items() if name not in _BALANCES}
        settings |= stated
    return settings


def _language(readings: list[BookContents]) -> str | None:
    """Reminders go to clients, so the invoices' language comes first."""
    invoices = [reading for reading in readings if reading.kind == "invoices"]
    return "fr" if any(reading.is_french for reading in invoices or readings) else None


def _joined(origin: str, place: str) -> str:
    return f"{origin}, {place}" if place else origin


def _kind_of(records: Iterable[Any]) -> str:
    keys = {key for record in records if isinstance(record, dict) for key in record}
    if "supplier" in keys:
        return "supplier_bills"
    if keys & {"dueDate", "due_date", "issueDate", "issue_date"}:
        return "invoices"
    return "metrics" if keys & {"weekEndDate", "week_end_date"} else "transactions"
