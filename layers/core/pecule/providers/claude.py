"""Claude, from Anthropic or from Amazon Bedrock, through Anthropic's SDK."""

import re
from functools import lru_cache
from typing import Any

import anthropic
from anthropic.types import Message

from pecule.errors import (
    AdviceAPIError,
    AdviceAuthenticationError,
    AdviceConnectionError,
    AdviceParseError,
    AdviceRateLimitError,
    AdviceTimeoutError,
    SchemaNotEnforcedError,
)
from pecule.narration.script import Completion, Prompt
from pecule.providers.base import THINKING_TOKENS, Endpoint, quotable, status_error, stopped_early
from pecule.providers.catalogue import DEFAULTS

# Naming them saves a refused call. Any other model that refuses `effort` is asked again without it.
_TAKES_NO_EFFORT = re.compile(r"claude-(3|haiku-4|sonnet-4-[025]|opus-4-[012])")
# How a 400 names each part of `output_config` that a model may not take.
_REFUSED_PARTS = {"effort": re.compile(r"effort"), "format": re.compile(r"output_config|output.format|structured out")}


class Claude:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._service = DEFAULTS[endpoint.provider].service
        self._on_bedrock = endpoint.provider == "bedrock"

    def send(self, prompt: Prompt, timeout: float) -> Completion:
        output: dict[str, Any] = {"format": {"type": "json_schema", "schema": prompt.schema}}
        if not _TAKES_NO_EFFORT.search(self._endpoint.model):
            output["effort"] = "low"
        try:
            message = self._ask(prompt, output, timeout)
        except anthropic.APITimeoutError:
            raise AdviceTimeoutError(f"{self._service} did not answer in time.", transient=True) from None
        except anthropic.APIConnectionError:
            raise AdviceConnectionError(f"{self._service} could not be reached.", transient=True) from None
        except anthropic.APIStatusError as error:
            refusal = self._refusal(error)
            key = "" if self._on_bedrock else self._endpoint.key.get()
            refusal.service_said = quotable(_explanation(error), prompt, key)
            raise refusal from None
        except (anthropic.APIError, ValueError):
            raise AdviceParseError(f"{self._service}'s answer is not a message.") from None
        return self._completion(message)

    def _ask(self, prompt: Prompt, output: dict[str, Any], timeout: float) -> Message:
        request: dict[str, Any] = {
            "model": self._endpoint.model,
            "max_tokens": prompt.max_tokens + THINKING_TOKENS,
            "system": prompt.system,
            "messages": prompt.messages,
            "output_config": output or anthropic.omit,
        }
        if self._endpoint.workspace:
            request["extra_headers"] = {"anthropic-workspace-id": self._endpoint.workspace}
        try:
            # `messages.parse` would raise before the stop reason can be seen.
            message: Message = self._client().messages.create(**request, timeout=timeout)
        except anthropic.BadRequestError as error:
            for part, wording in _REFUSED_PARTS.items():
                if part in output and wording.search(_explanation(error)):
                    # The prompt names the fields, and the reply is checked either way.
                    del output[part]
                    return self._ask(prompt, output, timeout)
            raise
        return message

    def _client(self) -> anthropic.Anthropic | anthropic.AnthropicBedrock:
        if self._on_bedrock:
            from pecule.providers.bedrock import bedrock_client

            return bedrock_client(self._endpoint.base_url)
        return _anthropic_client(self._endpoint.key.get(), self._endpoint.base_url)

    def _refusal(self, error: anthropic.APIStatusError) -> AdviceAPIError:
        status, said = error.status_code, str(error.body).lower()
        if self._on_bedrock and status == 403:
            return AdviceAuthenticationError(
                "Amazon Bedrock refused access (HTTP 403): the AWS credentials must be current and allow "
                "bedrock:InvokeModel, and the account must have been granted this model."
            )
        if status == 402 or (status == 400 and "credit balance" in said):
            return AdviceRateLimitError(f"The {self._service} account has no credit left, or cannot be billed.")
        if status in (400, 429) and re.search("spend.limit|usage limits", said):
            return AdviceRateLimitError(f"The {self._service} account has reached its spend limit.")
        if status == 400 and "workspace" in said:
            return AdviceAuthenticationError(
                f"{self._service} wants a workspace for this key: check ANTHROPIC_WORKSPACE_ID (AnthropicWorkspaceId)."
            )
        return status_error(self._service, status, error.response.headers)

    def _completion(self, message: Message) -> Completion:
        # The SDK does not validate what it returns: a proxy's HTML page arrives here as a string.
        try:
            text = "".join(block.text for block in message.content if block.type == "text")
            usage = message.usage
            tokens = (int(usage.input_tokens or 0), int(usage.output_tokens or 0)) if usage else (0, 0)
        except (AttributeError, TypeError, ValueError):
            raise AdviceParseError(f"{self._service}'s answer is not a message.", str(message)) from None
        completion, reason = Completion(text, *tokens), str(message.stop_reason)
        if reason == "schema_enforcement_failed":
            raise stopped_early(reason, completion, SchemaNotEnforcedError)
        if reason != "end_turn":
            raise stopped_early(reason, completion)
        return completion


@lru_cache(maxsize=4)
def _anthropic_client(api_key: str, base_url: str | None) -> anthropic.Anthropic:
    # The SDK would sleep out any Retry-After, so the session retries instead, under its deadline.
    return anthropic.Anthropic(api_key=api_key, base_url=base_url, max_retries=0)


def _explanation(error: anthropic.APIStatusError) -> str:
    match error.body:
        # Anthropic's shape, then Bedrock's.
        case {"error": {"message": str(message)}} | {"message": str(message)}:
            return message
    return ""
