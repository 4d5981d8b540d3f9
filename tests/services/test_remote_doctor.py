import json
import os

import pytest

from advisor.handler import lambda_handler
from mail_links.handler import lambda_handler as mail_links
from pecule import aws
from pecule.services import remote_doctor
from tests.support.aws import drain, sent_mail
from tests.support.gateway import forwarding_to, in_process
from tests.support.loopback import LoopbackServer, Reply
from tests.support.models import GOOD_ADVICE, claude_fails, claude_says


@pytest.fixture
def gateway(stack):
    """The API, with a worker that keeps up."""

    def handler(event, context):
        drain()
        return lambda_handler(event, context)

    with LoopbackServer() as running:
        os.environ["PECULE_API_URL"] = running.script(forwarding_to(in_process(handler))).url
        yield running


def diagnose(pecule):
    run = pecule("doctor", "--remote", "--json")
    checks = json.loads(run.out)["checks"]
    return run.code, {check["use"]: check["detail"] for check in checks if check["status"] == "failed"}


def households_left():
    """Counters and marks name nobody, and expire by themselves."""
    items = aws.client("dynamodb").scan(TableName="pecule")["Items"]
    return [item for item in items if "expires_at" not in item]


def test_a_sound_stack_passes_and_keeps_nothing(gateway, claude, pecule):
    claude.script(claude_says(GOOD_ADVICE))
    assert diagnose(pecule) == (0, {})
    assert (sent_mail()[0].destinations["ToAddresses"], households_left()) == ([remote_doctor.SIMULATOR], [])


def test_each_fault_is_named(gateway, claude, pecule):
    claude.script(claude_fails(402))
    with LoopbackServer() as app:
        os.environ.update(EMAIL_FROM="unverified@example.com", APP_URL=app.url, MAIL_LINKS_URL=app.url)
        code, failed = diagnose(pecule)
    assert (code, failed.keys(), households_left()) == (
        1,
        {"Advice and cash desk", "App", "Unsubscribe links", "E-mail"},
        [],
    )
    assert "no credit left" in failed["Advice and cash desk"]


def test_mail_is_tried_on_a_stack_that_confirms_addresses_too(gateway, claude, pecule):
    claude.script(claude_says(GOOD_ADVICE))
    with LoopbackServer() as links:
        links.script(forwarding_to(in_process(mail_links)))
        os.environ.update(CONFIRM_ADDRESSES="true", MAIL_LINKS_URL=f"{links.url}/courriel")
        assert (diagnose(pecule), "Votre bilan" in sent_mail()[0].subject) == ((0, {}), True)
        os.environ["EMAIL_FROM"] = "unverified@example.com"
        assert diagnose(pecule)[1].keys() == {"E-mail"}


def test_a_worker_that_never_comes(gateway, pecule, monkeypatch):
    gateway.script(forwarding_to(in_process(lambda_handler)))
    monkeypatch.setattr(remote_doctor, "WORKER_PATIENCE_SECONDS", 0)
    assert (diagnose(pecule)[1].keys(), households_left()) == ({"Month end"}, [])


def test_credentials_that_the_gateway_refuses(gateway, pecule):
    gateway.script(Reply({"message": "The security token included in the request is expired"}, 403))
    assert "renew them" in diagnose(pecule)[1]["API and table"]


def test_a_real_household_cannot_be_given_a_checkup(stack, api):
    assert api("POST", "/households/martin/checkup", {"month": "2020-02"})[0] == 404
