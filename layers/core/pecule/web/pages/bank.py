"""Connects a bank, reads it, and disconnects it."""

from collections.abc import Mapping

from starlette.responses import Response

from pecule.errors import BankSyncError, InvalidInputError, NotFoundError
from pecule.services.household.banks.consents import accept_consent, disconnect, list_banks, start_consent, sync_status
from pecule.web.visit import PageRoutes, Visit, go_to

pages = PageRoutes()

_SETBACKS = (BankSyncError, InvalidInputError, NotFoundError)


@pages.get("/banque")
def choose(visit: Visit, errors: Mapping[str, str] | None = None) -> Response:
    if not sync_status(visit.wiring, visit.household, visit.now).available:
        return visit.page("bank.html", banks=None)
    try:
        banks = {bank.name: bank.name for bank in list_banks(visit.wiring).banks}
    except BankSyncError as error:
        return visit.page("bank.html", {"banque": error.message}, banks={})
    return visit.page("bank.html", errors, banks=banks)


@pages.post("/banque")
def ask_for_consent(visit: Visit) -> Response:
    if not visit.sent("banque"):
        return choose(visit, {"banque": "Choisissez votre banque."})
    try:
        link = start_consent(visit.wiring, visit.household, visit.sent("banque"), visit.now)
    except _SETBACKS as error:
        return choose(visit, {"banque": error.message})
    return visit.page("bank_consent.html", link=link)


@pages.get("/banque/retour")
def come_back(visit: Visit) -> Response:
    """Where the bank sends the browser, when the app has a public address."""
    if not visit.request.url.query:
        return visit.page("bank_consent.html", link=None)
    return _finish(visit, str(visit.request.url))


@pages.post("/banque/retour")
def take_pasted_address(visit: Visit) -> Response:
    return _finish(visit, visit.sent("adresse"))


@pages.post("/banque/actualiser")
def refresh(visit: Visit) -> Response:
    if sync_status(visit.wiring, visit.household, visit.now).connections:
        visit.start("sync")
    return go_to(visit.way_back("/comptes"))


@pages.post("/banque/deconnecter")
def leave(visit: Visit) -> Response:
    disconnect(visit.wiring, visit.household, visit.sent("banque"), visit.now)
    return go_to("/comptes", fait="deconnecte")


def _finish(visit: Visit, address: str) -> Response:
    try:
        accept_consent(visit.wiring, visit.household, address, visit.now)
    except _SETBACKS as error:
        return visit.page("bank_consent.html", {"adresse": error.message}, link=None)
    visit.start("sync")
    return go_to("/comptes", fait="banque")
