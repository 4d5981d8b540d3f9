import io
import json
import os
import sys
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from pecule.settings import Settings
from tests.support.lambda_events import Context, http_event
from tests.support.loopback import LoopbackServer

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")
# Rich reads this once, when the command line is imported.
os.environ["COLUMNS"] = "110"


@pytest.fixture(autouse=True)
def clean_environment(tmp_path, monkeypatch):
    """No test sees the developer's settings, `.env`, store or AWS account."""
    saved = dict(os.environ)
    for name in saved:
        if name.lower() in Settings.model_fields or name.startswith(("AWS_", "ANTHROPIC_", "OPENAI_")):
            del os.environ[name]
    os.environ.update(
        PECULE_HOME=str(tmp_path / "home"),
        AWS_ACCESS_KEY_ID="testing",
        AWS_SECRET_ACCESS_KEY="testing",
        AWS_DEFAULT_REGION="eu-west-3",
        AWS_EC2_METADATA_DISABLED="true",
        SAM_CLI_TELEMETRY="0",
    )
    monkeypatch.chdir(tmp_path)
    yield
    os.environ.clear()
    os.environ.update(saved)


@pytest.fixture
def server():
    with LoopbackServer() as running:
        yield running


@pytest.fixture
def claude(server):
    """The loopback server, configured as the provider."""
    os.environ.update(AI_PROVIDER="anthropic", AI_BASE_URL=server.url, AI_API_KEY="sk-test-key")
    return server


@pytest.fixture
def api():
    """Calls a route through the real handler, and gives its status and JSON."""
    from advisor.handler import lambda_handler

    def call(method, path, body=None, query=None):
        response = lambda_handler(http_event(method, path, body, query), Context())
        return response["statusCode"], json.loads(response["body"])

    return call


@pytest.fixture
def pecule(monkeypatch, capsys):
    """Runs the command in process, and gives its exit code, stdout and stderr."""
    from pecule.cli.main import main

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["pecule", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        return SimpleNamespace(code=ended.value.code or 0, out=printed.out, err=printed.err)

    return run


@pytest.fixture
def stack():
    """The stack's AWS resources on moto, and the functions' environment pointing at them."""
    from moto import mock_aws

    from pecule import aws
    from pecule.providers import keys
    from tests.support.aws import create_stack

    aws.client.cache_clear()
    keys._secrets.cache_clear()
    with mock_aws():
        os.environ.update(create_stack())
        yield


@pytest.fixture
def logs():
    """Gives the functions' log records so far, as Powertools writes them."""
    from advisor.observability import logger

    written = io.StringIO()
    # Not `setStream`, which flushes the earlier stream: it may be a capture that has since been closed.
    usual, logger.registered_handler.stream = logger.registered_handler.stream, written
    yield lambda: [json.loads(line) for line in written.getvalue().splitlines()]
    logger.registered_handler.stream = usual
