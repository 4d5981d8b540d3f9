import re

import pytest

from benchmarks.households import HOUSEHOLDS
from pecule.budget.advice import Assessment
from pecule.budget.request import AdviceRequest
from pecule.narration.prompt import build_prompt
from pecule.records import parse
from tests.support.months import month, request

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
