import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.cash_questions import example_books, questions, reading
from pecule.cash.questions.subjects import vocabulary
from pecule.cash.questions.understanding import understand
from pecule.services.cash.questions import answer_question
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from tests.cash.sample import body, desk, entry, invoice, shop
from tests.support.models import claude_fails, claude_says

INVOICES = [invoice("Ames Retail", 700, -20), invoice("Ames Foods", 50, -3), invoice("Kapoor Traders", 300, 4)]
BOOKS = desk([*shop(), entry("2026-02-12", -80, "Office", description="Toner")], INVOICES, opening_balance=1000)


def ask(question, books=BOOKS):
    return answer_question(books, question, Wiring(Settings()))


def test_the_parser_keeps_its_score_on_the_tuning_set():
    books, rows = example_books(), questions("tuning")
    assert sum(reading(row, books) == row for row in rows) >= 0.95 * len(rows)


@pytest.mark.parametrize(
    ("words", "period"),
    [
        ("in febuary", "February 2026"),
        ("in December", "December 2025"),
        ("in May", "May 2026"),
        ("last month", "May 2026"),
        ("this week", "4–10 Jun 2026"),
        ("in the last 2 weeks", "28 May – 10 Jun 2026"),
        ("since april", "1 Apr – 10 Jun 2026"),
        ("from 3rd of march to april 9", "3 Mar – 9 Apr 2026"),
        ("in Q1", "1 Jan – 31 Mar 2026"),
        ("on 2026-03-04", "4 Mar 2026"),
        ("on 3/4", "4 Mar 2026"),
        ("in July", "July 2025"),
        ("on the 25th", "25 May 2026"),
        ("on monday", "8 Jun 2026"),
        ("if I may be so bold", "None"),
    ],
)
def test_periods(words, period):
    assert str(understand(f"what did we spend {words}?", BOOKS).query.period) == period


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("how much cash have I got", "$7,920"),
        ("balance at the end of January?", "31 Jan 2026 was $1,500"),
        ("wages in feb", "Spending on Salaries in February 2026: $6,000"),
        ("what did we spend on toner", "$80"),
        ("who owes us", "$750 is overdue on 2 invoices"),
        ("what does kapor owe", "owes $300, not yet due"),
        ("june vs may", "$4,000 over 1–10 Jun 2026 against $2,000 over 1–10 May 2026"),
        ("can I make payroll?", "Yes, on this forecast you can cover it. The next Salaries payment, about $6,000"),
        ("can we afford 20k", "No, on this forecast you would be short"),
        ("what will the balance be in September", "The forecast stops on 30 Sep 2026"),
        ("what does ames owe", "could mean Ames Foods and Ames Retail"),
        ("how much does Mehta Traders owe", 'cannot find "Mehta'),
        ("what did I spend on yachts", 'cannot find "yachts"'),
        ("what did we spend in March 2019", "I have nothing in March 2019"),
        ("what did we spend on 31 February", "cannot read"),
        ("compare the last 999 years", "cannot read"),
        ("rent and wages in may", "Rent and on Salaries in May 2026: $7,500"),
        ("kapoor traders or ames foods", "Ames Foods is LOW risk"),
        ("what is over 10 days late", "overdue by more than 10 days: $700"),
        ("which month was best", "the best whole month is March 2026 ($2,500)"),
        ("can I make payroll in September", "The forecast stops"),
        ("what's the weather", "cannot answer that"),
    ],
)
def test_answers(question, said):
    assert said in ask(question).answer


def test_payroll_gets_no_verdict_without_a_balance():
    answer = ask("can I make payroll?", desk(shop())).answer
    assert "cannot tell whether cash will last" in answer
    assert not answer.startswith(("Yes", "No"))


PARTS = "ames kapoor rent toner may 2026 31 999 q4 last next since to AM-20 years 5k"
WORDS = st.sampled_from(PARTS.split()) | st.sampled_from(sorted(vocabulary().words)) | st.text(max_size=5)


@given(st.lists(WORDS, max_size=8), st.booleans())
def test_any_words_get_an_answer(words, is_empty):
    assert ask(" ".join(words), desk() if is_empty else BOOKS).answer.endswith((".", "?"))


def post(api, question):
    status, answer = api("POST", "/cash/ask", body(shop(), INVOICES, question=question))
    assert status == 200
    return answer


def filled(intent, **more):
    return claude_says({"intent": intent, "focus": "none", "client": "", "category": "", "period": ""} | more)


def test_a_model_words_the_answer_and_cannot_change_a_figure(api, claude):
    claude.script(claude_says({"answer": "You are owed $9,999.", "action": "I suggest that you {action}."}))
    answer = post(api, "who owes me money?")
    assert (answer["intent"], answer["source"]) == ("overdue", "mixed")
    assert answer["answer"].startswith("$750 is overdue")
    assert answer["answer"].endswith("I suggest that you chase Ames Retail for the $700 overdue.")


def test_a_model_fills_in_what_the_rules_cannot_read(api, claude):
    claude.script(filled("expenses", category="rent", period="2026-03-01 to 2026-04-30"), claude_fails(400))
    answer = post(api, "tot up the roof over our heads around Easter")
    assert answer["answer"].startswith("Spending on Rent over 1 Mar – 30 Apr 2026: $3,000")


@pytest.mark.parametrize(
    "reply",
    [filled("send_mail"), filled("client", client="Invented Ltd"), filled("summary", period="soon"), claude_fails(400)],
)
def test_a_bad_query_falls_back_to_the_rules(api, claude, reply):
    claude.script(reply)
    assert post(api, "tot up the roof over our heads")["intent"] == "unknown"


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("spending in May excluding rent and payroll", "(excluding Rent and Salaries) in May 2026: none"),
        ("spending in February excluding rent and payroll", "in February 2026: $80"),
        ("spending in May excluding VAT", 'cannot find "VAT"'),
        ("salaires du mois dernier", "Dépenses « Salaries » en mai 2026 : 6 000"),
        ("how much did we invoice Kapoor", "Amounts invoiced to Kapoor Traders"),
        ("overdue invoices except Ames Foods", "(excluding Ames Foods): $700"),
        ("what if Kapoor never pays", "Kapoor Traders never pays its $300"),
        ("can I hire someone at 3000 a month", "$3,000 out each month"),
        ("can we afford a van for 2000", "The forecast stops on 9 Sep 2026"),
        ("what bills are coming up", "Rent ($1,500, 1 Jul 2026)"),
        ("who owes us for rent", "cannot"),
    ],
)
def test_no_word_is_dropped(question, said):
    assert said in " ".join(ask(question).answer.split())


def test_days_to_pay_and_double_charges():
    settled = [
        invoice("Orme", 100, -40, delay=20),
        invoice("Orme", 100, -30, delay=10),
        invoice("Pin", 90, -9, delay=0),
    ]
    books = desk([entry(f"2026-06-0{day}", -49, "Software", description="Cloud") for day in (2, 3)], settled)
    assert "40 days after issue, or 10 days after the due date" in ask("average days to pay", books).answer
    assert ask("who is the slowest payer", books).answer.startswith("The slowest payer is Orme")
    assert "Cloud, $49, on 2 Jun 2026 and 3 Jun 2026" in ask("were we charged twice", books).answer


@pytest.mark.parametrize(
    ("first", "client"),
    [
        ("what does Ames Foods owe", "Ames Foods"),
        ("what does Kapoor owe", None),
        ("who owes us", None),
        ("what does Mehta owe", None),
        ("what is my balance", None),
    ],
)
@pytest.mark.parametrize("then", ["remind them", "relance-les", "send them a reminder"])
def test_them_is_the_client_just_asked_about_and_no_other(first, then, client):
    answer = answer_question(BOOKS, then, Wiring(Settings()), ask(first).context)
    assert (answer.reminder.client if answer.reminder else None) == client


@pytest.mark.parametrize(
    ("question", "intent", "focus"),
    [
        ("how much did we collect in May", "summary", "income"),
        ("which invoices are not overdue", "overdue", "upcoming"),
        ("which clients have never paid late", "risk", "reliable"),
        ("combien on doit encaisser en juillet", "overdue", "receipts"),
        ("combien de loyer à payer", "forecast", "payables"),
        ("il nous reste combien", "balance", None),
        ("which expenses can I trim", "expenses", None),
        ("who doesn't owe us anything", "unknown", None),
        ("what was overdue at the end of April", "unknown", None),
        ("total HT facturé en mai", "unknown", None),
        ("have we reminded Kapoor", "unknown", None),
        ("can we afford 2000 without touching the rent", "unknown", None),
    ],
)
def test_one_small_word_makes_another_question(question, intent, focus):
    query = understand(question, BOOKS).query
    assert (query.intent, query.focus) == (intent, focus)


def test_staff_are_not_suppliers():
    assert "(excluding Salaries) in May 2026: $1,500" in ask("how much did we pay suppliers in May").answer


def test_a_follow_up_may_change_only_the_measure():
    again = answer_question(BOOKS, "how many times?", Wiring(Settings()), ask("rent since April").context)
    assert (again.query.category, again.query.rows.measure) == ("Rent", "count")
