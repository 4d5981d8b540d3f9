import json
from pathlib import Path

import pytest

from pecule.budget.months import MonthData
from pecule.services.household.importing.history import undo_import
from pecule.services.household.keeping.months import store_month
from pecule.storage.base import Record
from tests.services.household.stores import add, month_rows, months, said

FORMAT_1 = json.loads((Path(__file__).parents[2] / "storage/format_1.json").read_text("utf-8"))


def march(**fields):
    return MonthData(
        **{"year": 2026, "month": 3, "total_income": 4000, "total_core": 2000, "total_choice": 900} | fields
    )


def test_a_fuller_month_stays_until_it_is_replaced_on_purpose(either):
    store_month(either, "moi", march())
    result = add(either, month_rows(3))
    assert (months(either)[3], result.months) == (march(), [])
    assert said(result, "--replace")
    replacing = add(either, month_rows(3), replace=True)
    assert (months(either)[3].total_income, months(either)[3].has_rows) == (2500, True)
    undo_import(either, "moi", replacing.import_id)
    assert months(either)[3] == march()


def test_it_gives_way_once_the_rows_show_as_much_and_that_is_said(local):
    store_month(local, "moi", march())
    add(local, month_rows(3, "Anne"))
    result = add(local, month_rows(3, "Marc", pay=1500).replace("-800", "-1800"))
    assert (months(local)[3].total_income, months(local)[3].has_rows) == (4000, True)
    assert said(result, "font place à ceux des relevés")


def test_a_ledger_starts_beside_records_of_format_1(either):
    for record in FORMAT_1:
        either.store().put("moi", Record(**record))
    before = months(either)
    add(either, month_rows(1), "2026-11-20; -5; CB LIDL")
    assert {number: months(either)[number] for number in before} == before
    assert [either.store().get("moi", record["key"]) for record in FORMAT_1] == [Record(**one) for one in FORMAT_1]


@pytest.mark.parametrize(
    ("new", "is_kept"),
    [
        ({"coverage": {"accounts": 1, "days": 31}}, True),
        ({"coverage": {"accounts": 2, "days": 20}}, True),
        ({"coverage": {"accounts": 2, "days": 31}, "complete": False}, True),
        ({"coverage": {"accounts": 2, "days": 31}, "total_income": 0}, True),
        ({"total_income": 3500}, True),
        ({"coverage": {"accounts": 2, "days": 31}, "total_income": 3500}, False),
        ({"coverage": {"accounts": 3, "days": 31}}, False),
    ],
)
def test_a_sent_month_does_not_replace_one_that_covers_more(local, new, is_kept):
    old = march(coverage={"accounts": 2, "days": 31})
    store_month(local, "moi", old)
    assert (store_month(local, "moi", march(**new), keep_fuller=True) == old) == is_kept
