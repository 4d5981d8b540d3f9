"""A page never waits for a model or a bank: it hands a job over, and shows the result later."""

import datetime as dt
import os

import pytest

from pecule.services.household.clock import french_today
from pecule.settings import Settings
from tests.support.models import GOOD_ADVICE, claude_fails, claude_says
from tests.sync.conftest import application_key, bank  # noqa: F401
from tests.sync.stand_in import BankAccount, row
from tests.web.support import Site, links_of, words_of


@pytest.fixture
def with_model(demo, server):
    demo.configure(ai_provider="anthropic", ai_base_url=server.url, ai_api_key="sk-test-key")
    return demo


def test_a_report_is_shown_at_once_and_the_model_s_words_come_later(with_model, server):
    server.script(claude_says(GOOD_ADVICE))

    assert "sans modèle de langage" in words_of(with_model.get("/bilan"))
    with_model.get("/bilan")
    assert (server.requests, len(with_model.access.jobs)) == ([], 1)
    assert with_model.get("/travaux/wording").json() == {"running": True}

    with_model.run_jobs()

    assert with_model.get("/travaux/wording").json() == {"running": False}
    assert "par un modèle de langage" in words_of(with_model.get("/bilan"))
    assert with_model.access.jobs == []


def test_a_model_that_fails_is_not_asked_at_every_visit_and_its_cause_is_not_shown(with_model, server):
    server.script(claude_fails(401, "authentication_error"))
    with_model.get("/bilan")
    with_model.run_jobs()

    page = words_of(with_model.get("/bilan"))

    assert "Votre plan" in page
    assert "401" not in page
    assert with_model.access.jobs == []


def test_a_household_that_refuses_the_model_starts_no_job(with_model):
    with_model.post("/reglages/modele", modele="non")
    with_model.get("/bilan")
    with_model.post("/a-verifier/suggerer")
    assert with_model.access.jobs == []


def test_a_model_s_suggestions_count_only_once_accepted(with_model, server):
    server.script(claude_says({"merchants": [{"number": 1, "category": "Courses"}]}))
    assert "Le modèle examine" in words_of(with_model.post("/a-verifier/suggerer"))
    with_model.run_jobs()
    assert "proposé par le modèle" in words_of(with_model.get("/a-verifier"))
    assert with_model.rows("KERLOA")[0].category.name != "Courses"

    with_model.post("/a-verifier/accepter")

    assert with_model.rows("KERLOA")[0].category.name == "Courses"


def test_a_job_that_ends_after_an_erasure_leaves_nothing(with_model):
    with_model.get("/bilan")
    with_model.post("/reglages/effacer", confirmation="effacer")
    with_model.run_jobs()
    assert with_model.wiring.store().erase(with_model.name) == 0


@pytest.mark.parametrize("pasted", [True, False])
def test_a_bank_is_connected_read_and_disconnected(bank, pasted):  # noqa: F811
    site = Site(Settings.from_environment(os.environ), clock=lambda: dt.datetime.now(dt.UTC))
    yesterday = french_today() - dt.timedelta(1)
    bank.accounts = [BankAccount("FR7630006000011234567890189", [row(yesterday, -12, "CB LIDL", "R1")])]
    assert "Banque Alpha" in words_of(site.get("/banque"))
    [at_the_bank] = [link for link in links_of(site.post("/banque", banque="Banque Alpha")) if "://" in link]
    back = bank.agree(at_the_bank)
    assert "Collez l’adresse entière" in words_of(site.post("/banque/retour", adresse="https://pecule.example"))

    redirect = f"/banque/retour?{back.partition('?')[2]}"
    page = site.post("/banque/retour", adresse=back) if pasted else site.get(redirect)

    assert "interroge votre banque" in words_of(page)
    site.run_jobs()
    assert "reçues de votre banque : 1" in words_of(site.get("/comptes"))
    assert not any(session in site.get("/comptes").text for session in bank.sessions)

    bank.is_down = True
    site.post("/banque/actualiser")
    site.run_jobs()
    assert "notice failure" in site.get("/").text

    bank.is_down = False
    site.post("/banque/deconnecter", banque="Banque Alpha")
    assert (bank.open_sessions, len(site.rows())) == (set(), 1)
