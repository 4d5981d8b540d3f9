"""The deployed store: one DynamoDB table, with a partition per household and one for the directory."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_random_exponential

from pecule.errors import StorageError
from pecule.storage.base import Record

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient

# No household id can start with "#".
DIRECTORY = "#directory"
_BATCH = 25
_LOST_RACE = {"ConditionalCheckFailed", "TransactionConflict"}


class DynamoStore:
    def __init__(self, client: "DynamoDBClient", table: str) -> None:
        self._client = client
        self._table = table

    def put(self, household: str, record: Record) -> None:
        self._enter(household, record)
        self._client.put_item(TableName=self._table, Item=_item(household, record))

    def swap(self, household: str, record: Record, expected: Record | None, *, create: bool = False) -> bool:
        if create and expected is None:
            self._enter(household, record)
        unchanged: Any = {"ConditionExpression": "attribute_not_exists(pk)"}
        if expected:
            values = {":body": {"S": expected.body}}
            unchanged = {"ConditionExpression": "body = :body", "ExpressionAttributeValues": values}
        listed: Any = {"Key": _key(DIRECTORY, household), "ConditionExpression": "attribute_exists(pk)"}
        write: Any = {"TableName": self._table, "Item": _item(household, record), **unchanged}
        check: Any = {"TableName": self._table, **listed}
        try:
            self._client.transact_write_items(TransactItems=[{"ConditionCheck": check}, {"Put": write}])
        except self._client.exceptions.TransactionCanceledException as error:
            if any(reason.get("Code") in _LOST_RACE for reason in error.response.get("CancellationReasons", [])):
                return False
            raise
        return True

    def get(self, household: str, key: str) -> Record | None:
        item = self._client.get_item(TableName=self._table, Key=_key(household, key), ConsistentRead=True).get("Item")
        return _record(item) if item else None

    def between(self, household: str, first: str, last: str, limit: int | None = None) -> list[Record]:
        values = {"pk": household, "first": first, "last": last}
        items = self._query("pk = :pk AND sk BETWEEN :first AND :last", values, limit, ScanIndexForward=False)
        return [_record(item) for item in items]

    def erase(self, household: str) -> int:
        # First, so that a worker in mid-flight can write nothing more.
        self._client.delete_item(TableName=self._table, Key=_key(DIRECTORY, household))
        keys = list(self._query("pk = :pk", {"pk": household}, None, ProjectionExpression="pk, sk"))
        for start in range(0, len(keys), _BATCH):
            self._delete(keys[start : start + _BATCH])
        return len(keys)

    def households(self, after: str, limit: int) -> list[str]:
        # DynamoDB takes no empty key, and a space sorts before every id.
        values = {"pk": DIRECTORY, "after": after or " "}
        return [item["sk"]["S"] for item in self._query("pk = :pk AND sk > :after", values, limit)]

    def _enter(self, household: str, record: Record) -> None:
        entry = {**_key(DIRECTORY, household), "version": {"N": str(record.version)}}
        self._client.put_item(TableName=self._table, Item=entry)

    def _query(self, condition: str, values: dict[str, str], limit: int | None, **options: Any) -> Iterator[Any]:
        pages = self._client.get_paginator("query").paginate(
            TableName=self._table,
            KeyConditionExpression=condition,
            ExpressionAttributeValues={f":{name}": {"S": value} for name, value in values.items()},
            ConsistentRead=True,
            PaginationConfig={"PageSize": limit} if limit else {},
            **options,
        )
        return islice((item for page in pages for item in page["Items"]), limit)

    def _delete(self, keys: list[Any]) -> None:
        pending: Any = {self._table: [{"DeleteRequest": {"Key": key}} for key in keys]}
        for attempt in Retrying(
            retry=retry_if_exception_type(StorageError),
            stop=stop_after_attempt(8),
            wait=wait_random_exponential(0.05, max=2),
            reraise=True,
        ):
            with attempt:
                if pending := self._client.batch_write_item(RequestItems=pending).get("UnprocessedItems"):
                    raise StorageError("DynamoDB is throttling, and the erasure is unfinished: ask for it again.")


def _key(partition: str, key: str) -> dict[str, Any]:
    return {"pk": {"S": partition}, "sk": {"S": key}}


def _item(household: str, record: Record) -> dict[str, Any]:
    return {**_key(household, record.key), "version": {"N": str(record.version)}, "body": {"S": record.body}}


def _record(item: dict[str, Any]) -> Record:
    return Record(item["sk"]["S"], int(item["version"]["N"]), item["body"]["S"])
