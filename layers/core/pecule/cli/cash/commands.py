import datetime as dt
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pecule.cli.terminal import JsonFlag, err, out, print_json, print_warnings, read_file, wiring

if TYPE_CHECKING:
    from pecule.cash.request import CashRequest

app = typer.Typer()
cash = typer.Typer(help="A small business's cash desk: report, questions and reminders.", no_args_is_help=True)
app.add_typer(cash, name="cash")

_FILE_SUFFIXES = {".json", ".csv", ".tsv", ".txt", ".xlsx", ".xls"}

Files = Annotated[list[Path], typer.Argument(help="Transactions, invoices and weekly metrics: JSON, CSV or xlsx.")]
AsOf = Annotated[
    str | None, typer.Option(help="Ignore what comes after this day; today by default.", metavar="YYYY-MM-DD")
]
Opening = Annotated[str | None, typer.Option(help="The balance before the first transaction.", metavar="AMOUNT")]
Currency = Annotated[str | None, typer.Option(help="The files' own by default, or else INR.", metavar="CODE")]
Locale = Annotated[str | None, typer.Option(help="How to write amounts, such as en_IE.", metavar="NAME")]
Order = Annotated[Literal["dmy", "mdy"] | None, typer.Option(help="How to read a date such as 03/04/2026.")]


@cash.command()
def report(
    files: Files,
    as_of: AsOf = None,
    opening_balance: Opening = None,
    currency: Currency = None,
    locale: Locale = None,
    date_order: Order = None,
    html: Annotated[Path | None, typer.Option(help="Also write the report as one page.", metavar="OUT")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Balance, invoices, late payers, anomalies and a 30-day forecast."""
    from pecule.cli.cash.view import print_report
    from pecule.delivery.cash_page import cash_page
    from pecule.services.cash import desk as service

    if html and html.resolve() in [file.resolve() for file in files]:
        raise typer.BadParameter("--html would overwrite an input file.")
    request, warnings = _load(files, date_order, as_of, currency, locale, opening_balance)
    made = service.report(request, wiring())
    made = made.model_copy(update={"warnings": [*warnings, *made.warnings]})
    if html:
        html.write_text(cash_page(made), encoding="utf-8")
    (print_json if as_json else print_report)(made)
    if html:
        err.print(f"Wrote {html}", style="dim")


@cash.command()
def ask(
    arguments: Annotated[list[str], typer.Argument(metavar='FILE... ["QUESTION"]', help="No question opens a prompt.")],
    as_of: AsOf = None,
    opening_balance: Opening = None,
    currency: Currency = None,
    locale: Locale = None,
    date_order: Order = None,
    as_json: JsonFlag = False,
) -> None:
    """Ask in plain English. No question ever sends mail."""
    from pecule.cash.desk import Desk
    from pecule.cash.request import CashQuestion
    from pecule.cli.cash.prompt import converse, print_answer
    from pecule.records import parse
    from pecule.services.cash import desk as service

    files = [Path(argument) for argument in arguments if _is_file(argument)]
    question = " ".join(argument for argument in arguments if not _is_file(argument))
    if not files or (as_json and not question):
        raise typer.BadParameter("Give the books' files, and with --json a question.")
    request, warnings = _load(files, date_order, as_of, currency, locale, opening_balance)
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
    files: Files,
    client: Annotated[str | None, typer.Option(help="By default, all who are overdue.", metavar="NAME")] = None,
    to: Annotated[str | None, typer.Option(help="In place of the invoices' address.", metavar="ADDRESS")] = None,
    send: Annotated[bool, typer.Option("--send", help="Send it. Without this, it is only shown.")] = False,
    again: Annotated[bool, typer.Option("--again", help="Send even if one left in the last 7 days.")] = False,
    as_of: AsOf = None,
    currency: Currency = None,
    locale: Locale = None,
    date_order: Order = None,
    as_json: JsonFlag = False,
) -> None:
    """Draft an e-mail about a client's overdue invoices, and send it with --send."""
    from pecule.cli.cash.view import print_reminder
    from pecule.services.cash import reminders as service

    if (send or to) and not client:
        raise typer.BadParameter("--send and --to are for one client: add --client.")
    request, warnings = _load(files, date_order, as_of, currency, locale)
    settings = wiring().settings
    if send and client:
        letters = [service.send(request, settings, client, to, dt.datetime.now().astimezone(), again=again)]
    else:
        letters = service.preview(request, settings, client, to)
    if as_json:
        print_json(service.Letters(reminders=letters, warnings=warnings))
        return
    for letter in letters:
        print_reminder(letter, letter.to or "(no single address on the invoices: give --to)")
    print_warnings(warnings)
    if not letters:
        out.print(f"Nothing is overdue on {request.as_of}.")
    else:
        out.print(
            f"Sent to {letters[0].to}." if send else "Not sent. To send one, use --client NAME --send.", style="dim"
        )


def _is_file(argument: str) -> bool:
    """A misspelt file name must be reported, not answered. `Path.is_file` would raise on a long question."""
    return Path(argument).suffix.lower() in _FILE_SUFFIXES or os.path.isfile(argument)  # noqa: PTH113


def _load(
    files: Sequence[Path],
    date_order: Literal["dmy", "mdy"] | None,
    as_of: str | None,
    currency: str | None,
    locale: str | None,
    opening_balance: str | None = None,
) -> tuple["CashRequest", list[str]]:
    from pecule.statements.books.read import BookFiles
    from pecule.statements.tables.cells import read_amounts
    from pecule.statements.tables.rows import Cell

    books = BookFiles(date_order)
    for file in {file.resolve(): file for file in files}.values():
        books.add(file.name, read_file(file))
    opening = read_amounts([Cell(1, opening_balance)], ".").values[0] if opening_balance else None
    if opening_balance and opening is None:
        raise typer.BadParameter("--opening-balance must be an amount, such as 25000.50.")
    given = {"as_of": as_of, "opening_balance": opening, "currency": currency, "locale": locale}
    return books.request(given, {"as_of": dt.date.today()}), books.warnings
