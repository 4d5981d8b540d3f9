"""OpenAI, Gemini, Groq and OpenRouter, through OpenAI's SDK."""

import re
from functools import lru_cache
from typing import Any

import openai
from pydantic import ValidationError

from pecule.errors import (
    AdviceAuthenticationError,
    AdviceConnectionError,
    AdviceGenerationError,
    AdviceParseError,
    AdviceRateLimitError,
    AdviceTimeoutError,
)
from pecule.narration.script import Completion, Prompt
from pecule.providers.base import THINKING_TOKENS, Endpoint, status_error, stopped_early
from pecule.providers.catalogue import DEFAULTS
from pecule.records import FrozenModel

_SCHEMA_REFUSED = re.compile(r"response_format|json_schema|response_schema|additionalProperties")
_BAD_GATEWAY = 502
# Groq counts the whole budget against a minute's allowance, 8,000 tokens on its free plan, before it answers.
_GROQ_THINKING_TOKENS = 768


class _Failure(FrozenModel):
    code: int | str | None = None


class _Message(FrozenModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(FrozenModel):
    message: _Message = _Message()
    finish_reason: str | None = None
    error: _Failure | None = None


class _Usage(FrozenModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Answer(FrozenModel):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: _Failure | None = None


class OpenAICompatible:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._service = DEFAULTS[endpoint.provider].service

    def send(self, prompt: Prompt, timeout: float) -> Completion:
        try:
            return self._completion(self._ask(prompt, timeout))
        except openai.APITimeoutError:
            raise AdviceTimeoutError(f"{self._service} did not answer in time.", transient=True) from None
        except openai.APIConnectionError:
            raise AdviceConnectionError(f"{self._service} could not be reached.", transient=True) from None
        except openai.APIStatusError as error:
            raise self._refusal(error) from None

    def _ask(self, prompt: Prompt, timeout: float) -> str:
        create = _client(self._endpoint.key.get(), self._endpoint.base_url).chat.completions.with_raw_response.create
        request = {**self._request(prompt), "timeout": timeout}
        schema: Any = {"name": "answer", "strict": True, "schema": prompt.schema}
        try:
            return str(create(**request, response_format={"type": "json_schema", "json_schema": schema}).text)
        except openai.BadRequestError as error:
            if not _SCHEMA_REFUSED.search(str(error.body)):
                raise
        # Some models take no schema. The prompt names the fields, and the reply is checked either way.
        return str(create(**request, response_format={"type": "json_object"}).text)

    def _request(self, prompt: Prompt) -> dict[str, Any]:
        provider, model = self._endpoint.provider, self._endpoint.model
        follows_openai = provider in ("openai", "groq")
        thinking = _GROQ_THINKING_TOKENS if provider == "groq" else THINKING_TOKENS
        request: dict[str, Any] = {
            "model": model,
            "messages": [{"role": "system", "content": prompt.system}, *prompt.messages],
            "max_completion_tokens" if follows_openai else "max_tokens": prompt.max_tokens + thinking,
        }
        # A model that does not reason refuses the field, and only the defaults are known to.
        if follows_openai and model == DEFAULTS[provider].model:
            request["reasoning_effort"] = "low"
        if provider == "openrouter":
            # Otherwise it may pick a host that silently ignores the schema.
            request["extra_body"] = {"provider": {"require_parameters": True}}
        if provider != "openai":
            # The SDK fills these from OPENAI_ variables, which are no other vendor's business.
            request["extra_headers"] = {"OpenAI-Organization": openai.omit, "OpenAI-Project": openai.omit}
        return request

    def _refusal(self, error: openai.APIStatusError) -> AdviceGenerationError:
        # Gemini wraps its error in an array, so the body is searched as text.
        status, body = error.status_code, str(error.body)
        if status == 400 and "json_validate_failed" in body:
            return AdviceParseError("The model's reply is not the JSON that was asked for.", body)
        if status == 400 and re.search("API[ _]key", body, re.IGNORECASE):
            return AdviceAuthenticationError(f"{self._service} refused the API key (HTTP 400).")
        if status == 413 and "rate_limit_exceeded" in body:
            return AdviceRateLimitError(f"One request is more than the {self._service} plan's tokens per minute.")
        if status == 402 or "insufficient_quota" in body:
            return AdviceRateLimitError(f"The {self._service} account has no credit left.")
        return status_error(self._service, status, error.response.headers)

    def _completion(self, body: str) -> Completion:
        try:
            answer = _Answer.model_validate_json(body)
        except ValidationError:
            answer = _Answer()
        choice = answer.choices[0] if answer.choices else None
        # OpenRouter has already said 200 when the model behind it fails.
        if failure := answer.error or (choice.error if choice else None):
            raise status_error(self._service, failure.code if isinstance(failure.code, int) else _BAD_GATEWAY, {})
        if choice is None:
            raise AdviceParseError(f"{self._service}'s answer is not a message.", body)
        usage = answer.usage or _Usage()
        completion = Completion(choice.message.content or "", usage.prompt_tokens or 0, usage.completion_tokens or 0)
        reason = "refusal" if choice.message.refusal else choice.finish_reason
        if reason != "stop":
            raise stopped_early(reason, completion)
        return completion


@lru_cache(maxsize=4)
def _client(api_key: str, base_url: str | None) -> openai.OpenAI:
    # The session retries, under its deadline.
    return openai.OpenAI(api_key=api_key, base_url=base_url, max_retries=0)
