import json
from pathlib import Path

import pytest

DEMO = Path(__file__).parents[2] / "examples" / "releve.csv"


def test_answers_like_the_command(api, pecule):
    assert api("POST", "/statements", DEMO.read_bytes()) == (200, json.loads(pecule("import", DEMO, "--json").out))


def test_options_come_from_the_query(api):
    file = "Date;Libellé;Montant\n03/04/2026;CAFÉ;-5,00\n".encode("cp1252")
    _, answer = api("POST", "/statements", file, {"date_order": "mdy"})
    assert [(row["date"], row["label"]) for row in answer["transactions"]] == [("2026-03-04", "CAFÉ")]


def test_months_can_be_sent_for_advice(api):
    *history, current = api("POST", "/statements", DEMO.read_bytes())[1]["months"]
    status, advice = api("POST", "/advice", {"current_month": current, "history": history})
    assert (status, advice["month"], advice["findings"][0]["label"]) == (200, "2026-11", "Fnac")


@pytest.mark.parametrize(
    ("body", "query", "status"),
    [(b"", None, 400), (b"%PDF-1.7", None, 400), (DEMO.read_bytes(), {"date_order": "ymd?"}, 422)],
    ids=["empty", "pdf", "bad option"],
)
def test_bad_requests(api, body, query, status):
    assert api("POST", "/statements", body, query)[0] == status


def test_too_many_rows_for_an_answer(api):
    status, answer = api("POST", "/statements", b"Date;Label;Amount\n" + b"13/04/2026;CAFE;-5,00\n" * 30_001)
    assert status == 413
    assert "30\u202f000 opérations" in answer["error"]["message"]


def test_a_file_whose_accents_the_gateway_destroyed_is_refused_and_the_same_bytes_are_read(api):
    saved = "Date;Libellé;Montant\n03/11/2026;CAFÉ DE LA GARE;-4,50\n".encode("cp1252")
    status, answer = api("POST", "/statements", saved.decode("utf-8", errors="replace"))
    assert (status, "application/octet-stream" in answer["error"]["message"]) == (400, True)
    assert api("POST", "/statements", saved)[1]["transactions"][0]["label"] == "CAFÉ DE LA GARE"
