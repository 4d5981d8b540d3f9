"""Ollama, over plain HTTP: its own client can neither forbid truncation nor see a cloud alias."""

import re
import shlex
from functools import cache
from typing import Any

import httpx2
from pydantic import ValidationError

from pecule.errors import (
    AdviceAPIError,
    AdviceConnectionError,
    AdviceParseError,
    AdviceTimeoutError,
    CloudModelError,
    ModelNotFoundError,
)
from pecule.narration.script import Completion, Prompt
from pecule.providers.base import Endpoint, status_error, stopped_early
from pecule.providers.catalogue import DEFAULTS, address_of
from pecule.records import FrozenModel

SERVICE = "Ollama"
# Room for a prompt, a reply and its repair. Ollama reloads the model whenever this changes.
CONTEXT_TOKENS = 8192
TEMPERATURE = 0.2
CONNECT_SECONDS = 5

_CLOUD_NAME = re.compile(r"[:-]cloud$", re.IGNORECASE)
_CLOUD_HOST = re.compile(r"(?:^|\.)ollama\.com\.?(?::\d+)?$")
_USUAL_ADDRESSES = ("localhost:11434", "127.0.0.1:11434")


class _Description(FrozenModel):
    remote_host: str | None = None
    remote_model: str | None = None


class _Message(FrozenModel):
    content: str


class _Chat(FrozenModel):
    message: _Message
    done_reason: str = "stop"
    prompt_eval_count: int = 0
    eval_count: int = 0


class Ollama:
    def __init__(self, endpoint: Endpoint) -> None:
        self._model = endpoint.model
        self._url = (endpoint.base_url or "").rstrip("/").removesuffix("/v1")
        self._address = address_of(self._url)
        self._is_the_cloud_itself = bool(_CLOUD_HOST.search(self._address))

    def send(self, prompt: Prompt, timeout: float) -> Completion:
        self._refuse_the_cloud(timeout)
        request = {
            "messages": [{"role": "system", "content": prompt.system}, *prompt.messages],
            "format": prompt.schema,
            "options": {"num_ctx": CONTEXT_TOKENS, "num_predict": prompt.max_tokens, "temperature": TEMPERATURE},
            "stream": False,
            "think": False,
            # Otherwise a long prompt silently loses its beginning, and the rules with it.
            "truncate": False,
            "shift": False,
        }
        body = self._post("/api/chat", request, timeout)
        try:
            chat = _Chat.model_validate_json(body)
        except ValidationError:
            raise AdviceParseError(f"{SERVICE}'s answer is not a message.", body) from None
        completion = Completion(chat.message.content, chat.prompt_eval_count, chat.eval_count)
        if chat.done_reason != "stop":
            raise stopped_early(chat.done_reason, completion)
        return completion

    def remedy(self, error: AdviceAPIError, timeout: float) -> str:
        """The shell command that mends a failure, or else the one that looks into it."""
        usual = DEFAULTS["ollama"]
        if self._is_the_cloud_itself:
            return f"export OLLAMA_BASE_URL={usual.base_url}"
        if isinstance(error, CloudModelError):
            return f"export OLLAMA_MODEL={usual.model} && {self._command('pull', str(usual.model))}"
        if isinstance(error, ModelNotFoundError):
            return self._command("pull", self._model)
        if isinstance(error, AdviceConnectionError):
            return self._command("serve")
        if isinstance(error, AdviceTimeoutError):
            return f"export OLLAMA_TIMEOUT={min(max(2 * timeout, 180), 3600):.0f}"
        return self._command("run", self._model, "hello")

    def _refuse_the_cloud(self, timeout: float) -> None:
        """Asked before every prompt, since an alias can be made at any time. Only the model's name is sent."""
        is_remote = self._is_the_cloud_itself or bool(_CLOUD_NAME.search(self._model))
        if not is_remote:
            try:
                description = _Description.model_validate_json(self._post("/api/show", {}, timeout))
            except ValidationError:
                raise self._not_ollama() from None
            is_remote = bool(description.remote_host or description.remote_model)
        if is_remote:
            raise CloudModelError(f"{self._model} would run in Ollama's cloud, so nothing was sent to it.")

    def _post(self, path: str, request: dict[str, Any], timeout: float) -> str:
        limits = httpx2.Timeout(timeout, connect=min(timeout, CONNECT_SECONDS))
        try:
            response = _client().post(self._url + path, json={"model": self._model, **request}, timeout=limits)
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.InvalidURL, UnicodeError):
            # Not retried: a runtime that is off stays off, and the rule writer's text is ready.
            message = f"{SERVICE} does not answer at {self._address}. Start it with: {self._command('serve')}"
            raise AdviceConnectionError(message) from None
        except httpx2.TimeoutException:
            raise AdviceTimeoutError(f"{SERVICE} did not answer in time.") from None
        except httpx2.HTTPError:
            raise AdviceConnectionError(f"{SERVICE} dropped the connection.", transient=True) from None
        if not response.is_success:
            raise self._refusal(response)
        return response.text

    def _refusal(self, response: httpx2.Response) -> AdviceAPIError:
        if response.status_code == 404 and re.search(r"model\b.* not found", response.text[:1000]):
            pull = self._command("pull", self._model)
            return ModelNotFoundError(f"{SERVICE} does not have {self._model}. Fetch it with: {pull}")
        if response.status_code == 404 or response.is_redirect:
            return self._not_ollama()
        if "more system memory" in response.text:
            return AdviceAPIError(f"{self._model} does not fit in memory: set OLLAMA_MODEL to a smaller model.")
        if "context length" in response.text:
            return AdviceAPIError(f"The prompt is longer than {self._model} can read.")
        return status_error(SERVICE, response.status_code, response.headers)

    def _not_ollama(self) -> AdviceAPIError:
        return AdviceAPIError(f"What answers at {self._address} is not {SERVICE}: check OLLAMA_BASE_URL.")

    def _command(self, *arguments: str) -> str:
        host = "" if self._address in _USUAL_ADDRESSES else f"OLLAMA_HOST={shlex.quote(self._address)} "
        return host + shlex.join(["ollama", *arguments])


@cache
def _client() -> httpx2.Client:
    # A proxy variable or a redirect would take the data somewhere that the user did not name.
    return httpx2.Client(trust_env=False, follow_redirects=False)
