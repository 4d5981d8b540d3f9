"""Adds files, says what they brought, and asks for the columns of those that were not understood."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from starlette.responses import JSONResponse, Response

from pecule.ledger.accounts import Account
from pecule.ledger.keeping.editing import Progress, no_progress
from pecule.services.household.banks.consents import sync_status
from pecule.services.household.importing.layouts import remember_layout
from pecule.services.household.importing.progress import ProgressNotes, import_progress
from pecule.services.household.importing.records import LedgerImport
from pecule.services.household.importing.uploads import Upload, add_readable_files
from pecule.services.household.keeping.accounts import MAX_NAME_LENGTH
from pecule.services.household.keeping.ledger import open_ledger
from pecule.statements.bank.options import ReadOptions
from pecule.statements.bank.readable import READABLE_FORMATS
from pecule.web import columns
from pecule.web.columns import DATE_ORDERS, MAX_CARRIED_BYTES, CarriedFile
from pecule.web.forms import REFUSALS, Fields, explained
from pecule.web.visit import PageRoutes, Visit, go_to

pages = PageRoutes()

LONGEST_ATTEMPT = 40
# In their order, each with what it counts.
STAGES = {"Lecture": "fichier", "Classement": "trimestre", "Analyse": "mois"}


@pages.get("/comptes/ajouter")
def upload_form(visit: Visit, errors: Mapping[str, str] | None = None) -> Response:
    return visit.page(
        "upload.html",
        errors,
        is_first_visit=not visit.ledger.months or bool(visit.asked("debut") or visit.sent("debut")),
        formats=READABLE_FORMATS,
        banks=_where_exports_are(),
        date_orders=DATE_ORDERS,
        can_connect=sync_status(visit.wiring, visit.household, visit.now).available,
    )


@pages.post("/comptes/ajouter")
def take_files(visit: Visit) -> Response:
    fields = Fields(visit)
    options = ReadOptions(date_order=fields.choice("dates", DATE_ORDERS))
    account = fields.text("compte", MAX_NAME_LENGTH)
    uploaded = visit.files("fichiers")
    if not uploaded:
        fields.errors["fichiers"] = "Choisissez au moins un fichier."
    elif visit.sent("colonnes") and (len(uploaded) > 1 or len(uploaded[0][1]) > MAX_CARRIED_BYTES):
        fields.errors["fichiers"] = "Pour indiquer ses colonnes, choisissez un seul fichier, de 2\xa0Mo au plus."
    if fields.errors:
        return upload_form(visit, fields.errors)
    before = visit.ledger.accounts
    try:
        if visit.sent("colonnes"):
            return _outcome(visit, to_explain=[CarriedFile(*uploaded[0])])
        upload = _add(visit, uploaded, options, account)
    except REFUSALS as error:
        return upload_form(visit, {"fichiers": explained(error)})
    to_explain, refusals = columns.sort_refused(upload.refused)
    if not upload.imported and not to_explain:
        return upload_form(visit, {"fichiers": "\n".join(refusals)})
    return _outcome(visit, upload.imported, before, to_explain=to_explain, refusals=refusals)


@pages.post("/comptes/colonnes")
def take_columns(visit: Visit) -> Response:
    carried = columns.carried_files(visit)
    alike, later = columns.split_by_header(carried)
    if visit.sent("passer"):
        return _outcome(visit, to_explain=later) if later else go_to("/comptes/ajouter", debut=visit.sent("debut"))
    fields = Fields(visit)
    header = alike[0].preview.header
    options = columns.chosen_options(fields, len(header))
    account = fields.text("compte", MAX_NAME_LENGTH)
    if fields.errors:
        return _outcome(visit, to_explain=carried, errors=fields.errors)
    before = visit.ledger.accounts
    upload = _add(visit, [(file.name, file.data) for file in alike], options, account)
    refusals = [explained(file.error) for file in upload.refused]
    if not upload.imported:
        return _outcome(visit, to_explain=carried, errors={"colonnes": refusals[0]})
    remember_layout(visit.wiring, visit.household, header, options)
    return _outcome(visit, upload.imported, before, to_explain=later, refusals=refusals)


@pages.get("/comptes/avancement")
def show_progress(visit: Visit) -> Response:
    note = import_progress(visit.wiring, visit.household, visit.asked("suivi"))
    if note is None or note.stage not in STAGES:
        return JSONResponse(None)
    stages_done = list(STAGES).index(note.stage)
    words = f"{note.stage}\xa0: {STAGES[note.stage]} {note.done + 1} sur {note.size}…"
    return JSONResponse({"share": (stages_done + note.done / note.size) / len(STAGES), "words": words})


def _add(visit: Visit, uploaded: Sequence[tuple[str, bytes]], options: ReadOptions, account: str | None) -> Upload:
    replace = bool(visit.sent("remplacer"))
    progress: Progress = no_progress
    if attempt := visit.sent("suivi")[:LONGEST_ATTEMPT]:
        progress = ProgressNotes(visit.wiring, visit.household, attempt)
    return add_readable_files(
        visit.wiring, visit.household, uploaded, options, account, replace=replace, progress=progress
    )


def _outcome(
    visit: Visit,
    imported: LedgerImport | None = None,
    before: Sequence[Account] = (),
    *,
    to_explain: Sequence[CarriedFile],
    refusals: Sequence[str] = (),
    errors: Mapping[str, str] | None = None,
) -> Response:
    is_first_visit = bool(visit.sent("debut"))
    # A first visit may bring its files in several goes, and names all its accounts after the last.
    known = set() if is_first_visit else {account.name for account in before}
    accounts = sorted(open_ledger(visit.wiring, visit.household).accounts, key=lambda account: account.name)
    return visit.page(
        "upload_outcome.html",
        errors,
        imported=imported,
        refusals=refusals,
        form=columns.column_form(visit, to_explain) if to_explain else None,
        to_name=[account for account in accounts if account.name not in known],
        is_first_visit=is_first_visit,
        next_step="/bienvenue/foyer" if is_first_visit else "/a-verifier",
        meanings=columns.MEANINGS,
        date_orders=DATE_ORDERS,
    )


@cache
def _where_exports_are() -> dict[str, str]:
    return tomllib.loads((files("pecule.web") / "banks.toml").read_text(encoding="utf-8"))
