"""A household that the released code advised and mailed: upgrading makes nothing stale, and mails nobody."""

import json
import os
from pathlib import Path

import pytest

from month_end.handler import lambda_handler
from pecule import aws
from tests.support.aws import sent_mail, take_batch
from tests.support.lambda_events import Context

RECORDS = json.loads(Path(__file__).with_name("household.json").read_text(encoding="utf-8"))
ADVISED = [record["sk"]["S"].removeprefix("advice#") for record in RECORDS if record["sk"]["S"].startswith("advice#")]


@pytest.fixture(autouse=True)
def released_table(stack):
    os.environ["AI_PROVIDER"] = "rules"
    for record in RECORDS:
        aws.client("dynamodb").put_item(TableName="pecule", Item=record)


def close(month):
    body = json.dumps({"household": "martin", "month": month})
    batch = [{"messageId": "1", "body": body, "eventSource": "aws:sqs"}, *take_batch()]
    assert lambda_handler({"Records": batch}, Context(remaining_ms=300_000)) == {"batchItemFailures": []}


@pytest.mark.parametrize("month", ADVISED)
def test_released_advice_is_not_stale(api, month):
    status, advice = api("GET", f"/households/martin/advice/{month}")
    assert (status, advice["stale"]) == (200, False)


@pytest.mark.parametrize("month", ADVISED)
def test_the_month_end_mails_nothing_again(month):
    close(month)
    assert sent_mail() == []


def test_a_released_month_sent_again_as_it_was_mails_nothing(api):
    month = api("GET", "/households/martin")[1]["months"][-1]
    assert api("PUT", f"/households/martin/months/{ADVISED[-1]}", month)[0] == 200
    close(ADVISED[-1])
    assert sent_mail() == []


def test_a_corrected_month_is_still_mailed_as_an_update(api):
    month = api("GET", "/households/martin")[1]["months"][-1]
    api("PUT", f"/households/martin/months/{ADVISED[-1]}", month | {"total_income": month["total_income"] + 500})
    close(ADVISED[-1])
    assert len(sent_mail()) == 1
