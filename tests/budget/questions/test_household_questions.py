import datetime as dt
import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.household_questions import example_household, questions, reading, verdict
from pecule.budget.questions.records import EXAMPLES, HouseholdQuestion
from pecule.budget.questions.subjects import vocabulary
from pecule.services.household.ask import ask
from pecule.services.household.importing.imports import add_files
from pecule.services.household.keeping.ledger import HouseholdLedger
from pecule.services.household.keeping.months import stored_months
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.statements.bank.options import ReadOptions
from tests.support.models import claude_says

TODAY = dt.date(2026, 11, 30)
STATEMENT = """Date;Libellé;Montant
01/09/2026;PRLV SEPA FONCIA LOYER;-700,00
05/09/2026;CB LIDL;-40,00
12/09/2026;CB MCDONALDS;-12,50
01/10/2026;PRLV SEPA FONCIA LOYER;-700,00
03/10/2026;CB ZALANDO;-90,00
06/10/2026;CB UBER EATS;-25,00
07/10/2026;CB UBER TRIP;-14,00
10/10/2026;CB LIDL;-60,00
15/10/2026;AVOIR CB ZALANDO;30,00
20/10/2026;VIR VERS LIVRET A;-100,00
31/10/2026;CB BOULANGERIE DU PORT;-4,20
"""


@pytest.fixture(scope="module")
def wiring(tmp_path_factory):
    made = example_household(tmp_path_factory.mktemp("home"))
    add_files(made, "small", [("compte.csv", STATEMENT.encode())], ReadOptions())
    return made


def asked(wiring, question, name="small", context=None):
    return ask(wiring, name, HouseholdQuestion(question=question, context=context), TODAY)


def plain(text):
    return " ".join(text.split())


def test_the_rules_keep_their_score_on_the_tuning_set(wiring):
    verdicts = [verdict(reading(row["question"], wiring), row["reading"]) for row in questions("tuning")]
    assert verdicts.count("right") >= 0.97 * len(verdicts)


@pytest.mark.parametrize(
    ("question", "value", "said"),
    [
        ("combien en restos depuis septembre", "37.50", "« Restaurants » du 1er septembre au 31 octobre 2026"),
        ("combien en restos depuis juin", "37.50", "ne commencent que le 1er septembre 2026"),
        ("combien en restos depuis octobre", "25.00", "s’arrêtent au 31 octobre 2026"),
        ("dépenses d'octobre hors loyer", "163.20", "(hors Loyer)"),
        ("combien chez zalndo", "60.00", "90 € payés, 30 € remboursés"),
        ("combien chez uber", "14.00", "Non comptés ici : 25 € versés (Uber Eats)"),
        ("combien de pain", "4.20", "Boulangerie"),
        ("combien j'ai mis de côté", "100.00", "mises de côté"),
        ("how much at Lidl in October vs September", "20.00", "€60 in October 2026 against €40 in September 2026"),
        ("combien chez Auchan", "0", "aucune opération"),
    ],
)
def test_an_answer_gives_its_figure_and_says_what_it_counted(wiring, question, value, said):
    answer = asked(wiring, question)
    assert float(answer.value) == float(value)
    assert said in plain(answer.answer)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("combien en restos avec mes collègues", "« collègues »"),
        ("combien chez Total", "« Total »"),
        ("combien je n'ai pas dépensé en restos", "« pas »"),
        ("dépenses hors essence chez Lidl", "Je ne sais pas appliquer"),
        ("combien en mars", "aucune donnée en mars 2026"),
        ("combien le 31 février", "cette date"),
        ("faut-il investir en bourse ?", "pas de conseil en placement"),
        ("puis-je me permettre un vélo ?", "quel prix"),
    ],
)
def test_what_is_not_understood_gets_no_figure(wiring, question, said):
    answer = asked(wiring, question)
    assert (answer.intent, answer.value, answer.transactions) == ("unknown", None, [])
    assert said in plain(answer.answer)


def test_follow_ups_change_one_thing_at_a_time(wiring):
    context, values = None, []
    for question in ("combien chez Lidl en octobre", "et le mois d'avant ?", "et en restos ?", "combien de loyer ?"):
        answer = asked(wiring, question, context=context)
        context = answer.context
        values.append(answer.value)
    assert values == [60, 40, 12.5, 1400]


def test_a_months_spending_is_the_reports(wiring):
    [october] = [month for month in stored_months(wiring, "example") if month.month == 10]
    assert asked(wiring, "dépenses d'octobre", "example").value == october.total_core + october.total_choice


@pytest.mark.parametrize("question", [*EXAMPLES["fr"], *EXAMPLES["en"]])
def test_every_example_is_answered_in_its_language(wiring, question):
    answer = asked(wiring, question, "example")
    assert answer.value is not None
    assert question in EXAMPLES[answer.language]


def test_a_purchase_is_set_against_what_is_left(wiring):
    left = asked(wiring, "combien me reste-t-il ?", "example").value
    answer = asked(wiring, f"puis-je me permettre {int(left) + 100} € ?", "example")
    assert answer.answer.startswith("Non")
    assert answer.value == left - int(left) - 100


def test_old_months_are_read_only_for_a_question_about_them(wiring, monkeypatch):
    lines = [f"05/03/{year};CB LIDL;-10,00" for year in range(2020, 2027)]
    add_files(wiring, "long", [("compte.csv", "\n".join(["Date;Libellé;Montant", *lines]).encode())], ReadOptions())
    read, entries = [], HouseholdLedger.entries
    monkeypatch.setattr(HouseholdLedger, "entries", lambda *given: read.append(given[1].year) or entries(*given))
    assert asked(wiring, "combien chez Lidl en mars 2026", "long").value == 10
    assert min(read) == 2025


PARTS = "lidl restos hors mars 2026 31 999 € t3 dernier depuis et , plus que solde permettre 0 livret"
WORDS = st.sampled_from(PARTS.split()) | st.sampled_from(sorted(vocabulary().words)) | st.text(max_size=4)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.lists(WORDS, max_size=8))
def test_any_words_get_an_answer_or_a_decline_with_no_figure(wiring, words):
    answer = asked(wiring, " ".join(words))
    assert answer.answer
    assert answer.intent != "unknown" or answer.value is None


def filled(**fields):
    empty = {"answerable": True, "measure": "total", "flow": "out", "group_by": "none"}
    return claude_says(empty | {"subject": "", "excluded": "", "period": ""} | fields)


@pytest.mark.parametrize(
    ("reply", "value"),
    [(filled(subject="restaurants"), 25), (filled(subject="Chez Inventé"), None), (filled(answerable=False), None)],
)
def test_a_model_may_fill_in_a_query_that_the_ledger_bears_out(claude, reply, value):
    claude.script(reply)
    wiring = Wiring(Settings.from_environment(os.environ))
    add_files(wiring, "small", [("compte.csv", STATEMENT.encode())], ReadOptions())
    answer = asked(wiring, "mes gueuletons d'octobre")
    assert (answer.value, answer.source) == (value, "model" if value else "rules")


def test_the_command_and_the_route_give_the_same_answer(pecule, api):
    Path("compte.csv").write_text(STATEMENT, encoding="utf-8")
    pecule("import", "compte.csv", "--household", "small")
    question = "combien chez Lidl en octobre"
    printed = json.loads(pecule("ask", question, "--household", "small", "--as-of", str(TODAY), "--json").out)
    assert api("POST", "/households/small/ask", {"question": question, "as_of": str(TODAY)}) == (200, printed)
    listed = json.loads(pecule("transactions", "--household", "small", "--json").out)["transactions"]
    assert [row["amount"] for row in listed if row["id"] in printed["transactions"]] == [-60]
    assert api("POST", "/households/small/ask", {"question": question, "context": "{"})[0] == 422
