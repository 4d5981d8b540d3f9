"""A ledger's pages as records: compressed, and cut to fit any store.

A key is `generation-token-parts`. A page is only written under the head that it will follow, so once a generation is
in place, any other page that bears its number was left by a writer that lost or died.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import replace
from secrets import token_hex
from typing import Any, cast

from pydantic import TypeAdapter

from pecule.errors import StorageError
from pecule.ledger.categories import CATEGORIES
from pecule.ledger.keeping.pages import PageT
from pecule.ledger.keeping.quarters import CountedQuarter
from pecule.storage.base import Record, Replacement
from pecule.storage.formats import FORMAT_VERSION
from pecule.storage.household import Household, check_version

PART_CHARACTERS = 300_000
_ADAPTERS: dict[type, TypeAdapter[Any]] = {}


class PageError(StorageError):
    """A page is missing or damaged. Most often, a newer generation has just replaced it."""


class StoredPages:
    """New pages wait in memory until they are written all together."""

    def __init__(self, household: Household, next_generation: int) -> None:
        self._household = household
        self._prefix = f"{next_generation:010}"
        self._read: dict[str, object] = {}
        self._new: dict[str, list[str]] = {}
        self.dropped: list[str] = []

    def read(self, key: str, shape: type[PageT]) -> PageT:
        if key not in self._read:
            self._read[key] = self._load(key, shape)
        return cast(PageT, self._read[key])

    def add(self, page: object) -> str:
        text = b64encode(zlib.compress(_adapter(type(page)).dump_json(page, exclude_defaults=True), 3)).decode()
        parts = [text[start : start + PART_CHARACTERS] for start in range(0, len(text), PART_CHARACTERS)]
        key = f"{self._prefix}-{token_hex(6)}-{len(parts)}"
        self._new[key], self._read[key] = parts, page
        return key

    def drop(self, key: str) -> None:
        if self._new.pop(key, None) is None:
            self.dropped.append(key)

    @property
    def added(self) -> list[str]:
        return list(self._new)

    def write_under(self, head: Record) -> bool:
        writes = []
        for key, parts in self._new.items():
            for record_key, part in zip(_record_keys(key), parts, strict=True):
                writes.append(Replacement(record_key, None, Record(record_key, FORMAT_VERSION, f'"{part}"')))
        return self._household.store.write_under(self._household.id, head, writes)

    def strays(self, *, live: Iterable[str] = (), since: int) -> list[str]:
        """The stored pages from that generation to the next that are neither `live` nor new here."""
        keys = self._household.store.keys(self._household.id, f"page#{since:010}", f"page#{self._prefix}.")
        stored = {key.removeprefix("page#").partition("/")[0] for key in keys}
        return sorted(stored - self._new.keys() - set(live))

    def _load(self, key: str, shape: type[PageT]) -> PageT:
        parts = []
        for record_key in _record_keys(key):
            record = self._household.store.get(self._household.id, record_key)
            if record is None:
                raise PageError("Une partie des opérations enregistrées a disparu : restaurez un export.")
            check_version(record)
            parts.append(record.body.strip('"'))
        try:
            page = _adapter(shape).validate_json(zlib.decompress(b64decode("".join(parts))))
        except (ValueError, zlib.error):
            raise PageError("Une partie des opérations enregistrées est abîmée : restaurez un export.") from None
        if isinstance(page, CountedQuarter):
            _share_categories(page)
        return cast(PageT, page)


def delete_pages(household: Household, keys: Iterable[str]) -> None:
    household.store.delete(household.id, [record_key for key in keys for record_key in _record_keys(key)])


def _record_keys(key: str) -> list[str]:
    return [f"page#{key}/{part}" for part in range(int(key.rpartition("-")[2]))]


def _adapter(shape: type) -> TypeAdapter[Any]:
    if shape not in _ADAPTERS:
        _ADAPTERS[shape] = TypeAdapter(shape)
    return _ADAPTERS[shape]


def _share_categories(page: CountedQuarter) -> None:
    """Code compares categories with `is`."""
    known = {category: category for category in CATEGORIES}
    page.entries[:] = [replace(entry, category=known.get(entry.category, entry.category)) for entry in page.entries]
