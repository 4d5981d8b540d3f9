"""`pecule review`."""

import sys
from typing import Annotated

import typer

from pecule.cli.household.target import HouseholdOption
from pecule.cli.terminal import JsonFlag, err, out, print_json, wiring

app = typer.Typer()


@app.command()
def review(
    household: HouseholdOption,
    limit: Annotated[int, typer.Option(min=1, max=500, help="The most questions to list.")] = 50,
    suggest: Annotated[
        bool, typer.Option("--suggest", help="Send unknown merchants' names to the model, for its suggestions.")
    ] = False,
    accept: Annotated[
        bool, typer.Option("--accept-suggestions", help="Accept all of the model's suggestions.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Answer the few questions that would settle doubtful transactions: one key each."""
    from pecule.cli.household import review_dialogue
    from pecule.services.household.reviewing import review as service

    if suggest:
        err.print(service.WHAT_IS_SENT, style="dim")
        found = service.suggest(wiring(), household, limit)
    else:
        found = service.review(wiring(), household, limit)
    if accept:
        answered = service.accept_suggestions(wiring(), household, limit)
        found = answered.review.model_copy(update={"warnings": found.warnings})
        if not as_json:
            out.print(review_dialogue.outcome(answered), style="green")
    if as_json:
        print_json(found)
    elif sys.stdin.isatty() and sys.stdout.isatty():
        review_dialogue.Dialogue(household, found).run()
    else:
        review_dialogue.print_questions(household, found)
