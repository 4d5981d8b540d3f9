"""The local store: one SQLite file that only its owner can read."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from pecule.errors import StorageError
from pecule.storage.base import Record, Replacement

_SETUP = """
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS records (
    household TEXT NOT NULL, key TEXT NOT NULL, version INTEGER NOT NULL, body TEXT NOT NULL,
    PRIMARY KEY (household, key)
);
BEGIN IMMEDIATE;
"""
_WRITE = "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)"
_DELETE = "DELETE FROM records WHERE household = ? AND key = ?"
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
            if not (exists or create) or _stored(database, household, record.key) != expected:
                return False
            database.execute(_WRITE, (household, record.key, record.version, record.body))
            return True

    def write_under(self, household: str, guard: Record, replacements: Sequence[Replacement]) -> bool:
        with self._transaction() as database:
            expected = [(guard.key, guard), *((one.key, one.old) for one in replacements)]
            if any(_stored(database, household, key) != record for key, record in expected):
                return False
            for one in replacements:
                if one.new:
                    database.execute(_WRITE, (household, one.key, one.new.version, one.new.body))
                else:
                    database.execute(_DELETE, (household, one.key))
            return True

    def delete(self, household: str, keys: Sequence[str]) -> None:
        with self._transaction() as database:
            database.executemany(_DELETE, [(household, key) for key in keys])

    def keys(self, household: str, first: str, last: str) -> list[str]:
        query = "SELECT key FROM records WHERE household = ? AND key BETWEEN ? AND ?"
        with self._transaction() as database:
            return [key for (key,) in database.execute(query, (household, first, last))]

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
            raise StorageError(f"Le fichier {self._path} est inutilisable ({error}).") from None


def _stored(database: sqlite3.Connection, household: str, key: str) -> Record | None:
    row = database.execute(_READ, (household, key, key, 1)).fetchone()
    return Record(*row) if row else None
