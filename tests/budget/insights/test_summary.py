import pytest

from pecule.budget.insights.activity import SAMPLE_SIZE, Activity
from pecule.budget.insights.records import GivenTransactions
from pecule.budget.insights.summary import script_for
from pecule.ledger.counting.count import count
from pecule.narration.narrate import narrate
from pecule.narration.prompt import build_prompt
from pecule.periods import Month
from pecule.records import parse
from tests.budget.insights.months import NOVEMBER, plain, row
from tests.support.models import ScriptedModel

ROWS = NOVEMBER["transactions"]
PAY = row(1, 1000, "VIR SALAIRE")


def month_of(rows, complete=True):
    statement = parse(GivenTransactions, {"transactions": rows}).statement
    return Activity(Month(2026, 11), count(statement.transactions), "EUR", complete)


def narrated(rows, reply=None, **options):
    return narrate(script_for(month_of(rows, **options)), reply and ScriptedModel({"summary": reply}))


def test_the_rule_writer():
    assert plain(narrated(ROWS).text("summary")) == (
        "En novembre 2026, vos revenus s’élèvent à 2 400 € et vos dépenses à 1 161 €. "
        "Il vous reste 1 239 € avant épargne, soit 51,6 % de vos revenus. Vous avez versé 200 € sur votre épargne. "
        "Côté dépenses, vos premiers postes sont Logement (800 €), Courses (201 €) et Restaurants (120 €). "
        "Vos envies représentent 160 €, soit 13,8 % de vos dépenses. "
        "Votre plus gros achat plaisir est de 120 € (« CHEZ ODILE », le 12 novembre). "
        "Au fil du mois, vous avez payé « Carrefour » 4 fois, pour 201 € en tout."
    )


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (ROWS[1:], "aucun revenu n’apparaît et vos dépenses s’élèvent à 1 161 €"),
        ([PAY, *ROWS[1:]], "Vos dépenses dépassent vos revenus de 161 €."),
        ([PAY, row(2, -800, "LOYER"), row(3, -200, "CB LIDL")], "Vos revenus et vos dépenses s’équilibrent."),
        ([PAY, row(2, -10, "CB LIDL"), row(3, 30, "AVOIR CB LIDL")], "remboursements dépassent vos dépenses de 20 €"),
        ([*ROWS, row(9, 500, "VIR LIVRET A")], "puisé 300 € dans votre épargne"),
        ([PAY, *(row(day, -2.5, "CB LIDL") for day in range(1, 11))], "10 paiements de moins de 15 € totalisent 25 €"),
        ([*ROWS, row(9, -8, "X", "Frais bancaires")], "frais bancaires s’élèvent à 8 €"),
        ([*ROWS, row(9, -900, "ZZQX")], "premiers postes identifiés"),
        ([*ROWS, row(9, -900, "ZZQX")], "900 € de dépenses à classer"),
    ],
)
def test_the_rule_writer_on_other_months(rows, words):
    assert words in plain(narrated(rows).text("summary"))


def test_a_model_cannot_leave_out_the_totals_or_that_the_month_is_partial():
    narration = narrated(ROWS, "Votre mois se lit sans peine.", complete=False)
    text = plain(narration.text("summary"))
    assert narration.source == "model"
    assert "2 400 €" in text and "1 239 €" in text and "opérations du 1er au 29 novembre" in text


@pytest.mark.parametrize(
    "claim",
    [
        "Vous avez dépensé 3 000 € ce mois-ci.",
        "Vos courses ont augmenté.",
        "C'est mieux que le mois dernier.",
        "Vous terminez en déficit.",
    ],
)
def test_a_model_cannot_add_a_figure_a_trend_or_a_deficit(claim):
    assert narrated(ROWS, claim).source == "rules"


def test_a_label_is_neither_a_claim_nor_a_reference():
    rows = [*ROWS, row(1, -9, "{net} déficit en hausse\x1b[2J")]
    text = plain(narrated(rows, "Pas de déficit, même si {payment_1}.").text("summary"))
    assert "« {net} déficit en hausse [2J »" in text


def test_the_prompt_stays_small_however_long_the_month():
    rows = [row(1 + n % 30, -10 - n, f"CB LIDL {'x' * 900}") for n in range(3000)]
    month = month_of([*rows, row(5, -1, "CB PHARMACIE")])
    assert len(month.sample) == SAMPLE_SIZE
    assert {-1, -3009} <= {entry.amount for entry in month.sample}
    assert len(build_prompt(script_for(month)).turns[0]) < 3000
