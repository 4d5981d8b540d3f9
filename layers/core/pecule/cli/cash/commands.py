import datetime as dt
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pecule.cli.cash import options as given
from pecule.cli.cash.books import with_book_options
from pecule.cli.terminal import JsonFlag, err, print_json, print_warnings, wiring, write_whole

if TYPE_CHECKING:
    from pecule.services.cash.files import BookOptions

app = typer.Typer()
cash = typer.Typer(help="A small business's cash desk: report, questions and reminders.", no_args_is_help=True)
app.add_typer(cash, name="cash")

_FILE_SUFFIXES = {".json", ".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".toml", ".ofx", ".qif", ".xml", ".pdf"}


@cash.command()
@with_book_options
def report(
    files: given.Files,
    options: "BookOptions",
    weeks: given.Weeks = None,
    late: given.Late = None,
    never_pays: given.NeverPays = None,
    purchase: given.Purchase = None,
    hire: given.Hire = None,
    html: Annotated[Path | None, typer.Option(help="Also write the report as one page.", metavar="OUT")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Balance, invoices, late payers, anomalies and a forecast of 30 days or 13 weeks."""
    from pecule.cli.cash.view import print_report
    from pecule.delivery.cash_page import cash_page
    from pecule.services.cash import desk as service
    from pecule.services.cash.files import input_files, load_books

    options = replace(options, settings={**options.settings, "weeks": weeks})
    if html and html.resolve() in [file.resolve() for file in input_files(files, options)]:
        raise typer.BadParameter("--html would overwrite an input file.")
    books = load_books(files, dt.date.today(), options)
    request = given.supposing(books.request, late or [], never_pays or [], purchase or [], hire or [])
    made = service.report(request, wiring())
    made = made.model_copy(update={"warnings": [*books.warnings, *made.warnings], "sources": books.sources})
    if html:
        write_whole(html, cash_page(made))
    if as_json:
        print_json(made)
    else:
        print_report(made)
    if html:
        err.print(f"Wrote {html}", style="dim")


@cash.command()
@with_book_options
def ask(
    arguments: Annotated[list[str], typer.Argument(metavar='FILE... ["QUESTION"]', help="No question opens a prompt.")],
    options: "BookOptions",
    as_json: JsonFlag = False,
) -> None:
    """Ask in plain French or English. No question ever sends mail."""
    from pecule.cash.desk import Desk
    from pecule.cash.request import CashQuestion
    from pecule.cli.cash.prompt import converse, print_answer
    from pecule.records import parse
    from pecule.services.cash import questions as service
    from pecule.services.cash.files import load_books

    files = [Path(argument) for argument in arguments if _is_file(argument)]
    question = " ".join(argument for argument in arguments if not _is_file(argument))
    if not files or (as_json and not question):
        raise typer.BadParameter("Give the books' files, and with --json a question.")
    books = load_books(files, dt.date.today(), options)
    request, warnings = books.request, books.warnings
    if not question:
        print_warnings(warnings)
        converse(Desk(request))
        return
    answer = service.ask(parse(CashQuestion, {**dict(request), "question": question}), wiring())
    answer = answer.model_copy(update={"warnings": [*warnings, *answer.warnings]})
    if as_json:
        print_json(answer)
    else:
        print_answer(answer)
        print_warnings(answer.warnings)


@cash.command()
@with_book_options
def remind(
    files: given.Files,
    options: "BookOptions",
    client: Annotated[str | None, typer.Option(help="By default, all who are overdue.", metavar="NAME")] = None,
    to: Annotated[str | None, typer.Option(help="In place of the invoices' address.", metavar="ADDRESS")] = None,
    send: Annotated[bool, typer.Option("--send", help="Send it. Without this, it is only shown.")] = False,
    again: Annotated[bool, typer.Option("--again", help="Send even if one left in the last 7 days.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Draft an e-mail about a client's overdue invoices, and send it with --send."""
    from pecule.cli.cash.view import print_letters
    from pecule.services.cash import reminders as service
    from pecule.services.cash.files import load_books

    if (send or to) and not client:
        raise typer.BadParameter("--send and --to are for one client: add --client.")
    books = load_books(files, dt.date.today(), options)
    books = replace(books, warnings=[*books.warnings, *service.cautions(books.request)])
    if send and client:
        letters = [service.send(books.request, wiring(), client, to, dt.datetime.now().astimezone(), again=again)]
    else:
        letters = service.preview(books.request, wiring().settings, client, to)
    if as_json:
        print_json(service.AddressedReminders(reminders=letters, warnings=books.warnings))
    else:
        print_letters(letters, books)


def _is_file(argument: str) -> bool:
    """A misspelt file name must be reported, not answered. `Path.is_file` would raise on a long question."""
    return Path(argument).suffix.lower() in _FILE_SUFFIXES or os.path.isfile(argument)  # noqa: PTH113
