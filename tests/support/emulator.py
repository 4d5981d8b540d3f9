"""A built function under the Lambda emulator that `sam local invoke` uses, without Docker."""

import json
import os
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from urllib.request import urlopen

from tests.support.template import ROOT, source_template

BUILD = ROOT / ".aws-sam/build"
RUNTIME_PYTHON = ROOT / ".tools/runtime/bin/python"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(port):
    for _ in range(200):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise TimeoutError(f"Nothing listens on port {port}.")


@contextmanager
def emulated(function, environment, log):
    [emulator] = ROOT.glob(".tools/sam/lib/*/site-packages/samcli/local/rapid/aws-lambda-rie-x86_64")
    emulator.chmod(0o755)
    port = free_port()
    # Without both addresses it would listen on every interface.
    addresses = [
        "--runtime-interface-emulator-address",
        f"127.0.0.1:{port}",
        "--runtime-api-address",
        f"127.0.0.1:{free_port()}",
    ]
    variables = {name: value for name, value in os.environ.items() if name.startswith("AWS_")}
    variables |= {"PYTHONPATH": f"{BUILD / function}:{BUILD / 'CoreLayer/python'}", "AWS_LAMBDA_FUNCTION_TIMEOUT": "29"}
    handler = source_template()["Resources"][function]["Properties"]["Handler"]
    command = [emulator, *addresses, RUNTIME_PYTHON, "-m", "awslambdaric", handler]

    # The emulator crashes on a second invocation at once, and a browser makes several.
    turn = threading.Lock()

    def invoke(event):
        with (
            turn,
            urlopen(
                f"http://127.0.0.1:{port}/2015-03-31/functions/function/invocations", json.dumps(event).encode(), 60
            ) as answer,
        ):
            return json.load(answer)

    with log.open("a") as output:
        process = subprocess.Popen(
            command, cwd=BUILD / function, env=variables | environment, stdout=output, stderr=output
        )
    try:
        wait_for(port)
        yield invoke
    finally:
        process.terminate()
        process.wait(10)
