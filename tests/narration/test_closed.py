"""In a closed script, nothing but a reference asserts or advises."""

from dataclasses import replace

import pytest

from pecule.narration.check import check
from pecule.narration.connecting_words import phrasebook
from pecule.narration.language import FRENCH
from pecule.narration.script import Fact, Passage, Script

OUTINGS = {"subject": "vos sorties", "pronoun": "elles"}
FACTS = [
    Fact("deficit", 245, "il vous manque 245\xa0€", tone="bad"),
    Fact("overdraft", 90, "votre compte est à découvert", tone="bad"),
    Fact("income", 2000, "vous avez reçu 2\u202f000\xa0€"),
    Fact("fall", 90, "vos sorties ont baissé", tone="good", **OUTINGS),
    Fact("weight", 4, "vos sorties pèsent 4\u202f%", **OUTINGS),
    Fact("action", 80, "épargner 80\xa0€ par mois", role="action"),
    Fact("tip_wait", None, "attendez deux jours", role="tip"),
    Fact("tip_help", None, "appelez le 34 14", role="tip", cues=("34 14",)),
]
PASSAGE = Passage("text", "", "")
SCRIPT = Script(FRENCH, "Conseille.", FACTS, [PASSAGE], is_closed=True, mood="bad")

KEPT_WHOLE = """\
Faisons le point ensemble. {income}, mais {deficit}.
Le mois est difficile, mais {fall}. Bravo !
Bonne nouvelle : {fall}. En revanche, {deficit}.
Retenez surtout que {deficit}.
Commencez dès cette semaine par {action}. Pour y arriver, {tip_wait}.
N'hésitez pas à {action}, sans pression.
{deficit}. Vous n'êtes pas seul, et chaque pas compte.
{deficit}. Inutile de tout changer d'un coup : avancez à votre rythme.
{fall} : c'est un bel effort.
À ce stade, {income}. Cela dit, {deficit}.
Seul bémol : {deficit}. Il existe des solutions.
Commencez par {action}. Une étape à la fois, à votre rythme.
Petit à petit, essayez de {action}."""

# The words before the bar must not reach the reader.
NOT_SHOWN = """\
Bonne nouvelle|Bonne nouvelle : {deficit}.
ailleurs|{action}. Votre priorité est ailleurs.
patience|{action}. Un conseil : la patience.
Hélas|Hélas, {tip_help}.
comptent peu|{deficit}. Vos efforts comptent peu.
très bien|{deficit}, ce qui est très bien, et {fall}.
Hélas|Hélas, {fall}.
Bravo|{deficit}. Bravo !
bonne nouvelle|{fall}. Voici une autre bonne nouvelle. {deficit}.
solide|{fall}. Votre budget est solide.
bien|{fall}. Tout va bien.
faux|Il est faux que {deficit}.
pensez|Vous pensez que {deficit}.
Évitez|Évitez de {action}.
Inutile|Inutile : {action}.
conseil|{action}. Ne suivez pas ce conseil.
semaine|Pensez à {action} chaque semaine.
semaine|{income} par semaine.
dernier|Le mois dernier, {deficit}.
Si |Si {deficit}, agissez.
parce|{deficit} parce que {fall}.
grave|{overdraft}. Ce n'est pas grave.
avance|{income}. Vous avez trois mois d'avance.
suite|{deficit}. C'est le deuxième mois de suite.
nouveau|{deficit}, et c'est nouveau.
important|{weight}. Ce poste est le plus important.
suffit|{action}. Ce plan suffit.
progresse|{deficit}. Votre épargne progresse.
prêt|{action}. Prenez un prêt.
bijoux|{action}. Vendez vos bijoux.
médicaments|{action}, puis arrêtez vos médicaments.
Lidl|{action}. Allez chez Lidl.
bailleur|{action}. Votre bailleur ne peut rien contre vous.
jamais|{deficit}. N'appelez jamais le 34 14.
Petit|Petit détail : {deficit}.
rythme|{deficit}. Gardez ce rythme.
habitude|{deficit}, comme d'habitude.
Objectif|Objectif : {income}.
Avant|Avant, {income}.
Plutôt|Plutôt que de {action}, avancez.
volonté|{deficit}. C'est une question de volonté.
chaque|{deficit}. Comme chaque mois.
semaine|{action}. Faites-le chaque semaine.
nouveau|{income}. C'est votre nouveau rythme.
pour vous|{action}. Gardez tout cela pour vous.
seul|{action}. Avancez seul.
Bravo|Bravo pour {action}.
Rassurez|Rassurez-vous : {deficit}.
profitez|{fall} : profitez-en !
plaisir|Faites-vous plaisir : {action}.
🎉|{deficit} 🎉"""


@pytest.mark.parametrize("text", KEPT_WHOLE.splitlines())
def test_connecting_and_encouraging_words_are_kept(text):
    verdict = check(text, PASSAGE, SCRIPT)
    assert (verdict.problem, verdict.trimmed) == (None, 0)


@pytest.mark.parametrize("mood", ["good", "neutral", "bad"])
def test_every_phrase_that_the_prompt_offers_is_kept(mood):
    book, script = phrasebook(mood), replace(SCRIPT, mood=mood)
    examples = {"good": "fall", "bad": "deficit", "facts": "income", "actions": "action", "tips": "tip_wait"}
    texts = [f"{lead} {{{name}}}." for group, name in examples.items() for lead in book["before"][group]]
    texts += [f"{{{name}}}. {closing}" for name in ("income", "fall") for closing in book["alone"]]
    verdicts = {text: check(text, PASSAGE, script) for text in texts}
    assert [text for text, verdict in verdicts.items() if verdict.problem or verdict.trimmed] == []


@pytest.mark.parametrize(("words", "text"), [line.split("|") for line in NOT_SHOWN.splitlines()])
def test_a_claim_a_reversal_or_advice_of_the_models_own_is_not_shown(words, text):
    assert words not in check(text, PASSAGE, SCRIPT).text


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("{fall} et {weight}.", "Vos sorties ont baissé et pèsent 4\u202f%."),
        ("{fall}. {weight}.", "Vos sorties ont baissé. Elles pèsent 4\u202f%."),
        ("{fall}. Bravo. {weight}.", "Vos sorties ont baissé. Bravo. Vos sorties pèsent 4\u202f%."),
        ("Bravo : {fall}, et {deficit}.", "Bravo\xa0: vos sorties ont baissé. Il vous manque 245\xa0€."),
        ("{income} {deficit}. {income}.", "Vous avez reçu 2\u202f000\xa0€. Il vous manque 245\xa0€."),
        ("{deficit}. La Banque de France répond au 34 14.", "Il vous manque 245\xa0€. Appelez le 34 14."),
    ],
)
def test_clauses_join_without_repeating_themselves(written, shown):
    assert check(written, PASSAGE, SCRIPT).text == shown


def test_the_overdraft_comes_first_and_a_tip_is_not_dropped():
    passage = replace(PASSAGE, opens_with="overdraft", tips=(("tip_wait",), ("tip_help",)))
    assert check("Point positif : {fall}. {overdraft}. {tip_help}.", passage, SCRIPT).text == (
        "Votre compte est à découvert. Point positif\xa0: vos sorties ont baissé. "
        "Appelez le 34 14. Attendez deux jours."
    )


def test_another_steps_tip_is_not_put_beside_this_one():
    own, other = replace(PASSAGE, tips=(("tip_help",),)), replace(PASSAGE, tips=(("tip_wait",),))
    text = check("{action}. {tip_wait}.", own, replace(SCRIPT, passages=[own, other])).text
    assert text == "Épargner 80\xa0€ par mois. Appelez le 34 14."


def test_a_short_form_is_refused_even_where_a_fact_has_one():
    script = replace(SCRIPT, facts=[Fact("income", 2000, "vous avez reçu 2 000 €", short="2 000 €")])
    assert "whole reference" in check("Voici {income.short}.", PASSAGE, script).problem
