"""Questions that one small word turns into another."""

import datetime as dt

import pytest

from benchmarks.household_questions import example_household
from pecule.budget.questions.records import HouseholdQuestion
from pecule.services.household.ask import ask
from pecule.services.household.importing.imports import add_files
from pecule.statements.bank.options import ReadOptions
from tests.budget.questions.support import asking

STATEMENT = """Date;Libellé;Montant
01/09/2026;PRLV SEPA FONCIA LOYER;-700,00
02/09/2026;VIR SEPA SALAIRE ACME;2000,00
03/09/2026;PRLV SEPA FONCIA APPEL DE FONDS;-180,00
05/09/2026;CB LIDL;-40,00
09/09/2026;CB LIDL;-25,00
16/09/2026;CB SNC LE MARIGNY;-12,50
17/09/2026;CB FDJ;-6,00
18/09/2026;COMMISSION D'INTERVENTION;-8,00
19/09/2026;INTERETS DEBITEURS;-3,10
20/09/2026;VIR VERS LIVRET A;-100,00
22/09/2026;VIR SEPA ANNIV THOMAS;-30,00
10/10/2026;CB LIDL;-60,00
31/10/2026;CB LIDL;-4,20
"""


@pytest.fixture(scope="module")
def asked(tmp_path_factory):
    return asking(tmp_path_factory.mktemp("home"), dt.date(2026, 10, 31), compte=STATEMENT)


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("on a mis combien de côté en septembre", "100"),
        ("le loyer de septembre", "700"),
        ("clopes en septembre", "12.5"),
        ("combien en commissions d'intervention", "8"),
        ("jvoudrais savoir ce que jai depensé chez lidl en septembre", "65"),
        ("lidl les 5 premiers jours de septembre", "40"),
        ("lidl la 2e semaine de septembre", "25"),
        ("Lidl in the last 3 days of October", "4.2"),
        ("on a pas mal dépensé chez lidl en octobre, non ?", "64.2"),
    ],
)
def test_the_figure_is_the_one_asked_for(asked, question, value):
    assert float(asked(question).value) == float(value)


@pytest.mark.parametrize(
    "question",
    [
        "je peux me permettre 500 € si je perds mon emploi ?",
        "je peux acheter 2 billets à 300 € ?",
        "je peux acheter pour 1000 € d'actions ?",
        "je peux me permettre un loyer de 1200 € ?",
        "je peux me payer une voiture à 15000 € à crédit ?",
        "est-ce que j'aurais pu me payer 800 € en septembre ?",
        "combien Thomas a dépensé ?",
        "le salaire de Thomas",
        "how many hours at Lidl",
        "combien va coûter l'essence l'an prochain ?",
    ],
)
def test_what_would_be_another_questions_answer_is_declined(asked, question):
    assert asked(question).intent == "unknown"


@pytest.mark.parametrize(
    "question", ["si j'achète une trottinette à 400 € ça passe ?", "je peux m'offrir une télé 55 pouces à 400 € ?"]
)
def test_the_thing_bought_may_be_any_word(asked, question):
    query = asked(question).query
    assert (query.intent, query.amount) == ("afford", 400)


def test_a_no_corrects_the_last_question(asked):
    assert asked("non, en septembre", asked("lidl en octobre").context).value == 65


def test_a_question_with_no_telling_word_is_answered_in_french(asked):
    assert asked("total lidl 2026").language == "fr"


@pytest.mark.parametrize(
    "question",
    [
        "combien j'ai dépensé pour mon frère",
        "how much on running in September",
        "combien en montres en septembre",
        "mes petites dépenses de septembre",
        "combien elle a dépensé en septembre",
        "la dernière grosse dépense",
        "la plus grosse dépense de chaque mois",
        "panier moyen par magasin",
        "dépenses par commerçant et par compte",
        "how many different shops in September",
        "plus grosse dépense d'octobre vs septembre",
        "dépenses après le 10 en septembre",
    ],
)
def test_a_word_that_would_have_no_effect_is_sent_back(asked, question):
    assert asked(question).intent == "unknown"


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("Lidl jusqu'au 15 octobre ce mois-ci", "60"),
        ("Lidl en 2026 avant octobre", "65"),
        ("Lidl septembre octobre", "129.2"),
        ("combien chez Lidl récemment", "64.2"),
        ("juste pour savoir, combien chez Lidl", "129.2"),
        ("liste des paiements de plus de 500 euros", "700"),
    ],
)
def test_each_limit_narrows_the_sum(asked, question, value):
    assert float(asked(question).value) == float(value)


def test_what_was_bought_is_listed(asked):
    assert asked("qu'est-ce que j'ai acheté chez Lidl ?").answer.count("\n- ") == 4


def test_a_town_is_not_counted_from_the_few_labels_that_give_it(tmp_path):
    wiring = example_household(tmp_path)
    rows = "Date;Libellé;Montant\n05/09/2026;CB LIDL NANTES;-40,00\n06/09/2026;CB ZARA NANTES;-25,00\n"
    add_files(wiring, "town", [("compte.csv", rows.encode())], ReadOptions())
    question = HouseholdQuestion(question="combien j'ai dépensé à Nantes")
    assert "où un achat a eu lieu" in ask(wiring, "town", question, dt.date(2026, 9, 30)).answer


def test_a_benefit_is_not_passed_off_as_the_next_pay(tmp_path):
    wiring, rows = example_household(tmp_path), ["Date;Libellé;Montant"]
    for month in range(5, 10):
        rows += [f"05/0{month}/2026;VIR SEPA CAF DU NORD;470,00", f"28/0{month}/2026;VIR SEPA SALAIRE ACME;900,00"]
    add_files(wiring, "both", [("compte.csv", "\n".join(rows).encode())], ReadOptions())
    answer = ask(wiring, "both", HouseholdQuestion(question="quand tombe ma prochaine paie"), dt.date(2026, 9, 30))
    assert "Ce n’est pas votre paie" in answer.answer
