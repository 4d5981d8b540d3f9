"""When each client was last reminded: the guard against repeats. It keeps a digest of the name, and a time."""

import datetime as dt
import json
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from pecule.errors import InvalidInputError, StorageError
from pecule.storage.base import Record
from pecule.storage.sqlite import SqliteStore

QUIET_DAYS = 7
FORMAT_VERSION = 1
_KEY = "reminded"
_NEVER = Record(_KEY, FORMAT_VERSION, json.dumps({"at": None}))


class AlreadyRemindedError(InvalidInputError):
    def __init__(self, client: str, day: dt.date) -> None:
        super().__init__(
            f"{client} was already reminded on {day}, less than {QUIET_DAYS} days ago. "
            "Nothing was sent; add --again to send all the same."
        )
        self.day = day


@dataclass(frozen=True, slots=True)
class Claim:
    owner: str
    made: Record
    before: Record


class ReminderLog:
    def __init__(self, home: Path) -> None:
        self._store = SqliteStore(home / "reminders.db")

    def claim(self, client: str, now: dt.datetime, *, again: bool = False) -> Claim:
        """Record a reminder before it is sent, so that of two runs at once only one sends."""
        owner = sha256(client.casefold().encode()).hexdigest()
        # The store only swaps records of an owner that it knows.
        self._store.put(owner, Record("client", FORMAT_VERSION, "{}"))
        before = self._store.get(owner, _KEY)
        last = _sent_at(before or _NEVER)
        if last and not again and now - last < dt.timedelta(QUIET_DAYS):
            raise AlreadyRemindedError(client, last.astimezone().date())
        made = Record(_KEY, FORMAT_VERSION, json.dumps({"at": now.isoformat()}))
        if not self._store.swap(owner, made, before):
            raise InvalidInputError(f"Another run is reminding {client} right now. Nothing was sent.")
        return Claim(owner, made, before or _NEVER)

    def release(self, claim: Claim) -> None:
        """For a reminder that surely did not leave."""
        self._store.swap(claim.owner, claim.before, claim.made)


def _sent_at(record: Record) -> dt.datetime | None:
    if record.version > FORMAT_VERSION:
        raise StorageError("The log of reminders was written by a later version of Pécule.")
    at = json.loads(record.body)["at"]
    return dt.datetime.fromisoformat(at) if at else None
