import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cash.sample import body, entry, invoice, on, report, shop


def test_the_route_gives_the_figures(api):
    invoices = [invoice("Ames", 700, -40, status="unpaid"), invoice("Birch", 300, 0, status="overdue")]
    status, answer = api("POST", "/cash/report", body(shop(), invoices, opening_balance=500))
    assert status == 200
    assert answer["totals"] == {"income": 46000, "expenses": 39000, "net": 7000}
    assert (answer["balance"], answer["balance_kind"]) == (7500, "balance")
    assert answer["expenses_by_category"] == {"Salaries": 30000, "Rent": 9000}
    assert (answer["overdue"], answer["upcoming"]) == ({"count": 1, "total": 700}, {"count": 1, "total": 300})
    assert [band["total"] for band in answer["ageing"]] == [300, 0, 700, 0, 0]
    assert [day["date"] for day in answer["forecast"]["days"]] == [on(day) for day in range(1, 31)]
    assert answer["forecast"]["lowest_balance"] == min(day["balance"] for day in answer["forecast"]["days"])


def test_without_an_opening_balance_nothing_is_called_a_balance():
    made = report([entry(on(-1), -215500, "stock")], currency=None)
    assert made.summary.startswith("Your net flow is -₹2,15,500")
    assert (made.balance_kind, made.forecast.runs_out_on) == ("net_flow", None)


@pytest.mark.parametrize(("currency", "text"), [("usd", "$1,234.50"), ("EUR", "234,50\xa0€"), ("BRL", "1.234,50")])
def test_money_follows_the_currency(currency, text):
    assert text in report(opening_balance="1234.5", currency=currency).summary


def test_a_part_month_is_compared_with_the_same_days():
    month = report([*shop(), entry("2026-05-04", -800, "repairs")]).comparisons[0]
    assert (str(month.current.period), str(month.previous.period)) == ("1–10 Jun 2026", "1–10 May 2026")
    assert [(driver.category, driver.change) for driver in month.drivers] == [("sales", 2000), ("repairs", -800)]


@given(st.integers(-100, 0))
def test_nothing_dated_later_changes_the_report(offset):
    delays = {-120: 12, -90: 25, -60: 18, -30: 20, -10: 25, 5: 3}
    invoices = [invoice("Ames", 900, due, delay, status="paid") for due, delay in delays.items()]
    metrics = [{"weekEndDate": on(1), "revenue": 5}]
    as_of = on(offset)
    known = [
        item if item["paymentHistory"][0] <= as_of else {**item, "paymentHistory": [], "status": "unpaid"}
        for item in invoices
        if item["issueDate"] <= as_of
    ]
    earlier = [item for item in shop() if item["date"] <= as_of]
    assert report(shop(), invoices, as_of=as_of, metrics=metrics) == report(earlier, known, as_of=as_of)


def test_what_is_owed_follows_payments_and_not_labels():
    made = report(
        [],
        [
            invoice("Ames", 100, -20, 2, status="overdue"),
            invoice("Birch", 200, -20, 2, amountPaid=150),
            invoice("Cole", 400, -20, status="void"),
            invoice("Dunn", 800, -20, status="Paid"),
        ],
    )
    assert [(item.client, item.amount) for item in made.open_invoices] == [("Birch", 50)]
    assert sum(name in " ".join(made.warnings) for name in ("AM-20", "CO-20", "DU-20")) == 3


def test_the_ledger_wins_over_weekly_metrics():
    made = report(shop(), metrics=[{"weekEndDate": on(0), "revenue": 9000}, {"weekEndDate": on(-7), "revenue": 2000}])
    assert made.weekly[-1].income == 2000
    assert "1 of 2 weeks" in made.warnings[0]


def anomalies(transactions, invoices=()):
    return [(one.kind, str(one.date), one.amount, one.usual) for one in report(transactions, invoices).anomalies]


def test_spikes_drops_and_missing_items_are_found_when_they_matter():
    changed = {"2026-04-25": 9000, "2026-05-18": 300}
    books = [{**item, "amount": changed.get(item["date"], item["amount"])} for item in shop()]
    books = [item for item in books if item["category"] != "Rent" or item["date"] not in ("2026-03-01", "2026-06-01")]
    stamps = [entry(on(-7 * week), -5 if week else -50, "stamps") for week in range(8)]
    assert anomalies(shop() + stamps) == []
    assert anomalies(books) == [
        ("missing", "2026-06-01", 0, 1500),
        ("drop", "2026-05-18", 300, 2000),
        ("spike", "2026-04-25", 9000, 6000),
    ]
    assert ("missing", "2026-03-01") in [(one.kind, str(one.date)) for one in report(books, as_of=on(-30)).anomalies]


def test_a_large_payment_in_a_new_category_is_news_while_it_is_recent():
    assert anomalies([*shop(), entry(on(-6), -4000, "equipment")]) == [("new", on(-6), 4000, 0)]
    assert anomalies([*shop(), entry(on(-6), -40, "equipment")]) == []
    assert anomalies([*shop(), entry(on(-95), -4000, "equipment")]) == []


def test_a_week_without_takings_is_a_drop():
    draw = random.Random(4)
    [found] = anomalies([entry(on(-age), draw.randint(280, 320), "till") for age in range(7, 70)])
    assert found[:3] == ("drop", on(0), 0)


def test_a_large_invoice_being_paid_is_no_spike():
    books = [*shop(), entry(on(-4), 9000, "sales", client="Ames")]
    assert anomalies(books)
    assert not anomalies(books, [invoice("Ames", 9000, -5, 1)])


@pytest.mark.parametrize(
    ("change", "status", "word"),
    [
        ({"transactions": [entry(on(0), 5, "x", currency="EUR")]}, 422, "EUR, USD"),
        ({"transactions": [{**entry(on(0), 5, "x"), "amount": -5}]}, 422, "negative"),
        ({"invoices": [invoice("Ames", 5, 0, issueDate=on(9))]}, 422, "before issueDate"),
        ({"as_of": "9999-12-31"}, 422, "2100"),
        ({"currency": "ZZZ"}, 422, "ISO 4217"),
        ({"metrics": [{"weekEndDate": on(0)}] * 2001}, 413, "2000"),
    ],
)
def test_bad_books_are_refused_by_name(api, change, status, word):
    code, answer = api("POST", "/cash/report", body() | change)
    assert code == status
    assert word in answer["error"]["details"][0]["message"]
