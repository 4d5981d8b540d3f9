"""`pecule card` and `pecule allocate`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from pecule.cli.terminal import JsonFlag, print_json, read_file, wiring
from pecule.errors import InvalidInputError
from pecule.records import parse

app = typer.Typer()

WalletFile = Annotated[Path, typer.Argument(metavar="WALLET", help="Your cards, in TOML or JSON.")]


@app.command()
def card(
    wallet: WalletFile,
    merchant: Annotated[str | None, typer.Option("--merchant", "-m", help="Where you are paying.")] = None,
    amount: Annotated[str | None, typer.Option("--amount", "-a", help="In US dollars, such as 127.50.")] = None,
    category: Annotated[str | None, typer.Option("--category", "-c", help="groceries, dining, gas, travel...")] = None,
    mcc: Annotated[str | None, typer.Option(help="The merchant category code, such as 5411.")] = None,
    date: Annotated[str | None, typer.Option(help="YYYY-MM-DD; today by default.")] = None,
    foreign: Annotated[bool | None, typer.Option("--foreign/--domestic", help="Whether it is paid abroad.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Choose the card to pay with. The purchase comes from the options, or from the file's `transaction`."""
    from pecule.cards.inputs.request import CardRequest
    from pecule.cli.cards.view import show_answer
    from pecule.services.cards.choice import recommend_card

    document = _read(wallet, "wallet", unused=("spending", "year"))
    options = {
        "merchant": merchant,
        "amount_usd": amount,
        "category": category,
        "mcc": mcc,
        "date": date,
        "foreign": foreign,
    }
    given = {key: value for key, value in options.items() if value is not None}
    # Another merchant is another purchase, which must not inherit the category of the file's.
    in_file = None if merchant else document.get("transaction")
    if not in_file and not (merchant and amount):
        raise InvalidInputError("Say what you are buying: give --merchant and --amount.")
    transaction = in_file | given if isinstance(in_file, dict) else in_file or given
    answer = recommend_card(parse(CardRequest, document | {"transaction": transaction}), wiring())
    (print_json if as_json else show_answer)(answer)


@app.command()
def allocate(
    wallet: WalletFile,
    spending: Annotated[Path | None, typer.Argument(help="A year of spending, unless WALLET holds it too.")] = None,
    year: Annotated[int | None, typer.Option(help="The calendar year; this one by default.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Spread a year of spending over your cards, and see which annual fees pay for themselves."""
    from pecule.cards.inputs.spending import AllocationRequest
    from pecule.cli.cards.view import show_allocation
    from pecule.services.cards.year import allocate_spending

    document = _read(wallet, "wallet", unused=("transaction", "history"))
    if spending:
        document |= _read(spending, "spending")
    if year is not None:
        document["year"] = year
    (print_json if as_json else show_allocation)(allocate_spending(parse(AllocationRequest, document)))


def _read(path: Path, main_key: str, unused: tuple[str, ...] = ()) -> dict[str, Any]:
    """One file can serve both commands, so the other command's keys are not unknown ones."""
    from pecule.cards.inputs.files import read_document

    document = read_document(read_file(path), path.name, main_key)
    return {key: value for key, value in document.items() if key not in unused}
