"""`pecule advise`: from an advice request, bank files or stored months."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pecule.cli.household.bank_files import BankOptions, Replace, with_bank_options
from pecule.cli.household.given import HouseholdName, MonthOption
from pecule.cli.terminal import JsonFlag, err, print_json, wiring, write_whole
from pecule.periods import Month

if TYPE_CHECKING:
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
    replace: Replace = False,
    as_json: JsonFlag = False,
) -> None:
    """French advice on a month's 50/30/20 score."""
    from pecule.cli.household.advice_report import print_advice
    from pecule.cli.household.given import keep_input, read_input

    if not (files or household):
        raise typer.BadParameter("indiquez des relevés, une demande en JSON, ou un foyer avec --household.")
    if html and html.resolve() in [file.resolve() for file in files or []]:
        raise typer.BadParameter("--html écraserait un des fichiers lus.")
    if household:
        given = keep_input(household, files or [], bank, replace=replace)
        advice = _from_store(given, household, month, regenerate)
    else:
        given = read_input(files or [], bank)
        advice = _from_files(given, month)
    advice = advice.model_copy(update={"warnings": [*given.warnings, *advice.warnings]})
    if html:
        from pecule.delivery.report_page import report_page

        write_whole(html, report_page(advice, given.months))
    if as_json:
        print_json(advice)
    else:
        print_advice(advice)
    if html:
        err.print(f"Bilan écrit dans {html}", style="dim")


def _from_files(given: "HouseholdInput", month: Month | None) -> "AdviceResponse":
    from pecule.services.household.advice import advise

    return advise(given.request_for(month), wiring())


def _from_store(given: "HouseholdInput", name: str, month: Month | None, regenerate: bool) -> "AdviceResponse":
    from pecule.budget.choose_month import choose_month
    from pecule.services.household.monthly.stored_advice import advise_household
    from pecule.services.household.records import change_settings
    from pecule.storage.formats import HouseholdSettings

    if request := given.request:
        month = month or request.current_month.when
        settings = {key: getattr(request, key) for key in request.model_fields_set & {"profile", "goals"}}
        if settings:
            change_settings(wiring(), name, HouseholdSettings(**settings))
    return advise_household(wiring(), name, choose_month(given.months, month).when, regenerate=regenerate)
