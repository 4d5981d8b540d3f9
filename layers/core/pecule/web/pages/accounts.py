"""« Comptes »: balances, the days that are known, and past imports."""

from collections.abc import Mapping

from starlette.responses import Response

from pecule.errors import NotFoundError
from pecule.periods import Period
from pecule.services.household.banks.consents import sync_status
from pecule.services.household.importing.history import list_imports, undo_import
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


@pages.get("/comptes")
def show(visit: Visit) -> Response:
    wiring, name = visit.wiring, visit.household
    listed = list_accounts(wiring, name)
    accounts = sorted(listed.accounts, key=_rank)
    days = [day for account in accounts for stretch in account.covered for day in (stretch.start, stretch.end)]
    return visit.page(
        "accounts.html",
        accounts=accounts,
        currency=listed.currency,
        kinds=KINDS,
        timeline=Period(min(days), max(*days, visit.today)) if days else None,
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


@pages.get("/imports")
def show_imports(visit: Visit) -> Response:
    imports = list_imports(visit.wiring, visit.household).imports
    shown = imports if visit.asked("tout") else imports[:IMPORTS_SHOWN]
    return visit.page("imports.html", imports=shown, count=len(imports))


@pages.post("/imports/annuler")
def undo(visit: Visit) -> Response:
    undo_import(visit.wiring, visit.household, visit.sent("import"))
    return go_to("/comptes", fait="import-annule")


def _rank(account: ListedAccount) -> tuple[bool, int, str]:
    return account.closed, list(KINDS).index(account.kind), account.name


def _account_page(visit: Visit, errors: Mapping[str, str] | None = None) -> Response:
    for account in visit.ledger.accounts:
        if account.id == visit.request.path_params["id"]:
            return visit.page("account.html", errors, account=account, kinds=KINDS)
    raise NotFoundError("Ce compte n’existe pas.")
