"""What every provider owes the narration, through its real client."""

import json
import os
import subprocess
import sys
import time
from typing import get_args

import pytest

from pecule import errors
from pecule.providers.connect import connect
from pecule.settings import ProviderName
from tests.providers.one_fact import FILLED, GOOD, RULE_TEXT, narrate
from tests.providers.wire import HOSTED, KEY, WIRES, closed_port, current_wiring
from tests.support.loopback import Reply


@pytest.fixture(params=WIRES, ids=repr)
def wire(request):
    return request.param


def failure(kind):
    narration = narrate()
    assert narration.text("text") == RULE_TEXT
    assert type(narration.error) is kind
    assert KEY not in narration.error.message and "loyer" not in narration.error.message
    return narration.error


def test_the_suite_covers_every_provider():
    assert {wire.provider for wire in WIRES} == set(get_args(ProviderName)) - {"rules"}


def test_reads_the_answer_that_follows_the_thinking(wire, server):
    wire.serve(server, wire.says(GOOD))
    narration = narrate()
    assert (narration.source, narration.text("text")) == ("model", FILLED)
    assert [(done.input_tokens, done.output_tokens) for done in narration.completions] == [(900, 300)]


def test_sends_the_model_the_instructions_the_facts_and_the_schema(wire, server):
    wire.serve(server, wire.says(GOOD))
    os.environ["AI_MODEL"] = "chosen-model"
    narrate()
    [call] = wire.calls(server)
    sent = json.dumps(call.json, ensure_ascii=False)
    assert call.json.get("model") == "chosen-model" or call.path == "/model/chosen-model/invoke"
    assert "Tu es un conseiller." in sent and "votre loyer est de 850 €" in sent
    assert '"required": ["text"]' in sent
    assert (KEY in str(call.headers)) == (wire in HOSTED)


def test_finds_the_json_inside_prose(wire, server):
    wire.serve(server, wire.says(f"Bien sûr !\n```json\n{json.dumps(GOOD)}\n```\nBonne journée."))
    assert narrate().text("text") == FILLED


def test_an_invented_figure_is_repaired(wire, server):
    wire.serve(server, wire.says({"text": "Votre loyer est de 900 €."}), wire.says(GOOD))
    assert narrate().text("text") == FILLED
    assert [turn["role"] for turn in wire.calls(server)[1].json["messages"][-3:]] == ["user", "assistant", "user"]


def test_a_figure_invented_twice_is_never_shown(wire, server):
    wire.serve(server, wire.says({"text": "Votre loyer est de 900 €."}))
    failure(errors.WordingRejectedError)


@pytest.mark.parametrize("ending", ["is_cut_off", "refuses"])
def test_a_reply_that_did_not_end_well_is_unusable_even_if_it_parses(wire, server, ending):
    wire.serve(server, getattr(wire, ending)(GOOD))
    failure(errors.AdviceParseError)


@pytest.mark.parametrize("hosted", HOSTED, ids=repr)
def test_a_cut_off_reply_is_still_billed(hosted, server):
    hosted.serve(server, hosted.is_cut_off(GOOD))
    error = failure(errors.AdviceParseError)
    assert (error.input_tokens, error.output_tokens) == (900, 300)


@pytest.mark.parametrize("body", ["<html>Sign in to the Wi-Fi</html>", "", [], {}, {"choices": [], "content": None}])
def test_a_body_that_is_no_message(wire, server, body):
    wire.serve(server, Reply(body))
    failure(errors.AdviceParseError)


@pytest.mark.parametrize(
    ("status", "kind", "retries"),
    [
        (400, errors.AdviceAPIError, 0),
        (401, errors.AdviceAuthenticationError, 0),
        (429, errors.AdviceRateLimitError, 3),
        (500, errors.AdviceAPIError, 3),
        (529, errors.AdviceAPIError, 3),
    ],
)
def test_only_what_may_clear_is_retried(wire, server, status, kind, retries):
    wire.serve(server, wire.fails(status))
    assert failure(kind).retry_count == retries
    assert len(wire.calls(server)) == retries + 1


def test_recovers_from_overload_a_proxys_page_and_a_dropped_connection(wire, server):
    wire.serve(server, wire.fails(529), Reply("<h1>Bad gateway</h1>", 502), Reply(trouble="drop"), wire.says(GOOD))
    assert narrate().text("text") == FILLED


def test_a_one_hour_retry_after_is_not_waited_for(wire, server):
    wire.serve(server, wire.fails(429, retry_after="3600"), wire.says(GOOD))
    assert failure(errors.AdviceRateLimitError).retry_count == 0


def test_a_short_retry_after_is_honoured(wire, server):
    wire.serve(server, wire.fails(429, retry_after="0.3"), wire.says(GOOD))
    started = time.monotonic()
    assert narrate().source == "model"
    assert time.monotonic() - started >= 0.3


@pytest.mark.parametrize("trouble", ["hang", "drip"])
def test_the_deadline_ends_a_silent_or_endless_answer(wire, server, trouble):
    wire.serve(server, Reply(wire.says(GOOD).body, trouble=trouble))
    # Loaded first, so that the deadline is spent on the server and not on an import.
    connect(current_wiring().endpoint())
    os.environ["AI_TIMEOUT"] = "0.4"
    failure(errors.AdviceTimeoutError)


def test_nothing_listens(wire):
    with closed_port() as url:
        wire.point_at(url)
        failure(errors.AdviceConnectionError)


@pytest.mark.parametrize("hosted", HOSTED, ids=repr)
def test_without_a_key_nothing_is_sent(hosted, server):
    hosted.serve(server, hosted.says(GOOD))
    del os.environ["AI_API_KEY"]
    failure(errors.APIKeyError)
    assert not server.requests


@pytest.mark.parametrize(
    ("choice", "libraries"), [("rules", []), ("ollama", []), ("groq", ["openai"]), ("anthropic", ["anthropic"])]
)
def test_a_library_is_imported_only_when_its_provider_is_chosen(choice, libraries):
    program = f"""
import sys
from pecule.providers.connect import connect
from pecule.services.wiring import Wiring
from pecule.settings import Settings

if endpoint := Wiring(Settings(ai_provider={choice!r})).endpoint():
    connect(endpoint)
print(sorted({{"anthropic", "openai"}} & set(sys.modules)))
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed.strip() == str(libraries)
