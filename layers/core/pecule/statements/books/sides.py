"""Whether a debit is money out, as on a bank's statement, or money in, as in an accountant's bank book."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from pecule.errors import InvalidInputError
from pecule.money import ZERO
from pecule.statements.books.columns import accounts_of, is_french
from pecule.statements.books.reading import DebitMeans
from pecule.statements.tables.amounts import written
from pecule.statements.tables.rows import Row
from pecule.statements.tables.table import Table
from pecule.text import fold

_BOOK = re.compile(
    r"\b(?:(?:bank|cash) ?book|general ledger|ledger account|account transactions|grand livre"
    r"|livre de (?:banque|caisse|tresorerie)|vch|voucher)\b"
)
# An owner's own « journal de banque » can go either way.
_PERHAPS_A_BOOK = re.compile(r"\b(?:journal|jal|c j|n piece|ledger|lettrage|ecritures?|512\d{0,5})\b")
# « Payment » is money out for Tally and money in for QuickBooks, so it says nothing.
_COMES_IN = {"receipt", "deposit", "receive money", "receivable payment", "customer payment", "encaissement"}
_GOES_OUT = {"spend money", "payable payment", "expense", "bill payment", "vendor payment", "decaissement"}
_SIDE_SUFFIX = re.compile(r"(?:dr|cr)\.?$", re.IGNORECASE)
# In the French chart of accounts. A bank's own account numbers are longer.
CASH_ACCOUNT = re.compile(r"(?:51[24-7]|53\d)\w{0,5}")
# One side wins with this many times the other's clues.
CLEAR_LEAD = 4


def debit_means(table: Table, titles: Sequence[Row]) -> DebitMeans:
    """By the running balance, else by the kinds of movement, else by what the file calls itself."""
    if not {"debit", "credit"} <= table.columns.keys():
        return "out"
    for clues in (_by_balance(table), _by_kind(table)):
        if clues["in"] > CLEAR_LEAD * clues["out"]:
            return "in"
        if clues["out"] > CLEAR_LEAD * clues["in"]:
            return "out"
    words = words_of([*titles, table.header])
    if _BOOK.search(words) or _is_on_cash_accounts(table):
        return "in"
    if hint := _PERHAPS_A_BOOK.search(words):
        raise InvalidInputError(
            f"This may be an accountant's book (it says {hint[0]!r}), where a debit is money in, or a bank's "
            "statement, where it is money out. Say which with --debit in, or --debit out."
        )
    return "out"


def _is_on_cash_accounts(table: Table) -> bool:
    accounts = accounts_of(table)
    return bool(accounts) and is_french(table.header) and all(map(CASH_ACCOUNT.fullmatch, accounts))


def says_it_is_a_book(titles: Sequence[Row]) -> bool:
    return bool(_BOOK.search(words_of(titles)))


def words_of(rows: Sequence[Row]) -> str:
    return fold(" ".join(cell[:200] for row in rows for cell in row.cells))


def book_balance(text: str) -> Decimal | None:
    """In a bank book, `28,200.00 Dr` is money held."""
    amount = _amount(text)
    if amount is not None and _SIDE_SUFFIX.search(text):
        return -amount
    return amount


def _amount(text: str) -> Decimal | None:
    """With no third decimal in books, the larger reading is the right one."""
    found = written(text)
    return max((value for value in (found.with_dot, found.with_comma) if value is not None), key=abs, default=None)


def _debited(row: Row, table: Table) -> Decimal:
    debit, credit = (_amount(row.cell(table.columns[side])) or ZERO for side in ("debit", "credit"))
    return abs(debit) - abs(credit)


def _by_balance(table: Table) -> Counter[str]:
    clues: Counter[str] = Counter()
    index = table.columns.get("balance")
    for upper, lower in pairwise(table.rows if index is not None else ()):
        before, after = _amount(upper.cell(index)), _amount(lower.cell(index))
        if before is None or after is None or before == after or _SIDE_SUFFIX.search(lower.cell(index)):
            continue
        # The rows may run either way in time. Two equal movements fit both readings, and cancel out.
        as_book = after - before in (_debited(lower, table), -_debited(upper, table))
        as_statement = before - after in (_debited(lower, table), -_debited(upper, table))
        if as_book != as_statement:
            clues["in" if as_book else "out"] += 1
    return clues


def _by_kind(table: Table) -> Counter[str]:
    clues: Counter[str] = Counter()
    for row in table.rows if "type" in table.columns else ():
        kind = fold(row.cell(table.columns["type"]))
        if kind in _COMES_IN or kind in _GOES_OUT:
            debited = _debited(row, table)
            if debited:
                clues["in" if (debited > 0) == (kind in _COMES_IN) else "out"] += 1
    return clues
