"""A PDF statement to transactions: all of its accounts proved, or none taken."""

import datetime as dt
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from pecule.errors import UnreadableInputError
from pecule.ledger.transactions import Transaction
from pecule.money import ZERO
from pecule.periods import Period
from pecule.statements.bank.draft import StatementDraft
from pecule.statements.bank.identity import kind_of_account
from pecule.statements.bank.labels import tidy
from pecule.statements.bank.pdf.accounts import account_in, holder_in, product_account
from pecule.statements.bank.pdf.cards import (
    card_account,
    is_a_cards,
    last_day_named,
    proved_cards,
    shows_debt_as_positive,
    total_on,
    turn_round,
)
from pecule.statements.bank.pdf.dating import Days, days_of
from pecule.statements.bank.pdf.days import printed_period
from pecule.statements.bank.pdf.events import Event, read_events
from pecule.statements.bank.pdf.headers import Header
from pecule.statements.bank.pdf.lines import PrintedLine, read_lines
from pecule.statements.bank.pdf.movements import PrintedRow
from pecule.statements.bank.pdf.opener import open_pdf
from pecule.statements.bank.pdf.proof import proved
from pecule.statements.bank.pdf.sums import PrintedBalance
from pecule.statements.bank.pdf.tables import PrintedTable, cut_into_tables, movements_in
from pecule.statements.bank.pdf.wholeness import check_last_page, whole_tables

_SCAN = (
    "Ce PDF est un scan ou une photo : il ne contient pas de texte. "
    "Téléchargez le relevé d'origine dans votre espace bancaire, ou les mêmes opérations en CSV."
)
_TURNED_ROUND = "Ce relevé de carte écrit en positif ce qui est dû : ses montants positifs comptent comme dépenses."
# A scanner may stamp a few words on its picture.
_FEWEST_WORDS = 10

# For each account's name and closing day, the opening balance and the amounts of each table read under it.
_Seen = dict[tuple[str, dt.date | None], list[list[Decimal | None]]]


def read_pdf(data: bytes, draft: StatementDraft) -> None:
    pages = open_pdf(data)
    lines = read_lines(pages)
    if sum(len(line.words) for line in lines) < _FEWEST_WORDS:
        raise UnreadableInputError(_SCAN)
    events = read_events(lines, _period_in(lines, draft), draft.date_order)
    if is_a_cards(lines) and not any(isinstance(event, PrintedBalance) for event in events):
        _read_deferred_cards(lines, draft)
    else:
        _read_accounts(events, lines, draft)


def _read_deferred_cards(lines: Sequence[PrintedLine], draft: StatementDraft) -> None:
    order, stated = draft.date_order, _period_in(lines, draft)
    total_lines = [line for line in lines if total_on(line, order)]
    events = read_events([line for line in lines if not total_on(line, order)], stated, order)
    rows = [event for event in events if isinstance(event, PrintedRow)]
    currency = _note_layout(rows[0].header if rows else None, rows, draft)
    check_last_page(lines, draft, is_surely_closed=False)
    for card in proved_cards(events, total_lines, order, currency):
        closed = None if stated else last_day_named(lines, order)
        days = days_of(card.rows, None, closed, stated, order)
        _add_rows(card.rows, days, card.account, holder_in(lines), draft)
    if stated:
        draft.note_period(stated.start, stated.end)


def _read_accounts(events: Sequence[Event], lines: Sequence[PrintedLine], draft: StatementDraft) -> None:
    tables = cut_into_tables(events)
    whole = whole_tables(tables, lines, draft)
    titles = [event for event in events if isinstance(event, PrintedLine)]
    counted: list[PrintedRow] = []
    seen: _Seen = {}
    for table, account in zip(whole, _accounts_of(whole, titles), strict=True):
        counted += _read_table(table, whole[0], account, seen, draft)
    check_last_page(lines, draft, is_surely_closed=whole[-1].is_surely_closed)
    _report_others(tables, counted, draft)


def _accounts_of(tables: Sequence[PrintedTable], titles: Sequence[PrintedLine]) -> list[str]:
    accounts = [account_in(tables[0].titles) or account_in(titles)]
    if is_a_cards(titles):
        accounts = [card_account(titles)]
    for previous, table in pairwise(tables):
        account = account_in(table.titles)
        if table.product:
            account = product_account(table.product, account)
        elif not account and _goes_on(table, previous):
            account = accounts[-1]
        accounts.append(account or f"Compte {len(accounts) + 1} du relevé")
    return accounts


def _period_in(lines: Sequence[PrintedLine], draft: StatementDraft) -> Period | None:
    for line in lines:
        if period := printed_period(line.text, draft.date_order):
            return period
    return None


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
    stated = _period_in(table.titles, draft) or _period_in(first.titles, draft)
    days = days_of(movements, table.opening.date, table.closing.date, stated, draft.date_order)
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
