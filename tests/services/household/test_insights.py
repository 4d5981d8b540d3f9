import json
import os
from pathlib import Path

import pytest

from tests.budget.insights.months import GOOD, NOVEMBER, plain, row
from tests.providers.wire import OLLAMA, closed_port
from tests.support.lambda_events import Context, http_event
from tests.support.loopback import Reply

STATEMENT = Path(__file__).parents[3] / "examples/releve.csv"
STORED = "/households/morvan/insights/2026-11"


@pytest.fixture(autouse=True)
def ollama(server):
    OLLAMA.serve_locally(server, OLLAMA.says(GOOD))


def test_the_model_words_the_month_and_code_gives_the_totals(api):
    status, answer = api("POST", "/insights", NOVEMBER)
    assert (status, answer["status"], answer["source"], answer["remedy"]) == (200, "ok", "model", None)
    assert answer["totals"] == {"income": 2400, "spending": 1161, "net": 1239, "saved": 200}
    assert sum(category["amount"] for category in answer["categories"]) == 1161
    assert "vous avez payé 800 € le 2 novembre" in plain(answer["summary"])


def test_other_months_are_neither_counted_nor_sent(api, server):
    rows = [*NOVEMBER["transactions"], row(15, -999, "CB OCTOBRE", month="2026-10")]
    answer = api("POST", "/insights", NOVEMBER | {"transactions": rows})[1]
    assert answer["totals"]["spending"] == 1161
    assert "hors de novembre 2026" in answer["warnings"][0]
    assert b"OCTOBRE" not in OLLAMA.calls(server)[0].raw


def test_pay_that_slipped_is_counted_in_its_own_month_and_said(api):
    days = [("2026-09", 30), ("2026-10", 30), ("2026-12", 1)]
    rows = [*(row(day, 2400, "VIR SALAIRE", month=month) for month, day in days), *NOVEMBER["transactions"][1:]]
    answer = api("POST", "/insights", NOVEMBER | {"transactions": rows})[1]
    assert answer["totals"]["income"] == 2400
    assert "1er décembre compte pour novembre 2026" in answer["warnings"][0]


@pytest.mark.parametrize(("size", "words"), [(0, "ni revenu ni dépense"), (1, "qu’une opération"), (2, "que 2")])
def test_a_nearly_empty_month_calls_no_model(api, server, size, words):
    answer = api("POST", "/insights", NOVEMBER | {"transactions": NOVEMBER["transactions"][:size]})[1]
    assert (answer["status"], answer["source"], answer["fallback_reason"]) == ("sparse", "rules", None)
    assert words in answer["summary"]
    assert not server.requests


def unavailable():
    """The reason, the remedy and the log's level, once the rule writer's answer is seen to have come."""
    from advisor.handler import lambda_handler
    from advisor.observability import logger

    levels = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(logger.registered_handler, "emit", lambda record: levels.append(record.levelname))
        answer = json.loads(lambda_handler(http_event("POST", "/insights", NOVEMBER), Context())["body"])
    assert (answer["status"], answer["source"]) == ("unavailable", "rules")
    assert "Il vous reste 1 239 €" in plain(answer["summary"])
    return answer["fallback_reason"], answer["remedy"].split(" ", 1)[1], levels[0]


def test_a_runtime_that_is_down():
    with closed_port() as url:
        os.environ["OLLAMA_BASE_URL"] = url
        assert unavailable() == ("AdviceConnectionError", "ollama serve", "WARNING")


def test_a_runtime_that_is_slow(server):
    OLLAMA.script(server, Reply(trouble="hang"))
    os.environ["OLLAMA_TIMEOUT"] = "0.3"
    assert unavailable() == ("AdviceTimeoutError", "OLLAMA_TIMEOUT=180", "WARNING")


def test_a_runtime_that_lacks_the_model(server):
    server.script(OLLAMA.fails(404, "model 'mine' not found"))
    os.environ["OLLAMA_MODEL"] = "mine"
    assert unavailable() == ("ModelNotFoundError", "ollama pull mine", "ERROR")


def test_a_cloud_alias_gets_no_data(server):
    OLLAMA.script(server, OLLAMA.says(GOOD), remote_host="https://cloud.invalid")
    assert unavailable()[::2] == ("CloudModelError", "ERROR")
    assert not OLLAMA.calls(server)


def test_bad_wording_is_not_an_unavailable_runtime(api, server):
    OLLAMA.script(server, OLLAMA.says({"summary": "Vous avez dépensé 5 000 €."}))
    answer = api("POST", "/insights", NOVEMBER)[1]
    assert (answer["status"], answer["source"], answer["fallback_reason"]) == ("ok", "rules", "WordingRejectedError")


@pytest.mark.parametrize(
    ("rows", "status"),
    [
        ([row(1, 1, "x", month="0001-01")], 422),
        ([row(1, 1, "x")] * 20_001, 413),
        ([row(1, 1e-10, "VIR SALAIRE"), row(2, -1e12, ""), row(3, -1e12, "\x00"), row(4, 0, " ", " ")], 200),
    ],
    ids=["ancient", "too many", "extreme"],
)
def test_odd_requests(api, rows, status):
    assert api("POST", "/insights", NOVEMBER | {"transactions": rows})[0] == status


def test_a_households_insight_is_read_back_and_changes_no_month(api):
    month = {"year": 2026, "month": 11, "total_income": 1, "total_core": 1, "total_choice": 0}
    stored_month = api("PUT", "/households/morvan/months/2026-11", month)[1]
    assert api("GET", STORED)[0] == 404
    written = api("POST", STORED, {"transactions": NOVEMBER["transactions"]})
    assert written[1]["source"] == "model" and api("GET", STORED) == written
    assert api("GET", "/households/morvan")[1]["months"] == [stored_month]


def test_the_command_agrees_with_the_import_on_every_month_and_stores_nothing(pecule, tmp_path):
    months = json.loads(pecule("import", STATEMENT, "--json").out)["months"]
    for month in months:
        answer = json.loads(pecule("insights", STATEMENT, "--month", "{year}-{month:02}".format(**month), "--json").out)
        assert (answer["totals"]["net"], answer["complete"]) == (month["total_compound"], month["complete"])
    assert len(months) > 1 and not list(tmp_path.iterdir())


def test_the_command_skips_a_month_that_has_barely_begun(pecule, tmp_path):
    rows = [*NOVEMBER["transactions"], row(1, -5, "CB LIDL", month="2026-12")]
    lines = (f"{given['date']},{given['label']},{given['amount']}" for given in rows)
    (tmp_path / "bank.csv").write_text("\n".join(["date,label,amount", *lines]))
    assert json.loads(pecule("insights", "bank.csv", "--json").out)["month"] == "2026-11"


def test_the_command_stores_for_a_household_and_reads_back(pecule, server, tmp_path):
    (tmp_path / "request.json").write_text(json.dumps(NOVEMBER))
    written = pecule("insights", "request.json", "--household", "morvan")
    assert "Voici votre mois" in written.out and "Solde du mois" in written.out
    assert pecule("insights", "--household", "morvan", "--month", "2026-11").out == written.out
    assert len(OLLAMA.calls(server)) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Give bank files"),
        ([STATEMENT, "--month", "11/2026"], "année-mois"),
        ([STATEMENT, "--household", "a/b"], "household"),
    ],
)
def test_the_command_refuses_before_calling_the_model(pecule, server, arguments, cause):
    ran = pecule("insights", *arguments)
    assert (ran.code, ran.out, server.requests) == (1, "", []) and cause in ran.err
