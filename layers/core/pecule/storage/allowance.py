"""How many e-mails were sent for something. It is kept apart from the household, so erasure does not reset it.

An item holds a digest, a count and the time at which DynamoDB drops it: no address, name or figure.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient

# No household id can start with "#".
PARTITION = "#allowance"
# Longer than a month can be due for its report.
KEPT_SECONDS = 70 * 24 * 3600


class Allowance:
    def __init__(self, client: "DynamoDBClient", table: str) -> None:
        self._client = client
        self._table = table

    @contextmanager
    def spend(self, purpose: str, limit: int) -> Iterator[bool]:
        """Says whether one was left. It is given back if the block fails."""
        granted = self._add(purpose, 1, limit)
        try:
            yield granted
        except Exception:
            if granted:
                self._add(purpose, -1, limit + 1)
            raise

    def _add(self, purpose: str, step: int, only_below: int) -> bool:
        values = {":step": step, ":limit": only_below, ":expiry": int(time.time()) + KEPT_SECONDS}
        try:
            self._client.update_item(
                TableName=self._table,
                Key={"pk": {"S": PARTITION}, "sk": {"S": sha256(purpose.encode()).hexdigest()}},
                UpdateExpression="ADD spent :step SET expires_at = :expiry",
                ConditionExpression="attribute_not_exists(spent) OR spent < :limit",
                ExpressionAttributeValues={name: {"N": str(value)} for name, value in values.items()},
            )
        except self._client.exceptions.ConditionalCheckFailedException:
            return False
        return True
