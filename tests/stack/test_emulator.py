"""The built artefact on Python 3.13, with AWS on a moto server and Claude on loopback."""

import json
import os
import re
import subprocess

import pytest

from tests.support.aws import sent_mail, take_batch
from tests.support.emulator import BUILD, RUNTIME_PYTHON, emulated
from tests.support.lambda_events import http_event
from tests.support.loopback import LoopbackServer, Reply
from tests.support.template import ROOT

pytestmark = pytest.mark.emulator


def event(name):
    return json.loads((ROOT / "events" / f"{name}.json").read_text("utf-8"))


def test_the_sample_events_answer_without_a_key(tmp_path):
    environment = {"AI_PROVIDER": "anthropic", **event("env")["Parameters"]}
    with emulated("AdvisorFunction", environment, tmp_path / "log") as invoke:
        answers = [invoke(event("advice")), invoke(event("eventbridge")), json.loads(invoke(event("api"))["body"])]
    assert [(answer["score"], answer["fallback_reason"]) for answer in answers] == [(1, "APIKeyError")] * 3


def test_claude_words_the_advice_with_the_key_from_the_secret(deployed, server, tmp_path):
    with emulated("AdvisorFunction", deployed, tmp_path / "log") as invoke:
        advice = invoke(event("advice"))
    assert (advice["source"], server.requests[0].api_key) == ("model", "sk-from-secret")
    log = (tmp_path / "log").read_text()
    assert "correlation_id" in log
    assert [word for word in ("sk-from-secret", "Restaurants", "Faisons le point") if word in log] == []


def test_upload_schedule_queue_advice_and_mail(deployed, pecule, tmp_path):
    with (
        emulated("AdvisorFunction", deployed, tmp_path / "log") as advisor,
        emulated("MonthEndFunction", deployed, tmp_path / "log") as month_end,
        LoopbackServer() as gateway,
    ):

        def forward(request):
            answer = advisor(http_event(request.method, request.path.partition("?")[0], request.raw))
            return Reply(json.loads(answer["body"]), answer["statusCode"])

        os.environ["PECULE_API_URL"] = gateway.script(forward).url
        assert pecule("household", "set", "martin", "--remote", "--email", "martin@example.org").code == 0
        assert pecule("push", ROOT / "examples/releve.csv", "--household", "martin").code == 0
        assert month_end(event("month-end")) == {"month": "2026-11", "queued": 1, "finished": True}
        assert month_end({"Records": take_batch(url=deployed["QUEUE_URL"])}) == {"batchItemFailures": []}
        [advice] = json.loads(pecule("household", "show", "martin", "--remote").out)["advice"]
    [mail] = sent_mail()
    assert (advice["source"], mail.subject) == ("model", "Votre bilan de novembre 2026")
    assert advice["recommendations"][0] in mail.body


def test_the_layer_is_precompiled_and_leaves_a_third_of_lambdas_limit_free():
    files = [path for path in (BUILD / "CoreLayer").rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 250_000_000 * 2 / 3
    assert BUILD / "CoreLayer/python/pecule/__pycache__/money.cpython-313.pyc" in files


def test_the_layer_holds_every_library_that_its_code_imports():
    """Many are imported late, so no one request would find them all missing."""
    layer, wanted = BUILD / "CoreLayer/python", set()
    for file in (layer / "pecule").rglob("*.py"):
        wanted |= set(re.findall(r"^ *(?:from (\w+)[\w.]* import|import (\w+))", file.read_text("utf-8"), re.MULTILINE))
    names = {first or second for first, second in wanted}
    # Type stubs, and what serves only settings that a stack lacks: a home folder, remote card tools.
    names = {name for name in names if not name.startswith(("mypy_boto3", "_typeshed"))} - {"platformdirs", "mcp"}
    program = "\n".join(f"import {name}" for name in sorted(names))
    run = subprocess.run([RUNTIME_PYTHON, "-c", program], env={"PYTHONPATH": layer}, capture_output=True, text=True)
    assert (run.stderr, "pypdfium2" in names) == ("", True)
