import pytest

from pecule.cash.ahead.plans import LatePayment, PlannedItem, WhatIf
from tests.cash.sample import body, desk, entry, invoice, on, report, shop

INVOICES = [invoice("Ames", 3000, 5), invoice("Birch", 700, 50)]


def gaps(what_if):
    """What it changes on days 20, 45 and 91."""
    books = desk(shop(), INVOICES, opening_balance=0)
    plain, supposed = books.look_ahead().days, books.look_ahead(what_if=what_if).days
    return [supposed[day - 1].balance - plain[day - 1].balance for day in (20, 45, 91)]


def test_a_quarter_starts_as_the_30_days_do_and_sees_every_payroll():
    books = desk(shop(), INVOICES, opening_balance=0)
    quarter = books.look_ahead()
    assert quarter.days[:30] == books.forecast.days
    assert [str(item.date) for item in quarter.scheduled if item.amount == -6000] == [
        f"2026-0{month}-25" for month in (6, 7, 8)
    ]
    assert quarter.days[-1].balance == 7000 + 13 * 2000 + 3700 - 3 * 7500


@pytest.mark.parametrize(
    ("what_if", "expected"),
    [
        (WhatIf(late=[LatePayment(client="ames")]), [-3000, -3000, -3000]),
        (WhatIf(late=[LatePayment(client="Ames", days=30)]), [-3000, 0, 0]),
        (WhatIf(items=[PlannedItem(label="Van", date=on(0), amount=-9000)]), [-9000, -9000, -9000]),
        (WhatIf(items=[PlannedItem(label="Hire", date=on(25), amount=-100, every="month")]), [0, -100, -300]),
    ],
)
def test_a_what_if_moves_the_balance_by_its_amount(what_if, expected):
    assert gaps(what_if) == expected


def test_a_supplier_bill_stands_for_its_usual_payment_and_the_bank_settles_it():
    usual = [entry(f"2026-0{month}-20", -400, "Stock", client="Mill") for month in range(1, 6)]
    bills = [invoice("Mill", 400, 12), invoice("Forge", 250, -3), invoice("Quarry", 90, -9)]
    made = report([*usual, entry(on(-1), -90, "Stone", description="QUARRY LTD")], supplier_bills=bills)
    assert [(str(item.date), item.amount) for item in made.forecast.scheduled] == [(on(1), -250), (on(12), -400)]
    assert made.overdue.total == 0


def test_the_route_gives_weeks_plans_and_where_it_ends(api):
    planned = [{"label": "VAT", "date": on(40), "amount": -5000}, {"label": "Pay", "date": on(15), "amount": -6000}]
    _, answer = api("POST", "/cash/report", body(shop(), balance=900, weeks=13, planned=planned))
    forecast = answer["forecast"]
    assert (len(forecast["weeks"]), forecast["ends_on"], answer["past"][-1]["balance"]) == (13, on(91), 900)
    assert forecast["weeks"][5]["dated_out"] == 5000
    assert "The forecast stops on 9 Sep 2026" in answer["summary"]
    assert answer["warnings"] == ["Planned items that look like a regular payment, and are counted on top of it: Pay."]


def test_a_what_if_on_an_unknown_client_is_refused(api):
    status, answer = api("POST", "/cash/report", body([], INVOICES, what_if={"late": [{"client": "Amis"}]}))
    assert (status, answer["error"]["message"]) == (404, "No client is called 'Amis'. The books have Ames.")
