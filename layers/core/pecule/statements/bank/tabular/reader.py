"""The tables of a bank export to transactions. Every row under a header is counted or reported."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from pecule.statements.bank.conventions import has_decimal_comma, has_french_column
from pecule.statements.bank.draft import Flaw, StatementDraft, opening_day
from pecule.statements.bank.labels import tidy
from pecule.statements.bank.options import ReadOptions
from pecule.statements.bank.tabular.body import Body
from pecule.statements.bank.tabular.sections import Section, guessed_section, has_amount, headed_sections
from pecule.statements.bank.tabular.titles import Titles, read_titles
from pecule.statements.bank.tabular.vocabulary import MONEY
from pecule.statements.bank.wallets.paypal import paypal_table
from pecule.statements.bank.wallets.wise import wise_table
from pecule.statements.tables.dates import is_date
from pecule.statements.tables.limits import within
from pecule.statements.tables.rows import Row, Sheet
from pecule.statements.tables.table import MAX_TITLE_ROWS, Table, header_key

_ABOVE_HEADER = Flaw("opération placée au-dessus de l'en-tête")
_ROLES = {"date": "date", "amount": "montant", "debit": "débit", "credit": "crédit"}


def read_tables(sheets: Sequence[Sheet], options: ReadOptions, draft: StatementDraft) -> None:
    # Refused before any work. Titles and headers do not count, and the draft then counts exactly.
    within(sum(len(sheet.rows) - MAX_TITLE_ROWS for sheet in sheets), draft.max_rows, "opérations")
    if not options.columns():
        sheets = [_as_a_bank_writes_it(sheet, draft) for sheet in sheets]
    found = _sections(sheets, options, draft)
    sections = [section for _, in_sheet in found for section in in_sheet]
    cells = [cell for section in sections for cell in section.table.column("date")]
    dates = iter(draft.dates(cells, is_european=any(_is_european(section.table) for section in sections)))
    for sheet, in_sheet in found:
        account, holder = read_titles([Row(0, (sheet.name,))]).account, ""
        for section in in_sheet:
            titles = read_titles(section.titles)
            # A header repeated after a page break is still the same account's.
            account, holder = titles.account or account, titles.holder or holder
            _report_titles(section, draft, first=section is in_sheet[0])
            own_dates = list(islice(dates, len(section.table.rows)))
            _read_section(section, replace(titles, account=account, holder=holder), own_dates, draft)
        if sheet.cut_short and not draft.has_skipped(sheet.rows[-1].line):
            draft.warn(f"La dernière ligne ({sheet.rows[-1].line}) semble coupée : le fichier est peut-être tronqué.")
    if len(found) > 1:
        names = ", ".join(f"« {tidy(sheet.name)} »" for sheet, _ in found[:20])
        draft.warn(f"Les opérations de plusieurs feuilles sont additionnées : {names}.")


def _is_european(table: Table) -> bool:
    if has_french_column(table.header.cells):
        return True
    return any(has_decimal_comma(cell.text for cell in table.column(meaning)) for meaning in MONEY)


def _as_a_bank_writes_it(sheet: Sheet, draft: StatementDraft) -> Sheet:
    for layout, rewrite in (("paypal", paypal_table), ("wise", wise_table)):
        if rows := rewrite(sheet, draft):
            draft.layout = layout
            return replace(sheet, rows=rows)
    return sheet


def _sections(
    sheets: Sequence[Sheet], options: ReadOptions, draft: StatementDraft
) -> list[tuple[Sheet, list[Section]]]:
    given = options.columns()
    found = [(sheet, sections) for sheet in sheets if (sections := headed_sections(sheet.rows, given))]
    if not found:
        longest = max(sheets, key=lambda sheet: len(sheet.rows))
        found = [(longest, [guessed_section(longest.rows, given)])]
    read = {sheet.name for sheet, _ in found}
    for sheet in sheets:
        if sheet.name not in read:
            draft.warn(f"La feuille « {tidy(sheet.name)} » n'a pas d'en-tête d'opérations : elle n'est pas lue.")
    return found


def _report_titles(section: Section, draft: StatementDraft, *, first: bool) -> None:
    for row in section.titles:
        if not first:
            draft.skip(row.line, "ligne de titre")
        elif is_date(row.cell(section.table.columns["date"])) and has_amount(row, section.table.columns):
            draft.reject(row.line, _ABOVE_HEADER)


def _read_section(section: Section, titles: Titles, dates: list[dt.date | None], draft: StatementDraft) -> None:
    table = section.table
    if section.guessed:
        roles = ", ".join(
            f"{role} en colonne {table.columns[key] + 1}" for key, role in _ROLES.items() if key in table.columns
        )
        draft.warn(f"Aucun en-tête connu : les colonnes sont déduites de leur contenu ({roles}).")
    first, last = map(draft.date, titles.period)
    draft.note_period(first, last)
    draft.layout = draft.layout or _layout(table)
    end = max(filter(None, [last, *dates]), default=None)
    Body(table, titles, first, end, draft).read(dates)
    draft.note_opening(titles.account, opening_day(None, filter(None, [first, *dates])), titles.opening)
    if titles.balance_date:
        draft.note_balance(titles.account, draft.date(titles.balance_date), titles.balance)
    elif titles.balance_is_final:
        draft.note_balance(titles.account, end, titles.balance)


def _layout(table: Table) -> str:
    if table.header.cells:
        return "table:" + "|".join(header_key(name[:80]) for name in table.header.cells)
    # Which columns hold text changes from one export to the next. The date and the money stay in place.
    return "table:" + "|".join(f"{key}={table.columns[key] + 1}" for key in _ROLES if key in table.columns)
