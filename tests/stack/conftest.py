import os

import pytest
from moto.core.models import MockAWS
from moto.server import ThreadedMotoServer

from tests.support.aws import create_stack
from tests.support.models import GOOD_ADVICE, claude_says


@pytest.fixture
def deployed(server):
    moto = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    moto.start()
    os.environ["AWS_ENDPOINT_URL"] = "http://{}:{}".format(*moto.get_host_and_port())
    server.script(claude_says(GOOD_ADVICE))
    yield create_stack() | {"AI_PROVIDER": "anthropic", "AI_BASE_URL": server.url}
    MockAWS().reset()
    moto.stop()
