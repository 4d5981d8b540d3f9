"""A real Ollama and a small model that writes badly: an answer always comes, and no figure is the model's."""

import json
import os
import re
from pathlib import Path

import pytest

from benchmarks.households import HOUSEHOLDS
from pecule.errors import AdviceAPIError, AdviceParseError
from pecule.narration.prompt import closed_object
from pecule.narration.script import Prompt
from pecule.services.household.advice import advise
from tests.providers.wire import current_wiring
from tests.stocks.shares import BRIVEL

pytestmark = pytest.mark.ollama

EXAMPLES = Path(__file__).parents[2] / "examples"
SCHEMA = closed_object({"colour": {"type": "string", "enum": ["red", "blue"]}})
# Such a model rambles until it is cut off or its time is up. Nothing else may go wrong.
TOLERATED = (None, "WordingRejectedError", "AdviceParseError", "AdviceTimeoutError")
FIGURE = re.compile(r"\d+(?:[\s.,]\d+)*(?=\s?[€%])|\d+\.\d+")


@pytest.fixture(autouse=True)
def runtime():
    if "TEST_OLLAMA_URL" not in os.environ:
        pytest.fail("Run these through `make test-ollama`, which starts their Ollama.")
    os.environ.update(
        AI_PROVIDER="ollama",
        OLLAMA_BASE_URL=os.environ["TEST_OLLAMA_URL"],
        OLLAMA_MODEL=os.environ["TEST_OLLAMA_MODEL"],
        OLLAMA_TIMEOUT="75",
    )


def assert_no_figure_of_its_own(texts, answer, known=""):
    assert answer["fallback_reason"] in TOLERATED
    assert all(texts) and not re.search("[{}]", " ".join(texts))
    facts = " ".join(fact["text"] for fact in answer["facts"])
    assert set(FIGURE.findall(" ; ".join(texts))) <= set(FIGURE.findall(f"{facts} ; {known}"))


def ask(question, max_tokens=64):
    return current_wiring().local_model().complete(Prompt("Answer in JSON.", (question,), SCHEMA, max_tokens))


def test_the_schema_is_enforced():
    completion = ask("Pick a colour.")
    assert json.loads(completion.text)["colour"] in ("red", "blue")
    assert completion.input_tokens and completion.output_tokens


def test_a_reply_that_is_cut_off_is_refused():
    with pytest.raises(AdviceParseError, match="length"):
        ask("Pick a colour.", max_tokens=2)


def test_a_long_prompt_is_refused_rather_than_cut():
    with pytest.raises(AdviceAPIError, match="prompt is longer"):
        ask("le chat " * 9000)


def test_a_missing_model_gives_the_command_that_fetches_it(api):
    os.environ["OLLAMA_MODEL"] = "absent"
    answer = api("POST", "/stocks/commentary", BRIVEL)[1]
    assert answer["status"] == "unavailable" and answer["remedy"].endswith("ollama pull absent")


def test_the_doctor_finds_it_healthy(pecule):
    assert pecule("doctor").code == 0


def test_advice():
    def texts(advice):
        return [advice.analysis, *advice.recommendations, advice.encouragement]

    request = next(iter(HOUSEHOLDS.values()))
    by_model, by_rules = advise(request, current_wiring()), advise(request, current_wiring(), "rules")
    assert (by_model.actions, by_model.score) == (by_rules.actions, by_rules.score)
    assert_no_figure_of_its_own(texts(by_model), by_model.model_dump(), " ; ".join(texts(by_rules)))


def test_insights(pecule):
    answer = json.loads(pecule("insights", EXAMPLES / "releve.csv", "--json").out)
    assert_no_figure_of_its_own([answer["summary"]], answer)
    assert answer["facts"][0]["text"][1:] in answer["summary"]


def test_commentary(pecule):
    answer = json.loads(pecule("stock", EXAMPLES / "stocks/brivel.csv", "--json").out)
    assert_no_figure_of_its_own([answer["commentary"]], answer)
    assert "BRIVEL stands at 49.97" in answer["commentary"] and len(answer["commentary"].split()) <= 60
