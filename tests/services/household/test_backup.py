import json
from base64 import b64decode
from pathlib import Path

import pytest

from pecule.budget.months import MonthData
from pecule.errors import InvalidInputError, NotFoundError, UnreadableInputError
from pecule.ledger.keeping.said import SplitPart
from pecule.periods import Month
from pecule.services.household.importing.history import undo_import
from pecule.services.household.keeping import backup
from pecule.services.household.keeping.accounts import AccountChange, change_account
from pecule.services.household.keeping.backup import export, export_part, read_export, restore
from pecule.services.household.keeping.corrections import correct, split
from pecule.services.household.keeping.months import store_month
from pecule.services.household.keeping.rules import add_rule
from pecule.services.household.monthly.stored_advice import advise_household
from pecule.services.household.records import change_settings, erase
from pecule.storage.base import Record
from pecule.storage.formats import HouseholdSettings
from tests.services.household.stores import add, entries, month_rows, months


def lived_in(wiring):
    store_month(wiring, "moi", MonthData(year=2026, month=1, total_income=900, total_core=500, total_choice=100))
    store_month(wiring, "moi", MonthData(year=2026, month=2, total_income=900, total_core=500, total_choice=100))
    rows = add(wiring, month_rows(2, "12345678") + month_rows(3, "12345678")).transactions
    add(wiring, month_rows(3, "12345678") + "2026-03-30; -9; CB ZORG; 12345678")
    correct(wiring, "moi", rows[1].id, "Cheval (choice)", only=True)
    split(
        wiring, "moi", rows[0].id, [SplitPart(amount=700, category="Logement"), SplitPart(amount=100, category="Eau")]
    )
    add_rule(wiring, "moi", "zorg = Santé")
    change_account(wiring, "moi", "12345678", AccountChange(name="Joint"))
    change_settings(wiring, "moi", HouseholdSettings(hosted_model=False))
    advise_household(wiring, "moi", Month(2026, 3))


def test_an_export_restores_everything_after_an_erasure_that_leaves_nothing(either):
    lived_in(either)
    exported, rows = export(either, "moi"), entries(either)
    erase(either, "moi")
    assert either.store().keys("moi", " ", "~") == []
    with pytest.raises(NotFoundError):
        export(either, "moi")
    restore(either, "moi", read_export(exported.model_dump_json().encode()))
    assert (export(either, "moi").model_dump_json(), entries(either)) == (exported.model_dump_json(), rows)
    undo_import(either, "moi", exported.ledger.imports[0].id)
    assert months(either)[2].total_income == 900


def test_a_household_with_data_is_not_restored_over(local):
    lived_in(local)
    with pytest.raises(InvalidInputError, match="déjà des données"):
        restore(local, "moi", export(local, "moi"))


def test_an_export_comes_in_parts_whatever_its_size(local, monkeypatch):
    lived_in(local)
    monkeypatch.setattr(backup, "PART_BYTES", 2000)
    parts = [export_part(local, "moi", number + 1) for number in range(export_part(local, "moi", 1).parts)]
    assert len(parts) > 1 == len({part.digest for part in parts})
    joined = read_export(b"".join(b64decode(part.data) for part in parts))
    assert joined.model_dump_json() == export(local, "moi").model_dump_json()


@pytest.mark.parametrize(
    ("old", "new"), [('"date":"2026-03-30"', '"date":"1026-03-30"'), ('"-9"', '"1e99"'), ("zorg = Santé", "zorg = Zut")]
)
def test_an_altered_export_is_refused_and_leaves_nothing(local, old, new):
    lived_in(local)
    text = export(local, "moi").model_dump_json()
    assert old in text
    with pytest.raises(InvalidInputError):
        restore(local, "autre", read_export(text.replace(old, new).encode()))
    assert local.store().households("", 10) == ["moi"]


@pytest.mark.parametrize("data", [b"", b"Date;Montant", b"\x1f\x8bcut"])
def test_another_file_is_no_export(data):
    with pytest.raises(UnreadableInputError):
        read_export(data)


def test_the_stored_ledger_of_this_format_opens_whole(either):
    """`ledger_format_1.json` is never rewritten."""
    for record in json.loads((Path(__file__).parents[2] / "storage/ledger_format_1.json").read_text("utf-8")):
        either.store().put("moi", Record(**record))
    rows = entries(either)
    assert (len(rows), {row.account for row in rows}, len(export(either, "moi").ledger.imports)) == (34, {"Joint"}, 2)
    assert {"Cheval", "Santé", "Énergie et eau"} <= {row.category.name for row in rows}
