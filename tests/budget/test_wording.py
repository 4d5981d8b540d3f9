import json
import re
from pathlib import Path

import pytest

from benchmarks.households import HOUSEHOLDS, cut
from pecule.budget.advice import Assessment
from pecule.budget.plan.steps import Reason
from pecule.budget.request import AdviceRequest
from pecule.budget.wording.action_facts import _ON_FINDINGS
from pecule.budget.wording.tips import catalogue
from pecule.ledger.categories import CATEGORIES
from pecule.narration.narrate import narrate
from pecule.narration.prompt import build_prompt
from pecule.records import parse
from tests.support.models import ScriptedModel
from tests.support.months import month, request

REPLIES = json.loads((Path(__file__).parent / "fixtures/model_written_replies.json").read_text("utf-8"))["replies"]
CLUMSY = re.compile(r"[{}']|\b(?:de|que) [aeéiou]|\bde les?\b|\.\.|  | [,.:;]|\d\.\d|[.!?] [a-zé]|None")


@pytest.mark.parametrize("name", HOUSEHOLDS)
def test_the_rule_writer_keeps_to_french_typography(name):
    texts = [passage.rule_text for passage in Assessment.of(HOUSEHOLDS[name]).script.passages]
    assert [text for text in texts if CLUMSY.search(text) or not text.endswith(".")] == []


def test_the_prompt_is_bounded_and_holds_no_findings_label():
    def huge(number):
        breakdown = {f"Restaurant {index} {'é' * 180}": 10**9 + index * number * 10**6 + 0.55 for index in range(500)}
        findings = [{"kind": "double_charge", "label": "Mme Durand", "amount": 9, "text": "FR76 3000"}] * 100
        return month(number, 10**12, 10**11, 9 * 10**11, breakdown, findings=findings)

    prompt = build_prompt(Assessment.of(parse(AdviceRequest, request(huge(9), huge(10), huge(11)))).script)
    sent = prompt.system + prompt.turns[0]
    assert len(sent) < 8000
    assert "double débit" in sent
    assert "Durand" not in sent
    assert "FR76" not in sent


def test_a_capable_writers_fields_pass_at_first_try_and_read_cleanly():
    narrations = [narrate(Assessment.of(HOUSEHOLDS[name]).script, ScriptedModel(REPLIES[name])) for name in REPLIES]
    texts = [text for narration in narrations for text in narration.accepted]
    whole = sum(narration.accepted_at_first_try - narration.trimmed_at_first_try for narration in narrations)
    assert whole >= 0.9 * len(texts)
    assert [text for text in texts if text and CLUMSY.search(text)] == []


def test_the_prompt_tells_the_households_own_story_without_its_names():
    def spending(number, year=2026):
        counts = {"Restaurants": 14 if (year, number) == (2026, 11) else 8}
        return month(number, breakdown={"Restaurants": 35 * counts["Restaurants"]}, year=year, category_counts=counts)

    given = request(
        *(spending(11, 2025), spending(9), spending(10), spending(11)),
        profile={"adults": 1, "children": 2},
        goals=[{"name": "Mariage de Léa", "amount": 900, "date": "2027-09-01"}],
        previous_actions=[cut("Restaurants", 600, 500)],
    )
    sent = build_prompt(Assessment.of(parse(AdviceRequest, given)).script).turns[0]
    for told in ("dont 2 enfants", "14 paiements de 35", "novembre 2025", "avez tenu l’objectif", "prochain projet"):
        assert told in sent
    assert "Léa" not in sent


def test_a_comfortable_holiday_month_is_offered_no_words_for_hardship():
    holiday = month(11, choice=4000, breakdown={"Voyages": 3200})
    months = [month(number, breakdown={"Restaurants": 200}) for number in range(5, 11)]
    assert Assessment.of(parse(AdviceRequest, request(*months, holiday))).script.mood == "neutral"


def test_every_tip_of_the_catalogue_can_be_given():
    topics = {*Reason, *_ON_FINDINGS, *(f"{prefix}{one.name}" for one in CATEGORIES for prefix in ("", "area:"))}
    assert [tip.name for tip in catalogue() if not (tip.fact.text and topics.issuperset(tip.topics))] == []
