"""Adds files, and asks for the columns of one that was not understood."""

import binascii
import tomllib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from starlette.responses import Response

from pecule.errors import UnreadableInputError
from pecule.services.household.banks.consents import sync_status
from pecule.services.household.importing.uploads import RefusedFile, Upload, add_readable_files
from pecule.services.household.keeping.accounts import MAX_NAME_LENGTH
from pecule.statements.bank.options import ReadOptions
from pecule.statements.bank.preview import TablePreview, needs_columns, preview_table
from pecule.statements.bank.readable import READABLE_FORMATS
from pecule.statements.tables.dates import DateOrder, is_date
from pecule.web.forms import REFUSALS, Fields, explained
from pecule.web.visit import PageRoutes, Visit

pages = PageRoutes()

DATE_ORDERS: dict[DateOrder, str] = {"dmy": "Jour, puis mois (31/12)", "mdy": "Mois, puis jour (12/31)"}
MEANINGS = {"date": "Date", "label": "Libellé", "amount": "Montant", "debit": "Débit", "credit": "Crédit"}
# The app keeps nothing between two requests, so the file travels with the form that names its columns.
MAX_CARRIED_BYTES = 2_000_000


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
    try:
        if visit.sent("colonnes"):
            return _outcome(visit, Upload(None, []), uploaded[0])
        upload = _add(visit, uploaded, options, account)
    except REFUSALS as error:
        return upload_form(visit, {"fichiers": explained(error)})
    to_explain = next(((file.name, file.data) for file in upload.refused if _can_be_explained(file)), None)
    if upload.imported or to_explain:
        return _outcome(visit, upload, to_explain)
    return upload_form(visit, {"fichiers": "\n".join(explained(file.error) for file in upload.refused)})


@pages.post("/comptes/colonnes")
def take_columns(visit: Visit) -> Response:
    try:
        name, data = visit.sent("nom"), urlsafe_b64decode(visit.sent("contenu").encode())
    except binascii.Error:
        raise UnreadableInputError("Le fichier s’est abîmé en route. Ajoutez-le de nouveau.") from None
    fields = Fields(visit)
    chosen = _chosen_columns(fields, len(preview_table(data).header))
    options = ReadOptions.model_validate({"date_order": fields.choice("dates", DATE_ORDERS), **chosen})
    account = fields.text("compte", MAX_NAME_LENGTH)
    if not fields.errors:
        upload = _add(visit, [(name, data)], options, account)
        if upload.imported:
            return _outcome(visit, upload, None)
        fields.errors["colonnes"] = explained(upload.refused[0].error)
    return _outcome(visit, Upload(None, []), (name, data), fields.errors)


def _chosen_columns(fields: Fields, width: int) -> dict[str, int]:
    chosen: dict[str, int] = {}
    for number in range(1, width + 1):
        if meaning := fields.choice(f"colonne{number}", MEANINGS):
            if f"{meaning}_column" in chosen:
                fields.errors["colonnes"] = f"« {MEANINGS[meaning]} » est choisi pour deux colonnes."
            chosen[f"{meaning}_column"] = number
    if "date_column" not in chosen or not chosen.keys() & {"amount_column", "debit_column", "credit_column"}:
        fields.errors["colonnes"] = "Indiquez au moins la date, et le montant ou bien le débit et le crédit."
    return chosen


def _add(visit: Visit, uploaded: Sequence[tuple[str, bytes]], options: ReadOptions, account: str | None) -> Upload:
    replace = bool(visit.sent("remplacer"))
    return add_readable_files(visit.wiring, visit.household, uploaded, options, account, replace=replace)


def _can_be_explained(file: RefusedFile) -> bool:
    return needs_columns(file.error) and len(file.data) <= MAX_CARRIED_BYTES


def _outcome(
    visit: Visit, upload: Upload, table: tuple[str, bytes] | None, errors: Mapping[str, str] | None = None
) -> Response:
    """`table` is the name and content of a file whose columns are to be named."""
    picker = None
    if table:
        name, data = table
        preview = preview_table(data)
        content = urlsafe_b64encode(data).decode()
        picker = {"name": name, "content": content, "preview": preview, "likely": _likely_meanings(preview)}
    return visit.page(
        "upload_outcome.html",
        errors,
        imported=upload.imported,
        refusals=[explained(file.error) for file in upload.refused if (file.name, file.data) != table],
        picker=picker,
        is_first_visit=bool(visit.sent("debut")),
        meanings=MEANINGS,
        date_orders=DATE_ORDERS,
    )


def _likely_meanings(preview: TablePreview) -> dict[int, str]:
    """By column, from 0. Amounts are left to the user: a wrong one would be accepted unread."""
    likely: dict[int, str] = {}
    longest = 0
    label = None
    for index, cells in enumerate(zip(*preview.rows, strict=True)):
        letters = sum(character.isalpha() for character in "".join(cells))
        if all(map(is_date, cells)):
            likely = likely or {index: "date"}
        elif letters > longest:
            label, longest = index, letters
    if label is not None:
        likely[label] = "label"
    return likely


@cache
def _where_exports_are() -> dict[str, str]:
    return tomllib.loads((files("pecule.web") / "banks.toml").read_text(encoding="utf-8"))
