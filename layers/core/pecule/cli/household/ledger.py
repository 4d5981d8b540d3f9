"""The commands that read and correct a ledger: its rows, accounts, corrections and rules."""

import datetime as dt
import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pecule.cli.household.given import parse_month
from pecule.cli.household.target import HouseholdOption
from pecule.cli.terminal import JsonFlag, out, print_json, wiring
from pecule.errors import InvalidInputError
from pecule.records import parse

if TYPE_CHECKING:
    from pecule.ledger.keeping.said import SplitPart

app = typer.Typer()

RowId = Annotated[str, typer.Argument(help="From `pecule transactions`.", metavar="ID")]
BalanceDay = Annotated[
    dt.datetime | None,
    typer.Option(help="The balance's day; the last covered by default.", formats=["%Y-%m-%d", "%d/%m/%Y"]),
]
Remove = Annotated[str | None, typer.Option(help="Remove the one with this id.", metavar="ID")]


@app.command()
def transactions(
    household: HouseholdOption,
    month: Annotated[str | None, typer.Option(metavar="YYYY-MM")] = None,
    since: Annotated[str | None, typer.Option(help="From this month.", metavar="YYYY-MM")] = None,
    until: Annotated[str | None, typer.Option(help="Up to this month.", metavar="YYYY-MM")] = None,
    category: Annotated[str | None, typer.Option(metavar="C")] = None,
    search: Annotated[str | None, typer.Option(help="Words of the label, or an amount.", metavar="TEXT")] = None,
    account: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a file for a spreadsheet.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """List a ledger's rows: all of them, unless filtered."""
    from pecule.cli.household.ledger_view import NOTHING_YET, print_transactions
    from pecule.services.household.keeping import transactions as service
    from pecule.services.household.keeping.ledger import open_ledger

    if as_csv and as_json:
        raise typer.BadParameter("choose --csv or --json.")
    given = {"month": month, "since": since, "until": until, "category": category, "search": search, "account": account}
    for text in filter(None, (month, since, until)):
        parse_month(text)
    listed = service.list_transactions(wiring(), household, parse(service.TransactionFilter, given))
    if as_csv:
        sys.stdout.buffer.write(service.as_csv(listed).encode())
    elif as_json:
        print_json(listed)
    elif listed.transactions or open_ledger(wiring(), household).months:
        print_transactions(listed)
    else:
        out.print(NOTHING_YET)


@app.command()
def correct(
    row_id: RowId,
    category: Annotated[str, typer.Argument(help="As on the right of a rule.", metavar="CATEGORY")],
    household: HouseholdOption,
    only: Annotated[bool, typer.Option("--only", help="This row alone.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Give a category to a row and to that payee's like rows, past and future."""
    from pecule.cli.household.ledger_view import print_corrected
    from pecule.services.household.keeping import corrections as service

    corrected = service.correct(wiring(), household, row_id, category, only=only)
    (print_json if as_json else print_corrected)(corrected)


@app.command()
def split(
    row_id: RowId,
    parts: Annotated[list[str], typer.Argument(help="Such as 42,50=Courses 20=Cadeaux.", metavar="AMOUNT=CATEGORY...")],
    household: HouseholdOption,
    as_json: JsonFlag = False,
) -> None:
    """Share one row between categories."""
    from pecule.cli.household.ledger_view import print_corrected
    from pecule.services.household.keeping import corrections as service

    corrected = service.split(wiring(), household, row_id, [_part(text) for text in parts])
    (print_json if as_json else print_corrected)(corrected)


@app.command()
def corrections(household: HouseholdOption, remove: Remove = None, as_json: JsonFlag = False) -> None:
    """List the corrections and splits, or remove one."""
    from pecule.cli.household.ledger_view import print_corrections
    from pecule.services.household.keeping.corrections import list_corrections, remove_correction

    if remove is not None:
        remove_correction(wiring(), household, remove)
    listed = list_corrections(wiring(), household)
    (print_json if as_json else print_corrections)(listed)


@app.command()
def rules(
    household: HouseholdOption,
    add: Annotated[str | None, typer.Option(help="Such as 'boulangerie = Courses'.", metavar="RULE")] = None,
    remove: Remove = None,
    as_json: JsonFlag = False,
) -> None:
    """List the stored rules, add one or remove one."""
    from pecule.cli.household.ledger_view import print_rules
    from pecule.services.household.keeping.rules import add_rule, list_rules, remove_rule

    if remove is not None:
        remove_rule(wiring(), household, remove)
    if add is not None:
        add_rule(wiring(), household, add)
    listed = list_rules(wiring(), household)
    (print_json if as_json else print_rules)(listed)


@app.command()
def accounts(
    household: HouseholdOption,
    account: Annotated[str | None, typer.Argument(help="The id or name of one to change.", metavar="ACCOUNT")] = None,
    name: Annotated[str | None, typer.Option(help="Its new name.")] = None,
    kind: Annotated[Literal["current", "savings", "card", "loan", "wallet"] | None, typer.Option()] = None,
    closed: Annotated[bool | None, typer.Option("--closed/--open", help="No file is awaited for a closed one.")] = None,
    balance: Annotated[str | None, typer.Option(help="Its balance, such as -120,50.", metavar="AMOUNT")] = None,
    on: BalanceDay = None,
    as_json: JsonFlag = False,
) -> None:
    """List the accounts, with their balances and missing days, or change one."""
    from pecule.cli.household.ledger_view import print_accounts
    from pecule.services.household.keeping.accounts import AccountChange, change_account, list_accounts

    change = AccountChange(name=name, kind=kind, closed=closed)
    is_changed = change != AccountChange()
    if on is not None and balance is None:
        raise typer.BadParameter("--on goes with --balance.")
    if (account is not None) != (is_changed or balance is not None):
        raise typer.BadParameter(
            "to change an account, name it and give --name, --kind, --closed, --open or --balance."
        )
    if account is not None and balance is not None:
        _state_balance(household, account, balance, on)
    if account is not None and is_changed:
        change_account(wiring(), household, account, change)
    listed = list_accounts(wiring(), household)
    (print_json if as_json else print_accounts)(listed)


def _state_balance(household: str, account: str, written: str, on: dt.datetime | None) -> None:
    from pecule.money import typed_amount
    from pecule.services.household.importing.typed_balance import TypedBalance, state_balance

    amount = typed_amount(written)
    if amount is None:
        raise InvalidInputError(f"« {written[:60]} » : écrivez le solde ainsi : 1234,50 ou -120,50.")
    day = on.date() if on else None
    state_balance(wiring(), household, account, parse(TypedBalance, {"amount": amount, "day": day}))


def _part(text: str) -> "SplitPart":
    from pecule.ledger.keeping.said import SplitPart
    from pecule.money import typed_amount

    written, _, category = text.partition("=")
    amount = typed_amount(written)
    if amount is None or not category.strip():
        raise InvalidInputError(f"« {text[:60]} » : écrivez chaque part ainsi : 42,50=Courses.")
    return parse(SplitPart, {"amount": amount, "category": category.strip()})
