"""Everything that a household stored, as one document, and back into an empty store."""

import zlib
from base64 import b64encode
from hashlib import sha256
from typing import Annotated

from pydantic import Field, JsonValue, RootModel

from pecule.budget.months import MonthData
from pecule.budget.response import AdviceResponse
from pecule.errors import InvalidInputError, LimitExceededError, NotFoundError, UnreadableInputError
from pecule.ledger.keeping.editing import Editor
from pecule.ledger.keeping.portable import PortableLedger, check_portable
from pecule.ledger.keeping.reading import Ledger
from pecule.ledger.keeping.said import Said
from pecule.periods import Month
from pecule.records import FrozenModel, MonthKey, parse
from pecule.services.household.keeping.changes import commit
from pecule.services.household.keeping.ledger import HouseholdLedger
from pecule.services.household.keeping.months import months_of
from pecule.services.wiring import Wiring
from pecule.storage.formats import FORMAT_VERSION, HouseholdId, HouseholdSettings, KeptAdvice, Run
from pecule.storage.household import Household

# In base64, this fits an answer of Lambda's.
PART_BYTES = 3_000_000
MAX_EXPORT_BYTES = 300_000_000
_GZIP = 31
_Json = RootModel[JsonValue]


class Export(FrozenModel):
    household: str
    format_version: int
    settings: HouseholdSettings
    months: list[MonthData]
    advice: list[AdviceResponse]
    insights: dict[str, JsonValue]
    runs: dict[str, Run]
    ledger: PortableLedger | None = None
    # Months without rows, set aside while the ledger has them.
    months_set_aside: list[MonthData] = []
    documents: dict[HouseholdId, JsonValue] = {}
    # The keys of records that could not be read, and are not here.
    damaged: list[str] = []


class _MonthKeys(FrozenModel):
    insights: list[MonthKey]
    runs: list[MonthKey]


class ExportPart(FrozenModel):
    """The parts, decoded and joined, are the export in gzip. They belong together when they share a digest."""

    part: Annotated[int, Field(ge=1)]
    parts: int
    digest: str
    data: str


class Restored(FrozenModel):
    household: str
    months: int
    imports: int


def export(wiring: Wiring, name: str) -> Export:
    household = Household(wiring.store(), name)
    ledger = HouseholdLedger(household).read(_portable)
    settings = household.slot("settings", None, HouseholdSettings).value
    months = list(months_of(household).values())[::-1]
    advice = household.slots("advice", KeptAdvice)
    insights = household.slots("insight", _Json)
    runs = household.slots("run", Run)
    documents = household.documents(_Json)
    if not (settings or months or advice or insights or runs or ledger or documents):
        raise NotFoundError(f"Rien n'est enregistré pour {name}.")
    every_kind = (household.slots("month", MonthData), advice, insights, runs)
    return Export(
        household=name,
        format_version=FORMAT_VERSION,
        settings=settings or HouseholdSettings(),
        months=months,
        advice=[slot.value.advice for slot in reversed(advice.values()) if slot.value],
        insights={str(month): slot.value.root for month, slot in insights.items() if slot.value},
        runs={str(month): slot.value for month, slot in runs.items() if slot.value},
        ledger=ledger,
        months_set_aside=list(household.latest("given", MonthData).values()),
        documents={key: document.root for key, document in documents.items()},
        damaged=[slot.key for slots in every_kind for slot in slots.values() if slot.value is None],
    )


def export_part(wiring: Wiring, name: str, part: int) -> ExportPart:
    packed = pack(export(wiring, name))
    parts = [packed[start : start + PART_BYTES] for start in range(0, len(packed), PART_BYTES)]
    if part > len(parts):
        raise NotFoundError(f"Cet export n'a pas de partie {part}.")
    data = b64encode(parts[part - 1]).decode()
    return ExportPart(part=part, parts=len(parts), digest=sha256(packed).hexdigest(), data=data)


def pack(exported: Export) -> bytes:
    return zlib.compress(exported.model_dump_json().encode(), wbits=_GZIP)


def read_export(data: bytes) -> Export:
    """From its JSON, plain or in gzip."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = zlib.decompressobj(_GZIP).decompress(data, MAX_EXPORT_BYTES + 1)
        except zlib.error:
            raise UnreadableInputError("Cet export compressé est abîmé.") from None
    if len(data) > MAX_EXPORT_BYTES:
        raise LimitExceededError(f"Un export pèse {MAX_EXPORT_BYTES // 1_000_000} Mo au plus.")
    try:
        return parse(Export, data)
    except (UnreadableInputError, InvalidInputError) as error:
        raise type(error)("Ce fichier n'est pas un export de Pécule, ou il est abîmé.", error.faults) from None


def restore(wiring: Wiring, name: str, exported: Export) -> Restored:
    """The ledger comes last, so a restoration that was cut short can be run again."""
    if exported.format_version > FORMAT_VERSION:
        raise InvalidInputError("Cet export vient d'un Pécule plus récent : mettez celui-ci à jour.")
    parse(_MonthKeys, {"insights": list(exported.insights), "runs": list(exported.runs)})
    if exported.ledger:
        check_portable(exported.ledger)
    household = Household(wiring.store(), name)
    without_rows = {month.when: month for month in (*exported.months_set_aside, *exported.months) if not month.has_rows}
    if any(without_rows.get(month) != stored for month, stored in months_of(household).items()):
        raise _not_empty()
    HouseholdLedger(household).read(_check_empty)

    def add_ledger(editor: Editor) -> None:
        _check_empty(editor.before)
        if exported.ledger:
            editor.said = exported.ledger.said
            editor.add(exported.ledger.imports, exported.ledger.extracts)

    # Counted once without writing, so that an export that cannot be restored leaves nothing behind.
    commit(household, add_ledger, dry_run=True)
    _restore_records(household, exported)
    for month in without_rows.values():
        household.put("month", month.when, month)
    if exported.ledger:
        commit(household, add_ledger)
    imports = len(exported.ledger.imports) if exported.ledger else 0
    return Restored(household=name, months=len(months_of(household)), imports=imports)


def _restore_records(household: Household, exported: Export) -> None:
    for month, run in exported.runs.items():
        household.put("run", Month.parse(month), run.model_copy(update={"leased_until": 0}))
    for advice in exported.advice:
        # With no digest it is stale: a text that came from outside is read back, and never mailed.
        household.put("advice", Month.parse(advice.month), KeptAdvice(advice=advice, inputs=""))
    for month, insight in exported.insights.items():
        household.put("insight", Month.parse(month), _Json(insight))
    for key, document in exported.documents.items():
        household.put_document(key, _Json(document))
    household.put("settings", None, exported.settings)


def _portable(ledger: Ledger) -> PortableLedger | None:
    if not ledger.intake.imports and ledger.said == Said():
        return None
    return PortableLedger(imports=ledger.intake.imports, extracts=ledger.extracts(), said=ledger.said)


def _check_empty(ledger: Ledger) -> None:
    if ledger.intake.imports:
        raise _not_empty()


def _not_empty() -> InvalidInputError:
    return InvalidInputError("Ce foyer a déjà des données : effacez-les d'abord, ou restaurez sous un autre nom.")
