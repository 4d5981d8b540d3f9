"""One household's records, typed, on any store."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal

from pydantic import BaseModel

from pecule.errors import BusyError, LimitExceededError, StorageError
from pecule.periods import LAST_MONTH, Month
from pecule.records import RecordT
from pecule.storage.base import Record, Store
from pecule.storage.formats import FORMAT_VERSION, checked_id

Kind = Literal["settings", "month", "advice", "insight", "run"]
# A `document` is exported and restored with the household. A `secret` never leaves the store.
Shelf = Literal["document", "secret"]
# Advice repeats its month's findings, and must fit DynamoDB's 400 KB too.
MAX_RECORD_BYTES = 200_000
MAX_RACES = 50


@dataclass(frozen=True, slots=True)
class Slot(Generic[RecordT]):
    """A value as it was read, which `Household.swap` replaces only if nobody else did."""

    key: str
    record: Record | None
    value: RecordT | None


class Household:
    def __init__(self, store: Store, household: str) -> None:
        self.id = checked_id(household)
        self._store = store

    def put(self, kind: Kind, month: Month | None, value: BaseModel) -> None:
        record = _encode(_key(kind, month), value)
        if len(record.body.encode()) > MAX_RECORD_BYTES:
            raise LimitExceededError(f"A stored {kind} is limited to {MAX_RECORD_BYTES // 1000} KB.")
        self._store.put(self.id, record)

    def slot(self, kind: Kind, month: Month | None, shape: type[RecordT]) -> Slot[RecordT]:
        return self._slot(_key(kind, month), shape)

    def _slot(self, key: str, shape: type[RecordT]) -> Slot[RecordT]:
        record = self._store.get(self.id, key)
        return Slot(key, record, _decode(record, shape) if record else None)

    def swap(self, slot: Slot[RecordT], value: RecordT) -> Slot[RecordT] | None:
        """None when the slot changed meanwhile, or the household was erased."""
        record = _encode(slot.key, value)
        return Slot(slot.key, record, value) if self._store.swap(self.id, record, slot.record) else None

    def latest(
        self, kind: Kind, shape: type[RecordT], *, until: Month = LAST_MONTH, limit: int | None = None
    ) -> dict[Month, RecordT]:
        """By month, newest first."""
        records = self._store.between(self.id, _key(kind, None), _key(kind, until), limit)
        return {Month.parse(record.key.partition("#")[2]): _decode(record, shape) for record in records}

    def read(self, shelf: Shelf, name: str, shape: type[RecordT]) -> RecordT | None:
        return self._slot(f"{shelf}#{name}", shape).value

    def change(
        self, shelf: Shelf, name: str, shape: type[RecordT], edit: Callable[[RecordT | None], RecordT]
    ) -> RecordT:
        """`edit` is called again whenever someone else wrote first, so no write undoes another."""
        return self._change(f"{shelf}#{name}", shape, edit)

    def _change(self, key: str, shape: type[RecordT], edit: Callable[[RecordT | None], RecordT]) -> RecordT:
        for _ in range(MAX_RACES):
            slot = self._slot(key, shape)
            value = edit(slot.value)
            if self._store.swap(self.id, _encode(key, value), slot.record, create=True):
                return value
        raise BusyError("Trop de modifications ont lieu en même temps : réessayez.")

    def erase(self) -> int:
        return self._store.erase(self.id)


def _key(kind: Kind, month: Month | None) -> str:
    return f"{kind}#{month or ''}"


def _encode(key: str, value: BaseModel) -> Record:
    return Record(key, FORMAT_VERSION, value.model_dump_json())


def _decode(record: Record, shape: type[RecordT]) -> RecordT:
    if record.version > FORMAT_VERSION:
        raise StorageError(f"{record.key} is in format {record.version}, from a newer Pécule: upgrade to read it.")
    try:
        return shape.model_validate_json(record.body)
    except ValueError:
        raise StorageError(f"The stored record {record.key} is damaged.") from None
