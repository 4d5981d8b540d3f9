"""One household's records, typed, on any store."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, Literal, cast

from pydantic import BaseModel

from pecule.errors import BusyError, LimitExceededError, NotFoundError, StorageError
from pecule.periods import LAST_MONTH, Month
from pecule.records import RecordT
from pecule.storage.base import Record, Store
from pecule.storage.formats import FORMAT_VERSION, checked_id

# A `given` month is one with no rows behind it, set aside while the ledger has that month.
Kind = Literal["settings", "month", "given", "advice", "insight", "run"]
# A `document` is exported and restored with the household. A `secret` never leaves the store.
Shelf = Literal["document", "secret"]
# Advice repeats its month's findings, and must fit DynamoDB's 400 KB too.
MAX_RECORD_BYTES = 200_000
MAX_RACES = 50
TOO_BUSY = "Trop de modifications ont lieu en même temps : réessayez."


@dataclass(frozen=True, slots=True)
class Slot(Generic[RecordT]):
    """A value as it was read, which `Household.swap` replaces only if nobody else did."""

    key: str
    record: Record | None
    # None too for a damaged record, which can then be written again.
    value: RecordT | None


class Household:
    def __init__(self, store: Store, household: str) -> None:
        self.id = checked_id(household)
        self.store = store

    def put(self, kind: Kind, month: Month | None, value: BaseModel) -> None:
        self.store.put(self.id, encode(_key(kind, month), value))

    def slot(self, kind: Kind, month: Month | None, shape: type[RecordT]) -> Slot[RecordT]:
        return self._slot(_key(kind, month), shape)

    def swap(self, slot: Slot[RecordT], value: RecordT) -> Slot[RecordT] | None:
        """None when the slot changed meanwhile, or the household was erased."""
        record = _record(slot.key, value)
        return Slot(slot.key, record, value) if self.store.swap(self.id, record, slot.record) else None

    def update(
        self, kind: Kind, month: Month | None, shape: type[RecordT], edit: Callable[[RecordT | None], RecordT]
    ) -> RecordT:
        """`edit` is called again whenever someone else wrote first, so no write undoes another."""
        return self._change(_key(kind, month), shape, edit, create=True)

    def slots(
        self, kind: Kind, shape: type[RecordT], *, until: Month = LAST_MONTH, limit: int | None = None
    ) -> dict[Month, Slot[RecordT]]:
        """By month, newest first."""
        slots = {}
        for record in self.store.between(self.id, _key(kind, None), _key(kind, until), limit):
            slots[Month.parse(record.key.partition("#")[2])] = Slot(record.key, record, _decode(record, shape))
        return slots

    def latest(
        self, kind: Kind, shape: type[RecordT], *, until: Month = LAST_MONTH, limit: int | None = None
    ) -> dict[Month, RecordT]:
        """As `slots`, without the damaged ones."""
        slots = self.slots(kind, shape, until=until, limit=limit)
        return {month: slot.value for month, slot in slots.items() if slot.value is not None}

    def read(self, shelf: Shelf, name: str, shape: type[RecordT]) -> RecordT | None:
        return self._slot(f"{shelf}#{name}", shape).value

    def change(
        self,
        shelf: Shelf,
        name: str,
        shape: type[RecordT],
        edit: Callable[[RecordT | None], RecordT],
        *,
        create: bool = True,
    ) -> RecordT:
        """As `update`. Without `create`, a household that was erased is not brought back."""
        return self._change(f"{shelf}#{name}", shape, edit, create=create)

    def put_document(self, name: str, value: BaseModel) -> None:
        self.store.put(self.id, encode(f"document#{name}", value))

    def documents(self, shape: type[RecordT]) -> dict[str, RecordT]:
        documents = {}
        for record in self.store.between(self.id, "document#", "document$"):
            if (value := _decode(record, shape)) is not None:
                documents[record.key.partition("#")[2]] = value
        return documents

    def erase(self) -> int:
        return self.store.erase(self.id)

    def _slot(self, key: str, shape: type[RecordT]) -> Slot[RecordT]:
        record = self.store.get(self.id, key)
        return Slot(key, record, _decode(record, shape) if record else None)

    def _change(
        self, key: str, shape: type[RecordT], edit: Callable[[RecordT | None], RecordT], *, create: bool
    ) -> RecordT:
        for _ in range(MAX_RACES):
            slot = self._slot(key, shape)
            value = edit(slot.value)
            if self.store.swap(self.id, encode(key, value), slot.record, create=create):
                return value
            if not create and self.store.get(self.id, key) == slot.record:
                raise NotFoundError("Ce foyer n'existe plus.")
        raise BusyError(TOO_BUSY)


def encode(key: str, value: BaseModel) -> Record:
    record = _record(key, value)
    if len(record.body.encode()) > MAX_RECORD_BYTES:
        raise LimitExceededError(f"Un enregistrement ({key}) est limité à {MAX_RECORD_BYTES // 1000} ko.")
    return record


def check_version(record: Record) -> None:
    if record.version > FORMAT_VERSION:
        raise StorageError(f"{record.key} est au format {record.version}, d'un Pécule plus récent : mettez-le à jour.")


def _key(kind: Kind, month: Month | None) -> str:
    return f"{kind}#{month or ''}"


def _record(key: str, value: BaseModel) -> Record:
    return Record(key, FORMAT_VERSION, value.model_dump_json())


# Page after page reads the same three years of months.
@lru_cache(maxsize=64)
def _decode_month(body: str, shape: type[BaseModel]) -> BaseModel:
    return shape.model_validate_json(body)


def _decode(record: Record, shape: type[RecordT]) -> RecordT | None:
    check_version(record)
    try:
        if record.key.startswith("month#"):
            return cast(RecordT, _decode_month(record.body, shape))
        return shape.model_validate_json(record.body)
    except ValueError:
        # Settings hold a refusal of the model, and a secret a sign-in: neither may pass for absent.
        if record.key.startswith(("settings#", "secret#")):
            raise StorageError(f"L'enregistrement {record.key} est abîmé.") from None
        return None
