import json
import os
from pathlib import Path

import pytest

from tests.ledger.bank_files import bank_file
from tests.services.household.stores import month_rows
from tests.support.loopback import Reply

MOI = ("--household", "moi")


@pytest.fixture
def run(pecule):
    for month in (1, 2, 3):
        Path(f"{month}.csv").write_bytes(bank_file(month_rows(month)))

    def checked(*arguments):
        result = pecule(*arguments)
        assert result.code == 0, result.err
        return json.loads(result.out) if "--json" in arguments else " ".join(result.out.split())

    return checked


def test_a_year_at_the_terminal(run):
    assert "nouvelles : 32 ; déjà connues : 0" in run("import", "1.csv", "2.csv", *MOI)
    last = run("import", "2.csv", "3.csv", *MOI, "--json")
    assert (last["added"], last["already_known"]) == (16, 16)
    assert "Joint (compte courant)" in run("accounts", "Compte", "--name", "Joint", *MOI)
    [rent] = run("transactions", "--month", "2026-03", "--category", "loyer", *MOI, "--json")["transactions"]
    assert rent["id"] in run("transactions", "--search", "foncia", *MOI)
    assert "Mois mis à jour" in run("correct", rent["id"], "Loisirs", *MOI)
    assert "750 en Logement, 50 en Énergie et eau" in run("split", rent["id"], "750=loyer", "50,00=eau", *MOI)
    assert len(run("corrections", *MOI, "--json")["corrections"]) == 2
    assert "lidl = Restaurants" in run("rules", "--add", "lidl = Restaurants", *MOI)
    assert last["import_id"] in run("imports", *MOI)

    Path("export.json").write_text(json.dumps(run("household", "show", "moi", "--json")))
    assert "16 opérations en moins" in run("imports", "--undo", last["import_id"], *MOI)
    run("household", "erase", "moi", "--yes")
    run("household", "restore", "moi", "export.json")
    assert len(run("transactions", *MOI, "--json")["transactions"]) == 49


def test_month_by_month_gives_the_advice_of_the_whole(run):
    for file in ("3.csv", "1.csv"):
        run("import", file, *MOI)
    kept, loose = run("advise", "2.csv", *MOI, "--json"), run("advise", "1.csv", "2.csv", "3.csv", "--json")
    assert {key: kept[key] for key in loose} == loose


def test_the_rules_file_is_followed_even_without_a_new_statement(run):
    run("import", "1.csv", "2.csv", *MOI)
    (Path(os.environ["PECULE_HOME"]) / "rules.txt").write_text("foncia = Loisirs")
    assert run("advise", *MOI, "--json")["buckets"][1]["amount"] == 800


def test_push_signs_its_requests_and_sends_only_the_ledgers_months(run, server):
    server.script(Reply(status=429), lambda sent: Reply(sent.json))
    run("import", "1.csv", *MOI)
    run("push", "2.csv", *MOI, "--url", server.url)
    assert [sent.path for sent in server.requests[1:]] == [
        "/households/moi/months/2026-01?batch=more&keep_complete=true&keep_fuller=true",
        "/households/moi/months/2026-02?batch=last&keep_complete=true&keep_fuller=true",
    ]
    assert all("/eu-west-3/execute-api/aws4_request" in sent.headers["authorization"] for sent in server.requests)
    assert not any(b"PRLV SEPA FONCIA" in sent.raw for sent in server.requests)


def test_push_says_when_the_stack_keeps_a_fuller_month(run, server):
    server.script(lambda sent: Reply(sent.json | {"total_income": 9000}))
    assert "envoyez de nouveau avec --replace" in run("push", "1.csv", *MOI, "--url", server.url)


def test_push_explains_a_refusal(run, pecule, server):
    server.script(Reply({"message": "Forbidden"}, 403))
    assert "execute-api:Invoke" in pecule("push", "1.csv", *MOI, "--url", server.url).err


def test_a_dry_run_keeps_nothing(run):
    assert len(run("push", "1.csv", *MOI, "--dry-run", "--json")["months"]) == 1
    assert run("imports", *MOI, "--json") == {"imports": []}


def test_a_typed_balance_is_carried_through_the_rows_and_can_be_undone(run, pecule):
    Path("a.csv").write_bytes(bank_file("2026-03-02; -10; CB LIDL\n2026-03-15; -20; CB FNAC\n2026-03-20; -5; CB ZARA"))
    run("import", "a.csv", *MOI)
    typed = ("accounts", "Compte", *MOI, "--balance")
    [account] = run(*typed, "-120,50", "--on", "2026-03-15", "--json")["accounts"]
    assert (account["balance"], account["warnings"]) == ({"date": "2026-03-20", "amount": -125.5}, [])
    assert "déjà connu" in pecule(*typed, "7", "--on", "15/03/2026").err
    assert "Aucun relevé" in pecule(*typed, "7", "--on", "2026-04-15").err
    assert "écrivez le solde" in pecule(*typed, "beaucoup").err
    [entered] = [one for one in run("imports", *MOI, "--json")["imports"] if not one["rows"]]
    run("imports", "--undo", entered["id"], *MOI)
    assert run(*typed, "1 200", "--json")["accounts"][0]["balance"] == {"date": "2026-03-20", "amount": 1200}


def test_the_days_before_payday_are_no_sign_of_a_missing_account(run):
    run("import", "1.csv", "2.csv", "3.csv", *MOI)
    Path("4.csv").write_bytes(bank_file("2026-04-01; -800; PRLV SEPA FONCIA LOYER\n2026-04-07; -61; CB LIDL"))
    [warning] = run("import", "4.csv", *MOI, "--json")["warnings"]
    assert warning.startswith("Mois incomplet")
