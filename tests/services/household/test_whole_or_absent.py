"""Killed at any point, or beside another import, an import is whole or absent."""

import itertools
import os
import subprocess
import sys

import pytest

from pecule.errors import StorageError
from pecule.services.household.importing.history import list_imports, undo_import
from pecule.services.household.keeping import changes
from pecule.services.household.keeping.backup import export
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.household.keeping.months import months_of
from pecule.services.household.records import change_settings, erase, settings_of
from pecule.storage import dynamo
from pecule.storage.base import Record
from pecule.storage.formats import HouseholdSettings
from pecule.storage.household import Household
from pecule.storage.ledger_head import read_head
from tests.ledger.bank_files import bank_file
from tests.services.household.stores import add, entries, month_rows, months

WRITES = ("put", "swap", "write_under", "delete")


class Killed(BaseException):
    pass


class Interrupted:
    """A wiring whose store lets something happen just before its nth write, or part way through a batch."""

    def __init__(self, wiring, nth, happening):
        self.settings, self._store = wiring.settings, wiring.store()
        self._writes, self._nth, self._happening = itertools.count(), nth, happening
        self.happened = False

    def store(self):
        return self

    def write_under(self, household, guard, replacements):
        half = len(replacements) // 2
        write = self.__getattr__("write_under")
        return write(household, guard, replacements[:half]) and write(household, guard, replacements[half:])

    def __getattr__(self, name):
        if name not in WRITES:
            return getattr(self._store, name)

        def write(*arguments, **options):
            if next(self._writes) == self._nth:
                self.happened = True
                self._happening()
            return getattr(self._store, name)(*arguments, **options)

        return write


def die():
    raise Killed


def state(wiring, name):
    """The months as the month end reads them, then the rows and the imports."""
    stored = months_of(Household(wiring.store(), name))
    return sorted(month.number for month in stored), len(entries(wiring, name)), len(list_imports(wiring, name).imports)


def pages(wiring, name):
    return wiring.store().keys(name, "page#", "page$")


def test_killed_at_any_write(either):
    outcomes = []
    for nth in itertools.count():
        name = f"foyer{nth}"
        add(either, month_rows(1), name=name)
        try:
            add(Interrupted(either, nth, die), month_rows(2) + month_rows(3), name=name)
            break
        except Killed:
            outcomes.append(state(either, name))
        add(either, month_rows(2) + month_rows(3), name=name)
        assert state(either, name)[:2] == ([1, 2, 3], 48)
        # Three months of rows, one quarter, and the four first pages: nothing of the dead import is left.
        assert len(pages(either, name)) == 8
        erase(either, name)
    absent, whole = ([1], 16, 1), ([1, 2, 3], 48, 2)
    assert outcomes == [absent] * 3 + [whole] * (len(outcomes) - 3)
    assert len(outcomes) > 5


def test_beside_another_import_at_any_write(either):
    for nth in itertools.count():
        name = f"foyer{nth}"
        racing = Interrupted(either, nth, lambda name=name: add(either, month_rows(2), name=name))
        add(racing, month_rows(1) + month_rows(3), name=name)
        if not racing.happened:
            break
        assert state(either, name) == ([1, 2, 3], 48, 2)
        assert len(pages(either, name)) == 8
        erase(either, name)
    assert nth > 5


@pytest.mark.parametrize("nth", range(7))
def test_an_erasure_beside_an_import_leaves_none_of_the_old_rows(local, nth):
    add(local, month_rows(1))
    add(Interrupted(local, nth, lambda: erase(local, "moi")), month_rows(2))
    assert state(local, "moi") in [([], 0, 0), ([2], 16, 1)]


def test_processes_importing_at_once_all_land(local, tmp_path):
    processes = []
    for month in (1, 2, 3):
        (tmp_path / f"{month}.csv").write_bytes(bank_file(month_rows(month)))
        command = [sys.executable, "-c", "from pecule.cli.main import main; main()", "import", f"{month}.csv"]
        environment = os.environ | {"PECULE_HOME": str(tmp_path)}
        processes.append(subprocess.Popen([*command, "--household", "moi"], env=environment, stdout=subprocess.DEVNULL))
    assert [process.wait() for process in processes] == [0] * 3
    assert state(local, "moi") == ([1, 2, 3], 48, 3)


def test_a_reader_outlives_the_pages_that_it_started_with(local):
    add(local, month_rows(1))
    ledger = open_ledger(local, "moi")
    add(local, month_rows(2))
    assert len(ledger.entries()) == 32


def test_an_address_never_undoes_a_refusal_of_the_model(either):
    def refuse():
        change_settings(either, "moi", HouseholdSettings(hosted_model=False))

    change_settings(Interrupted(either, 0, refuse), "moi", HouseholdSettings(email="a@example.org"))
    settings = settings_of(Household(either.store(), "moi"))
    assert (settings.email, settings.hosted_model) == ("a@example.org", False)


def test_a_ledger_larger_than_an_item_and_a_transaction(either, monkeypatch):
    monkeypatch.setattr("pecule.storage.ledger_pages.PART_CHARACTERS", 500)
    monkeypatch.setattr(dynamo, "_TRANSACTION_ITEMS", 5)
    add(either, month_rows(1) + month_rows(2))
    assert state(either, "moi") == ([1, 2], 32, 1)
    assert any(key.endswith("/1") for key in pages(either, "moi"))


def damage(wiring, key):
    wiring.store().put("moi", Record(key, 1, '"abîmé'))


@pytest.mark.parametrize("part", ["counted", "evidence", "quarter", "month"])
def test_a_damaged_derived_record_is_made_again(local, part):
    add(local, month_rows(1) + month_rows(2))
    before = months(local), entries(local)
    roots = read_head(Household(local.store(), "moi")).head.roots
    [quarter] = open_ledger(local, "moi").read(lambda ledger: list(ledger.counted.quarters.values()))
    page = quarter.page if part == "quarter" else roots.get(part)
    damage(local, f"page#{page}/0" if page else "month#2026-01")
    assert (months(local), entries(local)) == before
    assert add(local, month_rows(3)).added == 16
    assert len(pages(local, "moi")) == 8


def test_damaged_advice_blocks_no_export_and_is_named(local):
    add(local, month_rows(1))
    damage(local, "advice#2026-01")
    assert export(local, "moi").damaged == ["advice#2026-01"]


def test_damaged_rows_are_never_taken_for_none(local):
    add(local, month_rows(1))
    [page] = open_ledger(local, "moi").read(lambda ledger: list(ledger.intake.row_pages.values()))
    damage(local, f"page#{page}/0")
    with pytest.raises(StorageError, match="abîmée"):
        add(local, month_rows(2))


def test_newer_code_counts_old_months_again(local, monkeypatch):
    add(local, month_rows(1))
    right = months(local)[1]
    Household(local.store(), "moi").put("month", right.when, right.model_copy(update={"complete": False}))
    monkeypatch.setattr("pecule.services.household.keeping.ledger.engine", lambda: "newer")
    monkeypatch.setattr(changes, "engine", lambda: "newer")
    assert months(local)[1] == right


def test_an_undone_import_leaves_no_page_behind(local):
    undo_import(local, "moi", add(local, month_rows(1)).import_id)
    assert (state(local, "moi"), len(pages(local, "moi"))) == (([], 0, 0), 4)
