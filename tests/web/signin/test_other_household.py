"""Every address of the app, asked for by one household with another's ids."""

import re
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest
from starlette.routing import compile_path

from pecule import aws
from pecule.web.app import SCREENS
from tests.support.template import ROOT, allowed_actions

ROUTES = [(method, path) for screen in SCREENS for method, path, _ in screen.pages.handlers]
SECRET_SHOP = "ZORGLUB"
TRIES_PER_ROUTE = 2
_IN_A_TRANSACTION = {"dynamodb:PutItem", "dynamodb:DeleteItem", "dynamodb:ConditionCheckItem"}


class Requests(HTMLParser):
    """The links and forms of a page, as (method, address, fields)."""

    def __init__(self, address, html):
        super().__init__()
        self.found, self._address, self._fields = [], address, {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "a" and given.get("href", "").startswith("/"):
            self.found.append(("GET", given["href"], {}))
        if tag == "form":
            self._fields = {}
            self.found.append((given.get("method", "get").upper(), given.get("action") or self._address, self._fields))
        if tag in ("input", "button", "select") and given.get("name"):
            self._fields.setdefault(given["name"], given.get("value") or "Loisirs")


def route_of(method, address):
    path = urlsplit(address).path
    return next((route for route in ROUTES if route[0] == method and compile_path(route[1])[0].match(path)), None)


def explore(browser):
    """What a household's own pages lead to, which holds its real ids. Nothing is posted."""
    found = {route: [] for route in ROUTES}
    waiting = [("GET", path, {}) for method, path in ROUTES if method == "GET" and "{" not in path]
    while waiting:
        # The last found is the likeliest to carry an id.
        method, address, fields = request = waiting.pop()
        tried = found.get(route_of(method, address))
        if tried is None or request in tried or len(tried) >= TRIES_PER_ROUTE:
            continue
        tried.append(request)
        if method == "GET":
            waiting += Requests(address, browser.get(address, params=fields or None).text).found
    return found


def upload(browser, text):
    assert browser.post("/comptes/ajouter", files={"fichiers": ("releve.csv", text.encode())}).status_code < 400


@pytest.fixture
def aws_calls(visitor):
    calls = []

    def note(model, params, **_):
        calls.append((f"{model.service_model.endpoint_prefix}:{model.name}", str(params)))

    for service in ("dynamodb", "sqs", "kms", "cognito-idp"):
        aws.client(service).meta.events.register("provide-client-params", note)
    return calls


def test_no_route_touches_another_household(member, api, aws_calls):
    statement = (ROOT / "examples/releve.csv").read_text("utf-8")
    dupont = member("dupont", "paul@example.org")
    upload(dupont, re.sub("NETFLIX|FNAC|CARREFOUR", SECRET_SHOP, statement))
    assert SECRET_SHOP in dupont.get("/operations").text.upper()
    found = explore(dupont)
    row = api("GET", "/households/dupont/transactions")[1]["transactions"][-1]["id"]
    for method, path in ROUTES:
        fields = {"id": row, "household": "dupont", "foyer": "dupont"}
        found[method, path].append((method, re.sub(r"{\w+}", row, path), fields))
    martin = member("martin", "anne@example.org")
    upload(martin, "\n".join(statement.splitlines()[:40]))

    aws_calls.clear()
    for requests in found.values():
        for method, address, fields in requests:
            if method == "GET":
                response = martin.get(address, params=fields or None)
            else:
                response = martin.post(address, data=fields)
            assert response.status_code != 500, address
            assert not response.headers.get("location", "").endswith("/connexion")
            if SECRET_SHOP not in f"{address}{fields}".upper():
                assert SECRET_SHOP not in response.text.upper(), address
    assert [name for name, params in aws_calls if "{'S': 'dupont'}" in params] == []
    assert any("{'S': 'martin'}" in params for _, params in aws_calls)

    assert martin.post("/reglages/effacer", data={"confirmation": "effacer"}).status_code < 400
    used = {name for name, _ in aws_calls} - {"dynamodb:TransactWriteItems"} | _IN_A_TRANSACTION
    assert used <= allowed_actions("WebRole")
    assert SECRET_SHOP in dupont.get("/operations").text.upper()


def test_no_route_answers_a_stranger_or_another_site(member, visitor, aws_calls):
    stranger, anne = visitor(), member("martin", "anne@example.org")
    aws_calls.clear()
    for method, path in ROUTES:
        address = re.sub(r"{\w+}", "x", path)
        if method == "GET":
            assert stranger.get(address).headers["location"].endswith("/connexion")
        else:
            forged = anne.post(address, headers={"origin": "https://elsewhere.example"})
            assert (stranger.post(address).status_code, forged.status_code) == (401, 403)
    assert aws_calls == []


def test_an_upload_past_the_gateways_limit_is_refused_in_french(member):
    response = member("martin", "anne@example.org").post(
        "/comptes/ajouter", files={"fichiers": ("a.csv", b"a" * 4_100_000)}
    )
    assert (response.status_code, "4 Mo" in response.text.replace("\xa0", " ")) == (413, True)
