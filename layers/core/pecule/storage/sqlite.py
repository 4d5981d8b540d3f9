"""The local store: one SQLite file that only its owner can read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pecule.errors import StorageError
from pecule.storage.base import Record

_SETUP = """
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS records (
    household TEXT NOT NULL, key TEXT NOT NULL, version INTEGER NOT NULL, body TEXT NOT NULL,
    PRIMARY KEY (household, key)
);
BEGIN IMMEDIATE;
"""
_WRITE = "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)"
_READ = "SELECT key, version, body FROM records WHERE household = ? AND key BETWEEN ? AND ? ORDER BY key DESC LIMIT ?"


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self._path = path

    def put(self, household: str, record: Record) -> None:
        with self._transaction() as database:
            database.execute(_WRITE, (household, record.key, record.version, record.body))

    def swap(self, household: str, record: Record, expected: Record | None, *, create: bool = False) -> bool:
        with self._transaction() as database:
            exists = database.execute("SELECT 1 FROM records WHERE household = ?", (household,)).fetchone()
            row = database.execute(_READ, (household, record.key, record.key, 1)).fetchone()
            if not (exists or create) or (Record(*row) if row else None) != expected:
                return False
            database.execute(_WRITE, (household, record.key, record.version, record.body))
            return True

    def get(self, household: str, key: str) -> Record | None:
        return next(iter(self.between(household, key, key)), None)

    def between(self, household: str, first: str, last: str, limit: int | None = None) -> list[Record]:
        with self._transaction() as database:
            return [Record(*row) for row in database.execute(_READ, (household, first, last, limit or -1))]

    def erase(self, household: str) -> int:
        with self._transaction() as database:
            return database.execute("DELETE FROM records WHERE household = ?", (household,)).rowcount

    def households(self, after: str, limit: int) -> list[str]:
        query = "SELECT DISTINCT household FROM records WHERE household > ? ORDER BY household LIMIT ?"
        with self._transaction() as database:
            return [household for (household,) in database.execute(query, (after, limit))]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # SQLite gives its journal the mode of the file.
        self._path.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(self._path, timeout=30, isolation_level=None)) as database, database:
                database.executescript(_SETUP)
                yield database
        except sqlite3.DatabaseError as error:
            raise StorageError(f"The store {self._path} cannot be used: {error}.") from None
