"""The rows of an invoice table, made one for each document, with its total and what is left to pay."""

from collections.abc import Sequence
from decimal import Decimal

from pecule.cash.settling.statuses import standing
from pecule.errors import InvalidInputError
from pecule.money import ZERO, rounded
from pecule.statements.books.reading import BookContents, Fields
from pecule.statements.tables.table import Table, header_key

LINE_AMOUNTS = ("line_total", "line_net", "line_tax", "quantity", "unit_price")
DEDUCTIONS = ("deposit", "credited", "paid_1", "paid_2", "paid_3")
DOCUMENT_AMOUNTS = ("amount", "balance", "to_pay", "amount_paid", *DEDUCTIONS, "net", "tax")
_IDENTITY = ("number", "client", "issued", "due", "type")
_WHOLE_INVOICE = {"invoice", "facture", "bill", "grand"}


def documents(rows: dict[int, Fields], table: Table, reading: BookContents) -> dict[int, Fields]:
    """By their first line."""
    groups = _grouped(rows, table, reading)
    summed = _per_line_amounts(list(groups.values()), table)
    merged = {line: _merged(group, summed) for line, group in groups.items()}
    if "to_pay" in table.columns and "balance" not in table.columns:
        _read_to_pay(list(merged.values()), table)
    for fields in merged.values():
        deducted = sum(abs(fields.get(meaning, ZERO)) for meaning in DEDUCTIONS)
        # A payment date with no amount beside it is that of the rest.
        if deducted and ("amount_paid" in fields or "paid_on" not in fields):
            fields["amount_paid"] = abs(fields.get("amount_paid", ZERO)) + deducted
        if "amount" not in fields and "balance" in fields:
            fields["amount"] = fields["balance"] + fields.get("amount_paid", ZERO)
            fields["total_unknown"] = "amount_paid" not in table.columns
    return merged


def _grouped(rows: dict[int, Fields], table: Table, reading: BookContents) -> dict[int, list[Fields]]:
    """Without a column about lines, two rows of one number are a duplicate, which the desk reports."""
    has_lines = bool(table.columns.keys() & {*LINE_AMOUNTS, "item"})
    groups: dict[int, list[Fields]] = {}
    first_lines: dict[tuple[object, ...], int] = {}
    totals = []
    last: list[Fields] = []
    for line, fields in rows.items():
        identity = tuple(fields.get(meaning) for meaning in _IDENTITY)
        is_bare = not fields.keys() & {"client", "issued", "due"}
        if is_bare and last and has_lines and _continues(fields, last[0]):
            last.append(fields)
        elif is_bare and "number" not in fields:
            totals.append(line)
        elif has_lines and "number" in fields:
            last = groups.setdefault(first_lines.setdefault(identity, line), [])
            last.append(fields)
        else:
            last = groups[line] = [fields]
    reading.remark_on_lines(
        "Rows with no number, client or date were left out", "Lignes sans numéro, client ni date, non comptées", totals
    )
    return groups


def _continues(fields: Fields, first: Fields) -> bool:
    if "number" in fields:
        return bool(fields["number"] == first.get("number"))
    return bool(fields.keys() & {"item", "unit_price"})


def _per_line_amounts(groups: Sequence[list[Fields]], table: Table) -> set[str]:
    """A column that differs between two lines of one invoice is the line's. One that never does is the invoice's."""
    several = [group for group in groups if len(group) > 1]
    summed = set()
    for meaning in DOCUMENT_AMOUNTS:
        if any(len({fields[meaning] for fields in group if meaning in fields}) > 1 for group in several):
            summed.add(meaning)
    repeated = [group for group in several if "amount" in group[0] and "amount" in group[1]]
    if "amount" in summed or not repeated:
        return summed
    if all(_is_its_own_line(fields) for group in repeated for fields in group):
        return summed | {"amount"}
    name = table.header.cell(table.columns["amount"])
    has_other_figures = table.columns.keys() & {*LINE_AMOUNTS, "balance", "to_pay"} or summed
    if has_other_figures or _WHOLE_INVOICE.intersection(header_key(name).split()):
        return summed
    for group in repeated:
        if group[0] != group[1]:
            raise InvalidInputError(
                f"Invoice {group[0]['number']} has several lines with the same {name!r}, which may be its total or "
                f"each line's. Say which with --column 'invoice_total={name}' or --column 'line_total={name}'."
            )
    return summed


def _is_its_own_line(fields: Fields) -> bool:
    has_line_amount = bool(fields.keys() & {"line_total", "line_net"})
    return not has_line_amount and fields.get("amount") == _line_amount(fields)


def _merged(group: Sequence[Fields], summed: set[str]) -> Fields:
    merged: Fields = {}
    for fields in reversed(group):
        merged |= fields
    for meaning in summed & merged.keys():
        merged[meaning] = sum(fields.get(meaning, ZERO) for fields in group)
    if "invoice_total" in merged:
        merged["amount"] = merged["invoice_total"]
    if "amount" not in merged and merged.keys() >= {"to_pay", "balance"} and not merged.keys() & {"tax", "line_tax"}:
        # Beside a balance, « net à payer » is what was billed, and the only figure with its tax.
        merged["amount"] = merged["to_pay"]
    if "amount" not in merged and "net" in merged:
        merged["amount"] = merged["net"] + merged.get("tax", merged.get("line_tax", ZERO))
    if "amount" not in merged and merged.keys() & {"line_total", "line_net", "unit_price"}:
        merged["amount"] = rounded(sum(map(_line_amount, group), ZERO))
    # The very same row twice is a duplicate, unless the lines add up to the total.
    is_repeated = len(group) > 1 and all(fields == group[0] for fields in group)
    merged["is_repeated"] = is_repeated and not merged.keys() & set(LINE_AMOUNTS) and "amount" not in summed
    return merged


def _line_amount(fields: Fields) -> Decimal:
    net = fields.get("line_net", fields.get("quantity", 1) * fields.get("unit_price", ZERO))
    amount: Decimal = fields.get("line_total", net + fields.get("line_tax", ZERO))
    return amount


def _read_to_pay(merged: Sequence[Fields], table: Table) -> None:
    """Xero's amount due falls as the client pays. Stripe's, and a « net à payer », stay as they were billed."""
    stated = [fields for fields in merged if "to_pay" in fields]
    name = header_key(table.header.cell(table.columns["to_pay"]))
    stays = name.startswith("net") or any(_stayed_after_payment(fields) for fields in stated)
    if "amount" not in table.columns and not any(fields["to_pay"] < fields.get("amount_paid", 0) for fields in stated):
        stays = stays or "amount_paid" in table.columns
    for fields in stated:
        if not stays:
            fields["balance"] = fields["to_pay"]
        elif "amount" in fields and "amount_paid" in table.columns and fields["amount"] > 0:
            fields["balance"] = max(ZERO, fields["to_pay"] - fields.get("amount_paid", ZERO))
        elif fields.get("amount", 0) >= 0:
            fields["amount"] = fields["to_pay"]


def _stayed_after_payment(fields: Fields) -> bool:
    if fields["to_pay"] <= 0:
        return False
    if standing(fields.get("status")) == "paid":
        return True
    if "amount" not in fields:
        return "paid_on" in fields
    if "amount_paid" in fields:
        return bool(fields["to_pay"] + fields["amount_paid"] > fields["amount"] > 0)
    return "paid_on" in fields and fields["to_pay"] == fields["amount"]
