"""Tables whose columns were not understood, and the form that names them."""

import binascii
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pecule.errors import UnreadableInputError
from pecule.services.household.importing.layouts import recall_layout
from pecule.services.household.importing.uploads import RefusedFile
from pecule.statements.bank.options import ReadOptions
from pecule.statements.bank.preview import TablePreview, needs_columns, preview_table
from pecule.statements.tables.dates import DateOrder, is_date
from pecule.web.forms import Fields, explained
from pecule.web.visit import Visit

DATE_ORDERS: dict[DateOrder, str] = {"dmy": "Jour, puis mois (31/12)", "mdy": "Mois, puis jour (12/31)"}
MEANINGS = {"date": "Date", "label": "Libellé", "amount": "Montant", "debit": "Débit", "credit": "Crédit"}
# The app keeps no file between two requests, so they travel with the form that names their columns.
MAX_CARRIED_BYTES = 2_000_000
MAX_CARRIED_FILES = 200
_DAMAGED = "Le fichier s’est abîmé en route. Ajoutez-le de nouveau."


@dataclass(frozen=True)
class CarriedFile:
    name: str
    data: bytes

    @property
    def encoded(self) -> str:
        return urlsafe_b64encode(self.data).decode()

    @cached_property
    def preview(self) -> TablePreview:
        return preview_table(self.data)


@dataclass(frozen=True, slots=True)
class ColumnForm:
    # The files that one answer will read, then those that wait for their own.
    alike: list[CarriedFile]
    later: list[CarriedFile]
    # What is offered for each column, counted from 1.
    meanings: dict[int, str]
    date_order: DateOrder | None = None
    is_recalled: bool = False


def column_form(visit: Visit, files: Sequence[CarriedFile]) -> ColumnForm:
    alike, later = split_by_header(files)
    preview = alike[0].preview
    recalled = recall_layout(visit.wiring, visit.household, preview.header)
    if recalled is None:
        return ColumnForm(alike, later, _likely_meanings(preview))
    meanings = {int(number): meaning for meaning, number in recalled.columns().items() if number.isdecimal()}
    return ColumnForm(alike, later, meanings, recalled.date_order, is_recalled=True)


def split_by_header(files: Sequence[CarriedFile]) -> tuple[list[CarriedFile], list[CarriedFile]]:
    """The first file with those that have its column names, then the others."""
    header = files[0].preview.header
    alike, later = [files[0]], []
    for file in files[1:]:
        if any(header) and file.preview.header == header:
            alike.append(file)
        else:
            later.append(file)
    return alike, later


def sort_refused(refused: Sequence[RefusedFile]) -> tuple[list[CarriedFile], list[str]]:
    """The files to ask about, and why each other one is left out."""
    carried: list[CarriedFile] = []
    reasons = []
    room = MAX_CARRIED_BYTES
    for file in refused:
        if not needs_columns(file.error):
            reasons.append(explained(file.error))
        elif len(file.data) > room or len(carried) == MAX_CARRIED_FILES:
            reasons.append(
                f"{file.name}\xa0: Ses colonnes n’ont pas été reconnues. "
                "Pour les indiquer, ajoutez-le à part, en un fichier de 2\xa0Mo au plus."
            )
        else:
            carried.append(CarriedFile(file.name, file.data))
            room -= len(file.data)
    return carried, reasons


def carried_files(visit: Visit) -> list[CarriedFile]:
    names, contents = visit.all_sent("nom"), visit.all_sent("contenu")
    if not names or len(names) != len(contents):
        raise UnreadableInputError(_DAMAGED)
    try:
        return [CarriedFile(name, urlsafe_b64decode(text.encode())) for name, text in zip(names, contents, strict=True)]
    except binascii.Error:
        raise UnreadableInputError(_DAMAGED) from None


def chosen_options(fields: Fields, width: int) -> ReadOptions:
    chosen: dict[str, int] = {}
    for number in range(1, width + 1):
        if meaning := fields.choice(f"colonne{number}", MEANINGS):
            if f"{meaning}_column" in chosen:
                fields.errors["colonnes"] = f"« {MEANINGS[meaning]} » est choisi pour deux colonnes."
            chosen[f"{meaning}_column"] = number
    if "date_column" not in chosen or not chosen.keys() & {"amount_column", "debit_column", "credit_column"}:
        fields.errors["colonnes"] = "Indiquez au moins la date, et le montant ou bien le débit et le crédit."
    return ReadOptions.model_validate({"date_order": fields.choice("dates", DATE_ORDERS), **chosen})


def _likely_meanings(preview: TablePreview) -> dict[int, str]:
    """Amounts are left to the user: a wrong one would be accepted unread."""
    likely: dict[int, str] = {}
    longest = 0
    label = None
    for number, cells in enumerate(zip(*preview.rows, strict=True), 1):
        letters = sum(character.isalpha() for character in "".join(cells))
        if all(map(is_date, cells)):
            likely = likely or {number: "date"}
        elif letters > longest:
            label, longest = number, letters
    if label is not None:
        likely[label] = "label"
    return likely
