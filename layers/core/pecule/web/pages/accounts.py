"""« Comptes »: balances, the days that are known, and past imports."""

import datetime as dt
from collections.abc import Mapping, Sequence

from starlette.responses import Response

from pecule.errors import NotFoundError
from pecule.ledger.accounts import Account
from pecule.periods import Period
from pecule.services.household.banks.consents import sync_status
from pecule.services.household.importing.history import list_imports, undo_import
from pecule.services.household.importing.typed_balance import add_typed_balance
from pecule.services.household.jobs import job_state
from pecule.services.household.keeping.accounts import (
    KIND_NAMES,
    AccountChange,
    ListedAccount,
    change_account,
    list_accounts,
)
from pecule.web.forms import REFUSALS, Fields
from pecule.web.visit import PageRoutes, Visit, go_to

pages = PageRoutes()

IMPORTS_SHOWN = 12
KINDS = {kind: name.capitalize() for kind, name in KIND_NAMES.items()}
# Those whose balance the advice uses.
KINDS_WITH_BALANCE = ("current", "savings")


@pages.get("/comptes")
def show(visit: Visit) -> Response:
    wiring, name = visit.wiring, visit.household
    listed = list_accounts(wiring, name)
    accounts = sorted(listed.accounts, key=_rank)
    return visit.page(
        "accounts.html",
        accounts=accounts,
        currency=listed.currency,
        kinds=KINDS,
        without_balance={account.id for account in visit.ledger.accounts if _lacks_balance(visit, account)},
        timeline=_timeline(accounts, visit.today),
        sync=sync_status(wiring, name, visit.now),
        sync_job=job_state(wiring, name, "sync"),
    )


@pages.get("/compte/{id}")
def show_account(visit: Visit) -> Response:
    return _account_page(visit)


@pages.post("/compte/{id}")
def take_account(visit: Visit) -> Response:
    fields = Fields(visit)
    change = AccountChange(name=visit.sent("nom"), kind=fields.choice("type", KINDS), closed=bool(visit.sent("clos")))
    if fields.errors:
        return _account_page(visit, fields.errors)
    try:
        change_account(visit.wiring, visit.household, visit.request.path_params["id"], change)
    except REFUSALS as error:
        return _account_page(visit, {"nom": error.message})
    return go_to("/comptes", fait="compte")


@pages.post("/compte/{id}/solde")
def take_balance(visit: Visit) -> Response:
    account = _account(visit)
    fields = Fields(visit)
    fields.require("solde", "Indiquez le solde, tel que votre banque l’affiche pour ce jour.")
    amount = fields.signed_amount("solde")
    if amount is None:
        return _account_page(visit, fields.errors)
    if _lacks_balance(visit, account):
        add_typed_balance(visit.wiring, visit.household, account, -abs(amount) if visit.sent("negatif") else amount)
    return go_to("/comptes", fait="solde")


@pages.post("/comptes/noms")
def take_names(visit: Visit) -> Response:
    next_step = visit.way_back("/comptes")
    offered = [account for account in visit.ledger.accounts if f"nom-{account.id}" in visit.form]
    errors = {}
    for account in offered:
        field = f"nom-{account.id}"
        if visit.sent(field) in ("", account.name):
            continue
        try:
            change_account(visit.wiring, visit.household, account.id, AccountChange(name=visit.sent(field)))
        except REFUSALS as error:
            errors[field] = error.message
    if errors:
        return visit.page("account_names.html", errors, to_name=offered, next_step=next_step)
    if visit.sent("encore"):
        return go_to("/comptes/ajouter", debut=1 if next_step.startswith("/bienvenue") else None)
    return go_to(next_step)


@pages.get("/imports")
def show_imports(visit: Visit) -> Response:
    imports = list_imports(visit.wiring, visit.household).imports
    shown = imports if visit.asked("tout") else imports[:IMPORTS_SHOWN]
    return visit.page("imports.html", imports=shown, count=len(imports))


@pages.post("/imports/annuler")
def undo(visit: Visit) -> Response:
    undo_import(visit.wiring, visit.household, visit.sent("import"))
    return go_to("/comptes", fait="import-annule")


def _timeline(accounts: Sequence[ListedAccount], today: dt.date) -> Period | None:
    if not accounts:
        return None
    first = min(account.covered[0].start for account in accounts)
    last = max(account.covered[-1].end for account in accounts)
    return Period(first, max(last, today))


def _rank(account: ListedAccount) -> tuple[bool, int, str]:
    return account.closed, list(KINDS).index(account.kind), account.name


def _account_page(visit: Visit, errors: Mapping[str, str] | None = None) -> Response:
    account = _account(visit)
    lacks_balance = _lacks_balance(visit, account)
    return visit.page("account.html", errors, account=account, kinds=KINDS, lacks_balance=lacks_balance)


def _lacks_balance(visit: Visit, account: Account) -> bool:
    if account.kind not in KINDS_WITH_BALANCE or account.closed:
        return False
    balance = visit.ledger.balance(account)
    return balance is None or balance.date < account.covered[-1].end


def _account(visit: Visit) -> Account:
    for account in visit.ledger.accounts:
        if account.id == visit.request.path_params["id"]:
            return account
    raise NotFoundError("Ce compte n’existe pas.")
