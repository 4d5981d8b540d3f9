"""A balance that the household types, for an account whose files give none."""

from decimal import Decimal

from pecule.ledger.accounts import Account
from pecule.ledger.transactions import Balance, Statement
from pecule.services.household.importing.imports import add_statements
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.wiring import Wiring


def add_typed_balance(wiring: Wiring, name: str, account: Account, amount: Decimal) -> None:
    """At the end of the account's last known day. It is an import like any other, and is undone like one."""
    balance = Balance("", account.covered[-1].end, amount)
    currency = open_ledger(wiring, name).currency
    statement = Statement(f"Solde saisi pour {account.name}", (), currency=currency, balances=(balance,))
    add_statements(wiring, name, [statement], account=account.name)
