import os
import re
import signal
import subprocess
import sys

import httpx2
import pytest

from pecule.web.app import SCREENS
from tests.web.support import bank_file

ADDRESSES = [(method, re.sub(r"{\w+}", "x", path)) for screen in SCREENS for method, path, _ in screen.pages.handlers]


def test_the_key_becomes_a_cookie_and_leaves_the_address(blank):
    blank.client.cookies.clear()
    assert blank.get("/", cle="fausse é").status_code == 403

    page = blank.get(blank.access.address)

    assert page.status_code == 200
    assert "cle" not in str(page.url)
    assert "HttpOnly" in page.history[0].headers["set-cookie"]


def test_the_address_given_to_a_browser_works_once(blank):
    address = blank.access.single_use_address()
    blank.client.cookies.clear()
    assert blank.get(address).status_code == 200
    blank.client.cookies.clear()
    assert blank.get(address).status_code == 403


def test_no_address_answers_without_the_key(blank):
    blank.client.cookies.clear()
    assert {blank.client.request(method, path).status_code for method, path in ADDRESSES} == {403}


def test_no_address_answers_under_another_name(blank):
    host = {"Host": "other.test:8123", "Origin": "http://other.test:8123"}
    host["Cookie"] = "; ".join(f"{name}={value}" for name, value in blank.client.cookies.items())
    assert {blank.client.request(method, path, headers=host).status_code for method, path in ADDRESSES} == {403}


@pytest.mark.parametrize("origin", ["http://127.0.0.1:8124", "https://other.test", "null", None])
def test_no_form_is_taken_from_another_site(blank, origin):
    del blank.client.headers["Origin"]
    headers = {"Origin": origin} if origin else {}
    posts = [path for method, path in ADDRESSES if method == "POST"]
    assert {blank.client.post(path, headers=headers).status_code for path in posts} == {403}


@pytest.mark.parametrize("path", ["/bienvenue", "/nulle-part", "/static/app.css"])
def test_every_answer_forbids_inline_code_and_framing(blank, path):
    policy = blank.get(path).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_an_upload_past_the_limit_is_refused(blank):
    blank.access.upload_limit = 1_000_000
    refusal = blank.upload(bank_file(*["01/11/2026;LIDL;-3,00"] * 50_000))
    assert (refusal.status_code, blank.rows()) == (413, [])


@pytest.mark.parametrize("elsewhere", ["//other.test", "https://other.test", "/\\other.test", "/\t/other.test"])
def test_a_form_only_leads_back_into_the_app(blank, elsewhere):
    answer = blank.client.post("/banque/actualiser", data={"retour": elsewhere}, follow_redirects=False)
    assert answer.headers["location"] == "/comptes"


def test_the_demo_prints_its_address_first_and_leaves_nothing_behind(tmp_path):
    (tmp_path / "tmp").mkdir()
    command = [sys.executable, "-c", "from pecule.cli.main import main; main()", "web", "--demo", "--no-open"]
    environment = os.environ | {"TMPDIR": str(tmp_path / "tmp")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as running:
        try:
            address = running.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            with httpx2.Client(follow_redirects=True, trust_env=False, timeout=60) as browser:
                assert "Il vous reste" in browser.get(address).text
        finally:
            running.send_signal(signal.SIGTERM)
    assert list(tmp_path.rglob("*")) == [tmp_path / "tmp"]
