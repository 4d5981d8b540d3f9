"""The built function against its baselines, side by side, in CPU time on Python 3.13. Run it with `make bench`."""

import json
import logging
import os
import shutil
import subprocess
import tempfile
import time
import timeit
from pathlib import Path
from statistics import median

import anthropic
from moto.server import ThreadedMotoServer

from benchmarks.growth import inputs, price_file
from pecule.statements.prices import read_prices
from pecule.stocks.history import PriceHistory
from tests.providers.wire import closed_port
from tests.support.aws import create_stack
from tests.support.emulator import BUILD, RUNTIME_PYTHON
from tests.support.loopback import LoopbackServer
from tests.support.models import GOOD_ADVICE, claude_says
from tests.support.template import ROOT

LAYER = BUILD / "CoreLayer/python"
ADVICE = ROOT / "events/api.json"
ROUNDS = 11


def probe(handler, event=ADVICE, warm_calls=0, layer=LAYER, **environment):
    variables = {name: value for name, value in os.environ.items() if name.startswith("AWS_")}
    variables |= {"PYTHONPATH": f"{BUILD / 'AdvisorFunction'}:{layer}", **environment}
    # -B, because Lambda's file system is read-only.
    command = [RUNTIME_PYTHON, "-B", ROOT / "benchmarks/handlers/probe.py", handler, event, str(warm_calls)]
    ended = subprocess.run(command, env=variables, capture_output=True, check=True, text=True)
    figures = json.loads(ended.stderr.splitlines()[-1])
    if figures["answer"]["statusCode"] != 200:
        raise SystemExit(f"{handler} did not answer {event}: {figures['answer']['body'][:300]}")
    return figures


def report(name, value, limit, detail=""):
    print(f"{name:46}{value:8.2f}  limit {limit:<5}{'ok  ' if value <= limit else 'OVER'} {detail}", flush=True)
    return value <= limit


def compare(name, figure, ours, theirs, limit):
    """The two alternate, so that a busy machine slows both."""
    mine, base = (
        median(run[figure] for run in side) for side in zip(*((ours(), theirs()) for _ in range(ROUNDS)), strict=True)
    )
    return report(name, mine / base, limit, f"{mine:.1f} ms against {base:.1f} ms")


def without_bytecode(scratch):
    """The layer as pip leaves it. The SDK's source comes from this environment, which has the same pin."""
    bytecode = shutil.ignore_patterns("__pycache__", "*.pyc")
    layer = shutil.copytree(LAYER, scratch / "layer", ignore=bytecode)
    shutil.copytree(Path(anthropic.__file__).parent, layer / "anthropic", ignore=bytecode, dirs_exist_ok=True)
    return layer


def with_claude(scratch):
    plain_layer = without_bytecode(scratch)
    moto = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    moto.start()
    os.environ["AWS_ENDPOINT_URL"] = "http://{}:{}".format(*moto.get_host_and_port())
    with LoopbackServer().script(claude_says(GOOD_ADVICE)) as claude:
        model = create_stack() | {"AI_PROVIDER": "anthropic", "AI_BASE_URL": claude.url}
        first = probe("pecule", **model)
        if json.loads(first["answer"]["body"])["source"] != "model":
            raise SystemExit("The model path fell back to the rule writer.")
        yield compare(
            "Cold start through Claude, both with bytecode",
            "cold",
            lambda: probe("pecule", **model),
            lambda: probe("two_calls", **model),
            1.25,
        )
        yield compare(
            "The same, against a layer without bytecode",
            "cold",
            lambda: probe("pecule", **model),
            lambda: probe("two_calls", layer=plain_layer, **model),
            0.6,
        )
    moto.stop()
    yield report("Peak memory through Claude, MB", first["peak"], 200)


def growth(scratch, product, make):
    usual, tenfold = scratch / "usual.json", scratch / "tenfold.json"
    usual.write_text(json.dumps(make(1)))
    tenfold.write_text(json.dumps(make(10)))
    # A closed port stands for Ollama, so the rule writer answers.
    with closed_port() as url:
        return compare(
            f"Ten times the input: {product}",
            "warm",
            lambda: probe("pecule", tenfold, 3, OLLAMA_BASE_URL=url),
            lambda: probe("pecule", usual, 3, OLLAMA_BASE_URL=url),
            12,
        )


def stock_metrics(data):
    seconds = timeit.timeit(
        lambda: PriceHistory.of(read_prices(data).prices).metrics("BRV", None), timer=time.process_time, number=3
    )
    return {"warm": seconds / 3 * 1000}


def measure(scratch):
    yield compare(
        "Cold start and first rule-written advice",
        "cold",
        lambda: probe("pecule"),
        lambda: probe("bare_libraries"),
        1.25,
    )
    yield compare(
        "Warm advice",
        "warm",
        lambda: probe("pecule", warm_calls=200),
        lambda: probe("validating_route", warm_calls=200),
        2,
    )
    yield from with_claude(scratch)
    yield report(
        "Layer, MB (Lambda allows 262)",
        sum(path.stat().st_size for path in LAYER.rglob("*") if path.is_file()) / 1e6,
        150,
    )
    for product, make in inputs().items():
        yield growth(scratch, product, make)
    usual, tenfold = price_file(1), price_file(10)
    yield compare(
        "Ten times the input: stock", "warm", lambda: stock_metrics(tenfold), lambda: stock_metrics(usual), 12
    )


if __name__ == "__main__":
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    os.environ.update(
        AWS_ACCESS_KEY_ID="testing",
        AWS_SECRET_ACCESS_KEY="testing",
        AWS_DEFAULT_REGION="eu-west-3",
        AWS_EC2_METADATA_DISABLED="true",
    )
    with tempfile.TemporaryDirectory() as folder:
        raise SystemExit(not all(list(measure(Path(folder)))))
