"""Names that are a person's or an account's, and kinds of spending that labels do not tell."""

import datetime as dt
from decimal import Decimal

import pytest

from tests.budget.questions.support import asking

CURRENT = """Date;Libellé;Montant
01/09/2026;VIR SEPA ACME SALAIRE;2000.00
02/09/2026;CB LIDL;-80.00
05/09/2026;ECHEANCE PRET IMMOBILIER;-900.00
05/09/2026;VIR SEPA CAF DU NORD;140.00
08/09/2026;PRLV SEPA EDF CLIENT MARTIN JULIEN;-70.00
09/09/2026;PRLV SEPA PACIFICA;-55.00
12/09/2026;VIR SEPA M JULIEN DURAND;-30.00
14/09/2026;VIR SEPA RECU M JULIEN DURAND;12.00
15/09/2026;CB REVOLUT;-40.00
20/09/2026;VIR VERS LIVRET A;-200.00
02/10/2026;INTERETS DEBITEURS;-6.00
03/10/2026;COMMISSION D'INTERVENTION;-8.00
20/10/2026;VIR DEPUIS LIVRET A;50.00
30/10/2026;CB LIDL;-100.00
31/10/2026;CB AUCHAN;-9.00
"""
SAVINGS = """Date;Libellé;Montant
20/09/2026;VIR DU COMPTE COURANT;200.00
20/10/2026;VIR VERS COMPTE COURANT;-50.00
31/10/2026;INTERETS CREDITEURS;3.00
"""


@pytest.fixture(scope="module")
def answer_to(tmp_path_factory):
    return asking(tmp_path_factory.mktemp("home"), dt.date(2026, 10, 31), compte=CURRENT, livret_a=SAVINGS)


@pytest.mark.parametrize(
    ("question", "value", "said"),
    [
        ("combien j'ai envoyé à Julien", 30, "Julien Durand"),
        ("combien j'ai viré sur le livret", 200, "reçues sur le compte"),
        ("le logement en septembre", 900, "Crédit immobilier"),
        ("combien d'agios en octobre", 6, "14 €"),
        ("lidl m'a coûté plus cher en octobre qu'en septembre ?", 20, "de plus"),
        ("qu'est-ce que j'ai acheté hier ?", 100, "Lidl"),
        ("mon plus gros prélèvement", 70, "EDF"),
        ("quand ai-je commencé à payer lidl", 80, "2 septembre"),
        ("mon pire mois chez lidl", 100, "octobre 2026"),
        ("mon meilleur mois en revenus", 2140, "septembre 2026"),
        ("lidl cette anné", 180, "2 paiements"),
    ],
)
def test_the_figure_is_the_one_asked_for(answer_to, question, value, said):
    answer = answer_to(question)
    assert answer.value == Decimal(value)
    assert said in " ".join(answer.answer.split())


@pytest.mark.parametrize(
    ("question", "wider"), [("combien d'assurance auto", "Pacifica (55 €)"), ("combien d'APL", "CAF (140 €)")]
)
def test_a_kind_that_no_label_tells_is_not_said_to_be_zero(answer_to, question, wider):
    answer = answer_to(question)
    assert answer.value is None
    assert wider in " ".join(answer.answer.split())


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("combien a dépensé Julien en septembre", "qui a dépensé"),
        ("les achats de Julien", "qui a dépensé"),
        ("combien sur le compte de Julien", "Aucun compte"),
        ("combien j'ai sur Revolut", "Aucun compte"),
        ("combien j'ai dépensé pour la rentrée", "occasion"),
    ],
)
def test_a_decline_says_why(answer_to, question, said):
    answer = answer_to(question)
    assert answer.intent == "unknown"
    assert said in answer.answer
