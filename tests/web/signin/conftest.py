import os
import time
from urllib.parse import parse_qsl, urlsplit

import pytest
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey

from tests.support.aws import add_app, subject_of
from tests.support.gateway import client_of
from tests.support.loopback import Reply
from web import handler

ORIGIN = "https://pecule.example.org"


@pytest.fixture(scope="session")
def signing_key():
    return RSAKey.generate_key(2048, {"kid": "one"})


@pytest.fixture
def visitor(stack, server):
    """Makes browsers, each with its own cookies, for WebFunction's handler."""
    os.environ.update(add_app(), APP_URL=ORIGIN, OIDC_ISSUER=server.url)
    handler._app.cache_clear()
    endpoints = ("authorization_endpoint", "token_endpoint", "jwks_uri", "end_session_endpoint")
    server.script(Reply({name: f"{server.url}/{name}" for name in endpoints}))
    return lambda: client_of(handler.lambda_handler, ORIGIN)


@pytest.fixture
def sign_in(visitor, server, signing_key):
    """Goes through the flow with a scripted provider, whose token a test may spoil. Gives the last response too."""
    metadata = server.answer(None)

    def go(address, *, key=signing_key, state=None, **claims):
        browser = visitor()
        server.script(metadata)
        asked = dict(parse_qsl(urlsplit(browser.get("/connexion").headers["location"]).query))
        now = int(time.time())
        usual = {"iss": server.url, "aud": asked["client_id"], "nonce": asked["nonce"], "iat": now, "exp": now + 300}
        if "sub" not in claims:
            claims["sub"] = subject_of(address)
        token = jwt.encode({"alg": "RS256", "kid": "one"}, usual | claims, key)
        server.script(Reply({"id_token": token}), Reply(KeySet([signing_key]).as_dict(private=False)))
        return browser, browser.get("/connexion/retour", params={"code": "c", "state": state or asked["state"]})

    return go


@pytest.fixture
def member(api, sign_in):
    """Invites someone to a household, and gives their signed-in browser."""

    def join(household, address):
        assert api("POST", f"/households/{household}/members", {"email": address})[0] == 200
        return sign_in(address)[0]

    return join
