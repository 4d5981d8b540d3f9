"""The one record that says what a household's ledger is. Swapping it is what makes a change happen."""

from dataclasses import dataclass
from secrets import token_hex

from pydantic import Field

from pecule.errors import StorageError
from pecule.records import FrozenModel, JsonMonth
from pecule.storage.base import Record
from pecule.storage.formats import FORMAT_VERSION
from pecule.storage.household import Household, check_version

KEY = "ledger#"


class Head(FrozenModel):
    # Tells this ledger from one that was erased under the same name.
    birth: str = Field(default_factory=lambda: token_hex(8))
    generation: int = 0
    # The keys of its first pages, by the fields of `Roots`.
    roots: dict[str, str | None] = {}
    # A digest of the code that derived what is derived.
    engine: str = ""
    # What is left to do after the last change. Whoever opens the ledger next finishes it.
    months_to_write: list[JsonMonth] = []
    pages_to_delete: list[str] = []

    @property
    def is_settled(self) -> bool:
        return not (self.months_to_write or self.pages_to_delete)


@dataclass(frozen=True, slots=True)
class StoredHead:
    record: Record
    head: Head


def read_head(household: Household) -> StoredHead | None:
    record = household.store.get(household.id, KEY)
    if record is None:
        return None
    check_version(record)
    try:
        return StoredHead(record, Head.model_validate_json(record.body))
    except ValueError:
        raise StorageError(
            "Le sommaire des opérations est abîmé : effacez le foyer, puis restaurez un export."
        ) from None


def swap_head(household: Household, old: StoredHead | None, head: Head) -> StoredHead | None:
    """None when someone else changed the ledger first."""
    record = Record(KEY, FORMAT_VERSION, head.model_dump_json())
    if household.store.swap(household.id, record, old.record if old else None, create=old is None):
        return StoredHead(record, head)
    return None
