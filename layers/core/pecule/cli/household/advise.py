"""`pecule advise`: from an advice request, bank files or stored months."""

import os
import shutil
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
        raise typer.BadParameter("indiquez des relevés, une demande en JSON, ou un foyer avec --household.")
    if html and html.resolve() in [file.resolve() for file in files or []]:
        raise typer.BadParameter("--html écraserait un des fichiers lus.")
    given = read_input(files or [], bank)
    advice, months = _from_store(given, household, month, regenerate) if household else _from_files(given, month)
    advice = advice.model_copy(update={"warnings": [*given.warnings, *advice.warnings]})
    if html:
        from pecule.delivery.report_page import report_page

        _write_whole(html, report_page(advice, months))
    if as_json:
        print_json(advice)
    else:
        print_advice(advice)
    if html:
        err.print(f"Bilan écrit dans {html}", style="dim")


def _write_whole(path: Path, page: str) -> None:
    """Through a temporary file, so that a full disk leaves the previous report as it was."""
    if path.exists() and not path.is_file():
        # A pipe or a device cannot be replaced.
        path.write_text(page, encoding="utf-8")
        return
    path = path.resolve()
    draft = path.with_name(f".pecule-{os.getpid()}.tmp")
    try:
        draft.write_text(page, encoding="utf-8")
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def _from_files(given: "HouseholdInput", month: Month | None) -> tuple["AdviceResponse", list["MonthData"]]:
    from pecule.services.household.advice import advise

    return advise(given.request_for(month), wiring()), given.months


def _from_store(
    given: "HouseholdInput", name: str, month: Month | None, regenerate: bool
) -> tuple["AdviceResponse", list["MonthData"]]:
    from pecule.budget.choose_month import choose_month
    from pecule.services.household.records import change_settings, store_month, stored_months
    from pecule.services.household.stored_advice import advise_household
    from pecule.storage.formats import HouseholdSettings

    wired = wiring()
    for imported in given.months:
        store_month(wired, name, imported, keep_complete=True)
    if given.request:
        said = given.request.model_fields_set & {"profile", "goals"}
        if said:
            change_settings(wired, name, HouseholdSettings(**{key: getattr(given.request, key) for key in said}))
    months = stored_months(wired, name)
    chosen = choose_month(months, month or (given.request.current_month.when if given.request else None))
    return advise_household(wired, name, chosen.when, regenerate=regenerate), months
