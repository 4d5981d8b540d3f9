"""What `pecule import` shows."""

from collections import Counter
from functools import partial
from pathlib import Path

from rich import box
from rich.padding import Padding
from rich.table import Column, Table

from pecule.budget.months import MonthData
from pecule.budget.score import BUCKET_NAMES, TOP_SCORE
from pecule.cli.household.ledger_view import operations
from pecule.cli.terminal import out, print_paragraph, print_warnings, styled
from pecule.money import format_money, format_percent
from pecule.narration.language import FRENCH
from pecule.services.household.importing.records import ImportResult, LedgerImport
from pecule.text import one_line

SKIPPED_SHOWN = 20
UNKNOWN_SHOWN = 5


def outcome(result: LedgerImport) -> str:
    counts = (
        f"nouvelles : {result.added} ; déjà connues : {result.already_known} ; lignes ignorées : {len(result.skipped)}"
    )
    return FRENCH.typeset(f"Import {result.import_id}. Opérations {counts}.")


def print_import(result: ImportResult, rules: Path, household: str | None) -> None:
    if isinstance(result, LedgerImport):
        print_paragraph(outcome(result), style="bold")
        for account, count in Counter(row.account for row in result.transactions).items():
            print_paragraph(f"{account} : {operations(count)}", " ")
    else:
        out.print(f"{operations(len(result.transactions))}, {len(result.months)} mois", style="bold")
    if result.months:
        out.print(_months(result))
        _print_findings(next((month for month in reversed(result.months) if month.complete), result.months[-1]))
    _print_unknown(result, rules, household)
    _print_skipped(result)
    print_warnings(result.warnings)


def _months(result: ImportResult) -> Table:
    figures = (Column(name, justify="right") for name in ("Revenus", *BUCKET_NAMES.values(), "Score"))
    table = Table("Mois", *figures, box=box.SIMPLE_HEAD)
    money = partial(format_money, currency=result.currency, always_cents=True)
    for month in result.months:
        score = f"{month.score}/{TOP_SCORE}" if month.complete else "incomplet"
        if month.smoothed and month.complete:
            score = f"(lissé {month.smoothed.money_map.score}) {score}"
        totals = month.total_income, month.total_core, month.total_choice, month.total_compound
        table.add_row(month.key, *map(money, totals), score)
    return table


def _print_findings(month: MonthData) -> None:
    notable = [finding for finding in month.findings if finding.kind != "recurring"]
    recurring = [finding for finding in month.findings if finding.kind == "recurring"]
    told = set()
    for title, findings in ((f"À regarder en {month.when.in_french}", notable), ("Dépenses récurrentes", recurring)):
        if not findings:
            continue
        out.print(title, style="bold")
        bullets = Table.grid(padding=(0, 1))
        for finding in findings:
            bullets.add_row("•", finding.text)
            if finding.help and finding.help not in told:
                told.add(finding.help)
                bullets.add_row("", styled(finding.help, "dim"))
        out.print(Padding(bullets, (0, 0, 1, 2), expand=False))


def _print_unknown(result: ImportResult, rules: Path, household: str | None) -> None:
    unknown = result.unknown
    if not unknown.largest:
        return
    amount = format_money(unknown.amount, result.currency)
    out.print(f"Non classé : {amount}, soit {format_percent(unknown.percentage)} des dépenses", style="bold")
    if household:
        out.print(f"Pour les classer : pecule review --household {household}\n", soft_wrap=True)
        return
    table = Table(
        "Libellé", Column("Fois", justify="right"), Column("Total", justify="right"), "Règle", box=box.SIMPLE_HEAD
    )
    for item in unknown.largest[:UNKNOWN_SHOWN]:
        total = format_money(item.amount, result.currency, always_cents=True)
        table.add_row(one_line(item.label)[:60], str(item.count), total, item.pattern and f"{item.pattern[:60]} = …")
    out.print(table)
    out.print(f"Pour classer un libellé, complétez sa règle avec une catégorie dans {rules}\n", soft_wrap=True)


def _print_skipped(result: ImportResult) -> None:
    if not result.skipped:
        return
    out.print(f"Lignes ignorées : {len(result.skipped)}", style="bold")
    for row in result.skipped[:SKIPPED_SHOWN]:
        out.print(one_line(f"{row.file}, ligne {row.line} : {row.reason}"))
    if len(result.skipped) > SKIPPED_SHOWN:
        out.print("… --json les donne toutes.")
