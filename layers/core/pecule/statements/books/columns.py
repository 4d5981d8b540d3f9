"""Which kind of table a header announces, and what each of its columns means."""

import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import replace
from importlib.resources import files
from typing import Literal

from pecule.statements.tables.rows import Row, Sheet
from pecule.statements.tables.table import (
    MAX_TITLE_ROWS,
    Synonyms,
    Table,
    column_position,
    header_key,
    match_columns,
    possible_headers,
)
from pecule.text import fold

TableKind = Literal["journal", "invoices", "metrics", "transactions"]
# Invoices and journals have a date and an amount too, so they are tried first.
_KINDS: tuple[TableKind, ...] = ("journal", "invoices", "metrics", "transactions")
SYNONYMS: Mapping[str, Synonyms] = tomllib.loads(files(__package__).joinpath("columns.toml").read_text("utf-8"))
# Named in place of a header, it leaves that meaning unread.
NO_COLUMN = "none"
INVOICE_AMOUNTS = ("amount", "balance", "to_pay", "net", "line_total", "line_net", "unit_price")

# A header's small words and brackets do not count, except these: « Montant dû », « Total (HT) ».
_OWED = re.compile(r"\bdûe?s?\b|(?<=\w )dus?(?= *(?:\(|TTC|€|$))", re.IGNORECASE)
_TAX_REMARK = re.compile(r"\(((?:h\.?t|t\.?t\.?c|(?:in|ex)cl?)\b[^)]*)\)", re.IGNORECASE)
_INVOICE_WORD = re.compile(r"\b(?:invoice|inv|facture|bill|credit note|avoir)\b")
_FRENCH_WORD = re.compile(
    r"\b(?:facture|montant|echeance|libelle|solde|statut|devise|categorie|ecriture|compte|reste|ttc|ht|fournisseur"
    r"|numero|tiers|recettes?|depenses?|reglement|paiement)\b"
)
# The client's whole account, not one invoice. Stripe's « Ending Balance » is zero beside an unpaid one.
_ACCOUNT_BALANCE = re.compile(
    r"\b(?:starting|ending|running|customer|account) ?balance\b|\bsolde (?:progressif|cumule|(?:du )?client)\b"
)
_ACCOUNT_NUMBER = re.compile(r"[1-8]\d\d[\dA-Z]{0,12}")


def find_book_table(sheet: Sheet, named: Mapping[str, str]) -> tuple[TableKind, Table] | None:
    """`named` gives the header, or the number, of the columns that the user named, by meaning."""
    for position in possible_headers(sheet.rows[:MAX_TITLE_ROWS]):
        header = sheet.rows[position]
        rows = [row for row in sheet.rows[position + 1 :] if row.cells != header.cells]
        for kind in _KINDS:
            table = Table(header, _columns(header, SYNONYMS[kind], named), rows)
            if _fits(kind, table):
                return kind, table
    return None


def named_in(header: Row, meanings: Collection[str], named: Mapping[str, str]) -> dict[str, int]:
    chosen = {}
    for meaning, name in named.items():
        position = column_position(name, header)
        if meaning in meanings and position is not None and position < len(header.cells):
            chosen[meaning] = position
    return chosen


def spelt_out(name: str) -> str:
    name = name[:200]
    if name.strip() == "#":
        return "number"
    return _TAX_REMARK.sub(r" \1 ", _OWED.sub("restant", name))


def is_french(header: Row) -> bool:
    names = " ".join(header_key(cell[:200]) for cell in header.cells)
    return bool(_FRENCH_WORD.search(names)) or "Débit" in header.cells


def accounts_of(table: Table) -> set[str]:
    """What the dated rows of a table of transactions hold in a column of account numbers."""
    index = match_columns(table.header.cells, SYNONYMS["journal"]).get("account")
    return {row.cell(index) for row in table.rows if row.cell(table.columns["date"])} - {""}


def without(table: Table, *meanings: str) -> Table:
    return replace(table, columns={name: index for name, index in table.columns.items() if name not in meanings})


def _columns(header: Row, synonyms: Synonyms, named: Mapping[str, str]) -> dict[str, int]:
    chosen = named_in(header, synonyms, named)
    names = [spelt_out(name) for name in header.cells]
    if "due" in synonyms:
        names = ["" if _ACCOUNT_BALANCE.search(fold(name)) else name for name in names]
    for position in chosen.values():
        names[position] = ""
    others = {meaning: patterns for meaning, patterns in synonyms.items() if meaning not in chosen}
    for meaning, name in named.items():
        if name == NO_COLUMN:
            others.pop(meaning, None)
    return match_columns(names, others) | chosen


def _fits(kind: TableKind, table: Table) -> bool:
    found = table.columns.keys()
    if kind == "journal":
        has_sides = found >= {"debit", "credit"} or found >= {"amount", "side"}
        return "date" in found and has_sides and _has_several_kinds_of_account(table)
    if kind == "invoices":
        return (len(found) > 1 and "due" in found) or _is_invoices_without_due_date(table)
    if kind == "metrics":
        return "week_end" in found and len(found) > 1
    return "date" in found and bool(found & {"amount", "money_in", "money_out", "debit", "credit"})


def _has_several_kinds_of_account(table: Table) -> bool:
    if {"journal", "entry", "account"} <= table.columns.keys():
        return True
    if any(fold(cell.text) == "cash and bank" for cell in table.column("account_type")):
        return True
    accounts = {cell.text for cell in table.column("account") if cell.text}
    classes = {account[0] for account in accounts if _ACCOUNT_NUMBER.fullmatch(account)}
    # A bank's own account numbers are longer than those of a chart of accounts.
    has_bank = any(account.startswith(("512", "53")) and len(account) <= 10 for account in accounts)
    return has_bank and (len(classes) > 1 or "journal" in table.columns)


def _is_invoices_without_due_date(table: Table) -> bool:
    """A list of receipts can cite invoices too, but it does not say how much of them is paid."""
    found = table.columns.keys()
    if not ("issued" in found and found & {"client", "supplier"} and found & set(INVOICE_AMOUNTS)):
        return False
    names = [spelt_out(name) for name in table.header.cells]
    if match_columns(names, SYNONYMS["transactions"]).keys() & {"money_in", "money_out", "debit", "credit"}:
        return False

    def names_an_invoice(meaning: str) -> bool:
        return bool(_INVOICE_WORD.search(header_key(table.header.cell(table.columns.get(meaning)))))

    is_numbered = any(map(names_an_invoice, ("number", "bill_number", "credit_number")))
    tells_payment = found & {"status", "to_pay", "amount_paid", "paid", "paid_on", "balance"}
    is_mostly_negative = 2 * sum("-" in cell.text for cell in table.column("amount")) > len(table.rows)
    if is_mostly_negative and "credit_number" not in found:
        return False
    # No statement has a column for what is paid beside one for what is left.
    if "amount_paid" in found and found & {"balance", "to_pay"} and "amount" in found:
        return True
    return names_an_invoice("issued") or (is_numbered and bool(tells_payment))
