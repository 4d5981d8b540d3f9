"""How far an import is. It is noted in the store, since on a stack another instance answers the page that asks."""

import time
from collections.abc import Callable

from pecule.records import FrozenModel
from pecule.services.wiring import Wiring
from pecule.storage.household import Household

SHELF_NAME = "import-progress"
SECONDS_BETWEEN_NOTES = 0.5


class ImportProgress(FrozenModel):
    # Chosen by whoever waits, so that an earlier import's note is not taken for this one's.
    attempt: str
    stage: str
    done: int
    size: int


class ProgressNotes:
    """A `Progress`. A short import writes nothing."""

    def __init__(self, wiring: Wiring, name: str, attempt: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._household = Household(wiring.store(), name)
        self._attempt = attempt
        self._clock = clock
        self._noted_at = clock()

    def __call__(self, stage: str, done: int, size: int) -> None:
        if self._clock() - self._noted_at < SECONDS_BETWEEN_NOTES:
            return
        note = ImportProgress(attempt=self._attempt, stage=stage, done=done, size=size)
        self._household.change("secret", SHELF_NAME, ImportProgress, lambda _: note)
        self._noted_at = self._clock()


def import_progress(wiring: Wiring, name: str, attempt: str) -> ImportProgress | None:
    note = Household(wiring.store(), name).read("secret", SHELF_NAME, ImportProgress)
    return note if note and note.attempt == attempt else None
