"""`pecule push`, and `pecule household show|set|erase` on this machine or on a deployed stack."""

from typing import TYPE_CHECKING, Annotated

import typer

from pecule.cli.household.bank_files import BankOptions, Files, with_bank_options
from pecule.cli.terminal import JsonFlag, out, print_json, print_warnings, wiring
from pecule.errors import ConfigurationError
from pecule.records import parse

if TYPE_CHECKING:
    from pecule.services.household.remote import RemoteHousehold

app = typer.Typer()
household_app = typer.Typer(help="Export, configure or erase a stored household.", no_args_is_help=True)
app.add_typer(household_app, name="household")

Name = Annotated[str, typer.Argument(metavar="NAME")]
Remote = Annotated[bool, typer.Option("--remote", help="On the stack at PECULE_API_URL, not on this machine.")]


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
    months = given.months if dry_run else list(map(_remote(household, url).store_month, given.months))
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

    print_json(_remote(name).export() if remote else export(wiring(), name))


@household_app.command("set")
def set_command(
    name: Name,
    email: Annotated[str | None, typer.Option(help="Where a stack sends the monthly report.")] = None,
    no_email: Annotated[bool, typer.Option("--no-email", help="Stop the reports.")] = False,
    hosted_model: Annotated[bool | None, typer.Option(help="Whether a hosted model may word the advice.")] = None,
    remote: Remote = False,
) -> None:
    """Change the settings named, and print them all."""
    from pecule.services.household.records import change_settings
    from pecule.storage.formats import HouseholdSettings

    given = {key: value for key, value in {"email": email, "hosted_model": hosted_model}.items() if value is not None}
    changes = parse(HouseholdSettings, {**given, **({"email": None} if no_email else {})})
    print_json(_remote(name).change_settings(changes) if remote else change_settings(wiring(), name, changes))


@household_app.command()
def erase(
    name: Name, remote: Remote = False, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False
) -> None:
    """Erase the household's months, advice and settings."""
    from pecule.services.household import records

    if not yes:
        typer.confirm(f"Erase everything stored for {name!r}?", abort=True)
    erasure = _remote(name).erase() if remote else records.erase(wiring(), name)
    out.print(f"Records erased for {name}: {erasure.erased}")


def _remote(name: str, url: str | None = None) -> "RemoteHousehold":
    from pecule.services.household.remote import RemoteHousehold

    configured = wiring().settings.pecule_api_url
    if not (url := url or configured):
        raise ConfigurationError("Set PECULE_API_URL to the stack's ApiUrl output.")
    return RemoteHousehold(url, name)
