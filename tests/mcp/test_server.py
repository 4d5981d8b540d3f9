import asyncio
import json
import os
import socket
import subprocess
import sys
import time

import pytest
from mcp import Client, StdioServerParameters

from pecule.mcp.server import build_server
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from tests.cards.wallets import body, harvest, pantry

COMMAND = [sys.executable, "-c", "from pecule.cli.main import main; main()", "mcp"]
PURCHASE = body(harvest(), pantry(450))
MONTH = {"year": 2026, "total_income": 3000, "total_core": 1400, "total_choice": 1100}
ADVICE = {"current_month": MONTH | {"month": 11}, "history": [MONTH | {"month": 10}]}
BOOKS = {
    "as_of": "2026-04-11",
    "transactions": [{"date": "2026-04-01", "type": "income", "amount": 900.5}],
    "invoices": [{"id": "1", "client": "Orme", "amount": 400, "issueDate": "2026-03-01", "dueDate": "2026-03-31"}],
}


@pytest.fixture(scope="module")
def in_process():
    return build_server(lambda: Wiring(Settings()))


def call(server, name, arguments, **options):
    async def exchange():
        async with Client(server, **options) as client:
            return await client.call_tool(name, arguments)

    return asyncio.run(exchange())


def test_every_tool_is_typed_and_read_only(in_process):
    async def listing():
        async with Client(in_process) as client:
            return (await client.list_tools()).tools

    tools = {tool.name: tool for tool in asyncio.run(listing())}
    assert len(tools) == 8
    for tool in tools.values():
        assert tool.annotations.read_only_hint
        assert tool.input_schema["required"]
        assert tool.output_schema["properties"]
    assert list(tools["recommend_card"].input_schema["properties"]) == ["transaction", "wallet", "history"]


@pytest.mark.parametrize(
    ("name", "path", "arguments"),
    [
        ("recommend_card", "/cards/recommend", PURCHASE),
        ("monthly_advice", "/advice", ADVICE),
        ("cash_report", "/cash/report", BOOKS),
    ],
)
def test_a_tool_answers_like_its_route(in_process, api, name, path, arguments):
    status, expected = api("POST", path, arguments)
    timings = {"tools": None, "processing_time_ms": None}
    assert status == 200
    assert call(in_process, name, arguments).structured_content | timings == expected | timings


def test_stock_metrics_come_from_daily_prices(in_process):
    closes = {"2026-12-18": 110, "2025-12-18": 88, "2026-12-17": 100}
    prices = [{"date": date, "close": close} for date, close in closes.items()]
    metrics = call(in_process, "stock_metrics", {"ticker": "BRV", "prices": prices}).structured_content["metrics"]
    assert (metrics["price"], metrics["change_pct"], metrics["year_change_pct"]) == (110, 10, 25)


def test_a_year_is_allocated(in_process):
    result = call(in_process, "allocate_spending", {"wallet": PURCHASE["wallet"], "spending": {"groceries": 9600}})
    assert result.structured_content["gain_over_single_card"] == 60


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(body(harvest(), amount_usd=-1), "amount_usd"), (body(harvest(), merchant="Costco"), "only Visa")],
)
def test_an_error_says_what_to_mend(in_process, arguments, message):
    result = call(in_process, "recommend_card", arguments)
    assert result.is_error
    assert message in result.content[0].text


def test_each_call_has_its_own_wiring():
    made = []
    server = build_server(lambda: made.append(Wiring(Settings())) or made[-1])
    for _ in range(2):
        call(server, "recommend_card", PURCHASE)
    assert len(made) == 2


def test_the_command_serves_stdio_to_an_older_client():
    command = StdioServerParameters(command=COMMAND[0], args=COMMAND[1:], env=dict(os.environ))
    result = call(command, "recommend_card", PURCHASE, mode="legacy")
    assert json.loads(result.content[0].text)["rewards"]["cash_value"] == 5.10


def test_the_command_serves_http_on_loopback():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([*COMMAND, "--http", "--port", str(port)]) as process:
        try:
            while process.poll() is None and not listens(port):
                time.sleep(0.05)
            result = call(f"http://127.0.0.1:{port}/mcp", "card_rewards", PURCHASE)
        finally:
            process.terminate()
    assert [card["rewards"]["cash_value"] for card in result.structured_content["cards"]] == [5.10, 3.28]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_command_names_the_missing_extra(pecule, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    ended = pecule("mcp")
    assert ended.code == 1
    assert "pecule[mcp]" in ended.err


def test_neither_the_card_route_nor_the_command_line_imports_the_sdk():
    code = "import sys, pecule.cli.main, pecule.services.cards.choice; sys.exit('mcp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
