"""The review through the command line and the API, on a stored ledger."""

import json
import os
import pty
import select
import subprocess
import sys
import termios

import pytest

from tests.ledger.bank_files import bank_file, monthly, plain_months
from tests.support.models import claude_fails, claude_says

LEDGER = (
    plain_months(3, pay=2000).replace("PRLV SEPA FONCIA LOYER", "VIR PERM MME KERBRAT JOSETTE")
    + monthly(9, [-61.5, -212, -35], "CB ZORG 4412 CARTE 4974XXXXXXXX3308")
    + "2026-03-11; -47; PRLV SEPA BLUB\n2026-03-31; -4; CB LIDL\n"
)


@pytest.fixture
def review(pecule, tmp_path):
    (tmp_path / "a.csv").write_bytes(bank_file(LEDGER))
    assert pecule("import", "a.csv", "--household", "h").code == 0

    def run(*options):
        ran = pecule("review", "--household", "h", "--json", *options)
        assert ran.code == 0, ran.err
        return json.loads(ran.out)

    return run


def payees(found):
    return [question["payee"] for question in found["questions"]]


def test_an_answer_settles_the_score_and_removing_its_correction_undoes_it(review, api):
    first = review()
    rent = first["questions"][0]
    assert (rent["payee"], rent["amount"], rent["suggested"]) == ("Josette Kerbrat", 2400, "Logement")
    assert first["score"] == {"month": "2026-03", "score": 2, "lowest": 2, "highest": 3}
    assert api("GET", "/households/h/review") == (200, first)

    path = f"/households/h/review/answers/{rent['id']}"
    status, answered = api("POST", path, {"category": "Épargne"})
    assert (status, answered["rows"], answered["before"]) == (200, 3, first["score"])
    assert answered["review"]["score"] == {"month": "2026-03", "score": 3, "lowest": 3, "highest": 3}
    assert payees(review()) == ["Zorg", "Blub"]
    assert api("POST", path, {"category": "Épargne"})[0] == 404

    assert api("DELETE", f"/households/h/corrections/{answered['corrections'][0]}")[0] == 200
    assert review() == first


@pytest.mark.parametrize("category", ["Revenus", "Zzz", ""])
def test_a_bad_answer_changes_nothing(review, api, category):
    first = review()
    assert api("POST", f"/households/h/review/answers/{first['questions'][0]['id']}", {"category": category})[0] == 422
    assert review() == first


def test_off_a_terminal_each_question_comes_with_a_command_that_answers_it(review, pecule):
    command = next(line for line in pecule("review", "--household", "h").out.splitlines() if "pecule correct" in line)
    assert pecule(*command.split()[1:]).code == 0
    assert payees(review()) == ["Zorg", "Blub"]


def test_a_household_with_no_rows_is_told_to_import(pecule):
    ran = pecule("review", "--household", "nobody")
    assert ran.code and "importez" in ran.err


def test_on_a_terminal_one_key_answers(review):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", "from pecule.cli.main import main; main()", "review", "--household", "h"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        try:
            # Yes; an answer, taken back; skip; the second choice, without Shift on a French keyboard.
            for key in "\r1zpé":
                _await_key_request(ours)
                os.write(ours, key.encode())
            assert process.wait(60) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert payees(review()) == ["Zorg"]


def _await_key_request(terminal):
    shown = b""
    while b"quitter" not in shown:
        assert select.select([terminal], [], [], 60)[0], shown.decode()
        shown += os.read(terminal, 4096)
    # Keys pressed before the terminal is raw are dropped.
    while termios.tcgetattr(terminal)[3] & termios.ICANON:
        select.select([], [], [], 0.01)


def test_a_model_sees_merchants_alone_once_and_counts_only_when_accepted(review, claude):
    claude.script(
        claude_says({"merchants": [{"number": 1, "category": "Santé"}, {"number": 2, "category": "Revenus"}]})
    )
    first = review()
    assert claude.requests == []
    suggested = review("--suggest")
    [request] = claude.requests
    assert json.loads(request.json["messages"][0]["content"])["names"] == {"1": "zorg", "2": "blub"}
    assert [(question["suggested"], question["suggested_by"]) for question in suggested["questions"][1:]] == [
        ("Santé", "model"),
        ("Factures diverses", "rules"),
    ]
    assert (suggested["score"], suggested["model_suggestions"]) == (first["score"], 1)
    assert payees(review("--suggest", "--accept-suggestions")) == ["Josette Kerbrat", "Blub"]
    assert len(claude.requests) == 1


@pytest.mark.parametrize("reply", [claude_fails(400), claude_says("Bonjour")])
def test_the_questions_survive_a_model_s_failure(review, claude, reply):
    claude.script(reply)
    found = review("--suggest")
    assert (len(found["questions"]), len(found["warnings"])) == (3, 1)


def test_nothing_is_sent_for_a_household_that_refused(review, claude, pecule, api):
    assert pecule("household", "set", "h", "--no-hosted-model").code == 0
    assert api("POST", "/households/h/review/suggestions")[0] == 422
    assert claude.requests == []
