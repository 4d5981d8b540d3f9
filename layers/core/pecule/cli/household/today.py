"""`pecule today`, `pecule commitments` and `pecule letter`."""

import datetime as dt
from enum import StrEnum
from typing import Annotated

import typer

from pecule.cli.household.target import HouseholdOption
from pecule.cli.terminal import JsonFlag, print_json, wiring
from pecule.errors import InvalidInputError

app = typer.Typer()

AsOf = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Another day than today; later rows are ignored.")]


class LetterChoice(StrEnum):
    FEES = "fees"
    FRAGILE = "fragile"
    DOUBLE_CHARGE = "double-charge"
    CANCELLATION = "cancellation"


@app.command("today")
def today_command(household: HouseholdOption, as_of: AsOf = None, as_json: JsonFlag = False) -> None:
    """What is left to live on until the next income."""
    from pecule.cli.household.today_report import print_today
    from pecule.services.household.ahead.today import today

    answer = today(wiring(), household, _day(as_of))
    if as_json:
        print_json(answer)
    else:
        print_today(answer)


@app.command("commitments")
def commitments_command(
    household: HouseholdOption,
    dismiss: Annotated[str | None, typer.Option(metavar="ID", help="Set aside one that is false or over.")] = None,
    restore: Annotated[str | None, typer.Option(metavar="ID", help="Bring one back.")] = None,
    as_of: AsOf = None,
    as_json: JsonFlag = False,
) -> None:
    """Subscriptions, instalments, credits and yearly bills, with their next dates."""
    from pecule.cli.household.today_report import print_commitments
    from pecule.services.household.ahead import commitments

    wired, day = wiring(), _day(as_of)
    if dismiss:
        commitments.dismiss(wired, household, dismiss, day)
    if restore:
        commitments.restore(wired, household, restore, day)
    answer = commitments.list_commitments(wired, household, day)
    if as_json:
        print_json(answer)
    else:
        print_commitments(answer)


@app.command("letter")
def letter_command(
    household: HouseholdOption,
    kind: Annotated[LetterChoice | None, typer.Argument(help="Without it, list the letters that apply.")] = None,
    transaction: Annotated[str | None, typer.Argument(metavar="[ID]", help="A row that the letter is about.")] = None,
    as_of: AsOf = None,
    as_json: JsonFlag = False,
) -> None:
    """Fill in a letter to copy or print. Nothing is sent."""
    from pecule.cli.household.today_report import print_letter, print_letters
    from pecule.services.household.ahead.letters import list_letters, write_letter

    if kind is None:
        offered = list_letters(wiring(), household, _day(as_of))
        if as_json:
            print_json(offered)
        else:
            print_letters(offered, household)
        return
    letter = write_letter(wiring(), household, kind.value, _day(as_of), transaction)
    if as_json:
        print_json(letter)
    else:
        print_letter(letter)


def _day(given: str | None) -> dt.date:
    from pecule.periods import FIRST_MONTH, LAST_MONTH, Month
    from pecule.services.household.clock import french_today

    if given is None:
        return french_today()
    wrong = InvalidInputError("--as-of attend une date comme 2026-11-30, entre 2000 et 2100.")
    try:
        day = dt.date.fromisoformat(given)
    except ValueError:
        raise wrong from None
    if not FIRST_MONTH <= Month.of(day) <= LAST_MONTH:
        raise wrong
    return day
