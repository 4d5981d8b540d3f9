import datetime as dt
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pecule.budget.months import MonthData
from pecule.errors import InvalidInputError
from tests.ledger.bank_files import imported, monthly, plain_months


def warned(result, words):
    return any(words in " ".join(warning.split()) for warning in result.warnings)


def test_unknown_spending_is_choice_and_is_shown():
    result = imported("2026-03-02; -60; CB LIDL\n2026-03-03; -25; CB ZORG 03/03\n2026-03-09; -15; CB ZORG 09/03")
    assert [(row.category, row.bucket) for row in result.transactions[1:]] == [(None, "choice")] * 2
    assert result.months[0].category_breakdown == {"Courses": 60, "Non classé": 40}
    assert result.unknown.percentage == 40
    assert [(item.pattern, item.count, item.amount) for item in result.unknown.largest] == [("zorg", 2, 40)]
    assert warned(result, "40 % des dépenses ne sont pas classées")


def test_whole_household_gets_no_warning():
    assert imported(plain_months(3)).warnings == []


@pytest.mark.parametrize(
    ("rows", "sign"),
    [
        (plain_months(3, pay=[]), "aucun revenu en janvier 2026, février 2026 et mars 2026"),
        (plain_months(3, pay=9000), "très peu de dépenses"),
        (plain_months(3) + monthly(5, [-900] * 3, "VIR COMPTE JOINT"), "2 700 € virés vers vos autres comptes"),
    ],
)
def test_files_that_look_like_part_of_the_money(rows, sign):
    assert warned(imported(rows), sign)


def test_rows_outside_the_century_make_no_month():
    result = imported("1999-12-31; -5; LIDL\n2026-03-02; -6; LIDL")
    assert ([row.line for row in result.skipped], [month.key for month in result.months]) == ([2], ["2026-03"])


def test_pay_may_slip_out_of_the_century():
    result = imported("2000-01-02; 900; SALAIRE\n2000-01-31; 900; SALAIRE\n2000-02-29; 900; SALAIRE")
    assert [(month.key, month.total_income) for month in result.months] == [("2000-01", 900), ("2000-02", 900)]


def test_sums_past_the_limit_are_refused_clearly():
    with pytest.raises(InvalidInputError):
        imported(monthly(9, [-900_000_000_000] * 3, "PRLV EDF"))


def test_extra_pay_under_a_category_of_one_s_own():
    result = imported(plain_months(4, [2400] * 3 + [4800]), rules="acme = Paie (income)")
    assert result.months[-1].smoothed.total_income == 2600


def test_months_survive_the_trip_through_json():
    for month in imported(plain_months(4) + "2026-04-15; -1200; PRLV DGFIP TAXE FONCIERE").months:
        assert MonthData.model_validate_json(month.model_dump_json()) == month


LABELS = [
    "VIR SALAIRE",
    "VIR LIVRET A",
    "CB NETFLIX",
    "AVOIR NETFLIX",
    "TAXE FONCIERE",
    "AGIOS",
    "13EME MOIS",
    "x" * 400,
]
ROWS = st.tuples(
    st.dates(dt.date(2026, 1, 1), dt.date(2026, 6, 30)) | st.dates(dt.date(1990, 1, 1), dt.date(2100, 12, 31)),
    st.sampled_from(["-2000.00", "-9.99", "-0.01", "9.99", "2000.00", "-999999999.00"]),
    st.sampled_from(LABELS),
)


@given(st.lists(ROWS, min_size=1, max_size=40))
def test_months_add_up_to_the_transactions(rows):
    result = imported("\n".join("; ".join(map(str, row)) for row in rows))
    for month in result.months:
        counted = [row for row in result.transactions if row.month == month.key]
        assert month.total_income == sum(row.amount for row in counted if row.bucket == "income")
        for bucket in ("core", "choice"):
            lines = [
                amount for name, amount in month.category_breakdown.items() if month.category_buckets[name] == bucket
            ]
            paid = -sum((row.amount for row in counted if row.bucket == bucket), Decimal(0))
            assert getattr(month, f"total_{bucket}") == sum(lines) == paid
