"""The published description, and every route driven from it."""

import json
import os
import re
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from advisor.handler import lambda_handler
from advisor.openapi import describe
from tests.support.aws import add_app
from tests.support.emulator import free_port
from tests.support.lambda_events import Context, http_event
from tests.support.template import ROOT
from tests.sync.conftest import application_key, bank  # noqa: F401

DESCRIPTION = describe()
OPERATIONS = [(method.upper(), path) for path, methods in DESCRIPTION["paths"].items() for method in methods]
HOUSEHOLD = "/households/{id}"
STATEMENT = (ROOT / "examples/releve.csv").read_bytes()
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "20"))
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)
EXTREMES = st.sampled_from(
    [0, -1, 1e-9, 0.004, 1e12, -1e12, 1e308, "", " ", "\x00", "{x}", "0001-01-01", "9999-12-31", []]
)


def example(path):
    return json.loads((ROOT / path).read_text("utf-8"))


def valid_bodies():
    """Generated bodies seldom get past validation, so working ones are mutated too."""
    from benchmarks import growth

    def body(make):
        return json.loads(make(1)["body"])

    advice, insights, cash = example("events/advice.json"), body(growth.insights), body(growth.cash)
    insights["transactions"] = insights["transactions"][::8]
    cash |= {"transactions": cash["transactions"][::20], "invoices": cash["invoices"][:6], "opening_balance": 500}
    prices = {"price": 10, "week52_high": 12, "week52_low": 8, "year_change_pct": 5, "change_pct": -1, "score": 60}
    parts = [{"amount": 20, "category": "Courses"}, {"amount": 7.24, "category": "Loisirs"}]
    return {
        "/advice": advice,
        "/households/{id}/months/{month}": advice["current_month"],
        "/households/{id}/insights/{month}": {"transactions": insights["transactions"]},
        HOUSEHOLD: {"profile": {"adults": 2}, "goals": [{"name": "Vélo", "amount": 900, "date": "2099-06-01"}]},
        f"{HOUSEHOLD}/accounts/{{item}}": {"name": "Joint", "kind": "current", "closed": False},
        f"{HOUSEHOLD}/transactions/{{item}}/correction": {"category": "Loisirs", "only": True},
        f"{HOUSEHOLD}/transactions/{{item}}/split": {"parts": parts},
        f"{HOUSEHOLD}/rules": {"text": "kerloa = Courses"},
        f"{HOUSEHOLD}/review/answers/{{question}}": {"category": "Courses"},
        f"{HOUSEHOLD}/ask": {"question": "Combien en courses en novembre ?", "as_of": "2026-11-30"},
        "/insights": insights,
        "/stocks/commentary": {"company_name": "Brivel", "ticker": "BRV", **prices},
        "/cash/report": cash,
        "/cash/ask": cash | {"question": "who owes me the most?"},
        "/cards/recommend": body(growth.cards),
    }


VALID = valid_bodies()


def resolved(schema):
    return {**schema, "components": DESCRIPTION["components"]}


@st.composite
def mutated(draw, value, depth=0):
    if not (isinstance(value, dict | list) and value) or (depth and draw(st.integers(0, 9)) == 9):
        return draw(EXTREMES | EXTREMES | ANY_JSON)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    changed = value.copy()
    changed[key] = draw(mutated(value[key], depth + 1))
    return changed


def bodies(operation, path):
    content = operation.get("requestBody", {}).get("content", {})
    if "application/json" not in content:
        return (
            st.binary() | st.text("0123456789/;,-\n DateMontant").map("Date;Libellé;Montant\n{}".format)
            if content
            else st.none()
        )
    generated = from_schema(resolved(content["application/json"]["schema"])).map(json.dumps)
    if path not in VALID:
        return generated | ANY_JSON.map(json.dumps)
    once = mutated(VALID[path])
    return generated | once.map(json.dumps) | once.flatmap(mutated).map(json.dumps)


def test_the_published_description_is_valid_and_has_not_drifted():
    validate(DESCRIPTION)
    assert example("docs/openapi.json") == DESCRIPTION, "run `make openapi`"


@pytest.fixture
def household(api, request, path):
    """A household that the route has something to work on. Gives what each name in its path may hold."""
    os.environ.update(OLLAMA_BASE_URL=f"http://127.0.0.1:{free_port()}", OLLAMA_TIMEOUT="0.2")
    places = {"id": ["martin"], "month": ["2026-11"]}
    section = path.removeprefix(f"{HOUSEHOLD}/").partition("/")[0]
    if section in ("members", "checkup"):
        request.getfixturevalue("stack")
        os.environ.update(add_app())
    elif section == "sync":
        request.getfixturevalue("bank")
    elif section not in ("", "restore", "insights"):
        home = "/households/martin"
        api("POST", f"{home}/imports", STATEMENT)
        api("PUT", f"{home}/rules", VALID[f"{HOUSEHOLD}/rules"])
        if section == "corrections":
            row = api("GET", f"{home}/transactions")[1]["transactions"][0]["id"]
            api("POST", f"{home}/transactions/{row}/correction", {"category": "Loisirs"})
        if re.search("{(item|question|row|kind)}", path):
            listed = api("GET", f"{home}/{section}")[1]["questions" if section == "review" else section]
            ids = [item["kind" if section == "letters" else "id"] for item in listed]
            places |= dict.fromkeys(("item", "question", "row", "kind"), ids)
    return places


def requests(operation, path, known):
    """Mostly about what the household has, so that they get further than a 404."""
    places, options = {}, {}
    for item in operation["parameters"]:
        generated = from_schema(resolved(item["schema"])).map(str)
        if item["in"] == "path":
            places[item["name"]] = (generated | st.text(min_size=1)).map(lambda text: quote(text, safe=""))
        else:
            options[item["name"]] = generated | st.text(max_size=4) | EXTREMES.map(str)
    usual = {name: st.sampled_from(known[name]) for name in places}
    place = st.fixed_dictionaries(usual) | st.fixed_dictionaries({}, optional=places).map(
        lambda odd: {name: known[name][0] for name in places} | odd
    )
    query = st.just({}) | st.fixed_dictionaries({}, optional=options)
    return st.tuples(place.map(lambda names: path.format(**names)), bodies(operation, path), query)


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_no_request_gives_a_500_and_every_answer_fits_its_schema(household, method, path):
    operation = DESCRIPTION["paths"][path][method.lower()]
    # The bank's stand-in refuses a made-up code, as a bank would.
    statuses = (200, 400, 404, 413, 422, 502) if "/sync" in path else (200, 400, 404, 413, 422)

    @settings(max_examples=EXAMPLES)
    @given(requests(operation, path, household))
    def drive(call):
        response = lambda_handler(http_event(method, *call), Context())
        status, media_type = response["statusCode"], response["headers"]["Content-Type"].partition(";")[0]
        assert status in statuses, response["body"]
        content = operation["responses"]["200" if status == 200 else "4XX"]["content"]
        answer = json.loads(response["body"]) if media_type == "application/json" else response["body"]
        Draft202012Validator(resolved(content[media_type]["schema"])).validate(answer)
        if status != 200:
            assert answer["error"]["details"] or not answer["error"]["message"].startswith("The input")

    drive()


@pytest.mark.parametrize("path", VALID)
def test_the_bodies_that_are_mutated_do_work(api, household, path):
    [method] = {"post", "put"} & DESCRIPTION["paths"][path].keys()
    place = {name: values[0] for name, values in household.items()}
    status, answer = api(method.upper(), path.format(**place), VALID[path])
    assert status == 200, answer
