"""Lists a household's accounts, and changes what it calls them."""

import datetime as dt
from dataclasses import replace

from pydantic import ConfigDict

from pecule.errors import InvalidInputError, NotFoundError
from pecule.ledger.accounts import Account, choice_for
from pecule.ledger.keeping.editing import Editor
from pecule.ledger.keeping.reading import Ledger
from pecule.ledger.keeping.said import AccountChoice
from pecule.ledger.reconciling.likeness import number_in
from pecule.ledger.transactions import AccountKind
from pecule.periods import Period
from pecule.records import FrozenModel, Number
from pecule.services.household.keeping.cautions import cautions_on
from pecule.services.household.keeping.changes import change_ledger
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.wiring import Wiring
from pecule.text import fold, one_line

MAX_NAME_LENGTH = 60
UNKNOWN_ACCOUNT = "Aucun compte ne porte ce nom ou cet identifiant."
KIND_NAMES: dict[AccountKind, str] = {
    "current": "compte courant",
    "savings": "épargne",
    "card": "carte",
    "loan": "prêt",
    "wallet": "portefeuille en ligne",
}


class DatedBalance(FrozenModel):
    date: dt.date
    amount: Number


class ListedAccount(FrozenModel):
    id: str
    name: str
    kind: AccountKind
    closed: bool
    # The latest that is known.
    balance: DatedBalance | None
    covered: list[Period]
    gaps: list[Period]
    warnings: list[str]


class AccountList(FrozenModel):
    accounts: list[ListedAccount]
    currency: str


class AccountChange(FrozenModel):
    """What is left out stays as it is."""

    model_config = ConfigDict(extra="forbid")

    name: str | None = None
    kind: AccountKind | None = None
    closed: bool | None = None


def list_accounts(wiring: Wiring, name: str) -> AccountList:
    return open_ledger(wiring, name).read(_listed)


def change_account(wiring: Wiring, name: str, account_id: str, change: AccountChange) -> AccountList:
    """`account_id` may also be the account's name."""

    def edit(editor: Editor) -> None:
        accounts = editor.current().accounts
        account = find_account(accounts, account_id)
        if account is None:
            raise NotFoundError(UNKNOWN_ACCOUNT)
        choice = choice_for(account.sources, editor.said.accounts) or AccountChoice(account.sources[0])
        if change.name is not None:
            new_name = checked_name(change.name)
            if find_account(accounts, new_name) not in (None, account):
                raise InvalidInputError("Un autre compte porte déjà ce nom.")
            choice = _called(choice, new_name)
        if change.kind is not None:
            choice = replace(choice, kind=change.kind)
        if change.closed is not None:
            choice = replace(choice, closed=change.closed)
        _choose(editor, account, choice)

    change_ledger(wiring, name, edit)
    return list_accounts(wiring, name)


def find_account(accounts: list[Account], wanted: str) -> Account | None:
    for account in accounts:
        if wanted in (account.id, account.name):
            return account
    # An account that its files only number is called « Compte 123 », and is found by the number alone.
    names = [wanted, f"Compte {wanted}"] if number_in(wanted) else [wanted]
    for name in names:
        for account in accounts:
            if fold(wanted) and fold(account.name) == fold(name):
                return account
    return None


def claim_name(editor: Editor, wanted: str) -> str:
    """The name under which an import joins the account that is called so, or starts a new one."""
    account = find_account(editor.current().accounts, wanted)
    if account is None:
        # The name is free: an account that once bore it must not take in the new one.
        others = [replace(one, names=_without(one.names, wanted)) for one in editor.said.accounts]
        editor.said = replace(editor.said, accounts=tuple(others))
        return wanted
    choice = choice_for(account.sources, editor.said.accounts) or AccountChoice(account.sources[0])
    _choose(editor, account, _called(choice, account.name))
    return account.name


def checked_name(name: str) -> str:
    name = one_line(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InvalidInputError(f"Le nom d'un compte a de 1 à {MAX_NAME_LENGTH} caractères.")
    return name


def _called(choice: AccountChoice, name: str) -> AccountChoice:
    return replace(choice, names=(*_without(choice.names, name), name))


def _without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)


def _choose(editor: Editor, account: Account, choice: AccountChoice) -> None:
    others = [one for one in editor.said.accounts if one.source not in account.sources]
    editor.said = replace(editor.said, accounts=(*others, choice))


def _listed(ledger: Ledger) -> AccountList:
    accounts = []
    for account in ledger.accounts:
        balance = ledger.balance(account)
        accounts.append(
            ListedAccount(
                id=account.id,
                name=account.name,
                kind=account.kind,
                closed=account.closed,
                balance=DatedBalance(date=balance.date, amount=balance.amount) if balance else None,
                covered=account.covered,
                gaps=account.gaps,
                warnings=cautions_on(account, ledger),
            )
        )
    return AccountList(accounts=accounts, currency=ledger.counted.currency)
