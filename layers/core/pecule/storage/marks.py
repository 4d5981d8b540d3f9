"""Facts about addresses that must outlive a household's erasure. An item is a digest and when it lapses."""

import time
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient

MarkKind = Literal["unsubscribed", "rejected", "stop-link"]
DAYS_KEPT: dict[MarkKind, int] = {"unsubscribed": 3 * 365, "rejected": 70, "stop-link": 365}


class Marks:
    def __init__(self, client: "DynamoDBClient", table: str, kind: MarkKind) -> None:
        self._client = client
        self._table = table
        self._kind = kind
        # No household id can start with "#".
        self._partition = {"S": f"#{kind}"}

    def add(self, subject: str) -> None:
        expiry = int(time.time()) + DAYS_KEPT[self._kind] * 24 * 3600
        self._client.put_item(TableName=self._table, Item=self._key(subject) | {"expires_at": {"N": str(expiry)}})

    def __contains__(self, subject: str) -> bool:
        return "Item" in self._client.get_item(TableName=self._table, Key=self._key(subject), ConsistentRead=True)

    def clear(self) -> None:
        pages = self._client.get_paginator("query").paginate(
            TableName=self._table,
            KeyConditionExpression="pk = :pk",
            ExpressionAttributeValues={":pk": self._partition},
            ProjectionExpression="pk, sk",
        )
        for page in pages:
            for key in page["Items"]:
                self._client.delete_item(TableName=self._table, Key=key)

    def _key(self, subject: str) -> dict[str, Any]:
        return {"pk": self._partition, "sk": {"S": sha256(subject.encode()).hexdigest()}}
