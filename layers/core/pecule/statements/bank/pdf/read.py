"""A PDF statement to transactions: all of its accounts proved, or none taken."""

from collections.abc import Sequence

from pecule.errors import UnreadableInputError
from pecule.ledger.transactions import Transaction
from pecule.money import ZERO
from pecule.periods import Period
from pecule.statements.bank.draft import StatementDraft
from pecule.statements.bank.labels import tidy
from pecule.statements.bank.pdf.accounts import account_in, holder_in
from pecule.statements.bank.pdf.dating import days_of
from pecule.statements.bank.pdf.days import dated_in, leading_date, printed_period
from pecule.statements.bank.pdf.events import read_events
from pecule.statements.bank.pdf.lines import Line, read_lines
from pecule.statements.bank.pdf.movements import Movement
from pecule.statements.bank.pdf.opener import open_pdf
from pecule.statements.bank.pdf.proof import INSTEAD, proved
from pecule.statements.bank.pdf.tables import PrintedTable, cut_into_tables, movements_in

_SCAN = (
    "Ce PDF est un scan ou une photo : il ne contient pas de texte. "
    "Téléchargez le relevé d'origine dans votre espace bancaire, ou les mêmes opérations en CSV."
)
_NO_TABLE = f"Aucun tableau d'opérations (date, libellé, montant) n'a été trouvé dans ce PDF. {INSTEAD}"
_NO_BALANCE = (
    "Ce relevé n'est pas importé : son solde de {} est introuvable, si bien que sa lecture ne peut pas être vérifiée. "
    f"Il y manque peut-être une page. {INSTEAD}"
)
# A scanner may stamp a few words on its picture.
_FEWEST_WORDS = 10


def read_pdf(data: bytes, draft: StatementDraft) -> None:
    pages = open_pdf(data)
    lines = read_lines(pages)
    if sum(len(line.words) for line in lines) < _FEWEST_WORDS:
        raise UnreadableInputError(_SCAN)
    events = read_events(lines, _period_in(lines, draft), draft.date_order)
    tables = cut_into_tables(events)
    whole = _whole_tables(tables, lines, draft)
    counted: list[Movement] = []
    account = ""
    for position, table in enumerate(whole):
        if position == 0:
            account = account_in(table.titles) or account_in([event for event in events if isinstance(event, Line)])
        elif not _goes_on(table, whole[position - 1]) or account_in(table.titles):
            account = account_in(table.titles) or f"Compte {position + 1} du relevé"
        counted += _read_table(table, whole[0], account, draft)
    _report_others(tables, counted, draft)


def _period_in(lines: Sequence[Line], draft: StatementDraft) -> Period | None:
    for line in lines:
        if period := printed_period(line.text, draft.date_order):
            return period
    return None


def _goes_on(table: PrintedTable, previous: PrintedTable) -> bool:
    return bool(table.opening and previous.closing and table.opening.amount == previous.closing.amount)


def _whole_tables(tables: Sequence[PrintedTable], lines: Sequence[Line], draft: StatementDraft) -> list[PrintedTable]:
    """Those between two balances. The others must be annexes."""
    whole = [table for table in tables if table.header and table.opening and table.closing]
    if not whole:
        return [_without_rows(tables, lines, draft)]
    signatures = {table.header.signature for table in whole if table.header}
    counted = {abs(each.amount or ZERO) for table in whole for each in movements_in(table.body)}
    for table in tables:
        left = movements_in(table.tail if table.opening else table.body)
        alike = [each for each in left if each.header.signature in signatures and not each.doubts]
        if table.opening and table.closing:
            if alike and _is_cut_after_a_month_end(table, alike[0], draft):
                raise UnreadableInputError(_NO_BALANCE.format("fin"))
        elif any(abs(each.amount or ZERO) not in counted for each in alike):
            raise UnreadableInputError(_NO_BALANCE.format("fin" if table.opening else "début"))
    return whole


def _is_cut_after_a_month_end(table: PrintedTable, row: Movement, draft: StatementDraft) -> bool:
    printed, closing = leading_date(row.date_text, draft.date_order), table.closing
    if not printed or not closing or closing.kind == "closing" or table.has_grand_total:
        return False
    return not closing.date or dated_in(printed.date, Period(closing.date, closing.date)) > closing.date


def _without_rows(tables: Sequence[PrintedTable], lines: Sequence[Line], draft: StatementDraft) -> PrintedTable:
    """A month with no movement may have its two balances and no table."""
    for table in tables:
        if table.header and (table.opening or table.closing or movements_in(table.tail)):
            raise UnreadableInputError(_NO_BALANCE.format("fin" if table.opening else "début"))
    has_rows = any(line.figures and leading_date(line.text, draft.date_order) for line in lines)
    table = tables[0]
    if has_rows or not table.opening or not table.closing or table.opening.amount != table.closing.amount:
        raise UnreadableInputError(_NO_TABLE)
    return table


def _read_table(table: PrintedTable, first: PrintedTable, account: str, draft: StatementDraft) -> list[Movement]:
    assert table.opening is not None
    assert table.closing is not None
    currencies = {each.currency for each in movements_in(table.body) if each.currency and not each.doubts}
    if table.header:
        draft.layout = draft.layout or "pdf:" + "|".join(table.header.signature)
        if table.header.currency:
            currencies = {table.header.currency}
    draft.currencies |= currencies
    movements = proved(table.opening, table.body, min(currencies, default="EUR"))
    stated = _period_in(table.titles, draft) or _period_in(first.titles, draft)
    days = days_of(movements, table.opening.date, table.closing.date, stated, draft.date_order)
    holder = holder_in(first.titles)
    for movement, day in zip(movements, days.rows, strict=True):
        label = tidy(" ".join(movement.label))
        draft.add(movement.line.number, Transaction(day, movement.amount or ZERO, label, account, holder=holder))
    draft.note_opening(account, days.eve, table.opening.amount)
    draft.note_balance(account, days.end, table.closing.amount)
    draft.note_period(days.start, days.end)
    return movements


def _report_others(tables: Sequence[PrintedTable], counted: Sequence[Movement], draft: StatementDraft) -> None:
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
