"""`pecule ask`."""

import datetime as dt
from typing import TYPE_CHECKING, Annotated

import typer

from pecule.cli.conversation import questions_typed
from pecule.cli.household.target import HouseholdOption
from pecule.cli.terminal import JsonFlag, out, print_json, print_paragraph, print_warnings, wiring
from pecule.errors import InvalidInputError, LimitExceededError
from pecule.questions.query import MAX_QUESTION_LENGTH
from pecule.services.household.clock import french_today

if TYPE_CHECKING:
    from pecule.budget.questions.records import HouseholdAnswer

app = typer.Typer()

_TOO_LONG = f"Une question compte {MAX_QUESTION_LENGTH} caractères au plus."


@app.command()
def ask(
    household: HouseholdOption,
    words: Annotated[list[str] | None, typer.Argument(metavar="[QUESTION]", help="None starts a conversation.")] = None,
    as_of: Annotated[
        dt.datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="Ask as if it were that day.")
    ] = None,
    context: Annotated[str | None, typer.Option(help="The last answer's `context`, for a follow-up.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Ask a question about a household's ledger, in French or English."""
    day = as_of.date() if as_of else french_today()
    if not words:
        if as_json:
            raise InvalidInputError("Avec --json, posez une question.")
        _converse(household, day)
        return
    question = " ".join(words)
    if len(question) > MAX_QUESTION_LENGTH:
        raise LimitExceededError(_TOO_LONG)
    answer = _ask(household, question, day, context)
    if as_json:
        print_json(answer)
    else:
        _show(answer)


def _ask(household: str, question: str, day: dt.date, context: str | None) -> "HouseholdAnswer":
    from pecule.budget.questions.records import HouseholdQuestion
    from pecule.records import parse
    from pecule.services.household import ask as service

    fields = {"question": question, "context": context, "as_of": day}
    return service.ask(wiring(), household, parse(HouseholdQuestion, fields), day)


def _converse(household: str, day: dt.date) -> None:
    out.print("Posez une question sur vos comptes, ou tapez « aide » ou « quitter ».", style="dim")
    context = None
    for question in questions_typed("pécule"):
        if len(question) > MAX_QUESTION_LENGTH:
            out.print(_TOO_LONG)
            continue
        answer = _ask(household, question, day, context)
        context = answer.context
        _show(answer)


def _show(answer: "HouseholdAnswer") -> None:
    for line in answer.answer.splitlines():
        if line.startswith("- "):
            print_paragraph(line.removeprefix("- "), "  -")
        else:
            print_paragraph(line)
    print_warnings(answer.warnings)
    if answer.intent in ("help", "unknown"):
        for example in answer.examples:
            print_paragraph(example, "  >", "dim")
