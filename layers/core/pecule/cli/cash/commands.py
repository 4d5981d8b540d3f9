import datetime as dt
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pecule.cli.cash import options as given
from pecule.cli.terminal import JsonFlag, err, print_json, print_warnings, wiring

if TYPE_CHECKING:
    from pecule.services.cash.files import BookOptions

app = typer.Typer()
cash = typer.Typer(help="A small business's cash desk: report, questions and reminders.", no_args_is_help=True)
app.add_typer(cash, name="cash")

_FILE_SUFFIXES = {".json", ".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".toml", ".ofx", ".qif", ".xml", ".pdf"}


@cash.command()
def report(
    files: given.Files,
    as_of: given.AsOf = None,
    opening_balance: given.Opening = None,
    balance: given.Balance = None,
    currency: given.Currency = None,
    locale: given.Locale = None,
    language: given.Language = None,
    unpaid: given.Unpaid = None,
    date_order: given.Order = None,
    column: given.Columns = None,
    debit: given.Debit = None,
    bills: given.Bills = None,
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

    settings = {"as_of": as_of, "currency": currency, "locale": locale, "language": language, "weeks": weeks}
    options = _options(settings | _balances(opening_balance, balance), unpaid, date_order, column, debit, bills)
    if html and html.resolve() in [file.resolve() for file in input_files(files, options)]:
        raise typer.BadParameter("--html would overwrite an input file.")
    books = load_books(files, dt.date.today(), options)
    request = given.supposing(books.request, late or [], never_pays or [], purchase or [], hire or [])
    made = service.report(request, wiring())
    made = made.model_copy(update={"warnings": [*books.warnings, *made.warnings], "sources": books.sources})
    if html:
        html.write_text(cash_page(made), encoding="utf-8")
    if as_json:
        print_json(made)
    else:
        print_report(made)
    if html:
        err.print(f"Wrote {html}", style="dim")


@cash.command()
def ask(
    arguments: Annotated[list[str], typer.Argument(metavar='FILE... ["QUESTION"]', help="No question opens a prompt.")],
    as_of: given.AsOf = None,
    opening_balance: given.Opening = None,
    balance: given.Balance = None,
    currency: given.Currency = None,
    locale: given.Locale = None,
    language: given.Language = None,
    unpaid: given.Unpaid = None,
    date_order: given.Order = None,
    column: given.Columns = None,
    debit: given.Debit = None,
    bills: given.Bills = None,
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
    settings = {"as_of": as_of, "currency": currency, "locale": locale, "language": language}
    options = _options(settings | _balances(opening_balance, balance), unpaid, date_order, column, debit, bills)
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
def remind(
    files: given.Files,
    client: Annotated[str | None, typer.Option(help="By default, all who are overdue.", metavar="NAME")] = None,
    to: Annotated[str | None, typer.Option(help="In place of the invoices' address.", metavar="ADDRESS")] = None,
    send: Annotated[bool, typer.Option("--send", help="Send it. Without this, it is only shown.")] = False,
    again: Annotated[bool, typer.Option("--again", help="Send even if one left in the last 7 days.")] = False,
    as_of: given.AsOf = None,
    currency: given.Currency = None,
    locale: given.Locale = None,
    language: given.Language = None,
    unpaid: given.Unpaid = None,
    date_order: given.Order = None,
    column: given.Columns = None,
    debit: given.Debit = None,
    as_json: JsonFlag = False,
) -> None:
    """Draft an e-mail about a client's overdue invoices, and send it with --send."""
    from pecule.cli.cash.view import print_letters
    from pecule.services.cash import reminders as service
    from pecule.services.cash.files import load_books

    if (send or to) and not client:
        raise typer.BadParameter("--send and --to are for one client: add --client.")
    stated = {"as_of": as_of, "currency": currency, "locale": locale, "language": language}
    books = load_books(files, dt.date.today(), _options(stated, unpaid, date_order, column, debit))
    books = replace(books, warnings=[*books.warnings, *service.cautions(books.request)])
    settings = wiring().settings
    if send and client:
        letters = [service.send(books.request, settings, client, to, dt.datetime.now().astimezone(), again=again)]
    else:
        letters = service.preview(books.request, settings, client, to)
    if as_json:
        print_json(service.AddressedReminders(reminders=letters, warnings=books.warnings))
    else:
        print_letters(letters, books)


def _is_file(argument: str) -> bool:
    """A misspelt file name must be reported, not answered. `Path.is_file` would raise on a long question."""
    return Path(argument).suffix.lower() in _FILE_SUFFIXES or os.path.isfile(argument)  # noqa: PTH113


def _balances(opening_balance: str | None, balance: str | None) -> dict[str, object]:
    return {
        "opening_balance": given.amount_of(opening_balance, "--opening-balance"),
        "balance": given.amount_of(balance, "--balance"),
    }


def _options(
    settings: Mapping[str, object],
    unpaid: list[str] | None,
    date_order: Literal["dmy", "mdy"] | None,
    column: list[str] | None,
    debit: Literal["in", "out"] | None,
    bills: list[Path] | None = None,
) -> "BookOptions":
    from pecule.services.cash.files import BookOptions

    return BookOptions(settings, bills or (), date_order, debit, given.named_columns(column), unpaid or ())
