"""The queue of month ends and of the app's long work. Its messages carry ids, never a household's data."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_random_exponential

from pecule.errors import DeliveryError
from pecule.records import FrozenModel, JsonMonth

if TYPE_CHECKING:
    from mypy_boto3_sqs import SQSClient

_BATCH = 10


class CloseMonth(FrozenModel):
    household: str
    month: JsonMonth


class ContinueSweep(FrozenModel):
    month: JsonMonth
    after: str


class Queue:
    def __init__(self, client: "SQSClient", url: str) -> None:
        self._client = client
        self._url = url

    def send(self, messages: Sequence[BaseModel], delay_seconds: int = 0) -> None:
        for start in range(0, len(messages), _BATCH):
            entries = []
            for index, message in enumerate(messages[start : start + _BATCH]):
                entries.append(
                    {"Id": str(index), "MessageBody": message.model_dump_json(), "DelaySeconds": delay_seconds}
                )
            self._send_batch(entries)

    def postpone(self, receipt: str, seconds: int) -> None:
        """For a message that is in hand. If SQS refuses, it comes back after the queue's usual wait."""
        with suppress(self._client.exceptions.ClientError):
            self._client.change_message_visibility(QueueUrl=self._url, ReceiptHandle=receipt, VisibilityTimeout=seconds)

    def _send_batch(self, entries: list[Any]) -> None:
        for attempt in Retrying(
            retry=retry_if_exception_type(DeliveryError),
            stop=stop_after_attempt(5),
            wait=wait_random_exponential(0.05, max=1),
            reraise=True,
        ):
            with attempt:
                answer = self._client.send_message_batch(QueueUrl=self._url, Entries=entries)
                failed = {failure["Id"] for failure in answer.get("Failed", [])}
                if entries := [entry for entry in entries if entry["Id"] in failed]:
                    raise DeliveryError(f"SQS did not take {len(entries)} messages.")
