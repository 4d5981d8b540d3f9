"""A balance that the household types, for an account whose files give none."""

import datetime as dt
from decimal import Decimal

from pecule.errors import InvalidInputError, NotFoundError
from pecule.ledger.accounts import Account
from pecule.ledger.transactions import Balance, Statement
from pecule.periods import french_date
from pecule.records import Amount, FrozenModel
from pecule.services.household.importing.imports import add_statements
from pecule.services.household.keeping.accounts import UNKNOWN_ACCOUNT, find_account
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.wiring import Wiring


class TypedBalance(FrozenModel):
    amount: Amount
    day: dt.date | None = None


def state_balance(wiring: Wiring, name: str, account_id: str, typed: TypedBalance) -> None:
    """`account_id` may also be the account's name."""
    ledger = open_ledger(wiring, name)
    account = find_account(ledger.accounts, account_id)
    if account is None:
        raise NotFoundError(UNKNOWN_ACCOUNT)
    day = typed.day or account.covered[-1].end
    if not any(day in days for days in account.covered):
        raise InvalidInputError(
            f"Aucun relevé de ce compte ne couvre le {french_date(day)}. "
            f"Donnez le solde d’un jour couvert, {account.covered[-1].in_french}."
        )
    stated = ledger.read(lambda current: current.balances[account.key].stated)
    if any(checkpoint.date == day for checkpoint in stated):
        raise InvalidInputError(
            f"Le solde du {french_date(day)} est déjà connu. S’il est faux, annulez d’abord l’import qui le donne."
        )
    add_typed_balance(wiring, name, account, typed.amount, day)


def add_typed_balance(wiring: Wiring, name: str, account: Account, amount: Decimal, day: dt.date | None = None) -> None:
    """At the end of that day, or of the account's last. It is an import like any other, and is undone like one."""
    balance = Balance("", day or account.covered[-1].end, amount)
    currency = open_ledger(wiring, name).currency
    statement = Statement(f"Solde saisi pour {account.name}", (), currency=currency, balances=(balance,))
    add_statements(wiring, name, [statement], account=account.name)
