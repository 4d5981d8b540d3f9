"""A ledger's rows, accounts, imports, corrections and rules, for a terminal."""

from collections.abc import Sequence
from decimal import Decimal

from rich import box
from rich.table import Column, Table

from pecule.budget.months import MonthData
from pecule.budget.wording.phrases import month_names
from pecule.cli.terminal import out, print_paragraph, print_warnings
from pecule.ledger.categories import UNKNOWN
from pecule.money import format_money, format_number
from pecule.periods import Period, french_date
from pecule.services.household.importing.records import ImportList, UndoneImport
from pecule.services.household.keeping.accounts import KIND_NAMES, AccountList
from pecule.services.household.keeping.corrections import Corrected, CorrectionList, ListedCorrection
from pecule.services.household.keeping.rules import RuleList
from pecule.services.household.keeping.transactions import TransactionList
from pecule.text import one_line

FILES_NAMED = 3
NOTHING_YET = "Rien n'a été importé dans ce foyer : commencez par pecule import FICHIER --household NOM."


def operations(count: int) -> str:
    noun = "opérations" if count > 1 else "opération"
    return f"{format_number(count)} {noun}"


def print_transactions(listed: TransactionList) -> None:
    if not listed.transactions:
        out.print("Aucune opération.")
        return
    table = _table(_whole("Date"), "Tiers", _whole("Montant", right=True), "Catégorie", _whole("Identifiant"))
    for row in listed.transactions:
        category = row.category or UNKNOWN.name
        if row.doubtful:
            category += "\xa0?"
        payee = one_line(row.payee or row.label)[:60]
        table.add_row(f"{row.date:%d/%m/%y}", payee, _money(row.amount, listed.currency), category, row.id)
    out.print(table)
    out.print(f"{operations(listed.count)}, pour un total de {_money(listed.total, listed.currency)}.")


def print_accounts(listed: AccountList) -> None:
    if not listed.accounts:
        print_paragraph(NOTHING_YET)
    for account in listed.accounts:
        kind = KIND_NAMES[account.kind]
        if account.closed:
            kind += ", clos"
        out.print(f"{one_line(account.name)} ({kind}) · {account.id}", style="bold")
        out.print(f"  Relevés {Period(account.covered[0].start, account.covered[-1].end).in_french}")
        if balance := account.balance:
            out.print(f"  Solde au {french_date(balance.date)} : {_money(balance.amount, listed.currency)}")
        print_warnings(account.warnings)


def print_imports(listed: ImportList) -> None:
    if not listed.imports:
        print_paragraph(NOTHING_YET)
        return
    table = _table(
        _whole("Identifiant"), _whole("Importé le"), "Fichiers", "Période", Column("Lignes", justify="right")
    )
    for one in listed.imports:
        files = [one_line(name) for name in one.files[:FILES_NAMED]]
        if len(one.files) > FILES_NAMED:
            files.append(f"et {len(one.files) - FILES_NAMED} de plus")
        days = Period(one.first_day, one.last_day).in_french if one.first_day and one.last_day else ""
        table.add_row(one.id, f"{one.at.astimezone():%d/%m/%y %H:%M}", ", ".join(files), days, format_number(one.rows))
    out.print(table)


def print_undone(undone: UndoneImport) -> None:
    out.print(f"Import annulé : {operations(undone.removed)} en moins.")
    if undone.kept:
        print_paragraph(f"Un autre import en contient aussi, et les garde : {operations(undone.kept)}.")
    _print_changed(undone.months)


def print_corrected(corrected: Corrected) -> None:
    print_paragraph(f"« {corrected.correction.label[:80]} » : {_effect(corrected.correction)}.")
    _print_changed(corrected.months)
    out.print(f"Pour annuler : pecule corrections --remove {corrected.correction.id} --household …", style="dim")


def print_corrections(listed: CorrectionList) -> None:
    if not listed.corrections:
        out.print("Aucune correction.")
        return
    table = _table(_whole("Identifiant"), _whole("Date"), "Libellé", "Correction")
    for one in listed.corrections:
        table.add_row(one.id, f"{one.date:%d/%m/%y}", one_line(one.label)[:60], _effect(one))
    out.print(table)


def print_rules(listed: RuleList) -> None:
    if not listed.rules:
        out.print("Aucune règle.")
    for one in listed.rules:
        out.print(f"{one.id}  {one.rule}")


def _effect(correction: ListedCorrection) -> str:
    if correction.scope == "split":
        return ", ".join(f"{format_number(abs(part.amount), places=2)} en {part.category}" for part in correction.parts)
    if correction.scope == "payee":
        return f"{correction.category}, comme les opérations semblables, passées et à venir"
    return f"{correction.category}, pour {operations(len(correction.transactions))}"


def _print_changed(months: Sequence[MonthData]) -> None:
    if months:
        print_paragraph(f"Mois mis à jour : {month_names([month.when for month in months])}.")


def _table(*columns: str | Column) -> Table:
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)


def _whole(name: str, *, right: bool = False) -> Column:
    """A column that is never cut, however narrow the terminal."""
    return Column(name, no_wrap=True, justify="right" if right else "left")


def _money(amount: Decimal, currency: str) -> str:
    return format_money(amount, currency, always_cents=True)
