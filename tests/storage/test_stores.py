import json
import stat
from pathlib import Path

import boto3
import pytest

from pecule import aws
from pecule.errors import InvalidInputError, StorageError
from pecule.periods import Month
from pecule.services.household.keeping.backup import export
from pecule.services.household.monthly.stored_advice import read_advice
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.storage.base import Record
from pecule.storage.dynamo import DynamoStore
from pecule.storage.formats import Run
from pecule.storage.household import Household
from pecule.storage.sqlite import SqliteStore

ONE, TWO = Record("run#2026-11", 1, "{}"), Record("run#2026-11", 1, '{"mailed": []}')


@pytest.fixture(params=["sqlite", "dynamodb"])
def wiring(request, tmp_path):
    if request.param == "sqlite":
        return Wiring(Settings(pecule_home=tmp_path))
    request.getfixturevalue("stack")
    return Wiring(Settings(table_name="pecule"), deployed=True)


@pytest.fixture
def store(wiring):
    return wiring.store()


def test_a_household_sees_only_its_own_records(store):
    store.put("ann", ONE)
    store.put("anna", TWO)
    assert [store.get(name, ONE.key) for name in ("ann", "anna", "an")] == [ONE, TWO, None]


def test_a_range_comes_newest_first(store):
    for key in ("month#2026-09", "month#2026-11", "advice#2026-10", "month#2026-10", "month#2026-08"):
        store.put("a", Record(key, 1, "{}"))
    assert [record.key for record in store.between("a", "month#", "month#2026-10", 2)] == [
        "month#2026-10",
        "month#2026-09",
    ]


def test_a_swap_needs_the_expected_record_and_a_living_household(store):
    assert not store.swap("a", ONE, None)
    store.put("a", Record("settings#", 1, "{}"))
    assert [store.swap("a", ONE, None), store.swap("a", TWO, None), store.swap("a", ONE, TWO)] == [True, False, False]
    assert store.swap("a", TWO, ONE)
    store.erase("a")
    assert not store.swap("a", ONE, None)


def test_export_and_erasure_go_past_one_page(store):
    for number in range(30):
        store.put("a", Record(f"month#{number:02}", 1, "x" * 100_000))
    store.put("b", ONE)
    assert len(store.between("a", "month#", "month#99")) == 30
    assert store.erase("a") == 30
    assert (store.between("a", "a", "z"), store.households("", 10)) == ([], ["b"])


def test_the_directory_pages_in_order(store):
    for name in "cadb":
        store.put(name, ONE)
        store.put(name, Record("settings#", 1, "{}"))
    assert [store.households(after, 3) for after in ("", "c", "d")] == [["a", "b", "c"], ["d"], []]


def test_records_of_format_1_open_whole(wiring, store):
    sample = json.loads((Path(__file__).parent / "format_1.json").read_text("utf-8"))
    for record in sample:
        store.put("sample", Record(**record))
    stored = {record["key"]: json.loads(record["body"]) for record in sample}
    exported = export(wiring, "sample").model_dump(mode="json")
    assert holds(exported["settings"], stored["settings#"])
    assert holds(exported["months"], [body for key, body in sorted(stored.items()) if key.startswith("month#")])
    assert holds(
        exported["advice"], [body["advice"] for key, body in sorted(stored.items()) if key.startswith("advice#")]
    )
    assert holds(exported["runs"]["2026-11"], stored["run#2026-11"])
    assert holds(exported["insights"]["2026-11"], stored["insight#2026-11"])
    assert not read_advice(wiring, "sample", Month(2026, 11)).stale


def holds(read, written):
    """A later release may add fields, and may lose none."""
    if isinstance(written, dict):
        return all(key in read and holds(read[key], value) for key, value in written.items())
    if isinstance(written, list):
        return len(read) == len(written) and all(map(holds, read, written))
    return read == written


def test_a_newer_format_is_refused_by_name(store):
    store.put("a", Record("run#2026-11", 2, "{}"))
    with pytest.raises(StorageError, match="format 2"):
        Household(store, "a").slot("run", "2026-11", Run)


@pytest.mark.parametrize("name", ["", "#directory", "a/b", "..", "a*", "a%2Fb", "a\n", "é", "x" * 65, None])
def test_no_id_can_reach_another_household(tmp_path, name):
    with pytest.raises(InvalidInputError):
        Household(SqliteStore(tmp_path / "store"), name)


def test_the_sqlite_file_is_its_owners_alone_and_forgets_what_is_erased(tmp_path):
    path = tmp_path / "new" / "store"
    SqliteStore(path).put("a", Record("month#", 1, "très secret"))
    SqliteStore(path).erase("a")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert b"secret" not in path.read_bytes()


def test_an_erasure_sends_unprocessed_items_again(stack):
    client, held_back = boto3.client("dynamodb"), []

    def hold_one_back(params, **_):
        if len(requests := params["RequestItems"]["pecule"]) > 1:
            held_back.append(requests.pop())

    def report_it(parsed, **_):
        parsed["UnprocessedItems"] = {"pecule": [held_back.pop()]} if held_back else {}

    client.meta.events.register("provide-client-params.dynamodb.BatchWriteItem", hold_one_back)
    client.meta.events.register("after-call.dynamodb.BatchWriteItem", report_it)
    store = DynamoStore(client, "pecule")
    for key in "xyz":
        store.put("a", Record(key, 1, "{}"))
    store.erase("a")
    assert aws.client("dynamodb").scan(TableName="pecule")["Items"] == []
