"""What the columns of an invoice table really hold, once their cells and the titles are looked at."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pecule.cash.settling.statuses import standing
from pecule.errors import InvalidInputError, UnreadableInputError
from pecule.statements.books.columns import INVOICE_AMOUNTS, SYNONYMS, spelt_out, without
from pecule.statements.books.invoice_lines import DEDUCTIONS, DOCUMENT_AMOUNTS
from pecule.statements.books.reading import Hints
from pecule.statements.books.values import NOTHING
from pecule.statements.tables.amounts import is_amount
from pecule.statements.tables.dates import is_date
from pecule.statements.tables.rows import Row
from pecule.statements.tables.table import Table, describe, header_key, match_columns
from pecule.text import fold

PURCHASE = re.compile(r"\b(?:bills?|purchases?|payables?|suppliers?|vendors?|accpay\w*|fournisseurs?|achats?|p[ic])\b")
# A title is a report's name only when it has no other words: « Bill's Bakery » is the business.
_REPORT_WORDS = re.compile(
    r"\b(?:unpaid|open|aged|aging|ageing|accounts|list|details?|summary|report|invoices?|by|date|of|liste|des?|d|factures?"
    r"|balance|agee|echeancier|a|payer)\b"
)
_WITH_SIDE = re.compile(r"(.*\d) ?(dr|cr)\.?", re.IGNORECASE)
_AGE = re.compile(
    r"current|older|non echu|(?:over |plus de |de )?\d+(?: (?:a |to )?\d+)?(?: (?:months?|days?|mois|j|jours))?"
)
_SAYS_PAID = re.compile(r"(?:paid|(?:pay|r[ée]gl|encaiss)[ée]e?)\b|soldée?\b", re.IGNORECASE)
_AUDIT_TRAIL = {"client": ["account", "account ref", "a/c"], "number": ["ref", "reference"]}
MIN_AGES = 3
MAX_STATUSES = 20


def is_of_bills(table: Table, titles: Sequence[Row]) -> bool:
    """In India a sales invoice is a bill too, so a column of customers outweighs that word."""
    party = fold(table.header.cell(table.columns.get("client")))
    says_receivable = any("receivable" in fold(row.cells[0][:200]) for row in titles)
    if "supplier" in table.columns:
        return "bill_number" in table.columns or not party.startswith(("client", "customer"))
    if party.startswith(("client", "customer")) or says_receivable:
        return False
    return "bill_number" in table.columns or any(map(_announces_bills, titles))


def _announces_bills(title: Row) -> bool:
    words = _REPORT_WORDS.sub("", fold(title.cells[0][:200])).split()
    return bool(words) and all(map(PURCHASE.fullmatch, words))


def understood(table: Table, hints: Hints, *, holds_bills: bool, holds_credits: bool) -> Table:
    """With one column for the number, one for the other party, and none whose meaning its cells deny."""
    _refuse_account_ledger(table)
    columns = _with_audit_trail(table, hints)
    if holds_credits and "number" in columns:
        columns.setdefault("corrects", columns["number"])
    for meaning, wanted in (("bill_number", holds_bills), ("credit_number", holds_credits)):
        if meaning in columns and (wanted or "number" not in columns):
            columns["number"] = columns[meaning]
    if "supplier" in columns and holds_bills:
        columns["client"] = columns["supplier"]
    if "paid" in columns:
        columns.setdefault(_meaning_of_paid(table), columns["paid"])
    if _holds_only_words(table, "balance"):
        # « Soldé » is yes or no.
        columns.setdefault("status", columns.pop("balance"))
    if "amount" in columns and "line_total" in hints.columns and "line_total" in columns:
        del columns["amount"]
    table = without(replace(table, columns=columns), "bill_number", "credit_number", "supplier", "paid")
    table = _with_what_headers_hide(table, hints)
    if "amount" in table.columns:
        table = _without_needless_figures(table)
    if not table.columns.keys() & {*INVOICE_AMOUNTS, "invoice_total"}:
        raise no_column("amount", table)
    _refuse_twins(table, hints)
    return table


def _refuse_account_ledger(table: Table) -> None:
    sides = match_columns(table.header.cells, SYNONYMS["transactions"]).keys()
    if sides >= {"debit", "credit"} and not table.columns.keys() & {"amount", "invoice_total"}:
        raise UnreadableInputError(
            "This is a ledger of clients' or suppliers' accounts, where invoices and payments are rows of their own. "
            "Export the list of invoices, or the aged balance (balance âgée), with what is left to pay on each."
        )


def _with_audit_trail(table: Table, hints: Hints) -> dict[str, int]:
    """Sage calls the client an account, and its « No » counts entries: the invoice's number is the reference."""
    columns = dict(table.columns)
    if any(cell.text in ("SI", "PI") for cell in table.column("type")):
        own = match_columns(table.header.cells, _AUDIT_TRAIL)
        if "client" in own:
            columns.setdefault("client", own["client"])
        counts_entries = header_key(table.header.cell(columns.get("number"))) == "no" and "number" not in hints.columns
        if "number" in own and counts_entries:
            columns["number"] = own["number"]
    return columns


def signed_by_side(table: Table, *, holds_bills: bool) -> Table:
    """Tally writes what a client owes as `1,200.00 Dr`, which on a bank's statement would be negative."""
    owed_side = "cr" if holds_bills else "dr"
    positions = [table.columns[meaning] for meaning in DOCUMENT_AMOUNTS if meaning in table.columns]
    rows = []
    for row in table.rows:
        cells = list(row.cells)
        for position in positions:
            if found := _WITH_SIDE.fullmatch(row.cell(position)):
                cells[position] = found[1] if found[2].lower() == owed_side else f"-{found[1]}"
        rows.append(row._replace(cells=tuple(cells)))
    return replace(table, rows=rows)


def _with_what_headers_hide(table: Table, hints: Hints) -> Table:
    columns = dict(table.columns)
    if "other_status" not in columns and "other_status" not in hints.columns:
        index = _unclaimed_statuses(table)
        if index is not None:
            columns["other_status"] = index
    if "amount" in columns and "amount" not in hints.columns and _is_aged_balance(table):
        columns["balance"] = columns.pop("amount")
    for meaning in DEDUCTIONS:
        if columns.keys() & {"balance", "to_pay"} or "%" in table.header.cell(columns.get(meaning)):
            columns.pop(meaning, None)
    if "credited" not in hints.columns and not _holds_only_amounts(table, "credited"):
        # « Avoir » may give the credit note's number.
        columns.pop("credited", None)
    if "status" in columns and fold(table.header.cell(columns["status"])) == "pending":
        # There, a yes is no payment.
        del columns["status"]
    return replace(table, columns=columns)


def _holds_only_amounts(table: Table, meaning: str) -> bool:
    return all(cell.text.lower() in NOTHING or is_amount(cell.text) for cell in table.column(meaning))


def _unclaimed_statuses(table: Table) -> int | None:
    """Whatever its header, a column that says « Annulée » or « Draft » must not be overlooked.

    Nor must a remark that says « payée », where nothing else tells what is paid.
    """
    tells_payment = table.columns.keys() & {"status", "paid_on", "amount_paid", "balance", "to_pay"}
    for index in range(len(table.header.cells)):
        if index in table.columns.values():
            continue
        texts = {row.cell(index) for row in table.rows} - {""}
        if not tells_payment and any(map(_SAYS_PAID.match, texts)):
            return index
        if len(texts) > MAX_STATUSES:
            continue
        meanings = [standing(text[:80]) for text in texts]
        if {"cancelled", "disputed"}.intersection(meanings) and 2 * meanings.count("unknown") <= len(meanings):
            return index
    return None


def _is_aged_balance(table: Table) -> bool:
    """Beside a column for each age, the total is what is left to pay."""
    if table.columns.keys() & {"balance", "to_pay", "amount_paid"}:
        return False
    return sum(bool(_AGE.fullmatch(fold(name[:80]))) for name in table.header.cells) >= MIN_AGES


def _holds_only_words(table: Table, meaning: str) -> bool:
    filled = [cell.text for cell in table.column(meaning) if cell.text.lower() not in NOTHING]
    return bool(filled) and all(standing(text) != "unknown" and not is_amount(text) for text in filled)


def _without_needless_figures(table: Table) -> Table:
    """Beside a total, these only help to tell lines from invoices: a quantity of `2 days` must not refuse a file."""
    table = without(table, "net", "tax", "line_tax")
    for meaning in ("quantity", "unit_price"):
        if any(cell.text and not is_amount(cell.text) for cell in table.column(meaning)):
            table = without(table, meaning)
    return table


def _meaning_of_paid(table: Table) -> str:
    filled = [cell.text for cell in table.column("paid") if cell.text.lower() not in NOTHING]
    if any(map(is_date, filled)):
        return "paid_on"
    if any(is_amount(text) and text not in ("0", "1") for text in filled):
        return "amount_paid"
    return "status"


def _refuse_twins(table: Table, hints: Hints) -> None:
    keys = [header_key(spelt_out(name)) for name in table.header.cells]
    for meaning in ("amount", "balance", "to_pay"):
        index = table.columns.get(meaning)
        if index is None or meaning in hints.columns:
            continue
        for other, key in enumerate(keys):
            if key == keys[index] and any(row.cell(other) != row.cell(index) for row in table.rows):
                raise InvalidInputError(
                    f"Columns {index + 1} ({table.header.cell(index)}) and {other + 1} ({table.header.cell(other)}) "
                    f"could both be the {meaning}, and they differ. Name one with --column {meaning}=NUMBER."
                )


def no_column(meaning: str, table: Table) -> UnreadableInputError:
    return UnreadableInputError(
        f"No column names the invoices' {meaning}: name it with --column {meaning}=HEADER. {describe(table.header)}"
    )
