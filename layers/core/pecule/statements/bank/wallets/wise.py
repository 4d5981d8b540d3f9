"""Wise's history: unsigned amounts for the two ends of each transfer, a direction, and the fees apart."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from pecule.money import ZERO
from pecule.statements.bank.draft import Flaw, StatementDraft, unreadable_amount
from pecule.statements.bank.tabular.vocabulary import direction, why_not_booked
from pecule.statements.bank.wallets.plain import PlainRow, plain_table
from pecule.statements.tables.cells import read_amounts
from pecule.statements.tables.currencies import currency_code
from pecule.statements.tables.dates import is_date
from pecule.statements.tables.rows import Row, Sheet
from pecule.statements.tables.table import Table, find_table
from pecule.text import fold

_COLUMNS = {
    "id": ["id"],
    "status": ["status"],
    "direction": ["direction"],
    "finished": ["finished on"],
    "created": ["created on"],
    "fee": ["source fee amount"],
    "source": ["source name"],
    "sent": ["source amount"],
    "source_currency": ["source currency"],
    "target": ["target name"],
    "received": ["target amount"],
    "target_currency": ["target currency"],
    "reference": ["reference"],
}
_POSITIONS = {
    "id": 0,
    "status": 1,
    "direction": 2,
    "created": 3,
    "finished": 4,
    "fee": 5,
    "source": 9,
    "sent": 10,
    "source_currency": 11,
    "target": 12,
    "received": 13,
    "target_currency": 14,
    "reference": 16,
}
_ID = re.compile(r"[A-Z_]+-[\w-]+")
_REQUIRED = {"direction", "sent", "source_currency", "received", "target_currency"}
_REFUNDED = Flaw("opération remboursée, dont le fichier ne dit pas le sens")
_NO_DIRECTION = Flaw("sens illisible")


def wise_table(sheet: Sheet, draft: StatementDraft) -> list[Row] | None:
    table = find_table(sheet, _COLUMNS, _REQUIRED.issubset) or _table_in_any_language(sheet)
    if table is None:
        return None
    count = len(table.rows)
    amounts = read_amounts([*table.column("sent"), *table.column("fee"), *table.column("received")], ".").values
    rows: list[PlainRow] = []
    for position, row in enumerate(table.rows):
        cells = {meaning: row.cell(table.columns.get(meaning)) for meaning in _COLUMNS}
        sent, fee, received = amounts[position::count]
        if reason := why_not_booked(cells["status"]):
            draft.skip(row.line, reason)
        elif fold(cells["status"]) in ("refunded", "rembourse", "remboursee"):
            draft.reject(row.line, _REFUNDED)
        elif sent is None or received is None:
            draft.reject(row.line, unreadable_amount(cells["sent" if sent is None else "received"]))
        elif fee is None and cells["fee"]:
            draft.reject(row.line, unreadable_amount(cells["fee"]))
        elif not direction(cells["direction"]) and fold(cells["direction"]) not in ("neutral", "neutre"):
            draft.reject(row.line, _NO_DIRECTION)
        else:
            rows += _movements(row.line, cells, abs(sent) + abs(fee or ZERO), abs(received))
    uses = Counter(row.currency for row in rows)
    currency = max(uses, key=lambda code: (code == "EUR", uses[code]), default="")
    return plain_table("Wise", rows, currency, draft)


def _table_in_any_language(sheet: Sheet) -> Table | None:
    """Wise translates its header, but neither the order of its columns nor its ids."""
    header, *rows = sheet.rows
    if not rows or len(header.cells) <= max(_POSITIONS.values()):
        return None
    cells = {meaning: rows[0].cell(position) for meaning, position in _POSITIONS.items()}
    has_currencies = currency_code(cells["source_currency"]) and currency_code(cells["target_currency"])
    if has_currencies and _ID.fullmatch(cells["id"]) and is_date(cells["created"]):
        return Table(header, _POSITIONS, rows)
    return None


def _movements(line: int, cells: dict[str, str], paid: Decimal, received: Decimal) -> Iterator[PlainRow]:
    date, sign = cells["finished"] or cells["created"], direction(cells["direction"])
    source, target = currency_code(cells["source_currency"]) or "", currency_code(cells["target_currency"]) or ""
    if sign == -1:
        label = f"{cells['target']} {cells['reference']}"
        yield PlainRow(line, date, label, -paid, source, cells["id"], holder=cells["source"])
    elif sign == 1:
        label = f"{cells['source']} {cells['reference']}"
        yield PlainRow(line, date, label, received, target, cells["id"], holder=cells["target"])
    elif source == target:
        yield PlainRow(line, date, "Frais de transfert entre vos soldes Wise", received - paid, source, cells["id"])
    else:
        label = f"Conversion de {source} en {target}"
        yield PlainRow(line, date, label, -paid, source, cells["id"])
        yield PlainRow(line, date, label, received, target, cells["id"])
