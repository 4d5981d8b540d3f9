"""An owner's questions that one word turns into another."""

import pytest

from pecule.services.cash.questions import answer_question
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from tests.cash.sample import desk, entry, invoice, shop

INVOICES = [invoice("Ames Retail", 700, -20), invoice("Bell Foods", 50, -3), invoice("Kapoor Traders", 300, 18)]
BOOKS = desk(shop(), INVOICES, opening_balance=1000)


def ask(question):
    return answer_question(BOOKS, question, Wiring(Settings()))


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("how many invoices are still open", "$1,050 owed in all, on 3 invoices"),
        ("invoices due before the end of July", "$300 falls due"),
        ("how long will the cash last", "stops on 9 Sep 2026"),
        ("did we spend more than 5000 on wages in May", "So yes: $1,000 more than $5,000"),
        ("how much is the rent", "at present $1,500 a month"),
        ("has AM-20 been paid?", "20 days overdue"),
        ("how much of our spending is rent", "23.1% of spending"),
        ("remind Ames and Bell", "ask again with one of them"),
        ("I am a bit nervous, who owes us?", 'took no account of "I am a bit nervous"'),
    ],
)
def test_the_answer_is_the_one_asked_for(question, said):
    assert said in ask(question).answer


@pytest.mark.parametrize(
    ("question", "value"),
    [("who is our best customer", 400), ("how much did Ames buy in May", 400), ("average payout", 900)],
)
def test_money_in_is_told_from_its_party_or_its_label(question, value):
    takings = entry("2026-05-04", 900, "sales", description="Card payout")
    books = desk([takings, entry("2026-05-06", 400, "wholesale", client="Ames Retail")], INVOICES)
    assert answer_question(books, question, Wiring(Settings())).facts[0].value == value


@pytest.mark.parametrize(
    ("question", "intent"),
    [
        ("break down May expenses", "expenses"),
        ("add up May spending", "expenses"),
        ("is spending down this month", "compare"),
        ("what is our margin on wholesale", "unknown"),
        ("is Ames profitable", "unknown"),
        ("is wholesale bigger than card sales", "unknown"),
        ("is wholesale bigger than sales", "compare"),
    ],
)
def test_a_word_that_fits_another_question_does_not_choose_it(question, intent):
    takings = entry("2026-05-04", 900, "sales", description="Card payout")
    books = desk([*shop(), takings, entry("2026-05-06", 400, "wholesale", client="Ames Retail")], INVOICES)
    assert answer_question(books, question, Wiring(Settings())).intent == intent


def test_what_is_to_pay_in_one_category_comes_before_all_the_bills():
    assert ask("combien je dois payer de loyer le mois prochain").facts[0].value == 1500


def test_the_lowest_balance_is_that_of_the_lowest_evening():
    lowest = min(BOOKS.balance_on(item.date) for item in BOOKS.transactions if item.date.month == 5)
    assert ask("what was our lowest balance in May").facts[0].value == lowest


@pytest.mark.parametrize(
    "question",
    [
        "what did we spend on trains",
        "how many quotes did we send",
        "write off Ames's invoice",
        "what if everyone pays on time",
        "how much did Ames owe at the end of May",
        "quelles factures ont été annulées",
        "TVA collectée en mai",
        "has invoice 9999 been paid?",
        "est-ce que je dois passer en SAS ?",
        "how much rent will we pay next year",
        "invoiced versus collected in May",
    ],
)
def test_what_would_be_another_questions_answer_is_declined(question):
    assert ask(question).facts[0].id == "cannot_answer"


@pytest.mark.parametrize(
    ("question", "measure"),
    [("3 plus grosses dépenses", "largest"), ("top 5 expenses", "largest"), ("our three biggest costs", "rank")],
)
def test_a_number_of_expenses_is_payments_and_costs_are_kinds(question, measure):
    assert ask(question).query.rows.measure == measure


@pytest.mark.parametrize(
    "question",
    ["how much did each employee earn", "which invoices were paid on time", "Ames's first invoice", "small expenses"],
)
def test_a_word_that_would_have_no_effect_is_sent_back(question):
    assert ask(question).intent == "unknown"


def test_a_week_of_sales_leaves_spending_out():
    assert ask("ventes de la semaine dernière").query.rows.flow == "in"


SETTLED = desk(
    shop(),
    [*INVOICES, invoice("Ames Retail", 400, -60, delay=9), invoice("Bell Foods", 90, -50, delay=0)],
    opening_balance=1000,
)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("payments over 1800 in May", "$6,000, in 1 payment"),
        ("which invoices were paid late", "1 of the 2 settled. Longest delay first: AM-60 (Ames Retail, $400, 9 days)"),
        ("which invoices did Bell pay late", "0 of the 1 settled"),
        ("which invoices were not paid late", "cannot answer"),
        ("biggest expense in May", "the largest: 25 May 2026"),
        ("show me Ames's invoices", "AM-60"),
        ("chase the oldest invoice", "Whom do you mean"),
        ("remind the smallest debtor", "Whom do you mean"),
        ("how much did we spend on rent with Ames", "ask again with one of them"),
    ],
)
def test_payments_invoices_and_reminders_are_the_ones_meant(question, said):
    assert said in answer_question(SETTLED, question, Wiring(Settings())).answer


def test_them_is_the_rows_after_a_sum():
    context = ask("wages since January").context
    listed = answer_question(BOOKS, "list them", Wiring(Settings()), context)
    assert listed.query.rows.measure == "list"
    assert "$30,000, in 5 payments" in listed.answer
