"""What a real account answers, and a scripted happy path never does."""

import os

import pytest

from advisor.handler import lambda_handler
from pecule import errors
from tests.providers.one_fact import FILLED, GOOD, narrate
from tests.providers.wire import ANTHROPIC, BEDROCK, GROQ, KEY
from tests.support.lambda_events import Context, emitted_metrics
from tests.support.loopback import Reply
from tests.support.models import claude_says
from tests.support.months import REQUEST


def refusal(status, message):
    return Reply({"type": "error", "error": {"type": "invalid_request_error", "message": message}}, status)


def test_an_organisations_key_names_its_workspace(server):
    wanted = refusal(400, "anthropic-workspace-id is required for this key")
    ANTHROPIC.serve(server, lambda call: claude_says(GOOD) if "anthropic-workspace-id" in call.headers else wanted)
    assert "ANTHROPIC_WORKSPACE_ID" in narrate().error.message
    os.environ["ANTHROPIC_WORKSPACE_ID"] = "wrkspc_01"
    assert narrate().text("text") == FILLED
    assert server.requests[-1].headers["anthropic-workspace-id"] == "wrkspc_01"


@pytest.mark.parametrize(
    ("status", "said", "cause"),
    [
        (400, "Your credit balance is too low to access the API.", "no credit left"),
        (402, "Payment failed.", "cannot be billed"),
        (400, "You have reached your specified workspace API usage limits.", "spend limit"),
        (400, "This organization has been disabled.", "HTTP 400"),
    ],
)
def test_the_operator_is_told_why_and_the_caller_is_not(server, logs, pecule, status, said, cause):
    ANTHROPIC.serve(server, refusal(status, said))
    answer = lambda_handler(REQUEST, Context())
    [logged] = [record for record in logs() if record["message"] == "Model failed"]
    assert (cause in logged["cause"], logged["service_said"], len(server.requests)) == (True, said, 1)
    assert said not in str(answer)
    os.environ["OLLAMA_BASE_URL"] = server.url
    assert said in pecule("doctor", "--json").out


@pytest.mark.parametrize("said", [f"bad key {KEY}", "cannot read 'votre loyer est de 850 €'"])
def test_an_explanation_that_repeats_the_request_is_not_kept(server, said):
    ANTHROPIC.serve(server, refusal(400, said))
    assert narrate().error.service_said is None


def test_a_schema_that_was_not_enforced_is_sent_again_and_both_replies_are_counted(server):
    ANTHROPIC.serve(server, claude_says("{", "schema_enforcement_failed"), claude_says(GOOD))
    narration = narrate()
    assert (narration.text("text"), narration.completions[0].output_tokens) == (FILLED, 600)
    assert server.requests[0].json == server.requests[1].json


def test_tokens_of_an_early_stop_reach_the_metrics(server, capsys):
    ANTHROPIC.serve(server, claude_says("{", "max_tokens"))
    lambda_handler(REQUEST, Context())
    counted = {name: sum(values) for name, _, values in emitted_metrics(capsys.readouterr().out) if "Tokens" in name}
    assert counted == {"InputTokens": 900, "OutputTokens": 300}


@pytest.mark.parametrize(("model", "calls"), [("claude-haiku-4-5", 1), ("claude-unheard-of", 2)])
def test_a_model_that_refuses_effort_gets_none(server, model, calls):
    refused = refusal(400, "This model does not support the effort parameter.")
    ANTHROPIC.serve(server, lambda call: refused if "effort" in call.json["output_config"] else claude_says(GOOD))
    os.environ["AI_MODEL"] = model
    assert (narrate().text("text"), len(server.requests)) == (FILLED, calls)
    assert "format" in server.requests[-1].json["output_config"]


def test_bedrock_is_signed_with_aws_credentials_and_does_without_a_schema_if_it_must(server):
    refused = Reply({"message": "output_config: Extra inputs are not permitted"}, 400)
    BEDROCK.serve(server, lambda call: refused if "format" in call.json.get("output_config", {}) else claude_says(GOOD))
    del os.environ["AI_API_KEY"]
    assert narrate().text("text") == FILLED
    assert server.requests[0].path == "/model/global.anthropic.claude-sonnet-5-6/invoke"
    assert "/eu-west-3/bedrock/aws4_request" in server.requests[0].headers["authorization"]


def test_expired_credentials_are_a_message(server, pecule):
    BEDROCK.serve(server, claude_says(GOOD))
    os.environ.update(AWS_SESSION_TOKEN="old", AWS_CREDENTIAL_EXPIRATION="2020-01-01T00:00:00Z")
    assert isinstance(narrate().error, errors.APIKeyError)
    os.environ["PECULE_API_URL"] = server.url
    run = pecule("household", "show", "martin", "--remote")
    assert (run.code, "renew them" in run.err, server.requests) == (1, True, [])


def test_a_stack_on_openrouter_with_no_model_still_answers(server):
    os.environ.update(AI_PROVIDER="openrouter", AI_API_KEY=KEY, AI_BASE_URL=server.url)
    answer = lambda_handler(REQUEST, Context())
    assert (answer["source"], answer["fallback_reason"], server.requests) == ("rules", "ModelNotFoundError", [])


def test_groq_is_asked_for_less_and_a_request_past_its_allowance_is_not_repeated(server):
    GROQ.serve(server, GROQ.fails(413, "Request too large on tokens per minute (TPM)", "rate_limit_exceeded"))
    assert "tokens per minute" in narrate().error.message
    [call] = server.requests
    assert call.json["max_completion_tokens"] < 2000
