"""`pecule push`, and `pecule household show|erase` on this machine or on a deployed stack."""

from typing import Annotated

import typer

from pecule.cli.household.bank_files import BankOptions, Files, with_bank_options
from pecule.cli.household.target import Name, Remote, on_stack
from pecule.cli.terminal import JsonFlag, out, print_json, print_warnings, wiring

app = typer.Typer()
household_app = typer.Typer()


@app.command()
@with_bank_options
def push(
    bank: BankOptions,
    files: Files,
    household: Annotated[str, typer.Option(metavar="NAME")],
    url: Annotated[str | None, typer.Option(help="The stack's ApiUrl (default: PECULE_API_URL).")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print what would be sent, and send nothing.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Import bank files here, and send only their months to a deployed stack."""
    from pecule.cli.household.given import read_input
    from pecule.services.household.remote import Pushed

    given = read_input(files, bank)
    # Oldest first: the latest month may be advised on at once, and needs its history.
    months = given.months if dry_run else list(map(on_stack(household, url).store_month, given.months))
    if as_json or dry_run:
        print_json(Pushed(household=household, months=months, warnings=given.warnings))
        return
    for month in months:
        out.print(f"Stored {month.key}: {f'score {month.score} of 3' if month.complete else 'incomplete'}")
    print_warnings(given.warnings)


@household_app.command()
def show(name: Name, remote: Remote = False) -> None:
    """Print all that is stored, as JSON."""
    from pecule.services.household.records import export

    print_json(on_stack(name).export() if remote else export(wiring(), name))


@household_app.command()
def erase(
    name: Name, remote: Remote = False, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False
) -> None:
    """Erase the household's months, advice and settings."""
    from pecule.services.household import records

    if not yes:
        typer.confirm(f"Erase everything stored for {name!r}?", abort=True)
    erasure = on_stack(name).erase() if remote else records.erase(wiring(), name)
    out.print(f"Records erased for {name}: {erasure.erased}")
