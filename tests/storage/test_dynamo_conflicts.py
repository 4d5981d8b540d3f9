"""DynamoDB refuses a write that meets a transaction. That says nothing of who wrote first."""

import json

import boto3
import pytest

from pecule.storage.base import Record
from pecule.storage.dynamo import DynamoStore
from tests.support.loopback import Reply

RECORD = Record("run#2026-11", 1, "{}")


def cancelled(*codes):
    return Reply({"__type": "TransactionCanceledException", "CancellationReasons": [{"Code": c} for c in codes]}, 400)


@pytest.fixture
def store(server):
    return DynamoStore(boto3.client("dynamodb", endpoint_url=server.url), "pecule")


def test_a_conflicting_transaction_is_sent_again(server, store):
    server.script(cancelled("TransactionConflict", "None"), Reply({}))
    assert store.swap("moi", RECORD, None)
    assert len(server.requests) == 2


def test_a_failed_condition_is_a_lost_race(server, store):
    server.script(cancelled("TransactionConflict", "ConditionalCheckFailed"))
    assert not store.swap("moi", RECORD, None)
    assert len(server.requests) == 1


def test_a_plain_write_that_meets_a_transaction_is_sent_again(server, store):
    server.script(Reply({"__type": "TransactionConflictException"}, 400), Reply({}))
    store.put("moi", RECORD)
    assert [json.loads(sent.raw)["Item"]["pk"]["S"] for sent in server.requests] == ["#directory", "#directory", "moi"]
