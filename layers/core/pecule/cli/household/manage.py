"""`pecule push`, and `pecule household show|restore|erase` on this machine or on a deployed stack."""

from pathlib import Path
from typing import Annotated

import typer

from pecule.cli.household.bank_files import BankOptions, with_bank_options
from pecule.cli.household.target import Name, Remote, on_stack
from pecule.cli.terminal import JsonFlag, out, print_json, print_warnings, read_file, wiring

app = typer.Typer()
household_app = typer.Typer()


@app.command()
@with_bank_options
def push(
    bank: BankOptions,
    household: Annotated[str, typer.Option(metavar="NAME")],
    files: Annotated[
        list[Path] | None, typer.Argument(help="Without any, all the ledger's months are sent.", metavar="FILE...")
    ] = None,
    url: Annotated[str | None, typer.Option(help="The stack's ApiUrl (default: PECULE_API_URL).")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace even a fuller month.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print what would be sent; keep and send nothing.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Add bank files to the ledger here, and send only its months to a deployed stack."""
    from pecule.cli.household.given import months_to_push
    from pecule.services.household.remote import Pushed

    stack = None if dry_run else on_stack(household, url)
    given = months_to_push(household, files or [], bank, replace=replace, dry_run=dry_run)
    if stack is None:
        print_json(Pushed(household=household, months=given.months, warnings=given.warnings))
        return
    # A request's months are its caller's own figures, which may well be corrections.
    pushed = stack.push(given.months, given.warnings, replace=replace, keep_fuller=given.request is None)
    if as_json:
        print_json(pushed)
        return
    for month in pushed.months:
        state = f"score de {month.score} sur 3" if month.complete else "incomplet"
        out.print(f"{month.key} enregistré : {state}")
    print_warnings(pushed.warnings)


@household_app.command()
def show(name: Name, remote: Remote = False, as_json: JsonFlag = True) -> None:
    """Print all that is stored, as JSON that `restore` takes back."""
    from pecule.services.household.keeping.backup import export

    print_json(on_stack(name).export() if remote else export(wiring(), name))


@household_app.command()
def restore(
    name: Name,
    file: Annotated[Path, typer.Argument(help="What `household show` printed.", metavar="FILE")],
    remote: Remote = False,
    as_json: JsonFlag = False,
) -> None:
    """Put an export back, into a household that has no data."""
    from pecule.services.household.keeping import backup

    exported = backup.read_export(read_file(file, backup.MAX_EXPORT_BYTES))
    restored = on_stack(name).restore(exported) if remote else backup.restore(wiring(), name, exported)
    if as_json:
        print_json(restored)
    else:
        out.print(f"Foyer {name} restauré : {restored.months} mois.")


@household_app.command()
def erase(
    name: Name,
    remote: Remote = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Erase everything stored for the household: rows, months, advice and settings."""
    from pecule.services.household import records

    if not yes:
        answer = typer.prompt(f"Tout effacer pour « {name} » ? (oui/non)", default="non", err=True)
        if answer.strip().lower() not in ("o", "oui", "y", "yes"):
            raise typer.Abort
    erasure = on_stack(name).erase() if remote else records.erase(wiring(), name)
    if as_json:
        print_json(erasure)
        return
    out.print(f"Enregistrements effacés pour {name} : {erasure.erased}")
    print_warnings(erasure.warnings)
