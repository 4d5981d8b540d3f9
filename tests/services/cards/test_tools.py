"""The tools on remote servers, through the SDK's real client."""

import asyncio
import json
import sys
from typing import Any

import pytest
from mcp.server import MCPServer

from pecule.mcp.server import build_server
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from tests.cards.wallets import bonus, card, harvest, pantry, past, recommend
from tests.mcp.serving import serving
from tests.support.loopback import Reply

WALLET = harvest(terms="Groceries earn more."), pantry(450)
TOOLS = "wallet", "terms", "forecast"


@pytest.fixture(scope="module")
def pecule_url():
    with serving(build_server(lambda: Wiring(Settings()))) as url:
        yield url


def remote(url, *tools, timeout=30, **more):
    return Wiring(Settings(cards_tool_timeout=timeout, **{f"cards_{tool}_url": url for tool in tools}), **more)


def server_with(**tools):
    server = MCPServer("stand-in", log_level="CRITICAL")
    for name, tool in tools.items():
        server.add_tool(tool, name)
    return serving(server)


def test_remote_tools_give_the_same_answer(pecule_url):
    wallet = *WALLET, card("Rotating", 1, bonus("groceries", 9, 1500, **{"from": "2026-12-01"}))
    history = [past("2026-11-02", 450)]
    there = recommend(*wallet, history=history, wiring=remote(pecule_url, *TOOLS))
    here = recommend(*wallet, history=history)
    assert [(run["remote"], run["succeeded"]) for run in there["tools"]] == [(True, True)] * 3
    timings = {"tools": None, "processing_time_ms": None}
    assert there | timings == here | timings


def test_tools_of_equal_priority_run_together():
    both = asyncio.Barrier(2)

    async def meet() -> dict[str, Any]:
        await both.wait()
        return {"passages": []}

    with server_with(card_rewards=meet, search_card_terms=meet) as url:
        answer = recommend(*WALLET, wiring=remote(url, "wallet", "terms", timeout=10))
    assert [run["tool"] for run in answer["tools"] if run["succeeded"]] == ["terms"]


@pytest.mark.parametrize("tool", ["terms", "forecast"])
def test_without_a_side_tool_the_wallet_alone_decides(server, tool):
    hidden = []
    answer = recommend(*WALLET, wiring=remote(server.url, tool, on_hidden_error=hidden.append))
    assert (answer["rewards"]["cash_value"], answer["alternatives"][0]["rewards"], len(hidden)) == (5.10, 3.28, 1)
    assert answer["warnings"][0].startswith(f"The {tool} tool failed")
    assert "from the wallet alone" in answer["warnings"][0]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(trouble="hang"), "did not answer within 0.5 s"),
        (Reply({}, trouble="drip"), "did not answer within 0.5 s"),
        (Reply(trouble="drop"), "its server"),
        (Reply("<h1>Hello</h1>"), "its server"),
    ],
)
def test_without_the_wallet_plain_rates_decide(server, reply, cause):
    answer = recommend(*WALLET, wiring=remote(server.script(reply).url, "wallet", timeout=0.5))
    assert (answer["rewards"]["cash_value"], answer["confidence"]) == (6.38, 0.6)
    assert cause in answer["warnings"][0]
    assert "plain category rates" in answer["warnings"][0]


def test_a_tool_that_hangs_on_a_real_server_is_given_up():
    async def never() -> dict[str, Any]:
        return await asyncio.Future()

    with server_with(search_card_terms=never) as url:
        answer = recommend(*WALLET, wiring=remote(url, "terms", timeout=0.5))
    assert "did not answer within 0.5 s" in answer["warnings"][0]


def test_a_tool_gets_no_more_than_the_time_left(server):
    wiring = remote(server.script(Reply(trouble="hang")).url, "terms", timeout=3600, time_left=0)
    assert "did not answer within 0 s" in recommend(*WALLET, wiring=wiring)["warnings"][0]


def test_acceptance_holds_with_every_tool_down(server):
    answer = recommend(harvest(), card("Level"), merchant="Costco", wiring=remote(server.url, *TOOLS))
    assert (answer["recommended_card"]["card_id"], answer["confidence"]) == ("level", 0.6)


@pytest.mark.parametrize(
    ("name", "reply", "cause"),
    [
        ("card_rewards", {"best": "mine"}, "expected shape"),
        ("card_rewards", {"category": None, "cards": []}, "other cards than those of the wallet"),
        ("another_tool", {}, "with an error"),
    ],
)
def test_a_wrong_answer_is_a_failure(name, reply, cause):
    def tool() -> dict[str, Any]:
        return reply

    with server_with(**{name: tool}) as url:
        assert cause in recommend(*WALLET, wiring=remote(url, "wallet"))["warnings"][0]


def test_an_unknown_key_of_the_wallet_is_not_sent():
    received = []

    def tool(wallet: list[dict[str, Any]]) -> dict[str, Any]:
        received.append(json.dumps(wallet))
        return {}

    with server_with(card_rewards=tool) as url:
        recommend(harvest(number="4111111111111111"), wiring=remote(url, "wallet"))
    assert "Harvest Gold" in received[0]
    assert "4111" not in received[0]


def test_a_missing_mcp_package_is_named(server, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert "pecule[mcp]" in recommend(*WALLET, wiring=remote(server.url, "terms"))["warnings"][0]
