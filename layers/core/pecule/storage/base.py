"""The protocol that SQLite and DynamoDB both implement: versioned JSON records, by household and key."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Record:
    key: str
    version: int
    body: str


@dataclass(frozen=True, slots=True)
class Replacement:
    """A record to write, or to remove when `new` is None, as long as `old` is still the one there."""

    key: str
    old: Record | None
    new: Record | None


class Store(Protocol):
    def put(self, household: str, record: Record) -> None:
        """Write, and enter the household in the directory."""

    def swap(self, household: str, record: Record, expected: Record | None, *, create: bool = False) -> bool:
        """Write only over `expected`. Without `create` the household must exist: no late write undoes an erasure."""

    def write_under(self, household: str, guard: Record, replacements: Sequence[Replacement]) -> bool:
        """Like `swap`, and only while `guard` is unchanged. When it gives False, the first ones may be written."""

    def delete(self, household: str, keys: Sequence[str]) -> None: ...

    def keys(self, household: str, first: str, last: str) -> list[str]: ...

    def get(self, household: str, key: str) -> Record | None: ...

    def between(self, household: str, first: str, last: str, limit: int | None = None) -> list[Record]:
        """Keys from `last` down to `first`, both included."""

    def erase(self, household: str) -> int:
        """Remove everything, and say how many records there were."""

    def households(self, after: str, limit: int) -> list[str]:
        """A page of the directory, in order. It reads no household's data."""
