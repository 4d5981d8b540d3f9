"""The built WebFunction in Chromium, with moto for AWS and a real OpenID provider on loopback."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.aws import add_app, sent_mail, subject_of, take_batch
from tests.support.emulator import emulated, free_port, wait_for
from tests.support.gateway import forwarding_to
from tests.support.loopback import LoopbackServer
from tests.support.template import ROOT

pytestmark = pytest.mark.emulator

ANNE = "anne@example.org"


@contextmanager
def identity_provider(port, subject):
    process = subprocess.Popen(["node", ROOT / ".tools/oidc/server.js", str(port), subject])
    try:
        wait_for(port)
        yield
    finally:
        process.terminate()
        process.wait(10)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(60_000)
        yield page


def test_from_the_invitation_to_the_report_and_out_again(deployed, pecule, tmp_path):
    with ExitStack() as running:
        app, api, links = (running.enter_context(LoopbackServer()) for _ in range(3))
        port = free_port()
        # The provider calls itself localhost, which is another site than 127.0.0.1, as Cognito is.
        environment = deployed | add_app() | {"APP_URL": app.url, "OIDC_ISSUER": f"http://localhost:{port}"}
        environment["MAIL_LINKS_URL"] = f"{links.url}/courriel"

        def start(function):
            return running.enter_context(emulated(function, environment, tmp_path / "log"))

        app.script(forwarding_to(start("WebFunction")))
        links.script(forwarding_to(start("MailLinksFunction")))
        os.environ["PECULE_API_URL"] = api.script(forwarding_to(start("AdvisorFunction"))).url
        worker = start("MonthEndFunction")
        assert pecule("household", "invite", "martin", "--email", ANNE).code == 0
        running.enter_context(identity_provider(port, subject_of(ANNE, environment["USER_POOL_ID"])))
        page = running.enter_context(chromium())

        page.goto(app.url)
        assert any(request.path.startswith("/connexion/retour?code=") for request in app.requests)
        page.locator("input[type=file]").first.set_input_files(ROOT / "examples/releve.csv")
        page.get_by_role("button", name="Ajouter ces relevés").click()
        page.get_by_role("button", name="Continuer").wait_for()
        page.goto(f"{app.url}/bilan/2026-11")
        assert page.evaluate("document.styleSheets[0].cssRules.length") > 0
        assert pecule("household", "set", "martin", "--remote", "--email", ANNE).code == 0
        worker({"scheduled_time": "2026-12-05T07:00:00Z"})
        while batch := take_batch(url=deployed["QUEUE_URL"]):
            assert worker({"Records": batch}) == {"batchItemFailures": []}
        [mail] = sent_mail()
        page.reload()
        assert "Faisons le point ensemble" in page.inner_text("main")
        page.set_content(mail.body)
        stop_link = page.get_by_role("link", name="Ne plus recevoir").get_attribute("href")
        page.goto(page.get_by_role("link", name="Voir le détail").get_attribute("href"))

        page.get_by_role("button", name="Se déconnecter").click()
        page.wait_for_url("**/au-revoir*")
        assert page.context.cookies() == []

        page.goto(stop_link)
        page.get_by_role("button", name="Arrêter les envois").click()
        page.get_by_role("heading", name="C’est fait").wait_for()
        assert ANNE not in pecule("household", "show", "martin", "--remote").out

        assert pecule("household", "remove", "martin", "--email", ANNE).code == 0
        assert page.goto(app.url).status == 403
    log = (tmp_path / "log").read_text()
    assert [word for word in (ANNE, "Traceback", "Request failed", stop_link[-20:]) if word in log] == []
