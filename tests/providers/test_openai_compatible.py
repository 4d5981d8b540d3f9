import os

import pytest

from pecule import errors
from tests.providers.one_fact import FILLED, GOOD, narrate
from tests.providers.wire import COMPATIBLE, GEMINI, GROQ, OPENAI, OPENROUTER
from tests.support.loopback import Reply


@pytest.mark.parametrize(
    ("wire", "own_fields"),
    [
        (OPENAI, {"max_completion_tokens": 4096, "reasoning_effort": "low"}),
        (GROQ, {"max_completion_tokens": 1792, "reasoning_effort": "low"}),
        (GEMINI, {"max_tokens": 4096}),
        (OPENROUTER, {"max_tokens": 4096, "provider": {"require_parameters": True}}),
    ],
    ids=repr,
)
def test_each_vendor_gets_its_own_fields_and_no_other(server, wire, own_fields):
    wire.serve(server, wire.says(GOOD))
    narrate()
    sent = server.requests[0].json
    assert sent.pop("response_format")["json_schema"]["strict"] is True
    assert {name: value for name, value in sent.items() if name not in ("model", "messages")} == own_fields


def test_another_model_is_not_assumed_to_reason(server):
    OPENAI.serve(server, OPENAI.says(GOOD))
    os.environ["AI_MODEL"] = "another"
    narrate()
    assert "reasoning_effort" not in server.requests[0].json


def test_a_model_that_takes_no_schema_is_asked_for_plain_json(server):
    GEMINI.serve(server, GEMINI.fails(400, 'Unknown name "json_schema"'), GEMINI.says(GOOD))
    assert narrate().text("text") == FILLED
    assert server.requests[1].json["response_format"] == {"type": "json_object"}


@pytest.mark.parametrize(
    ("wire", "reply", "kind"),
    [
        (GEMINI, GEMINI.fails(400, "API key not valid."), errors.AdviceAuthenticationError),
        (GROQ, GROQ.fails(400, code="json_validate_failed"), errors.AdviceParseError),
        (OPENAI, OPENAI.fails(429, code="insufficient_quota"), errors.AdviceRateLimitError),
        (OPENROUTER, OPENROUTER.fails(402), errors.AdviceRateLimitError),
        (OPENROUTER, Reply({"error": {"code": 401, "message": "No auth"}}), errors.AdviceAuthenticationError),
    ],
)
def test_failures_that_hide_behind_another_status_are_not_retried(server, wire, reply, kind):
    wire.serve(server, reply)
    assert type(narrate().error) is kind
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "body",
    [
        {"error": {"code": 429, "message": "Rate limited upstream"}},
        {"choices": [{"message": {"content": ""}, "finish_reason": "error", "error": {"code": "server_error"}}]},
    ],
)
def test_openrouters_passing_error_under_200_is_retried(server, body):
    OPENROUTER.serve(server, Reply(body), OPENROUTER.says(GOOD))
    assert narrate().text("text") == FILLED


def test_openrouter_needs_a_model(server):
    OPENROUTER.point_at(server.url)
    del os.environ["AI_MODEL"]
    with pytest.raises(errors.ConfigurationError, match="AI_MODEL"):
        narrate()


@pytest.mark.parametrize("wire", COMPATIBLE, ids=repr)
def test_only_openai_learns_the_openai_organisation(server, wire):
    wire.serve(server, wire.says(GOOD))
    os.environ.update(OPENAI_ORG_ID="org-private", AI_API_KEY=f"key-for-{wire.provider}")
    narrate()
    assert ("org-private" in str(server.requests[0].headers)) == (wire is OPENAI)
