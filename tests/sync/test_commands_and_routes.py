"""Bank sync from the command line and on a stack."""

import json
import logging
import os
import subprocess
import sys
from decimal import Decimal

from tests.sync.stand_in import BankAccount
from tests.sync.support import IBAN, purchases, stored


def test_the_command_line_from_end_to_end_shows_no_secret(bank, pecule, caplog):
    caplog.set_level(logging.INFO)
    bank.accounts = [BankAccount(IBAN, purchases())]
    household = ("--household", "foyer")
    assert pecule("sync", "banks", "beta").out.splitlines() == ["Crédit Bêta Nord", "Crédit Bêta Sud"]
    link = json.loads(pecule("sync", "connect", "alpha", *household, "--json").out)
    runs = [
        pecule("sync", "finish", bank.agree(link["url"]), *household),
        pecule("sync", *household),
        pecule("sync", "status", *household),
        pecule("household", "show", "foyer"),
        pecule("sync", "disconnect", "Banque Alpha", *household),
    ]
    assert [ran.code for ran in runs] == [0] * 5
    assert "ajoutées : 12" in runs[0].out
    assert "secret-" not in "".join(ran.out + ran.err for ran in runs) + caplog.text


def test_connect_asks_for_the_address(bank, pecule, monkeypatch):
    bank.accounts = [BankAccount(IBAN, purchases())]
    monkeypatch.setattr("typer.prompt", lambda *_, **__: f" {bank.agree('/code-0')}\n")
    ran = pecule("sync", "connect", "alpha", "--household", "foyer")
    assert "https://bank.example/consent/code-0" in ran.out
    assert len(stored()) == 12


def test_the_routes_on_a_stack(stack, bank, api, logs):
    bank.accounts = [BankAccount(IBAN, purchases(), Decimal("812.40"))]
    path = "/households/foyer/sync"
    assert api("POST", path)[0] == 404
    assert len(api("GET", f"{path}/banks")[1]["banks"]) == 3
    _, link = api("POST", f"{path}/consents", {"bank": "Banque Alpha"})
    assert api("POST", f"{path}/consents/finish", {"address": bank.agree(link["url"])})[1]["added"] == 12
    assert api("POST", path)[1]["added"] == 0
    assert api("GET", path)[1]["connections"][0]["state"] == "active"
    assert api("GET", "/households/foyer/today")[1]["balance"] == 812.4
    assert api("POST", f"{path}/disconnect", {"bank": "Banque Alpha"})[1]["connections"] == []
    assert "secret-" not in json.dumps(logs())


def test_the_household_routes_load_no_bank_client():
    code = "import sys, advisor.routes.households; print(*sys.modules)"
    paths = {"PYTHONPATH": os.pathsep.join(sys.path)}
    loaded = subprocess.run([sys.executable, "-c", code], env=os.environ | paths, capture_output=True, text=True).stdout
    assert "advisor.routes.households" in loaded.split()
    assert {"httpx2", "joserfc", "pecule.sync.enable_banking"}.isdisjoint(loaded.split())
