"""The options that say how to read the books, declared once for every cash command."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

from pecule.cli.cash import options as given

if TYPE_CHECKING:
    from pecule.services.cash.files import BookOptions


def book_options(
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
) -> "BookOptions":
    from pecule.services.cash.files import BookOptions

    settings = {
        "as_of": as_of,
        "currency": currency,
        "locale": locale,
        "language": language,
        "opening_balance": given.amount_of(opening_balance, "--opening-balance"),
        "balance": given.amount_of(balance, "--balance"),
    }
    return BookOptions(settings, bills or (), date_order, debit, given.named_columns(column), unpaid or ())


def with_book_options(command: Callable[..., None]) -> Callable[..., None]:
    """Typer sees the parameters of `book_options` in place of the command's `options`, which gets their result."""
    shared = inspect.signature(book_options).parameters
    parameters: list[inspect.Parameter] = []
    for parameter in inspect.signature(command).parameters.values():
        if parameter.name == "options":
            parameters.extend(shared.values())
        else:
            parameters.append(parameter)

    @wraps(command)
    def run(**arguments: Any) -> None:
        stated = {name: arguments.pop(name) for name in shared}
        command(options=book_options(**stated), **arguments)

    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
