"""« Échéances », and the letters."""

import re
from typing import cast, get_args

from starlette.responses import Response

from pecule.budget.ahead.shapes import LetterKind
from pecule.errors import NotFoundError
from pecule.services.household.ahead.commitments import dismiss, list_commitments, restore
from pecule.services.household.ahead.letters import list_letters, write_letter
from pecule.web.visit import PageRoutes, Visit, go_to

pages = PageRoutes()

TITLES = {
    "instalments": "Paiements en plusieurs fois",
    "credit": "Crédits",
    "subscription": "Abonnements",
    "bill": "Factures et charges",
    "yearly_bill": "Factures annuelles",
}
DAYS_WITHOUT_NOTICE = 7
_BLANK = re.compile(r"(\[[^\[\]]*\])")


@pages.get("/echeances")
def show(visit: Visit) -> Response:
    try:
        found = list_commitments(visit.wiring, visit.household, visit.today)
    except NotFoundError:
        return visit.page("commitments.html", found=None)
    groups = []
    for kind, title in TITLES.items():
        if of_kind := [one for one in found.commitments if one.kind == kind]:
            groups.append((title, of_kind))
    # A cancellation is offered beside its own subscription.
    offered = list_letters(visit.wiring, visit.household, visit.today).letters
    letters = [letter for letter in offered if letter.kind != "cancellation"]
    last_day = visit.ledger.last_day or visit.today
    is_outdated = (visit.today - last_day).days > DAYS_WITHOUT_NOTICE
    return visit.page("commitments.html", found=found, groups=groups, letters=letters, is_outdated=is_outdated)


@pages.post("/echeances/ecarter")
def set_aside(visit: Visit) -> Response:
    dismiss(visit.wiring, visit.household, visit.sent("echeance"), visit.today)
    return go_to("/echeances", fait="ecarte")


@pages.post("/echeances/retablir")
def bring_back(visit: Visit) -> Response:
    restore(visit.wiring, visit.household, visit.sent("echeance"), visit.today)
    return go_to("/echeances", fait="retabli")


@pages.get("/courriers/{kind}")
def show_letter(visit: Visit) -> Response:
    kind = visit.request.path_params["kind"]
    if kind not in get_args(LetterKind):
        raise NotFoundError("Ce courrier n’existe pas.")
    row = visit.asked("operation") or None
    letter = write_letter(visit.wiring, visit.household, cast(LetterKind, kind), visit.today, row)
    # Every second piece of a line is a blank.
    return visit.page("letter.html", letter=letter, lines=[_BLANK.split(line) for line in letter.text.splitlines()])
