"""`pecule household invite|members|remove`: who may sign in to a stack's app."""

from typing import Annotated

import typer

from pecule.cli.household.target import Name
from pecule.cli.terminal import JsonFlag, out, print_json, print_warnings, wiring
from pecule.records import parse

household_app = typer.Typer()

Address = Annotated[str, typer.Option("--email", metavar="ADDRESS")]
# Members exist on a stack only. The flag is taken because the other commands have it.
AlwaysRemote = Annotated[bool, typer.Option("--remote", hidden=True)]


@household_app.command()
def invite(name: Name, email: Address, as_json: JsonFlag = False, remote: AlwaysRemote = True) -> None:
    """Invite someone to the app of the stack at PECULE_API_URL. They are mailed a temporary password."""
    _call("POST", name, "members", email, as_json=as_json)


@household_app.command()
def members(name: Name, as_json: JsonFlag = False, remote: AlwaysRemote = True) -> None:
    """List who may sign in to the stack's app."""
    _call("GET", name, "members", None, as_json=as_json)


@household_app.command()
def remove(name: Name, email: Address, as_json: JsonFlag = False, remote: AlwaysRemote = True) -> None:
    """Remove a member, and end their sign-ins and their reports. The household's data stays."""
    _call("POST", name, "members/removal", email, as_json=as_json)


def _call(method: str, name: str, part: str, email: str | None, *, as_json: bool) -> None:
    from pecule.services.household.members import Members, Person
    from pecule.storage.formats import checked_id

    body = "" if email is None else parse(Person, {"email": email}).model_dump_json()
    answer = wiring().stack().call(method, f"/households/{checked_id(name)}/{part}", Members, body)
    if as_json:
        print_json(answer)
        return
    addresses = ", ".join(person.email for person in answer.members)
    out.print(f"Membres du foyer {name} : {addresses or 'aucun'}.")
    if answer.members and answer.app_url:
        out.print(f"Connexion : {answer.app_url}", soft_wrap=True)
    print_warnings(answer.warnings)
