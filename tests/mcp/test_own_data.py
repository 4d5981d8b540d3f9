import asyncio
import os
import socket
import subprocess
import time
from pathlib import Path

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from benchmarks.household_questions import NAME, example_household
from pecule.mcp.books import BooksTools
from pecule.mcp.household import HouseholdTools
from pecule.mcp.server import build_server
from pecule.services.household.keeping.transactions import TransactionFilter, list_transactions
from tests.cash.sample import EXAMPLE
from tests.mcp.test_server import COMMAND, call, listens

QUESTION = {"question": "Combien j'ai dépensé en restos depuis juin ?", "as_of": "2026-11-30"}
TOKEN = "a-long-enough-token"


@pytest.fixture(scope="module")
def wiring(tmp_path_factory):
    return example_household(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="module")
def own(wiring):
    return build_server(lambda: wiring, [*HouseholdTools(NAME).all(), *BooksTools(EXAMPLE[:2]).all()])


@pytest.fixture(scope="module")
def restaurants(wiring):
    return list_transactions(wiring, NAME, TransactionFilter(category="Restaurants"))


def environment(wiring, **more):
    return {**os.environ, "PECULE_HOME": str(wiring.settings.home), **more}


def test_one_call_over_stdio_answers_a_question(wiring, restaurants):
    program = StdioServerParameters(
        command=COMMAND[0], args=[*COMMAND[1:], "--household", NAME], env=environment(wiring)
    )
    answer = call(program, "ask_household", QUESTION).structured_content
    assert answer["value"] == float(-restaurants.total)
    assert (answer["transaction_count"], len(answer["transactions"])) == (restaurants.count, 20)


def test_a_typed_query_counts_and_refuses_what_it_does_not_know(own, restaurants):
    wanted = {"categories": ["restaurants"], "measure": "count", "as_of": "2026-11-30"}
    assert call(own, "query_ledger", wanted).structured_content["value"] == restaurants.count
    assert call(own, "query_ledger", {"payees": ["Zorglub"]}).structured_content["intent"] == "unknown"
    assert call(own, "query_ledger", {"start": "2026-09-01", "end": "2026-08-01"}).is_error


def test_pages_hold_every_row_once(own, restaurants):
    ids, offset = [], 0
    while offset is not None:
        page = call(own, "search_transactions", {"category": "Restaurants", "offset": offset}).structured_content
        ids += [row["id"] for row in page["transactions"]]
        offset = page["next_offset"]
    assert ids == [row.id for row in reversed(restaurants.transactions)]


@pytest.mark.parametrize(
    ("tool", "arguments", "holds"),
    [
        ("list_accounts", {}, '"balance"'),
        ("recurring_charges", {"as_of": "2026-11-30"}, "Netflix"),
        ("household_today", {"as_of": "2026-11-30"}, '"left"'),
        ("household_advice", {}, "2026-11"),
        ("ask_cash", {"question": "who owes me money?", "as_of": "2026-11-20"}, "£8,210 is overdue"),
    ],
)
def test_a_tool_answers_briefly_and_writes_nothing(own, wiring, tool, arguments, holds):
    store = Path(wiring.settings.home, "households.sqlite3")
    before = store.read_bytes()
    [text] = call(own, tool, arguments).content
    assert holds in text.text
    assert len(text.text) < 20_000
    assert store.read_bytes() == before


def test_stored_data_is_not_served_over_http_without_a_token(pecule):
    ended = pecule("mcp", "--http", "--household", NAME)
    assert ended.code == 1
    assert "PECULE_MCP_TOKEN" in ended.err


def test_over_http_only_the_token_opens_the_data(wiring, restaurants):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}/mcp"

    async def exchange():
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {TOKEN}"}, trust_env=False) as http,
            Client(streamable_http_client(url, http_client=http)) as client,
        ):
            return await client.call_tool("ask_household", QUESTION)

    command = [*COMMAND, "--http", "--port", str(port), "--household", NAME]
    with subprocess.Popen(command, env=environment(wiring, PECULE_MCP_TOKEN=TOKEN)) as process:
        try:
            while process.poll() is None and not listens(port):
                time.sleep(0.05)
            headers = ({}, {"Authorization": "Bearer another-token"})
            refused = [httpx2.post(url, json={}, headers=sent, trust_env=False).status_code for sent in headers]
            result = asyncio.run(exchange())
        finally:
            process.terminate()
    assert refused == [401, 401]
    assert result.structured_content["value"] == float(-restaurants.total)


def test_a_misnamed_filter_is_refused_and_not_dropped(own):
    result = call(own, "query_ledger", {"payee": "Lidl"})
    assert result.is_error
    assert "no argument payee" in result.content[0].text
