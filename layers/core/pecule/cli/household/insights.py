from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pecule.cli.household.bank_files import BankOptions, import_files, with_bank_options
from pecule.cli.household.given import parse_month
from pecule.cli.local import print_notices
from pecule.cli.terminal import JsonFlag, out, print_json, print_paragraph, read_file, wiring
from pecule.errors import InvalidInputError
from pecule.money import format_money
from pecule.periods import Month
from pecule.records import parse
from pecule.text import decode

if TYPE_CHECKING:
    from pecule.budget.insights.records import Insight

app = typer.Typer()


@app.command()
@with_bank_options
def insights(
    bank: BankOptions,
    files: Annotated[
        list[Path] | None, typer.Argument(help="Bank files, or one insights request (.json).", metavar="FILE...")
    ] = None,
    month: Annotated[
        Month | None, typer.Option(parser=parse_month, metavar="YYYY-MM", help="By default, the latest.")
    ] = None,
    household: Annotated[
        str | None, typer.Option(metavar="NAME", help="Store the insight; with --month and no file, read it back.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """One month told in French, with no history needed. Only Ollama sees the data."""
    from pecule.budget.insights.records import Insight, InsightRequest
    from pecule.services.household.insights import insight_on_import, insight_on_request
    from pecule.services.household.records import read_insight, save_insight
    from pecule.storage.formats import checked_id

    # Checked before a model spends a minute on the month.
    household = household and checked_id(household)
    if not files:
        if not (household and month):
            raise InvalidInputError("Give bank files, or --household and --month to read a stored insight.")
        insight = read_insight(wiring(), household, month, Insight)
    elif len(files) == 1 and files[0].suffix.lower() == ".json":
        request = parse(InsightRequest, decode(read_file(files[0])))
        insight = insight_on_request(request, month or request.month, wiring())
    else:
        imported = import_files(files, bank)
        insight = insight_on_import(imported, month, wiring())
    if files and household:
        save_insight(wiring(), household, Month.parse(insight.month), insight)
    (print_json if as_json else _show)(insight)


def _show(insight: "Insight") -> None:
    from rich.table import Column, Table

    totals = insight.totals
    rows = [
        ("Revenus", totals.income, "bold"),
        ("Dépenses", totals.spending, "bold"),
        *((f"  {found.category}", found.amount, "") for found in insight.categories),
        ("Solde du mois", totals.net, "bold"),
    ]
    table = Table.grid(Column(), Column(justify="right"), padding=(0, 3))
    for name, amount, style in rows:
        table.add_row(name, format_money(amount, insight.currency, always_cents=True), style=style)
    print_paragraph(insight.summary)
    if any(amount for _, amount, _ in rows):
        out.print()
        out.print(table)
    print_notices(insight.warnings, insight.remedy)
