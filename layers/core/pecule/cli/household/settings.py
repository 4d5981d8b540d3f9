"""`pecule household set`."""

from typing import Annotated

import typer

from pecule.cli.household.target import Name, Remote, on_stack
from pecule.cli.terminal import print_json, wiring
from pecule.records import parse

household_app = typer.Typer()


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
    print_json(on_stack(name).change_settings(changes) if remote else change_settings(wiring(), name, changes))
