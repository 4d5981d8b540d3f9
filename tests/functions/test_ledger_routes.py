import json

import pytest

from advisor.handler import lambda_handler as advisor
from month_end.handler import lambda_handler as month_end
from tests.ledger.bank_files import bank_file
from tests.services.household.stores import month_rows
from tests.support.aws import sent_mail, take_batch
from tests.support.lambda_events import Context, http_event

pytestmark = pytest.mark.usefixtures("stack")
HOME = "/households/moi"
WORKER = Context(remaining_ms=300_000)


@pytest.fixture(autouse=True)
def no_model(stack, monkeypatch):
    monkeypatch.setenv("AI_PROVIDER", "rules")


def file_of(month, **options):
    """In a past year, so that today's date makes no month due by itself."""
    return bank_file(month_rows(month, **options).replace("2026", "2024"))


def drain():
    while records := take_batch():
        assert month_end({"Records": records}, WORKER) == {"batchItemFailures": []}


def sweep_march():
    month_end({"scheduled_time": "2024-03-31T18:00:00Z"}, WORKER)
    drain()


def test_the_ledger_through_its_routes(api):
    status, imported = api("POST", f"{HOME}/imports", file_of(3), {"account": "Joint"})
    assert (status, imported["added"]) == (200, 16)
    [account] = api("GET", f"{HOME}/accounts")[1]["accounts"]
    assert api("PUT", f"{HOME}/accounts/{account['id']}", {"name": "Commun"})[1]["accounts"][0]["name"] == "Commun"
    [rent] = api("GET", f"{HOME}/transactions", query={"search": "foncia", "month": "2024-03"})[1]["transactions"]
    made = api("POST", f"{HOME}/transactions/{rent['id']}/correction", {"category": "Loisirs"})[1]
    assert made["months"][0]["total_choice"] == 800
    assert api("DELETE", f"{HOME}/corrections/{made['correction']['id']}") == (200, {"corrections": []})
    parts = [{"amount": 750, "category": "Logement"}, {"amount": 50, "category": "Eau"}]
    assert api("POST", f"{HOME}/transactions/{rent['id']}/split", {"parts": parts})[0] == 200
    [rule] = api("PUT", f"{HOME}/rules", {"text": "lidl = Restaurants"})[1]["rules"]
    assert api("DELETE", f"{HOME}/rules/{rule['id']}") == (200, {"rules": []})
    as_csv = advisor(http_event("GET", f"{HOME}/transactions", None, {"format": "csv"}), Context())
    assert len(as_csv["body"].splitlines()) == 18

    assert api("POST", "/households/autre/restore", api("GET", HOME)[1])[1]["months"] == 1
    assert api("DELETE", f"{HOME}/imports/{imported['import_id']}")[1]["removed"] == 16
    assert api("GET", "/households/autre/transactions")[1]["count"] == 17
    assert api("POST", f"{HOME}/transactions/{rent['id']}/correction", {"category": "Loisirs"})[0] == 404


def test_the_report_goes_out_when_history_arrives_after_the_sweep(api):
    api("PUT", HOME, {"email": "moi@example.org"})
    api("POST", f"{HOME}/imports", file_of(3))
    sweep_march()
    assert sent_mail() == []
    api("POST", f"{HOME}/imports", file_of(2))
    drain()
    assert len(sent_mail()) == 1


def test_the_report_goes_out_when_an_address_arrives_after_the_sweep(api):
    for month in (2, 3):
        api("POST", f"{HOME}/imports", file_of(month))
    sweep_march()
    api("PUT", HOME, {"email": "moi@example.org"})
    drain()
    assert len(sent_mail()) == 1


def test_a_batch_of_months_waits_for_its_last(api):
    api("PUT", HOME, {"email": "moi@example.org"})
    sweep_march()
    february, march = api("POST", "/statements", bank_file((month_rows(2) + month_rows(3)).replace("2026", "2024")))[1][
        "months"
    ]
    api("PUT", f"{HOME}/months/2024-03", march, {"batch": "more"})
    assert take_batch() == []
    api("PUT", f"{HOME}/months/2024-02", february, {"batch": "last"})
    drain()
    assert len(sent_mail()) == 1


def test_an_events_history_does_not_replace_a_fuller_month(api):
    api("POST", f"{HOME}/imports", file_of(2))
    totals = {"year": 2024, "total_income": 0, "total_core": 10, "total_choice": 10}
    detail = {"household": "moi", "current_month": totals | {"month": 3}, "history": [totals | {"month": 2}]}
    advisor(json.loads(json.dumps({"detail-type": "Advice requested", "detail": detail})), Context())
    assert [month["total_income"] for month in api("GET", HOME)[1]["months"]] == [2500, 0]
