"""Prices, thresholds, low points and conversations, on a ledger small enough to add up by hand."""

import datetime as dt
from decimal import Decimal

import pytest

from tests.budget.questions.support import asking

MONTHLY = [(1, "PRLV SEPA FONCIA LOYER", "-700"), (4, "VIR SEPA DRFIP REMUNERATION", "1000")]
OTHERS = [
    *((month, 9, "CB NETFLIX", "-13.49" if month < 9 else "-15.99") for month in range(5, 11)),
    (7, 20, "VIR SEPA DGFIP REMB IMPOT", "210"),
    (9, 5, "CB LIDL", "-40"),
    (9, 12, "CB LIDL", "-75"),
    (10, 10, "CB LIDL", "-60"),
    (10, 14, "CB AUCHAN", "-33"),
    (10, 15, "CB AUCHAN", "-33"),
    (10, 31, "CB LIDL", "-4"),
]


def statement():
    rows = [(month, *row) for month in range(5, 11) for row in MONTHLY] + OTHERS
    lines, balance = ["Date;Libellé;Montant;Solde"], Decimal(300)
    for month, day, label, amount in sorted(rows):
        balance += Decimal(amount)
        lines.append(f"{day:02}/{month:02}/2026;{label};{Decimal(amount):.2f};{balance:.2f}")
    return "\n".join(lines)


@pytest.fixture(scope="module")
def talk(tmp_path_factory):
    asked = asking(tmp_path_factory.mktemp("home"), dt.date(2026, 10, 31), compte=statement())

    def talk(*questions):
        context = None
        for question in questions:
            answer = asked(question, context)
            context = answer.context
        return answer

    return talk


@pytest.mark.parametrize(
    ("question", "value", "said"),
    [
        ("combien me coûte netflix par an", "191.88", "actuellement 15,99"),
        ("combien m'a coûté netflix", "85.94", "6 paiements"),
        ("netflix a augmenté ?", "2.50", "9 septembre 2026"),
        ("j'ai dépensé plus de 100 € chez lidl en septembre ?", "115", "Donc oui"),
        ("j'ai dépassé 100 balles chez lidl en octobre ?", "64", "Donc non"),
        ("mes achats de plus de 50 € chez lidl en septembre", "75", "1 paiement"),
        ("les mois où j'ai dépensé plus de 100 € chez lidl", "1", "septembre 2026"),
        ("ma deuxième plus grosse dépense chez lidl", "60", "10 octobre"),
        ("combien de fois j'ai été à découvert ?", "-400", "6 jours, en 2 fois"),
        ("j'ai été à découvert en mai ?", "-400", "3 jours, pour la dernière fois le 3"),
        ("j'ai été à découvert en octobre ?", "1125.05", "aucune journée"),
        ("on a reçu quoi des impôts", "210", "20 juillet"),
        ("j'ai payé deux fois quelque chose en octobre ?", "1", "Auchan"),
        ("chez lidl, non pardon, chez auchan en octobre", "66", "Auchan"),
        ("chez euh lidl en octobre enfin non en septembre", "115", "septembre"),
        ("combien j'ai dépensé depuis ma dernière paie", "145.99", "du 4 au 31 octobre"),
        ("lidl le week-end en septembre", "115", "week-end"),
        ("Je suis un peu inquiet. Combien chez Lidl en octobre ?", "64", "pas tenu compte de"),
    ],
)
def test_the_figure_is_the_one_asked_for(talk, question, value, said):
    answer = talk(question)
    assert answer.value == Decimal(value)
    assert said in answer.answer


@pytest.mark.parametrize(
    ("questions", "value"),
    [
        (["combien de fois chez lidl en septembre", "et ça a coûté combien ?"], 115),
        (["lidl en octobre", "et depuis le début ?"], 179),
        (["lidl en octobre", "et sur toute l'année ?"], 179),
        (["lidl en septembre", "c'était quand la dernière fois ?"], 4),
        (["mes courses d'octobre", "seulement auchan"], 66),
        (["lidl en octobre", "et en brumaire ?", "et en septembre ?"], 115),
    ],
)
def test_a_follow_up_keeps_what_it_does_not_change(talk, questions, value):
    assert talk(*questions).value == value


@pytest.mark.parametrize(
    "questions",
    [
        ["et le mois d'avant ?"],
        ["lidl en octobre", "combien en fromage ?", "et le mois d'avant ?"],
        ["combien vaut notre maison"],
        ["combien on dépensera en courses l'an prochain"],
        ["paye mon loyer"],
        ["rappelle-moi de payer netflix demain"],
        ["combien d'intérêts sur mon loyer"],
        ["Je suis allé à Rome, combien chez Lidl ?"],
        ["Combien chez Lidl ? Je parle du bio."],
    ],
)
def test_what_would_be_another_questions_answer_is_declined(talk, questions):
    assert talk(*questions).intent == "unknown"
