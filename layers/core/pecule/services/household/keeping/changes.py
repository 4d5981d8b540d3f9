"""Changes a stored ledger, whole or not at all.

New pages are written first, where nothing leads to them. One swap of the head then makes the change, and lists the
months still to write. If the writer dies after that, the next reader finishes from the list.
"""

import datetime as dt
import random
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cache
from hashlib import sha256
from pathlib import Path

import pecule
from pecule.budget.from_ledger import MonthMaker
from pecule.budget.months import MonthData
from pecule.errors import BusyError
from pecule.ledger.keeping.editing import Editor, Progress, no_progress
from pecule.ledger.keeping.pages import Intake, Roots
from pecule.ledger.keeping.reading import Ledger
from pecule.periods import Month
from pecule.services.household.ahead.dismissals import dismissed_rows
from pecule.services.household.keeping.projection import Projection, project
from pecule.services.household.monthly.schedule import catch_up
from pecule.services.wiring import Wiring
from pecule.storage.household import MAX_RACES, TOO_BUSY, Household
from pecule.storage.ledger_head import Head, StoredHead, read_head, swap_head
from pecule.storage.ledger_pages import PageError, StoredPages, delete_pages

Edit = Callable[[Editor], None]
# A report has one update, which must not be spent on the first of several corrections. SQS waits no longer.
SECONDS_TO_FINISH_CORRECTING = 900
_LONGEST_PAUSE = 0.2


@dataclass(frozen=True, slots=True)
class Change:
    ledger: Ledger
    before: Intake
    projection: Projection


@cache
def engine() -> str:
    """A digest of the code and tables that count rows. When it changes, old months are counted again."""
    package = Path(pecule.__file__).parent
    found = sha256()
    for folder in ("ledger", "budget"):
        for file in sorted((package / folder).rglob("*")):
            if file.suffix in (".py", ".toml"):
                found.update(file.read_bytes())
    return found.hexdigest()[:16]


def change_ledger(
    wiring: Wiring, name: str, edit: Edit, progress: Progress = no_progress, *, dry_run: bool = False
) -> Change:
    """`edit` is called again whenever someone else changed the ledger first."""
    change = commit(Household(wiring.store(), name), edit, progress, dry_run=dry_run)
    if not dry_run:
        is_import = len(change.ledger.intake.imports) > len(change.before.imports)
        delay = 0 if is_import else SECONDS_TO_FINISH_CORRECTING
        catch_up(wiring, name, list(change.projection.changed), dt.datetime.now(dt.UTC), delay)
    return change


def commit(
    household: Household,
    edit: Edit = lambda editor: None,
    progress: Progress = no_progress,
    *,
    dry_run: bool = False,
    rebuild: bool = False,
) -> Change:
    for _ in range(MAX_RACES):
        stored = read_head(household)
        try:
            attempt = _Attempt(household, stored, rebuild=rebuild)
            change = attempt.prepare(edit, progress)
        except PageError:
            # Under the same head, a page is really damaged. Most are derived, and can be made again.
            if read_head(household) == stored:
                if rebuild:
                    raise
                rebuild = True
            continue
        if dry_run or attempt.write(change):
            return change
        time.sleep(random.uniform(0, _LONGEST_PAUSE))
    raise BusyError(TOO_BUSY)


def finish(household: Household, stored: StoredHead, damaged: Collection[Month] = ()) -> None:
    """Writes the months that the last change left to write, and the `damaged` ones."""
    if stored.head.engine != engine():
        commit(household)
        return
    try:
        ledger = ledger_under(household, stored)
        maker = MonthMaker(ledger, dismissed_rows(household))
        derived = maker.update({*stored.head.months_to_write, *damaged})
        projection = project(household, derived, _replaced_months(ledger.intake))
    except PageError:
        if read_head(household) == stored:
            commit(household, rebuild=True)
        return
    _settle(household, stored, projection)


def ledger_under(household: Household, stored: StoredHead | None) -> Ledger:
    head = stored.head if stored else Head()
    return Ledger(StoredPages(household, head.generation + 1), Roots(**head.roots))


class _Attempt:
    def __init__(self, household: Household, stored: StoredHead | None, *, rebuild: bool) -> None:
        self._household = household
        self._stored = stored
        self._head = stored.head if stored else Head()
        self._pages = StoredPages(household, self._head.generation + 1)
        self._rebuild = rebuild or self._head.engine != engine()
        self._roots = Roots(**self._head.roots)
        if self._rebuild:
            self._roots = replace(self._roots, evidence=None, counted=None)
        self._derived: Mapping[Month, MonthData | None] = {}

    def prepare(self, edit: Edit, progress: Progress) -> Change:
        editor = Editor(self._pages, self._roots)
        edit(editor)
        ledger, before = editor.recount(progress), editor.before.intake
        replaces = _replaced_months(ledger.intake)
        forced = {*self._head.months_to_write, *(replaces ^ _replaced_months(before))}
        if self._rebuild:
            forced.update(self._household.slots("month", MonthData))
        maker = MonthMaker(ledger, dismissed_rows(self._household))
        self._derived = maker.update(forced, progress)
        self._roots = editor.roots(maker.derived)
        return Change(ledger, before, project(self._household, self._derived, replaces))

    def write(self, change: Change) -> bool:
        """False when someone else was first."""
        stored = self._stored or swap_head(self._household, None, self._head)
        if stored is None:
            return False
        head = Head(
            birth=self._head.birth,
            generation=self._head.generation + 1,
            roots=asdict(self._roots),
            engine=engine(),
            months_to_write=list(self._derived),
            pages_to_delete=sorted({*self._head.pages_to_delete, *self._pages.dropped, *self._strays(change)}),
        )
        made = self._pages.write_under(stored.record) and swap_head(self._household, stored, head)
        if not made:
            delete_pages(self._household, self._pages.added)
            return False
        _settle(self._household, made, change.projection)
        return True

    def _strays(self, change: Change) -> list[str]:
        """After an undo, no copy of the rows may stay behind, so every generation is searched."""
        ledger = change.ledger
        if not self._rebuild and len(ledger.intake.imports) >= len(change.before.imports):
            return self._pages.strays(since=self._head.generation + 1)
        quarters = [quarter.page for quarter in ledger.counted.quarters.values()]
        live = [*asdict(self._roots).values(), *ledger.intake.row_pages.values(), *quarters]
        return self._pages.strays(live=live, since=0)


def _settle(household: Household, stored: StoredHead, projection: Projection) -> None:
    """If someone else wrote meanwhile, the head still lists what is left to do."""
    if not household.store.write_under(household.id, stored.record, projection.writes):
        return
    if not stored.head.is_settled:
        delete_pages(household, stored.head.pages_to_delete)
        swap_head(household, stored, stored.head.model_copy(update={"months_to_write": [], "pages_to_delete": []}))


def _replaced_months(intake: Intake) -> set[Month]:
    return {month for one in intake.imports for month in one.replaces}
