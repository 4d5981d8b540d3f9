"""Exports, restores or erases all that a household stored."""

from starlette.responses import Response

from pecule.errors import NotFoundError
from pecule.services.household.keeping.backup import export, pack, read_export, restore
from pecule.services.household.records import erase
from pecule.text import fold
from pecule.web.forms import REFUSALS, explained
from pecule.web.rendering import notice_page
from pecule.web.visit import PageRoutes, Visit, download, go_to

pages = PageRoutes()

# Above this an export is compressed, so that it fits one of Lambda's answers.
PLAIN_EXPORT_BYTES = 3_000_000


@pages.get("/reglages/donnees")
def show(visit: Visit) -> Response:
    return visit.page("backup.html")


@pages.get("/reglages/sauvegarde")
def save_a_copy(visit: Visit) -> Response:
    try:
        exported = export(visit.wiring, visit.household)
    except NotFoundError:
        return visit.page("backup.html", {"sauvegarde": "Il n’y a encore rien à sauvegarder."})
    plain = exported.model_dump_json().encode()
    if len(plain) <= PLAIN_EXPORT_BYTES:
        return download(plain, f"pecule-{visit.today}.json", "application/json")
    return download(pack(exported), f"pecule-{visit.today}.json.gz", "application/gzip")


@pages.post("/reglages/restaurer")
def take_a_copy(visit: Visit) -> Response:
    files = visit.files("fichier")
    if not files:
        return visit.page("backup.html", {"fichier": "Choisissez le fichier de votre sauvegarde."})
    try:
        restore(visit.wiring, visit.household, read_export(files[0][1]))
    except REFUSALS as error:
        return visit.page("backup.html", {"fichier": explained(error)})
    return go_to("/comptes", fait="restaure")


@pages.post("/reglages/effacer")
def erase_everything(visit: Visit) -> Response:
    if fold(visit.sent("confirmation")) != "effacer":
        return visit.page("backup.html", {"confirmation": "Écrivez « effacer » pour confirmer. Rien n’a été effacé."})
    erasure = erase(visit.wiring, visit.household)
    if erasure.warnings:
        return notice_page("Vos données sont effacées", " ".join(erasure.warnings), 200, ("/", "Continuer"))
    return go_to("/bienvenue", fait="efface")
