"""A bank's own file, through the bank reader, with its payees, categories, currency and balance."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from pecule.errors import InvalidInputError
from pecule.ledger.transactions import Statement
from pecule.money import ZERO
from pecule.records import MAX_LABEL_LENGTH
from pecule.statements.bank.labels import tidy
from pecule.statements.bank.options import ReadOptions
from pecule.statements.bank.read import read_statement
from pecule.statements.bank.tabular.sections import guessed_section, headed_sections
from pecule.statements.books.carried import is_carried, is_opening_entry
from pecule.statements.books.columns import is_french, without
from pecule.statements.books.movements import NO_DIRECTION
from pecule.statements.books.reading import BookContents, Hints
from pecule.statements.books.sides import says_it_is_a_book
from pecule.statements.tables.rows import Sheet
from pecule.statements.tables.table import MAX_TITLE_ROWS, Table, describe, is_words

_LABELS_SHOWN = 4
_SIDES = {"debit", "credit"}
# The bank reader's names for what --column calls otherwise.
_SHOWN_AS = {"label": "description", "payee": "client"}


def read_bank_file(data: bytes, sheets: Sequence[Sheet], hints: Hints) -> BookContents:
    """`sheets` is empty for a file that is no table, such as an OFX."""
    statement = read_statement(data, "", ReadOptions(date_order=hints.date_order))
    reading = BookContents("bank statement", currency=statement.currency)
    tables = [section.table for sheet in sheets for section in headed_sections(sheet.rows, {})]
    payees = {tidy(cell.text).casefold() for table in tables for cell in table.column("payee")}
    if tables:
        _show_columns(tables[0], reading)
        is_unsigned = not tables[0].columns.keys() & {*_SIDES, "direction", "balance"}
        if is_unsigned and statement.transactions and all(item.amount >= 0 for item in statement.transactions):
            raise InvalidInputError(f"{NO_DIRECTION} If these are invoices, name --column due=HEADER.")
    elif sheets:
        _refuse_unsafe_guess(sheets[0], statement)
    brought_forward = _brought_forward(statement)
    statement = _without_carried_rows(statement, reading)
    for item in statement.transactions:
        reading.add_movement(
            None,
            item.date,
            item.amount,
            description=item.label,
            category=item.source_category[-1][:MAX_LABEL_LENGTH] if item.source_category else None,
            client=_payee(item.label, payees),
        )
    _pass_on_warnings(statement, reading)
    reading.accounts = frozenset(item.account for item in statement.transactions)
    reading.opening_balance = _opening_balance(statement, reading.accounts)
    if reading.opening_balance is None:
        reading.opening_balance = brought_forward
    return reading


def _pass_on_warnings(statement: Statement, reading: BookContents) -> None:
    for warning in statement.warnings:
        reading.remark(f"From the bank reader, which speaks French: {warning}", warning)
    skipped: dict[str, list[int]] = defaultdict(list)
    for row in statement.skipped:
        if row.reason.startswith("opération"):
            skipped[row.reason].append(row.line)
    for reason, lines in skipped.items():
        reading.remark_on_lines("Not booked by the bank, and left out", f"Non compté : {reason}", lines)


def _brought_forward(statement: Statement) -> Decimal | None:
    """An owner's book opens with a row such as « Report », which no bank writes. It is no income."""
    first_day = min((item.date for item in statement.transactions), default=None)
    openings = [item for item in statement.transactions if item.date == first_day and is_opening_entry(item.label)]
    if not openings:
        return None
    return sum((item.amount for item in openings), ZERO)


def _without_carried_rows(statement: Statement, reading: BookContents) -> Statement:
    carried = [item.label for item in statement.transactions if is_carried(item.label)]
    if carried:
        labels = ", ".join(list(dict.fromkeys(carried))[:_LABELS_SHOWN])
        reading.remark(
            f"Balances and totals are not transactions: {labels}.", f"Soldes et totaux non comptés : {labels}."
        )
    return replace(statement, transactions=tuple(one for one in statement.transactions if not is_carried(one.label)))


def _refuse_unsafe_guess(sheet: Sheet, statement: Statement) -> None:
    """With no header that it knows, the bank reader goes by the cells, and takes any table for a statement."""
    names = [row for row in sheet.rows[:MAX_TITLE_ROWS] if is_words(row)]
    if not names:
        return
    header = max(names, key=lambda row: len(row.cells))
    is_book = says_it_is_a_book([row for row in sheet.rows[:MAX_TITLE_ROWS] if row.line <= header.line])
    # The guess puts money out first, as a bank does. An owner starts with money in.
    guessed = guessed_section(sheet.rows, {}).table.columns
    has_unknown_sides = all(header.cell(guessed.get(side)) for side in _SIDES)
    if is_book or has_unknown_sides or all(item.amount >= 0 for item in statement.transactions):
        raise InvalidInputError(
            "No header says which way the money goes. Name the columns with --column money_in=HEADER and "
            f"--column money_out=HEADER or, if these are invoices, --column due=HEADER. {describe(header)}"
        )


def _show_columns(table: Table, reading: BookContents) -> None:
    reading.is_french = is_french(table.header)
    table = without(table, "value_date")
    if table.columns.keys() >= _SIDES:
        table = without(table, "amount", "net")
    reading.show_columns(table)
    reading.columns = {_SHOWN_AS.get(meaning, meaning): name for meaning, name in reading.columns.items()}


def _payee(label: str, payees: set[str]) -> str | None:
    """The bank reader folds a payee into the label: the longest one there, the earliest first."""
    words = label.split() if payees else []
    for start in range(len(words)):
        for end in range(min(len(words), start + 10), start, -1):
            name = " ".join(words[start:end])
            if name.casefold() in payees:
                return name[:MAX_LABEL_LENGTH]
    return None


def _opening_balance(statement: Statement, accounts: frozenset[str]) -> Decimal | None:
    """None unless every account has a balance."""
    latest = {balance.account: balance for balance in sorted(statement.balances, key=lambda balance: balance.date)}
    if not accounts or not accounts <= latest.keys():
        return None
    opening = sum((latest[account].amount for account in accounts), ZERO)
    return opening - sum(item.amount for item in statement.transactions if item.date <= latest[item.account].date)
