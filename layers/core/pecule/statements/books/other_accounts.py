"""Refuses the tables that look like a bank account's movements, and are those of other accounts or of all."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from pecule.errors import InvalidInputError
from pecule.statements.books.columns import accounts_of, is_french
from pecule.statements.books.reading import BookContents, Hints, signed_amount
from pecule.statements.books.sides import CASH_ACCOUNT, says_it_is_a_book, words_of
from pecule.statements.tables.rows import Row
from pecule.statements.tables.table import Table, header_key

# From this many rows, days that all come to zero are no coincidence.
MIN_DOUBLE_ENTRY = 6
_OWED_ACCOUNT = re.compile(r"(?:\d+ \W?\s*)?(?:accounts (?:receiv|pay)able|debtors|creditors)", re.IGNORECASE)
_PARTIES_LEDGER = re.compile(
    r"\b(?:grand livre (?:des |de |comptes )*(?:clients?|fournisseurs?|tiers|auxiliaire)"
    r"|journal (?:des |de |d )?(?:ventes|achats)"
    r"|(?:customer|supplier|vendor|sales|purchase|debtors|creditors) ledger)\b"
)
# Clients and suppliers, in the French chart of accounts. A bank's own account numbers are longer.
_PARTY_ACCOUNT = re.compile(r"4[01]1(?:\d{0,7}|\d*[A-Z]\w*)")
_ACCOUNT_HEADING = re.compile(r"(?:[Cc]ompte\W+(?:n°\W*)?)?([1-7]\d{5,7}|4[01]1[A-Z]\w*)[\s:-]+[^\W\d]")


def refuse_other_accounts(table: Table, titles: Sequence[Row], hints: Hints) -> None:
    _refuse_whole_ledger(table)
    _refuse_unpaid_documents(table)
    if hints.debit or not table.columns.keys() >= {"debit", "credit"}:
        return
    if other := _parties_ledger(table, titles) or _other_heading(table, titles):
        raise InvalidInputError(
            f"This ledger holds accounts other than the bank's (it says {other[:40]!r}), where no money moves. "
            "Export the bank account alone (512), or a FEC. If it is the bank's, say --debit in, or --debit out."
        )


def _parties_ledger(table: Table, titles: Sequence[Row]) -> str | None:
    """What shows it to be the clients' or the suppliers' ledger, where a line is an invoice or its payment."""
    if title := _PARTIES_LEDGER.search(words_of(titles)):
        return title[0]
    accounts = accounts_of(table)
    # With both clients and suppliers, they are the other side of a bank book's entries.
    is_one_class = len({account[:3] for account in accounts}) == 1
    if is_one_class and all(map(_PARTY_ACCOUNT.fullmatch, accounts)):
        return min(accounts)
    return None


def _other_heading(table: Table, titles: Sequence[Row]) -> str | None:
    """A French ledger names each account above its rows, as in « 606400 Fournitures »."""
    if not is_french(table.header) or not says_it_is_a_book(titles):
        return None
    for row in (*titles, *table.rows):
        text = " ".join(filter(None, row.cells))
        heading = _ACCOUNT_HEADING.match(text)
        is_movement = any(row.cell(table.columns[side]) for side in ("debit", "credit"))
        if heading and not is_movement and not CASH_ACCOUNT.fullmatch(heading[1]):
            return text
    return None


def _refuse_whole_ledger(table: Table) -> None:
    """QuickBooks lists each movement under both of its accounts, and does not say which accounts are the bank's."""
    if header_key(table.header.cell(table.columns.get("category"))) not in ("split", "related account"):
        return
    headings = {row.cells[-1] for row in table.rows if sum(map(bool, row.cells)) == 1}
    both_ways = sorted(headings.intersection(cell.text for cell in table.column("category")))
    if len(both_ways) > 1:
        raise InvalidInputError(
            f"This ledger lists each movement under two accounts, such as {both_ways[0][:40]!r} and "
            f"{both_ways[1][:40]!r}, and does not say which are the bank's. Export each bank account alone."
        )


def _refuse_unpaid_documents(table: Table) -> None:
    """In a list of every kind of entry, a sale would count once as an invoice and again as its payment."""
    kinds = {cell.text.lower() for cell in table.column("type")}
    lists_payments = any(kind.startswith(("payment", "bill payment", "bill pmt")) for kind in kinds)
    for row in table.rows:
        kind = row.cell(table.columns.get("type"))
        if kind.lower() in ("invoice", "bill") and (lists_payments or any(map(_OWED_ACCOUNT.match, row.cells))):
            raise InvalidInputError(
                f"Line {row.line} is no movement of money: its type is {kind!r}. This list mixes every account, so "
                "export each bank account alone (its register), and the invoices in a file of their own."
            )


def refuse_double_entry(reading: BookContents) -> None:
    records = reading.records.get("transactions", [])
    days: dict[object, Decimal] = defaultdict(Decimal)
    for _, fields in records:
        if fields.keys() >= {"amount", "type"}:
            days[fields.get("date")] += signed_amount(fields)
    if len(records) >= MIN_DOUBLE_ENTRY and len(days) > 1 and not any(days.values()):
        raise InvalidInputError(
            "Every day comes to zero, as in double-entry books, so each movement would count both ways. "
            "Export the bank account alone, or name the account numbers with --column account=HEADER."
        )
