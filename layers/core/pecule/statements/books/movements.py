"""Transactions as an owner or an accountant keeps them. A bank's own files go to the bank reader."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from pecule.errors import Fault, InvalidInputError
from pecule.money import ZERO
from pecule.records import MAX_FAULTS_LISTED
from pecule.statements.books.carried import is_carried, is_opening_entry
from pecule.statements.books.columns import SYNONYMS, is_french, named_in, without
from pecule.statements.books.reading import BookContents, DebitMeans, Fields, Hints, signed_amount
from pecule.statements.books.sides import book_balance
from pecule.statements.books.values import Values
from pecule.statements.tables.rows import Row
from pecule.statements.tables.summaries import is_balance, is_opening_balance
from pecule.statements.tables.table import Table
from pecule.text import fold

NO_DIRECTION = "Nothing tells income from expenses. Add a type column (income or expense), or make expenses negative."
_AMOUNTS = ("amount", "money_in", "money_out", "debit", "credit")
_OWNER_TYPES = dict.fromkeys(("income", "revenue", "sale", "receipt", "recette", "encaissement", "vente"), "income")
_OWNER_TYPES |= dict.fromkeys(("expense", "expenses", "cost", "spend", "depense", "decaissement", "achat"), "expense")
# Sage's codes: sales, bank and card receipts; purchase, bank, cash and card payments; journal debits and credits.
_OWNER_TYPES |= dict.fromkeys(("sr", "sa", "br", "vr", "pr", "jd"), "income")
_OWNER_TYPES |= dict.fromkeys(("pp", "pa", "bp", "cp", "vp", "sp", "jc"), "expense")
_BANK_TYPES = dict.fromkeys(("in", "credit", "cr", "deposit", "entree"), "income")
_BANK_TYPES |= dict.fromkeys(("out", "debit", "dr", "withdrawal", "sortie"), "expense")
_TYPES = _OWNER_TYPES | _BANK_TYPES
# Tally writes one of these before each name, in the cell under « Particulars ».
_TALLY_MARKS = {"", "To", "By", "Dr", "Cr"}


def is_owners_table(table: Table, titles: Sequence[Row], hints: Hints) -> bool:
    """Whether it has the owner's types or named columns, or nothing that only the bank reader would understand."""
    if named_in(table.header, SYNONYMS["transactions"], hints.columns) or "reconciled" in table.columns:
        return True
    types = [fold(cell.text) for cell in table.column("type") if cell.text]
    if "amount" in table.columns and 2 * sum(name in _OWNER_TYPES for name in types) > len(types):
        return True
    if fold(table.header.cell(table.columns.get("client"))).startswith(("client", "customer")):
        return True
    if is_french(table.header) or "balance" in table.columns:
        return False
    has_figures_above = any(map(str.isdigit, "".join(cell for row in titles for cell in row.cells)))
    return not has_figures_above and len(table.columns) == sum(map(bool, table.header.cells))


def read_movements(table: Table, debit: DebitMeans, hints: Hints) -> BookContents:
    reading = BookContents("bank book" if debit == "in" else "transactions", is_french=is_french(table.header))
    table = _with_used_columns(table, debit)
    reading.show_columns(table)
    balance_rows, kept = [], []
    for row in table.rows:
        if _is_balance_row(row, table) or _is_bare_total(row, table):
            balance_rows.append(row)
        else:
            kept.append(row)
    lines = [row.line for row in balance_rows]
    reading.remark_on_lines("Balances and totals are not transactions", "Soldes et totaux non comptés", lines)
    rows = Values(replace(table, rows=kept), _AMOUNTS, hints.date_order, reading).rows
    empty = [Fault(f"line {line}", "has no amount") for line, fields in rows.items() if not fields.keys() & _AMOUNTS]
    if empty:
        raise InvalidInputError("Some cells cannot be read.", empty[:MAX_FAULTS_LISTED])
    _set_directions(list(rows.values()), table, debit)
    for line, fields in rows.items():
        description = " ".join(fields[meaning] for meaning in ("description", "reference") if meaning in fields)
        record = {name: fields.get(name) for name in ("id", "date", "type", "amount", "category", "client", "currency")}
        reading.add("transactions", line, record | {"description": description or None})
    reading.opening_balance = _stated_opening(balance_rows, table, debit)
    if reading.opening_balance is None:
        reading.opening_balance = _opening_from_running_balance(list(rows.values()))
    return reading


def read_metrics(table: Table, hints: Hints) -> BookContents:
    reading = BookContents("weekly metrics", is_french=is_french(table.header))
    reading.show_columns(table)
    for line, fields in Values(table, ("revenue", "expenses"), hints.date_order, reading).rows.items():
        reading.add("metrics", line, {"weekEndDate": fields.pop("week_end", None), **fields})
    return reading


def _with_used_columns(table: Table, debit: DebitMeans) -> Table:
    if table.columns.keys() >= {"money_in", "payment"}:
        table = replace(table, columns={"money_out": table.columns["payment"], **table.columns})
    table = without(table, "voucher", "reconciled", "payment")
    found = table.columns.keys()
    if found >= {"debit", "credit"} or found >= {"money_in", "money_out"}:
        table = without(table, "amount", "type")
    elif "amount" in found:
        table = without(table, *_AMOUNTS[1:])
    columns = dict(table.columns)
    if debit == "in" and "description" in columns:
        marks = {cell.text for cell in table.column("description")}
        if marks <= _TALLY_MARKS:
            columns["description"] += 1
        if fold(table.header.cell(table.columns["description"])) == "particulars":
            columns.setdefault("client", columns["description"])
    return replace(table, columns=columns)


def _is_balance_row(row: Row, table: Table) -> bool:
    """On a dated row, « Solde » alone is the rest of a payment."""
    if is_carried(row.cell(table.columns.get("description"))):
        return True
    is_dated = bool(row.cell(table.columns["date"])[:1].isdecimal())
    if not is_dated and fold(row.cell(0)).startswith(("balance change", "net change", "net movement", "variation")):
        return True
    return any(is_balance(cell) and not (is_dated and " " not in cell) for cell in row.cells)


def _is_bare_total(row: Row, table: Table) -> bool:
    """A book ends on its two sums, with no word beside them."""
    sides = {table.columns.get(meaning) for meaning in ("debit", "credit")}
    return None not in sides and all(index in sides for index, cell in enumerate(row.cells) if cell)


def _set_directions(rows: Sequence[Fields], table: Table, debit: DebitMeans) -> None:
    """From a column for each way, from a type, or from the amount's sign."""
    if "amount" not in table.columns:
        into, out_of = ("debit", "credit") if debit == "in" else ("credit", "debit")
        for fields in rows:
            received = fields.get("money_in") or fields.get(into, ZERO)
            spent = fields.get("money_out") or fields.get(out_of, ZERO)
            _set_signed(fields, received - abs(spent))
    elif _types_decide(rows):
        _apply_types(rows, debit)
    elif rows and not any(fields.get("amount", 0) < 0 for fields in rows):
        raise InvalidInputError(NO_DIRECTION)
    else:
        for fields in rows:
            _set_signed(fields, fields["amount"])


def _types_decide(rows: Sequence[Fields]) -> bool:
    """Beside signed amounts, « Deposit » among « Cheque » and « Transfer » is only a kind of movement."""
    known = [fold(fields.get("type", "")) in _TYPES for fields in rows]
    is_signed = any(fields.get("amount", 0) < 0 for fields in rows)
    return any(known) and (all(known) or not is_signed)


def _apply_types(rows: Sequence[Fields], debit: DebitMeans) -> None:
    types = _TYPES
    if debit == "in":
        types = _TYPES | {"debit": "income", "dr": "income", "credit": "expense", "cr": "expense"}
    for fields in rows:
        if "type" in fields:
            fields["type"] = types.get(fold(fields["type"]), fields["type"])
    expenses = [fields for fields in rows if fields.get("type") == "expense"]
    # Where only some are negative, they may be refunds: the record's check then asks.
    if all(fields["amount"] <= 0 for fields in expenses):
        for fields in expenses:
            fields["amount"] = abs(fields["amount"])


def _set_signed(fields: Fields, amount: Decimal) -> None:
    fields.update(type="expense" if amount < 0 else "income", amount=abs(amount))


def _stated_opening(balance_rows: Sequence[Row], table: Table, debit: DebitMeans) -> Decimal | None:
    signs = {"balance": 1, "amount": 1, "money_in": 1, "money_out": -1}
    signs |= {"debit": 1, "credit": -1} if debit == "in" else {"credit": 1, "debit": -1}
    openings = [row for row in balance_rows if any(map(_opens, row.cells))]
    # Several may be those of several accounts: the running balance then tells whether they follow on.
    if not openings or (len(openings) > 1 and "balance" in table.columns):
        return None
    amounts = {meaning: book_balance(openings[0].cell(table.columns.get(meaning))) for meaning in signs}
    for meaning, amount in amounts.items():
        if amount:
            return amount * signs[meaning]
    return ZERO if ZERO in amounts.values() else None


def _opens(text: str) -> bool:
    return is_opening_balance(text) or is_opening_entry(text)


def _opening_from_running_balance(rows: Sequence[Fields]) -> Decimal | None:
    """Only when the first and the last balance agree with the movements between them, in one order or the other."""
    if not rows or not all(fields.keys() >= {"amount", "type", "balance"} for fields in rows):
        return None
    total = sum(map(signed_amount, rows))
    for first, last in ((rows[0], rows[-1]), (rows[-1], rows[0])):
        start, end = book_balance(first["balance"]), book_balance(last["balance"])
        if start is not None and start - signed_amount(first) + total == end:
            return start - signed_amount(first)
    return None
