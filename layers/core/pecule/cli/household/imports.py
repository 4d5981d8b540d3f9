"""`pecule import` and `pecule imports`."""

from typing import Annotated

import typer

from pecule.cli.household.bank_files import BankOptions, Files, Replace, add_to_ledger, import_files, with_bank_options
from pecule.cli.household.target import HouseholdOption
from pecule.cli.terminal import JsonFlag, print_json, wiring

app = typer.Typer()


@app.command("import")
@with_bank_options
def import_command(
    bank: BankOptions,
    files: Files,
    household: Annotated[str | None, typer.Option(help="Add the rows to this ledger.", metavar="NAME")] = None,
    replace: Replace = False,
    as_json: JsonFlag = False,
) -> None:
    """Read bank files, and show their months, what is worth a look and what stayed unknown."""
    from pecule.cli.household.import_report import print_import

    if replace and not household:
        raise typer.BadParameter("--replace needs --household.")
    result = add_to_ledger(household, files, bank, replace=replace) if household else import_files(files, bank)
    if as_json:
        print_json(result)
    else:
        print_import(result, bank.rules_path, household)


@app.command()
def imports(
    household: HouseholdOption,
    undo: Annotated[str | None, typer.Option(help="Take this import's rows out again.", metavar="ID")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List a ledger's imports, or undo one."""
    from pecule.cli.household.ledger_view import print_imports, print_undone
    from pecule.services.household.importing.history import list_imports, undo_import

    if undo is not None:
        undone = undo_import(wiring(), household, undo)
        (print_json if as_json else print_undone)(undone)
    else:
        listed = list_imports(wiring(), household)
        (print_json if as_json else print_imports)(listed)
