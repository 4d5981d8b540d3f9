"""Cash, places, money sent, and what a category's total may lack."""

import datetime as dt
from decimal import Decimal

import pytest

from tests.budget.questions.support import asking

STATEMENT = """Date;Libellé;Montant
01/10/2026;VIR SEPA ACME SALAIRE;2000.00
02/10/2026;PRLV SEPA FONCIA LOYER;-700.00
03/10/2026;CB LIDL;-30.00
06/10/2026;RETRAIT DAB;-60.00
10/10/2026;CB LIDL;-40.00
12/10/2026;CB CARREFOUR CITY;-50.00
14/10/2026;CB ZORVIK;-45.00
15/10/2026;CB VINTED;-20.00
19/10/2026;AVOIR CB VINTED;8.00
28/10/2026;CB AUCHAN;-5.00
"""


@pytest.fixture(scope="module")
def asked(tmp_path_factory):
    return asking(tmp_path_factory.mktemp("home"), dt.date(2026, 10, 28), compte=STATEMENT)


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("combien j'ai payé cash en octobre", "60"),
        ("combien j'ai dépensé en octobre cash", "60"),
        ("cash payments in October", "60"),
        ("where does my cash go", "942"),
        ("combien on dépense le samedi en moyenne", "17.50"),
        ("combien j'ai envoyé à Vinted", "20"),
        ("c'est quoi ce prélèvement Vinted ?", "12"),
        ("frère combien j'ai claqué chez Lidl", "70"),
        ("mon plus gros achat chez Auchan ou Lidl", "40"),
        ("quand est tombé mon salaire", "2000"),
        ("courses ailleurs qu'à Lidl", "55"),
        ("combien chez Carefour en Octobr", "50"),
        ("Carrefour ou Lidl, où mon ticket moyen est le plus élevé ?", "15"),
        ("je vais le plus souvent chez Carrefour ou chez Lidl ?", "1"),
    ],
)
def test_the_figure_is_the_one_asked_for(asked, question, value):
    assert asked(question).value == Decimal(value)


@pytest.mark.parametrize(
    "question",
    [
        "combien j'ai payé cash chez Lidl",
        "combien j'ai dépensé en corse",
        "combien j'ai dépensé à rennes",
        "mes dépenses d'octobre à Rennes",
        "combien chez Carrefour City ou Lidl",
        "combien mon père m'a envoyé",
        "combien j'ai donné à mon frère en octobre",
        "how much has my mate paid me",
        "quel est le moins cher entre Auchan et Lidl",
        "je dépense plus en logement ou en courses chez Lidl",
        "c'est quand le prochain versement de Acme",
    ],
)
def test_it_declines(asked, question):
    assert asked(question).intent == "unknown"


@pytest.mark.parametrize("question", ["quand est-ce que la paie arrive", "mon salaire tombe quand"])
def test_pay_in_the_present_tense_is_the_next_one(asked, question):
    assert asked(question).intent == "next_income"


def test_a_verb_alone_keeps_the_other_party(asked):
    context = asked("combien j'ai dépensé chez Vinted en octobre").context
    assert asked("et reçu ?", context).value == 8
    assert asked("et mes revenus ?", context).value == 2000


def test_unclassified_spending_is_in_the_answer_when_large_and_a_warning_when_small(asked):
    groceries, housing = asked("mes courses en octobre"), asked("logement en octobre")
    assert "45 € de dépenses non classées" in " ".join(groceries.answer.split())
    assert not any("non classées" in warning for warning in groceries.warnings)
    assert "non classées" not in housing.answer + asked("mes dernières courses").answer
    assert any("non classées" in warning for warning in housing.warnings)


@pytest.mark.parametrize("question", ["mes courses le samedi", "mes courses chez Lidl", "mes retraits"])
def test_unclassified_spending_that_could_not_count_is_not_told(asked, question):
    answer = asked(question)
    assert answer.value > 0
    assert "non classées" not in " ".join([answer.answer, *answer.warnings])
