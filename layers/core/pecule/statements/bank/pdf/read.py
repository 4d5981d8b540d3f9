"""A PDF statement to transactions: all of its accounts proved, or none taken."""

import datetime as dt
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from pecule.errors import UnreadableInputError
from pecule.ledger.transactions import Transaction
from pecule.money import ZERO
from pecule.statements.bank.draft import StatementDraft
from pecule.statements.bank.identity import kind_of_account
from pecule.statements.bank.labels import tidy
from pecule.statements.bank.pdf.accounts import account_in, holder_in, product_account
from pecule.statements.bank.pdf.cards import (
    card_account,
    is_a_cards,
    proved_cards,
    shows_debt_as_positive,
    total_on,
    turn_round,
)
from pecule.statements.bank.pdf.dating import Days, days_of
from pecule.statements.bank.pdf.events import Event, read_events
from pecule.statements.bank.pdf.headers import Header
from pecule.statements.bank.pdf.lines import PrintedLine, read_lines
from pecule.statements.bank.pdf.movements import PrintedRow
from pecule.statements.bank.pdf.opener import open_pdf
from pecule.statements.bank.pdf.periods import closing_day, latest_day, stated_period
from pecule.statements.bank.pdf.proof import proved
from pecule.statements.bank.pdf.sums import PrintedBalance
from pecule.statements.bank.pdf.tables import PrintedTable, cut_into_tables, movements_in
from pecule.statements.bank.pdf.wholeness import check_last_page, whole_tables
from pecule.statements.tables.dates import DateOrder

_SCAN = (
    "Ce PDF est un scan ou une photo : il ne contient pas de texte. "
    "Téléchargez le relevé d'origine dans votre espace bancaire, ou les mêmes opérations en CSV."
)
_TURNED_ROUND = "Ce relevé de carte écrit en positif ce qui est dû : ses montants positifs comptent comme dépenses."
_CARD_IN_CREDIT = (
    "Le solde positif de cette carte est lu comme un avoir. Si c'est une dette, les signes de ses opérations sont "
    "inversés : importez plutôt son fichier CSV ou OFX."
)
# A scanner may stamp a few words on its picture.
_FEWEST_WORDS = 10

# For each account's name and closing day, the opening balance and the amounts of each table read under it.
_Seen = dict[tuple[str, dt.date | None], list[list[Decimal | None]]]


def read_pdf(data: bytes, draft: StatementDraft) -> None:
    pages = open_pdf(data)
    lines = read_lines(pages)
    if sum(len(line.words) for line in lines) < _FEWEST_WORDS:
        raise UnreadableInputError(_SCAN)
    events = read_events(lines, stated_period(lines, draft.date_order), draft.date_order)
    front = _above_first_row(lines, events)
    if not is_a_cards(front):
        _read_accounts(events, lines, None, draft)
    elif any(isinstance(event, PrintedBalance) for event in events):
        _read_accounts(events, lines, card_account(_titles(events)), draft)
    else:
        _read_deferred_cards(lines, front, draft)


def _above_first_row(lines: Sequence[PrintedLine], events: Sequence[Event]) -> Sequence[PrintedLine]:
    for event in events:
        if isinstance(event, PrintedRow):
            return [line for line in lines if line.number < event.line.number]
    return lines


def _titles(events: Sequence[Event]) -> list[PrintedLine]:
    return [event for event in events if isinstance(event, PrintedLine)]


def _read_deferred_cards(lines: Sequence[PrintedLine], front: Sequence[PrintedLine], draft: StatementDraft) -> None:
    order = draft.date_order
    stated, closed = stated_period(front, order), closing_day(front, order)
    total_lines = [line for line in lines if total_on(line, order)]
    events = read_events([line for line in lines if not total_on(line, order)], stated, order)
    rows = [event for event in events if isinstance(event, PrintedRow)]
    currency = _note_layout(rows[0].header if rows else None, rows, draft)
    check_last_page(lines, draft, is_surely_closed=False)
    last_day = stated.end if stated else closed
    # The day of the debit, or of the printing, gives the rows their year but does not end the period.
    later_day = last_day or latest_day(total_lines, order) or latest_day(front, order)
    for card in proved_cards(events, total_lines, order, currency):
        days = days_of(card.rows, None, later_day, stated, order)
        _add_rows(card.rows, days, card.account, holder_in(lines), draft)
        draft.note_period(stated.start if stated else days.start, last_day)


def _read_accounts(
    events: Sequence[Event], lines: Sequence[PrintedLine], card: str | None, draft: StatementDraft
) -> None:
    tables = cut_into_tables(events)
    whole = whole_tables(tables, lines, draft)
    first_account = card or account_in(whole[0].titles) or account_in(_titles(events))
    counted: list[PrintedRow] = []
    seen: _Seen = {}
    for table, account in zip(whole, _accounts_of(whole, first_account), strict=True):
        counted += _read_table(table, whole[0], account, seen, draft)
    check_last_page(lines, draft, is_surely_closed=whole[-1].is_surely_closed)
    _report_others(tables, counted, draft)


def _accounts_of(tables: Sequence[PrintedTable], first_account: str) -> list[str]:
    accounts = [first_account]
    for previous, table in pairwise(tables):
        account = account_in(table.titles)
        if table.product:
            account = product_account(table.product, account)
        elif not account and _goes_on(table, previous):
            account = accounts[-1]
        accounts.append(account or f"Compte {len(accounts) + 1} du relevé")
    return accounts


def _goes_on(table: PrintedTable, previous: PrintedTable) -> bool:
    return bool(table.opening and previous.closing and table.opening.amount == previous.closing.amount)


def _read_table(
    table: PrintedTable, first: PrintedTable, account: str, seen: _Seen, draft: StatementDraft
) -> list[PrintedRow]:
    assert table.opening is not None
    assert table.closing is not None
    currency = _note_layout(table.header, movements_in(table.body), draft)
    movements = proved(table.opening, table.body, currency)
    opening, closing = table.opening.amount, table.closing.amount
    if kind_of_account(account) == "card" and shows_debt_as_positive(opening, closing, movements):
        draft.warn(_TURNED_ROUND)
        turn_round(movements)
        opening, closing = -opening, -closing
    elif kind_of_account(account) == "card" and closing > 0:
        draft.warn(_CARD_IN_CREDIT)
    days = _days_of_table(table, first, movements, draft.date_order)
    figures = [opening, *(movement.amount for movement in movements)]
    namesakes = seen.setdefault((account, days.end), [])
    if figures in namesakes:
        # The same statement, bound twice in one file.
        return movements
    namesakes.append(figures)
    if len(namesakes) > 1:
        # One number can serve several accounts, each with its own balances.
        account = f"{account} ({len(namesakes)})"
    _add_rows(movements, days, account, holder_in(first.titles), draft)
    draft.note_opening(account, days.eve, opening)
    draft.note_balance(account, days.end, closing)
    draft.note_period(days.start, days.end)
    return movements


def _days_of_table(
    table: PrintedTable, first: PrintedTable, rows: Sequence[PrintedRow], order: DateOrder | None
) -> Days:
    """What its own titles leave unsaid may be at the top of the document."""
    assert table.opening is not None
    assert table.closing is not None
    stated = stated_period(table.titles, order) or stated_period(first.titles, order)
    closed = table.closing.date
    if not closed and not stated:
        closed = closing_day(table.titles, order) or closing_day(first.titles, order)
    return days_of(rows, table.opening.date, closed, stated, order)


def _note_layout(header: Header | None, rows: Sequence[PrintedRow], draft: StatementDraft) -> str:
    """Notes the table's columns and its currency, and returns the currency."""
    currencies = {row.currency for row in rows if row.currency and not row.doubts}
    if header:
        draft.layout = draft.layout or "pdf:" + "|".join(header.signature)
        if header.currency:
            currencies = {header.currency}
    draft.currencies |= currencies
    return min(currencies, default="EUR")


def _add_rows(rows: Sequence[PrintedRow], days: Days, account: str, holder: str, draft: StatementDraft) -> None:
    for row, day in zip(rows, days.rows, strict=True):
        label = tidy(" ".join(row.label))
        draft.add(row.line.number, Transaction(day, row.amount or ZERO, label, account, holder=holder))


def _report_others(tables: Sequence[PrintedTable], counted: Sequence[PrintedRow], draft: StatementDraft) -> None:
    lines = {movement.line.number for movement in counted}
    sizes = {abs(movement.amount or ZERO) for movement in counted}
    pages = set()
    for table in tables:
        for movement in movements_in([*table.body, *table.tail]):
            if movement.line.number not in lines and movement.doubts <= {"other_table"}:
                draft.skip(movement.line.number, f"annexe de la page {movement.line.page}")
                if abs(movement.amount or ZERO) not in sizes:
                    pages.add(movement.line.page)
    if pages:
        draft.warn(
            f"Des lignes datées hors du tableau d'un compte ne sont pas comptées (à partir de la page {min(pages)}). "
            "S'il s'agit du détail d'une carte à débit différé, seul son total l'est."
        )
