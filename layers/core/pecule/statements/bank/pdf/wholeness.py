"""Which tables are accounts' own, and whether a part of the document is missing."""

import re
from collections.abc import Sequence

from pecule.errors import UnreadableInputError
from pecule.money import ZERO
from pecule.periods import Period
from pecule.statements.bank.draft import StatementDraft
from pecule.statements.bank.pdf.days import dated_in, leading_date
from pecule.statements.bank.pdf.lines import PrintedLine
from pecule.statements.bank.pdf.movements import PrintedRow
from pecule.statements.bank.pdf.proof import INSTEAD
from pecule.statements.bank.pdf.tables import PrintedTable, movements_in

_NO_TABLE = f"Aucun tableau d'opérations (date, libellé, montant) n'a été trouvé dans ce PDF. {INSTEAD}"
_NO_BALANCE = (
    "Ce relevé n'est pas importé : son solde de {} est introuvable, si bien que sa lecture ne peut pas être vérifiée. "
    f"Il y manque une page, ou la banque ne l'imprime pas. {INSTEAD}"
)
_PAGE_NUMBER = re.compile(r"\bpage\W{1,3}(\d{1,3})\s?(?:/|sur|of)\s?(\d{1,3})\b", re.IGNORECASE)


def check_last_page(lines: Sequence[PrintedLine], draft: StatementDraft, *, is_surely_closed: bool) -> None:
    """Its number tells a document that was cut after a balance. People also drop a last page of small print."""
    found = _PAGE_NUMBER.search("\n".join(line.text for line in lines if line.page == lines[-1].page))
    if not found or int(found[1]) >= int(found[2]):
        return
    stops = f"s'arrête à la page {int(found[1])} sur {int(found[2])}"
    if not is_surely_closed:
        raise UnreadableInputError(f"Ce relevé n'est pas importé, car il {stops}. Téléchargez-le en entier.")
    draft.warn(f"Ce relevé {stops} : si la suite porte sur d'autres comptes, téléchargez-le en entier.")


def whole_tables(
    tables: Sequence[PrintedTable], lines: Sequence[PrintedLine], draft: StatementDraft
) -> list[PrintedTable]:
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


def _is_cut_after_a_month_end(table: PrintedTable, row: PrintedRow, draft: StatementDraft) -> bool:
    printed, closing = leading_date(row.date_text, draft.date_order), table.closing
    if not printed or not closing or table.is_surely_closed:
        return False
    return not closing.date or dated_in(printed.date, Period(closing.date, closing.date)) > closing.date


def _without_rows(tables: Sequence[PrintedTable], lines: Sequence[PrintedLine], draft: StatementDraft) -> PrintedTable:
    """A month with no movement may have its two balances and no table."""
    for table in tables:
        if table.header and (table.opening or table.closing or movements_in(table.tail)):
            raise UnreadableInputError(_NO_BALANCE.format("fin" if table.opening else "début"))
    has_rows = any(line.figures and leading_date(line.text, draft.date_order) for line in lines)
    table = tables[0]
    if has_rows or not table.opening or not table.closing or table.opening.amount != table.closing.amount:
        raise UnreadableInputError(_NO_TABLE)
    return table
