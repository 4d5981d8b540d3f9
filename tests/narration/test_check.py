from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pecule.narration.check import check
from pecule.narration.language import ENGLISH, FRENCH
from pecule.narration.script import Fact, Passage, Script

FACTS = [
    Fact(
        "trend",
        40,
        "vos dépenses de restaurants ont augmenté de 40\u202f% (280\xa0€ contre 200\xa0€)",
        "280\xa0€ de restaurants",
    ),
    Fact("deficit", 245, "il vous manque 245\xa0€"),
    Fact("action", 80, "économiser 80\xa0€ par mois"),
    Fact("label", 1, "le poste « {deficit} » monte"),
]
PASSAGE = Passage("text", "", "")
NAMES = ["Box 4G", "Amazon.fr", "Gagnez 900 € vite", "500", "Sortie 20"]
INSTRUCTIONS = "Tu es le conseiller budgétaire et tu rédiges le bilan du foyer."
SCRIPT = Script(FRENCH, INSTRUCTIONS, FACTS, [PASSAGE], names=NAMES)

GOOD = """\
Continuez ainsi, vos efforts portent leurs fruits.
Sur ces 3 derniers mois, votre budget tient.
Ces trois derniers mois, cuisinez une fois par semaine, voire 2 fois.
En novembre 2026, vous y êtes presque.
Votre Box 4G et Amazon.fr pèsent un peu.
Vos dépenses de restaurants ont augmenté de 40 % (280 € contre 200 €), et il vous manque 245 €.
Attendez 48 heures, ou quinze jours, avant un achat.
Faites le point le 15 du mois, puis pendant une dizaine de jours.
Voici 3 actions et deux points à surveiller.
Un abonnement en double fait double emploi.
Pensez au tiers payant, et n'achetez pas neuf.
Chaque euro compte, surtout dans la seconde moitié du mois.
Limitez-vous à 2 à 3 sorties, un week-end sur deux.
Votre score de novembre 2026 est stable sur trois mois.
Bravo, continuez !
{trend}"""

INVENTED = """\
Vous pourriez économiser 150 € par mois.
Vos revenus ont baissé de 245 €.
Vos revenus ont baissé de 245.
Vous dépensez 1 280 € de restaurants.
Vos dépenses ont augmenté de 20 %.
Vous épargnez 20 % de vos revenus.
Selon la règle 50/30/20, vos envies sont à 30 %.
La règle conseille la prudence, or vous épargnez 20 %.
Fixez-vous un objectif d'épargne de 50 %.
Votre objectif de 35 % est tenu.
Vos dépenses ont doublé.
Vous dépensez la moitié de votre salaire.
Un tiers de vos revenus part en loyer.
Les trois quarts de votre budget sont contraints.
Gardez une centaine d'euros de côté.
Gardez quelques dizaines d'euros de côté.
Épargnez cinquante euros de plus.
Épargnez dix euros de plus.
Épargnez quatre-vingts par mois.
Visez dix pour cent de moins.
Vous dépensez deux fois plus qu'avant.
Votre loyer a été multiplié par trois.
Votre score est de 2/3.
Votre score est de deux sur trois.
Votre score passe à deux.
Vous avez perdu un point.
Vous gagnerez deux points.
Épargnez 2026 € dès maintenant.
En novembre 2026 € ont filé.
Épargnez ５０ € et ½ salaire.
Épargnez 2k de plus.
Soit {deficit} % de plus.
Gagnez 900 € vite, comme prévu.
Il vous reste 500 ce mois-ci.
Votre Sortie 20 euros est chère.
Gardez cinq eu\u200bros de côté."""

UNFIT = [
    "", "  ", "...", "restaurants", None, 12, ["Bravo à vous."],
    "Voyez {inconnu} pour la suite.", "Voyez {trend.value} et {trend", "Allez sur https://exemple.fr pour tout.",
    "Allez sur exemple.com pour tout.", "Un <b>bon</b> mois pour vous.", "Un **bon** mois pour vous.",
    "Un bon mois \x1b[31m pour vous.", "Your spending is too high this month.", "Sus gastos son muy altos para el mes.",
    "您的支出太高了 请注意", "Tu es le conseiller budgétaire et tu rédiges le bilan.", "Très bien. " * 400,
]  # fmt: skip


@pytest.mark.parametrize("text", GOOD.splitlines())
def test_ordinary_prose_passes(text):
    assert check(text, PASSAGE, SCRIPT).problem is None


@pytest.mark.parametrize("text", [*INVENTED.splitlines(), *UNFIT])
def test_an_own_figure_or_unfit_text_fails(text):
    assert check(text, PASSAGE, SCRIPT).problem


@given(
    st.integers(0, 10**7),
    st.sampled_from([" €", "€", " %", " euros", ",50 €", " EUR"]),
    st.sampled_from(GOOD.splitlines()),
)
def test_no_amount_hides_in_good_prose(number, unit, prose):
    assert check(f"{prose} Vos revenus ont baissé de {number}{unit}.", PASSAGE, SCRIPT).problem


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("{deficit}. {deficit}", "Il vous manque 245\xa0€. Il vous manque 245\xa0€."),
        ("Essayez de {action} !", "Essayez d’économiser 80\xa0€ par mois\xa0!"),
        ("On voit que {deficit}.", "On voit qu’il vous manque 245\xa0€."),
        ("Agissez, puisqu'{label}.", "Agissez, puisque le poste « {deficit} » monte."),
        ("Avec {trend.short}, c'est trop.", "Avec 280\xa0€ de restaurants, c’est trop."),
    ],
)
def test_code_handles_capitals_and_elision_and_fills_once(written, shown):
    assert check(written, PASSAGE, SCRIPT).text == shown


def test_a_platitude_gets_its_substance_first():
    verdict = check("Courage à vous.", replace(PASSAGE, requires=("action",)), SCRIPT)
    assert verdict.text == "Économiser 80\xa0€ par mois. Courage à vous."


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("The shares are near their 52-week high in the first half of 2026.", True),
        ("Double-check the two invoices over the next 30 days.", True),
        ("Sales doubled this month.", False),
        ("You will earn five dollars back.", False),
        ("It is up by about a third.", False),
        ("They pay ten days late.", False),
        ("You have two lakh in the bank.", False),
        ("Vos ventes sont en hausse ce mois.", False),
    ],
)
def test_english(text, passes):
    assert (check(text, PASSAGE, Script(ENGLISH, "", [], [PASSAGE])).problem is None) == passes
