import random

import pytest

from pecule.cash.clients.reminder import draft_reminder
from pecule.errors import InvalidInputError
from tests.cash.sample import desk, entry, invoice, on


def receipt(day, amount, text, **more):
    return entry(on(day), amount, "sales", description=text, **more)


def state(receipts, invoices, **more):
    """What each invoice still owes, with a `?` when it is in doubt."""
    return [f"{bill.owed}{'?' if bill.doubts else ''}" for bill in desk(receipts, invoices, **more).bills]


TWO = [invoice("Ames Bakery Ltd", 1200, -40, id="INV-1041"), invoice("Ames Bakery Ltd", 500, -10, id="INV-1042")]


@pytest.mark.parametrize(
    ("receipts", "expected"),
    [
        ([(1200, "TRANSFER INV-1041")], ["0", "500"]),
        ([(1000, "inv1041")], ["200", "500"]),
        ([(1700, "INV-1041 INV-1042")], ["0", "0"]),
        ([(1700, "AMES BAKERY factures 1041/1042")], ["0", "0"]),
        ([(500, "VIR SEPA AMES BAKERY")], ["1200", "0"]),
        ([(1700, "Ames Bakery Limited")], ["0", "0"]),
        ([(700, "Ames Bakery"), (500, "Ames Bakery INV-1041")], ["0", "500"]),
        ([(300, "Ames Bakery"), (900, "Ames Bakery")], ["0", "500"]),
        ([(1700, "INV-1041")], ["0", "500?"]),
        ([(1185, "Ames Bakery")], ["1200?", "500?"]),
        ([(500, "Cheque deposit")], ["1200?", "500?"]),
        ([(1700, "Cheque deposit")], ["1200?", "500?"]),
        ([(500, "Ames Bakery INV-0999")], ["1200?", "500?"]),
        ([(77, "Interest 1041")], ["1200", "500"]),
        ([(1200, "Ames Bakery INV-1041"), (-1200, "Returned item Ames Bakery")], ["1200", "500"]),
    ],
)
def test_a_receipt_settles_only_what_it_surely_pays(receipts, expected):
    assert state([receipt(-5, *one) for one in receipts], TWO) == expected


def test_a_receipt_before_the_invoice_or_from_a_namesake_settles_nothing():
    assert state([receipt(-110, 1200, "Ames Bakery")], TWO) == ["1200", "500"]
    # Ten days before its issue, it may be the same sale, paid on order.
    assert state([receipt(-80, 1200, "Ames Bakery")], TWO) == ["1200?", "500"]
    assert state([receipt(-5, 500, "", client="Ames Transport")], TWO) == ["1200?", "500?"]


def test_a_payment_that_the_invoice_counts_is_not_taken_twice():
    opening = receipt(-90, 1, "interest")
    part_paid = [invoice("Ames", 1200, -40, id="F-204", amountDue=800)]
    assert state([opening, receipt(-30, 400, "F-204")], part_paid) == ["800"]
    assert state([opening, receipt(-30, 400, "Ames")], part_paid) == ["800"]
    assert state([opening, receipt(-30, 400, "F-204"), receipt(-3, 400, "F-204")], part_paid) == ["400"]
    # The difference was a credit note.
    assert state([opening, receipt(-3, 800, "F-204")], part_paid) == ["0"]


def test_last_months_payment_does_not_settle_this_months_equal_invoice():
    invoices = [invoice("Ames", 600, due, status="paid") for due in (-70, -40)] + [invoice("Ames", 600, -10)]
    paid = [receipt(-68, 600, "Ames"), receipt(-38, 600, "Ames")]
    assert state(paid, invoices) == ["0", "0", "600"]
    assert state([*paid, receipt(-8, 600, "Ames")], invoices) == ["0", "0", "0"]
    assert desk(paid, invoices).payers["Ames"].delays == (2, 2)


def test_a_settled_invoice_leaves_the_forecast_and_the_owner_can_lift_a_doubt():
    books = desk([receipt(-5, 1200, "INV-1041"), receipt(-4, 500, "cheque")], TWO)
    assert [item.amount for item in books.look_ahead().scheduled] == [500]
    assert [(match.invoice, match.basis) for match in books.possible_payments] == [("INV-1042", "amount")]
    assert state([receipt(-4, 500, "cheque")], TWO, confirmed_unpaid=["inv 1042"]) == ["1200?", "500"]


@pytest.mark.parametrize(
    ("invoices", "words"),
    [
        ([invoice("Ames", 700, -20)] * 2, "more than once"),
        ([invoice("Ames", 700, -20), invoice("Birch", 50, -3, id="AM-20")], "more than once"),
        ([invoice("Ames", 700, -20, status="Factored")], "Status not understood"),
        ([invoice("Ames", 700, -20, status="En litige")], "In dispute"),
        ([invoice("Ames", 700, -20, status="Partially paid")], "Part paid"),
    ],
)
def test_a_doubt_holds_the_reminder(invoices, words):
    reminder = draft_reminder(desk([], invoices), "Ames")
    assert reminder.total == 700
    assert words in reminder.held[0]


CLIENTS = ["Ames Bakery", "Birch & Sons", "Cole Studio"]


def history(draw, with_strays):
    """Books as they might be exported, some days late, and what each client truly has overdue."""
    invoices, notes, overdue = [], [], dict.fromkeys(CLIENTS, 0)
    receipts = [receipt(-200, 1, "interest")]
    exported, form = -draw.choice([0, 0, 15, 60]), draw.choice(["amountDue", "amountPaid", "status", "nothing"])
    for number in range(101, 101 + draw.randint(1, 7)):
        client, amount, due = draw.choice(CLIENTS), draw.choice([600, 600, 1200, 2400, 3100]), draw.randint(-120, 20)
        record = invoice(client, amount, due, id=f"INV-{number}")
        credit = draw.choice([0, 0, 0, 200])
        if credit:
            note = {"id": f"CN-{number}", "client": client, "amount": credit, "invoice": record["id"]}
            if with_strays and draw.random() < 0.5:
                del note["invoice"]
            notes.append(note | ({"amountLeft": 0} if form == "amountDue" else {}))
        left, recorded = amount - credit, 0
        for _ in range(draw.randint(0, 2)):
            part, day = min(left, draw.choice([left, left, 200, 300])), draw.randint(due - 30, 0)
            if part:
                texts = [client.upper(), record["id"], f"{client} facture {number}"]
                text = draw.choice(texts)
                if with_strays and part == 300 < left:
                    part, text = 300 - number, draw.choice(["Cheque deposit", "Cash", "", "Mr J Dale", "Stripe"])
                receipts.append(receipt(day, part, text))
                left -= part
                recorded += part if day <= exported else 0
        stated = {"amountDue": amount - credit - recorded, "amountPaid": recorded, "status": "unpaid"}
        if recorded:
            stated["status"] = "paid" if recorded == amount - credit else "partial"
        invoices += [record | ({form: stated[form]} if form in stated else {})] * draw.choice([1] * 9 + [2])
        overdue[client] += left if due < 0 else 0
    return desk(receipts, invoices, credit_notes=notes), overdue


@pytest.mark.parametrize(("with_strays", "fewest"), [(False, 400), (True, 250)])
def test_no_reminder_that_can_be_sent_exceeds_what_is_owed(with_strays, fewest):
    sendable = 0
    for seed in (*range(600), 800, 1109, 1211, 1926, 5456, 6924, 7677, 13723, 14570, 20572, 28390):
        books, overdue = history(random.Random(seed), with_strays)
        for client in CLIENTS:
            reminder = draft_reminder(books, client)
            if reminder and not reminder.held:
                sendable += 1
                assert reminder.total <= overdue[client], f"seed {seed}, {client}"
    # Holding every reminder back would pass too.
    assert sendable > fewest


def test_a_retainers_first_payment_may_be_for_the_month_before_the_books():
    invoices = [invoice("Ames", 600, due) for due in (-100, -70, -40, -10, 20)]
    receipts = [receipt(day, 600, "Ames") for day in (-125, -99, -68, -39, -8)]
    assert state(receipts, invoices) == ["0", "0", "0", "0", "600?"]


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("REMISE CHEQUE 004512", ["1200?", "500?"]),
        ("Counter credit", ["1200?", "500?"]),
        ("VIR SEPA RECU acompte", ["1200?", "500?"]),
        ("REMISE CB 0412", ["1200?", "500?"]),
        ("VERSEMENT ESPECES", ["1200?", "500?"]),
        ("", ["1200?", "500?"]),
        ("VIR M JEAN MARTIN", ["1200?", "500?"]),
        ("VIR COLE STUDIO FACTURE 77", ["1200", "500"]),
        ("VIR SEPA DGFIP", ["1200", "500"]),
    ],
)
def test_a_receipt_that_names_no_client_may_be_a_part_of_any_overdue_invoice(label, expected):
    assert state([receipt(-5, 300, label)], TWO) == expected


def test_a_cheque_from_nobody_is_named_and_the_owner_can_rule_it_out():
    cheque = [receipt(-5, 300, "Cheque deposit")]
    assert "300 on" in draft_reminder(desk(cheque, TWO), "Ames Bakery Ltd").held[-1]
    assert state(cheque, TWO, confirmed_unpaid=["INV-1041"]) == ["1200", "500?"]
    assert state([receipt(-150, 310, "Cheque deposit")], TWO) == ["1200", "500"]
    assert state(cheque, [invoice("Ames", 1200, -40, amountPaid=300), TWO[1]]) == ["900", "500"]


def test_a_shortened_number_counts_only_when_the_amount_agrees():
    assert state([receipt(-5, 1700, "INV-1041/42")], TWO) == ["0", "0"]
    assert state([receipt(-5, 1300, "INV-1041 2")], TWO) == ["0", "500?"]


def test_a_shops_takings_and_its_many_customers_hold_no_reminder():
    assert state([receipt(-day, 310 + day, f"REMISE CB {day}") for day in range(1, 9)], TWO) == ["1200", "500"]
    customers = ["Dale", "Evans", "Finch", "Gray", "Hale", "Irwin"]
    assert state([receipt(-5, 310, f"Transfer {name}") for name in customers], TWO) == ["1200", "500"]
    assert state([receipt(-5, 9000, "Transfer Dale")], TWO) == ["1200", "500"]


def test_one_clients_money_may_be_for_another_that_its_label_names():
    invoices = [TWO[0], invoice("Birch", 70, 20)]
    assert state([receipt(-5, 310, "Birch for Ames")], [*invoices, invoice("Ames Tools", 90, 20)])[0] == "1200?"


@pytest.mark.parametrize(
    ("amount", "label", "expected"),
    [
        (310, "Ames Bakery acompte", "1200?"),
        (360, "Ames Bakery", "1200?"),
        (360, "Cheque deposit", "1200?"),
        (310, "Ames Bakery", "1200"),
    ],
)
def test_a_deposit_comes_before_its_invoice(amount, label, expected):
    assert state([receipt(-90, amount, label)], TWO[:1]) == [expected]


def test_a_credit_note_is_not_lost_on_an_invoice_that_was_paid_in_full():
    note = [{"id": "CN-1", "client": "Ames Bakery Ltd", "amount": 120}]
    assert state([receipt(-50, 1200, "INV-1041")], TWO, credit_notes=note) == ["0", "380"]
    assert state([receipt(-50, 1080, "INV-1041")], TWO, credit_notes=note) == ["0", "500"]


def test_an_overpayment_may_lower_an_invoice_issued_after_it():
    assert state([receipt(-50, 1300, "INV-1041")], TWO) == ["0", "500?"]
    assert state([receipt(-55, 1200, "INV-1041"), receipt(-50, 1200, "INV-1041")], TWO) == ["0", "500?"]


@pytest.mark.parametrize("label", ["Ames Bakery", "Cheque deposit"])
def test_a_dated_check_does_not_silence_a_later_receipt(label):
    checked = {"confirmed_unpaid": [f"INV-1041@{on(-15)}"]}
    assert state([receipt(-20, 310, label)], TWO[:1], **checked) == ["1200"]
    assert state([receipt(-20, 310, label), receipt(-5, 90, label)], TWO[:1], **checked) == ["1200?"]
    with pytest.raises(InvalidInputError, match="YYYY-MM-DD"):
        state([], TWO, confirmed_unpaid=["INV-1041@05/06/2026"])


def test_where_only_the_bank_tells_payments_its_rows_must_span_the_invoice():
    def fees(first):
        return [entry(on(first + day), -5, "fees") for day in range(12)]

    assert state(fees(-60), TWO) == ["1200?", "500?"]
    assert state(fees(-60), [TWO[0] | {"status": "unpaid"}, TWO[1]]) == ["1200", "500"]
    assert state(fees(-12), TWO) == ["1200", "500"]
    assert state([*fees(-12), receipt(-3, 500, "INV-1042")], TWO) == ["1200?", "0"]


def test_a_reissued_invoice_may_replace_the_first():
    assert state([], [TWO[0], TWO[1] | {"id": "INV-1041 bis"}]) == ["1200?", "500?"]
    assert state([], [TWO[0] | {"id": "INV-1041A"}, TWO[1] | {"id": "INV-1041B"}]) == ["1200", "500"]
