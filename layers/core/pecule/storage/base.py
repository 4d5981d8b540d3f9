"""The protocol that SQLite and DynamoDB both implement: versioned JSON records, by household and key."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Record:
    key: str
    version: int
    body: str


class Store(Protocol):
    def put(self, household: str, record: Record) -> None:
        """Write, and enter the household in the directory."""

    def swap(self, household: str, record: Record, expected: Record | None, *, create: bool = False) -> bool:
        """Write only over `expected`. Without `create` the household must exist: no late write undoes an erasure."""

    def get(self, household: str, key: str) -> Record | None: ...

    def between(self, household: str, first: str, last: str, limit: int | None = None) -> list[Record]:
        """Keys from `last` down to `first`, both included."""

    def erase(self, household: str) -> int:
        """Remove everything, and say how many records there were."""

    def households(self, after: str, limit: int) -> list[str]:
        """A page of the directory, in order. It reads no household's data."""
