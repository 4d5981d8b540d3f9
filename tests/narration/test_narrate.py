import json

import pytest

from pecule.errors import AdviceParseError, AdviceTimeoutError
from pecule.narration.language import FRENCH
from pecule.narration.narrate import narrate
from pecule.narration.script import Fact, Passage, Script
from tests.support.models import ScriptedModel

PASSAGES = [Passage("intro", "", "Règle."), Passage("tips", "", "Règle un."), Passage("tips", "", "Règle deux.")]
SCRIPT = Script(FRENCH, "Conseille.", [Fact("gap", 80, "il manque 80 €")], PASSAGES)
GOOD = {"intro": "Hélas, {gap}.", "tips": ["Cuisinez chez vous.", "Marchez un peu."]}
INVENTS = GOOD | {"tips": ["Épargnez 500 €.", "Marchez un peu."]}


def test_without_a_model_the_rule_writer_answers_and_nothing_failed():
    fields = narrate(SCRIPT).fields()
    assert (fields["source"], fields["fallback_reason"], fields["warnings"]) == ("rules", None, [])


@pytest.mark.parametrize(
    "wrapper", ["{}", "```json\n{}\n```", 'Voici {{"mon": "avis"}} et {{gap}} : {} Bonne journée }}']
)
def test_the_json_is_found_inside_fences_and_prose(wrapper):
    model = ScriptedModel(wrapper.format(json.dumps(GOOD)))
    assert narrate(SCRIPT, model).text("intro") == "Hélas, il manque 80 €."
    assert len(model.prompts) == 1


def test_one_repair_names_what_failed_and_cannot_spoil_what_passed():
    model = ScriptedModel(INVENTS, GOOD | {"intro": "Il manque 999 €."})
    narration = narrate(SCRIPT, model)
    assert (narration.source, narration.accepted_at_first_try) == ("model", 2)
    assert narration.text("intro") == "Hélas, il manque 80 €."
    assert "tips[0]" in model.prompts[1].turns[-1]
    assert "tips[1]" not in model.prompts[1].turns[-1]


@pytest.mark.parametrize("fallback", [True, False])
def test_a_field_that_fails_twice_takes_the_rule_writers_text_and_says_so(fallback):
    model = ScriptedModel(INVENTS)
    narration = narrate(SCRIPT, model, fallback=fallback)
    assert narration.texts("tips") == ["Règle un.", "Marchez un peu."]
    fields = narration.fields()
    assert (fields["source"], fields["fallback_reason"], len(model.prompts)) == ("mixed", "WordingRejectedError", 2)
    assert "Une partie du texte" in fields["warnings"][0]


@pytest.mark.parametrize(
    "reply", [GOOD | {"tips": ["Cuisinez chez vous."]}, GOOD | {"tips": "Deux"}, "Non.", "[" * 10**5]
)
def test_a_wrong_shape_is_a_parse_error(reply):
    assert narrate(SCRIPT, ScriptedModel(reply)).texts("tips") == ["Règle un.", "Règle deux."]
    with pytest.raises(AdviceParseError):
        narrate(SCRIPT, ScriptedModel(reply), fallback=False)


def test_a_failed_repair_keeps_the_fields_that_passed():
    narration = narrate(SCRIPT, ScriptedModel(INVENTS, AdviceTimeoutError("Late.")))
    assert (narration.source, narration.fields()["fallback_reason"]) == ("mixed", "AdviceTimeoutError")
