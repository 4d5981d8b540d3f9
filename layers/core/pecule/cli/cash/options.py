"""The cash commands' options, and what their texts mean."""

import datetime as dt
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from pecule.cash.request import CashRequest

_FILES, _WHAT_IF = "Reading the files", "What if"

Files = Annotated[
    list[Path], typer.Argument(help="Bank files, a FEC, exports of invoices (CSV, xlsx, JSON), or a .toml profile.")
]
AsOf = Annotated[
    str | None, typer.Option(help="Ignore what comes after this day; today by default.", metavar="YYYY-MM-DD")
]
Opening = Annotated[str | None, typer.Option(help="The balance before the first transaction.", metavar="AMOUNT")]
Balance = Annotated[str | None, typer.Option(help="Or the balance on the report's day.", metavar="AMOUNT")]
Currency = Annotated[str | None, typer.Option(help="The files' own by default.", metavar="CODE")]
Locale = Annotated[str | None, typer.Option(help="How to write amounts, such as en_IE.", metavar="NAME")]
Language = Annotated[Literal["en", "fr"] | None, typer.Option(help="That of the files' headers by default.")]
Unpaid = Annotated[
    list[str] | None,
    typer.Option(help="An invoice that looks paid, and that you know is not (up to DATE).", metavar="NUMBER[@DATE]"),
]
Weeks = Annotated[int | None, typer.Option(help="Forecast this many weeks, such as 13, not 30 days.", metavar="N")]

Order = Annotated[
    Literal["dmy", "mdy"] | None, typer.Option(help="How to read a date such as 03/04/2026.", rich_help_panel=_FILES)
]
Bills = Annotated[
    list[Path] | None, typer.Option(help="A file of supplier bills.", metavar="FILE", rich_help_panel=_FILES)
]
Columns = Annotated[
    list[str] | None,
    typer.Option(help="Name a column, as in due=Limite.", metavar="MEANING=HEADER", rich_help_panel=_FILES),
]
Debit = Annotated[
    Literal["in", "out"] | None,
    typer.Option(help="A debit is money in (bank book) or out (statement).", rich_help_panel=_FILES),
]

Late = Annotated[
    list[str] | None,
    typer.Option(help="A client pays later than expected.", metavar="CLIENT:DAYS", rich_help_panel=_WHAT_IF),
]
NeverPays = Annotated[
    list[str] | None,
    typer.Option(help="A client never pays its open invoices.", metavar="CLIENT", rich_help_panel=_WHAT_IF),
]
Purchase = Annotated[
    list[str] | None,
    typer.Option(help="One payment; tomorrow by default.", metavar="AMOUNT[@DATE]", rich_help_panel=_WHAT_IF),
]
Hire = Annotated[
    list[str] | None,
    typer.Option(help="A monthly cost, from its first payment.", metavar="AMOUNT[@DATE]", rich_help_panel=_WHAT_IF),
]


def amount_of(text: str | None, option: str) -> Decimal | None:
    from pecule.statements.tables.cells import read_amounts
    from pecule.statements.tables.rows import Cell

    if not text:
        return None
    amount = read_amounts([Cell(1, text)], ".").values[0]
    if amount is None:
        raise typer.BadParameter(f"{option} must be an amount, such as 25000.50.")
    return amount


def named_columns(options: Sequence[str] | None) -> dict[str, str]:
    columns = {}
    for option in options or ():
        meaning, _, header = option.partition("=")
        if not header.strip():
            raise typer.BadParameter("--column takes a meaning and a header, as in --column due=Limite.")
        columns[meaning.strip()] = header.strip()
    return columns


def supposing(
    request: "CashRequest", late: Sequence[str], never: Sequence[str], purchases: Sequence[str], hires: Sequence[str]
) -> "CashRequest":
    """A what-if looks a quarter ahead unless told otherwise: 30 days can end just before a payroll."""
    from pecule.cash.ahead.plans import QUARTER_DAYS, WhatIf
    from pecule.records import parse

    if not (late or never or purchases or hires):
        return request
    earlier = request.what_if or WhatIf()
    delays: list[object] = list(earlier.late)
    for text in late:
        client, _, days = text.rpartition(":")
        if not client or not days.strip().isdecimal():
            raise typer.BadParameter("--late takes a client and days, as in --late Acme:30.")
        delays.append({"client": client, "days": days})
    delays += [{"client": client} for client in never]
    labels = ("achat", "embauche") if request.language == "fr" else ("purchase", "hire")
    items: list[object] = list(earlier.items)
    items += [_cost(text, "--purchase", request.as_of) | {"label": labels[0]} for text in purchases]
    items += [_cost(text, "--hire", request.as_of) | {"label": labels[1], "every": "month"} for text in hires]
    what_if = parse(WhatIf, {"late": delays, "items": items})
    return request.model_copy(update={"what_if": what_if, "weeks": request.weeks or QUARTER_DAYS // 7})


def _cost(text: str, option: str, as_of: dt.date) -> dict[str, object]:
    written, _, date = text.partition("@")
    amount = amount_of(written, option)
    if not amount or amount < 0:
        raise typer.BadParameter(f"{option} takes a positive amount, as in {option} 3500@2027-01-31.")
    return {"amount": -amount, "date": date or as_of + dt.timedelta(1)}
