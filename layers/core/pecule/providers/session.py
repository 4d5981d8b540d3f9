"""A provider's calls for one request: one deadline, and retries within it."""

import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import cached_property

from tenacity import RetryCallState, Retrying, retry_if_exception, wait_exponential_jitter

from pecule.errors import (
    AdviceAPIError,
    AdviceAuthenticationError,
    AdviceGenerationError,
    AdviceParseError,
    AdviceTimeoutError,
    ModelNotFoundError,
    SchemaNotEnforcedError,
)
from pecule.narration.script import Completion, Prompt
from pecule.providers.base import Endpoint
from pecule.providers.connect import connect

MAX_RETRIES = 3
_BACKOFF = wait_exponential_jitter(multiplier=0.25, max=4, jitter=0.1)


@dataclass(frozen=True)
class Deadline:
    """Runs from the first model call, and never past `not_after` on the monotonic clock."""

    seconds: float
    not_after: float = float("inf")

    @cached_property
    def _end(self) -> float:
        return min(time.monotonic() + self.seconds, self.not_after)

    def left(self) -> float:
        return max(0.0, self._end - time.monotonic())


class Session:
    def __init__(self, endpoint: Endpoint, deadline: Deadline) -> None:
        self.endpoint = endpoint
        self._deadline = deadline
        self._key_was_refreshed = False
        self._retries = 0
        # Tokens billed for the unusable replies of the current call.
        self._wasted_input = self._wasted_output = 0

    def complete(self, prompt: Prompt) -> Completion:
        started = time.monotonic()
        self._wasted_input = self._wasted_output = 0
        try:
            completion = self._within_deadline(prompt)
        except AdviceGenerationError as error:
            error.input_tokens, error.output_tokens = self._wasted_input, self._wasted_output
            if isinstance(error, AdviceAPIError):
                error.retry_count = self._retries
            raise
        return replace(
            completion,
            input_tokens=completion.input_tokens + self._wasted_input,
            output_tokens=completion.output_tokens + self._wasted_output,
            seconds=time.monotonic() - started,
        )

    def _within_deadline(self, prompt: Prompt) -> Completion:
        outcome: Future[Completion] = Future()
        # An HTTP timeout is per read, and covers neither the secret nor an SDK's import. A thread's does.
        threading.Thread(target=self._run, args=(prompt, outcome), daemon=True).start()
        try:
            return outcome.result(self._deadline.left())
        except TimeoutError:
            raise AdviceTimeoutError("The model did not answer in time.") from None

    def _run(self, prompt: Prompt, outcome: Future[Completion]) -> None:
        retrying = Retrying(
            retry=retry_if_exception(self._may_clear),
            wait=_pause,
            stop=self._must_stop,
            before_sleep=self._count_retry,
            reraise=True,
        )
        try:
            outcome.set_result(retrying(self._attempt, prompt))
        except Exception as error:
            outcome.set_exception(error)

    def _attempt(self, prompt: Prompt) -> Completion:
        if not self.endpoint.model:
            raise ModelNotFoundError(f"{self.endpoint.provider} has no default model: set AiModel.")
        provider = connect(self.endpoint)
        if not (left := self._deadline.left()):
            raise AdviceTimeoutError("No time was left to call the model.")
        try:
            return provider.send(prompt, left)
        except AdviceParseError as error:
            self._wasted_input += error.input_tokens
            self._wasted_output += error.output_tokens
            raise

    def _may_clear(self, error: BaseException) -> bool:
        if isinstance(error, AdviceAuthenticationError) and not self._key_was_refreshed:
            self._key_was_refreshed = True
            return self.endpoint.key.refresh()
        if isinstance(error, SchemaNotEnforcedError):
            return True
        return isinstance(error, AdviceAPIError) and error.transient

    def _must_stop(self, state: RetryCallState) -> bool:
        return self._retries >= MAX_RETRIES or state.upcoming_sleep >= self._deadline.left()

    def _count_retry(self, _: RetryCallState) -> None:
        self._retries += 1


def _pause(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    return max(_BACKOFF(state), error.retry_after if isinstance(error, AdviceAPIError) else 0)
