import os

import pytest
from starlette.testclient import TestClient

from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.web.app import create_app
from pecule.web.local_access import LocalAccess


def wiring():
    return Wiring(Settings.from_environment(os.environ))


@pytest.fixture
def access():
    return LocalAccess("foyer", 8123, wiring)


@pytest.fixture
def stranger(access):
    return TestClient(create_app(lambda _: wiring(), access), "http://127.0.0.1:8123")


def test_the_key_becomes_a_cookie_and_leaves_the_address(access, stranger):
    assert stranger.get("/").status_code == 403
    assert stranger.get("/?cle=fausse").status_code == 403

    page = stranger.get(access.address)

    assert page.status_code == 200
    assert "cle" not in str(page.url)
    assert "HttpOnly" in page.history[0].headers["set-cookie"]


def test_the_address_given_to_a_browser_works_once(access, stranger):
    address = access.single_use_address()
    assert stranger.get(address).status_code == 200
    stranger.cookies.clear()
    assert stranger.get(address).status_code == 403
