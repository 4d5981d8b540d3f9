"""`pecule household set` and `pecule household goal`."""

from collections.abc import Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated

import typer

from pecule.cli.household.target import Name, Remote, on_stack
from pecule.cli.terminal import print_json, wiring
from pecule.errors import Fault, InvalidInputError, LimitExceededError
from pecule.money import typed_amount
from pecule.records import RecordT, parse

if TYPE_CHECKING:
    from pecule.storage.formats import HouseholdSettings

household_app = typer.Typer()

_STATUSES = "employee, self-employed, student, retired or unemployed."
_EXPECTED = {
    "email": Fault("--email", "une seule adresse, comme nom@exemple.fr"),
    "adults": Fault("--adults", "un nombre de 1 à 20"),
    "children": Fault("--children", "un nombre de 0 à 20"),
    "status": Fault("--status", "employee, self-employed, student, retired ou unemployed"),
    "overdraft": Fault("--overdraft", "un montant en euros, sans signe moins"),
    "name": Fault("GOAL", "un nom de 1 à 80 caractères"),
    "amount": Fault("--amount", "un montant en euros, supérieur à zéro"),
    "date": Fault("--date", "une date écrite comme 2027-06-30"),
    "saved": Fault("--saved", "un montant en euros"),
}
# These commands always print JSON; the flag is taken so that scripts can pass it everywhere.
AlwaysJson = Annotated[bool, typer.Option("--json", hidden=True)]


@household_app.command("set")
def set_command(
    name: Name,
    email: Annotated[str | None, typer.Option(help="Where a stack sends the monthly report.")] = None,
    no_email: Annotated[bool, typer.Option("--no-email", help="Stop the reports.")] = False,
    hosted_model: Annotated[bool | None, typer.Option(help="Whether a hosted model may word the advice.")] = None,
    adults: Annotated[int | None, typer.Option(help="Adults who live on this budget.", metavar="N")] = None,
    children: Annotated[int | None, typer.Option(help="Children who live on it.", metavar="N")] = None,
    status: Annotated[str | None, typer.Option(help=_STATUSES)] = None,
    overdraft: Annotated[str | None, typer.Option(help="The overdraft that the bank allows.", metavar="EUR")] = None,
    no_profile: Annotated[bool, typer.Option("--no-profile", help="Forget the four above.")] = False,
    remote: Remote = False,
    _as_json: AlwaysJson = False,
) -> None:
    """Change the settings named, and print them all."""
    from pecule.storage.formats import HouseholdSettings

    changes = _given({"email": email, "hosted_model": hosted_model})
    if no_email:
        changes["email"] = None
    profile = {"adults": adults, "children": children, "status": status, "overdraft": _amount(overdraft)}
    if no_profile:
        changes["profile"] = profile
    elif _given(profile):
        changes["profile"] = _given(profile)
    _change(name, _checked(HouseholdSettings, changes), remote=remote)


@household_app.command("goal")
def goal_command(
    name: Name,
    goal: Annotated[str, typer.Argument(help="What the money is for.", metavar="GOAL")],
    amount: Annotated[str | None, typer.Option(help="How much it needs.", metavar="EUR")] = None,
    date: Annotated[str | None, typer.Option(help="By when.", metavar="YYYY-MM-DD")] = None,
    saved: Annotated[str | None, typer.Option(help="What is already set aside for it.", metavar="EUR")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Forget this goal.")] = False,
    remote: Remote = False,
    _as_json: AlwaysJson = False,
) -> None:
    """Set, change or remove a savings goal, and print the settings."""
    from pecule.budget.profile import SavingsGoal
    from pecule.services.household.ahead.goals import with_goal, without_goal
    from pecule.services.household.records import settings_of
    from pecule.storage.household import Household

    settings = on_stack(name).export().settings if remote else settings_of(Household(wiring().store(), name))
    if remove:
        _change(name, without_goal(settings, goal), remote=remote)
        return
    known = next((dict(other) for other in settings.goals if other.is_named(goal)), {})
    given = _given({"name": goal, "amount": _amount(amount), "date": date, "saved": _amount(saved)})
    _change(name, with_goal(settings, _checked(SavingsGoal, known | given)), remote=remote)


def _change(name: str, changes: "HouseholdSettings", *, remote: bool) -> None:
    from pecule.services.household.records import change_settings

    print_json(on_stack(name).change_settings(changes) if remote else change_settings(wiring(), name, changes))


def _checked(record: type[RecordT], given: Mapping[str, object]) -> RecordT:
    """A fault is told by its option, in French."""
    try:
        return parse(record, given)
    except (InvalidInputError, LimitExceededError) as error:
        faults = [_EXPECTED.get(fault.place.removeprefix("profile."), fault) for fault in error.faults]
        raise InvalidInputError("Rien n’a été modifié.", faults) from None


def _given(options: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in options.items() if value is not None}


def _amount(text: str | None) -> Decimal | str | None:
    """What is no amount is passed on as typed, for the record to refuse by name."""
    if text is None:
        return None
    return typed_amount(text) or text
