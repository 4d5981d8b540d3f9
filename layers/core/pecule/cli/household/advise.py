"""`pecule advise`: from an advice request, bank files or stored months."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pecule.cli.household.bank_files import BankOptions, with_bank_options
from pecule.cli.household.given import HouseholdName, MonthOption
from pecule.cli.terminal import JsonFlag, err, print_json, wiring
from pecule.periods import Month

if TYPE_CHECKING:
    from pecule.budget.months import MonthData
    from pecule.budget.response import AdviceResponse
    from pecule.cli.household.given import HouseholdInput

app = typer.Typer()


@app.command()
@with_bank_options
def advise(
    bank: BankOptions,
    files: Annotated[
        list[Path] | None, typer.Argument(help="Bank files, or one advice request (.json).", metavar="FILE...")
    ] = None,
    month: MonthOption = None,
    html: Annotated[Path | None, typer.Option(help="Also write the report as one page.", metavar="OUT")] = None,
    household: HouseholdName = None,
    regenerate: Annotated[bool, typer.Option("--regenerate", help="Write stored advice again.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """French advice on a month's 50/30/20 score."""
    from pecule.cli.household.advice_report import print_advice
    from pecule.cli.household.given import read_input

    if not (files or household):
        raise typer.BadParameter("give bank files or an advice request, or --household to use stored months.")
    if html and html.resolve() in [file.resolve() for file in files or []]:
        raise typer.BadParameter("--html would overwrite an input file.")
    given = read_input(files or [], bank)
    advice, months = _from_store(given, household, month, regenerate) if household else _from_files(given, month)
    advice = advice.model_copy(update={"warnings": [*given.warnings, *advice.warnings]})
    if html:
        from pecule.delivery.report_page import report_page

        html.write_text(report_page(advice, months), encoding="utf-8")
    if as_json:
        print_json(advice)
    else:
        print_advice(advice)
    if html:
        err.print(f"Wrote {html}", style="dim")


def _from_files(given: "HouseholdInput", month: Month | None) -> tuple["AdviceResponse", list["MonthData"]]:
    from pecule.services.household.advice import advise

    return advise(given.request_for(month), wiring()), given.months


def _from_store(
    given: "HouseholdInput", name: str, month: Month | None, regenerate: bool
) -> tuple["AdviceResponse", list["MonthData"]]:
    from pecule.budget.choose_month import choose_month
    from pecule.services.household.records import store_month, stored_months
    from pecule.services.household.stored_advice import advise_household

    wired = wiring()
    for imported in given.months:
        store_month(wired, name, imported, keep_complete=True)
    months = stored_months(wired, name)
    chosen = choose_month(months, month or (given.request.current_month.when if given.request else None))
    return advise_household(wired, name, chosen.when, regenerate=regenerate), months
