"""Which household a command is about, and where it is kept."""

from typing import TYPE_CHECKING, Annotated

import typer

from pecule.cli.terminal import wiring
from pecule.errors import ConfigurationError

if TYPE_CHECKING:
    from pecule.services.household.remote import RemoteHousehold

Name = Annotated[str, typer.Argument(metavar="NAME")]
Remote = Annotated[bool, typer.Option("--remote", help="On the stack at PECULE_API_URL, not on this machine.")]
HouseholdOption = Annotated[str, typer.Option("--household", help="Whose ledger.", metavar="NAME")]


def on_stack(name: str, url: str | None = None) -> "RemoteHousehold":
    from pecule.services.household.remote import RemoteHousehold

    configured = wiring().settings.pecule_api_url
    if not (url := url or configured):
        raise ConfigurationError("Set PECULE_API_URL to the stack's ApiUrl output.")
    return RemoteHousehold(url, name)
