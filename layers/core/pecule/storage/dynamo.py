"""The deployed store: one DynamoDB table, with a partition per household and one for the directory."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from tenacity import Retrying, retry, retry_if_exception_type, stop_after_attempt, wait_random_exponential

from pecule.errors import BusyError, StorageError
from pecule.storage.base import Record, Replacement

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient

# No household id can start with "#".
DIRECTORY = "#directory"
_BATCH = 25
# A transaction holds 100 items and 4 MB, its checks included.
_TRANSACTION_ITEMS = 90
_TRANSACTION_BYTES = 3_000_000
_BETWEEN = "pk = :pk AND sk BETWEEN :first AND :last"
_PASSING = {"TransactionConflict", "ThrottlingError", "ProvisionedThroughputExceeded"}
_BUSY = "Trop de modifications ont lieu en même temps : réessayez."

_again_when_busy = retry(
    retry=retry_if_exception_type(BusyError),
    stop=stop_after_attempt(8),
    wait=wait_random_exponential(0.02, max=1),
    reraise=True,
)


class DynamoStore:
    def __init__(self, client: "DynamoDBClient", table: str) -> None:
        self._client = client
        self._table = table

    def put(self, household: str, record: Record) -> None:
        self._enter(household, record)
        self._put_item(_item(household, record))

    def swap(self, household: str, record: Record, expected: Record | None, *, create: bool = False) -> bool:
        if create and expected is None:
            self._enter(household, record)
        return self._transact(household, [self._action(household, Replacement(record.key, expected, record))])

    def write_under(self, household: str, guard: Record, replacements: Sequence[Replacement]) -> bool:
        check = {"ConditionCheck": {"TableName": self._table, "Key": _key(household, guard.key), **_unchanged(guard)}}
        for batch in _batches(replacements):
            if not self._transact(household, [check, *(self._action(household, one) for one in batch)]):
                return False
        return True

    def delete(self, household: str, keys: Sequence[str]) -> None:
        for start in range(0, len(keys), _BATCH):
            self._delete([_key(household, key) for key in keys[start : start + _BATCH]])

    def keys(self, household: str, first: str, last: str) -> list[str]:
        values = {"pk": household, "first": first, "last": last}
        return [item["sk"]["S"] for item in self._query(_BETWEEN, values, None, ProjectionExpression="sk")]

    def get(self, household: str, key: str) -> Record | None:
        item = self._client.get_item(TableName=self._table, Key=_key(household, key), ConsistentRead=True).get("Item")
        return _record(item) if item else None

    def between(self, household: str, first: str, last: str, limit: int | None = None) -> list[Record]:
        values = {"pk": household, "first": first, "last": last}
        items = self._query(_BETWEEN, values, limit, ScanIndexForward=False)
        return [_record(item) for item in items]

    def erase(self, household: str) -> int:
        # First, so that a worker in mid-flight can write nothing more.
        self._client.delete_item(TableName=self._table, Key=_key(DIRECTORY, household))
        keys = [item["sk"]["S"] for item in self._query("pk = :pk", {"pk": household}, None, ProjectionExpression="sk")]
        self.delete(household, keys)
        return len(keys)

    def households(self, after: str, limit: int) -> list[str]:
        # DynamoDB takes no empty key, and a space sorts before every id.
        values = {"pk": DIRECTORY, "after": after or " "}
        return [item["sk"]["S"] for item in self._query("pk = :pk AND sk > :after", values, limit)]

    def _enter(self, household: str, record: Record) -> None:
        self._put_item({**_key(DIRECTORY, household), "version": {"N": str(record.version)}})

    @_again_when_busy
    def _put_item(self, item: dict[str, Any]) -> None:
        try:
            self._client.put_item(TableName=self._table, Item=item)
        except self._client.exceptions.TransactionConflictException:
            raise BusyError(_BUSY) from None

    @_again_when_busy
    def _transact(self, household: str, actions: list[Any]) -> bool:
        """False when a condition fails. A conflict says nothing of who wrote first, so it is tried again."""
        listed = {
            "TableName": self._table,
            "Key": _key(DIRECTORY, household),
            "ConditionExpression": "attribute_exists(pk)",
        }
        items: list[Any] = [{"ConditionCheck": listed}, *actions]
        try:
            self._client.transact_write_items(TransactItems=items)
        except self._client.exceptions.TransactionCanceledException as error:
            reasons = {reason.get("Code") for reason in error.response.get("CancellationReasons", [])}
            if "ConditionalCheckFailed" in reasons:
                return False
            if reasons & _PASSING:
                raise BusyError(_BUSY) from None
            raise
        return True

    def _action(self, household: str, one: Replacement) -> dict[str, Any]:
        if one.new is None:
            return {"Delete": {"TableName": self._table, "Key": _key(household, one.key), **_unchanged(one.old)}}
        return {"Put": {"TableName": self._table, "Item": _item(household, one.new), **_unchanged(one.old)}}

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


def _batches(replacements: Sequence[Replacement]) -> Iterator[list[Replacement]]:
    batch: list[Replacement] = []
    size = 0
    for one in replacements:
        weight = sum(len(record.body.encode()) for record in (one.old, one.new) if record)
        if len(batch) == _TRANSACTION_ITEMS or size + weight > _TRANSACTION_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(one)
        size += weight
    if batch:
        yield batch


def _unchanged(record: Record | None) -> dict[str, Any]:
    if record is None:
        return {"ConditionExpression": "attribute_not_exists(pk)"}
    return {"ConditionExpression": "body = :body", "ExpressionAttributeValues": {":body": {"S": record.body}}}


def _key(partition: str, key: str) -> dict[str, Any]:
    return {"pk": {"S": partition}, "sk": {"S": key}}


def _item(household: str, record: Record) -> dict[str, Any]:
    return {**_key(household, record.key), "version": {"N": str(record.version)}, "body": {"S": record.body}}


def _record(item: dict[str, Any]) -> Record:
    return Record(item["sk"]["S"], int(item["version"]["N"]), item["body"]["S"])
