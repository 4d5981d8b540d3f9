"""What a provider implements, and how an HTTP failure becomes one of Pécule's errors."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from pecule.errors import AdviceAPIError, AdviceAuthenticationError, AdviceParseError, AdviceRateLimitError
from pecule.narration.script import Completion, Prompt
from pecule.text import one_line

# Hosted models think before they answer, and thinking counts against the same budget.
THINKING_TOKENS = 3072
_LONGEST_QUOTE = 300
# A shorter run of characters in common is chance.
_SHORTEST_ECHO = 20


class Provider(Protocol):
    def send(self, prompt: Prompt, timeout: float) -> Completion:
        """One attempt. Raises only `AdviceGenerationError`, whose message quotes no prompt, reply or key."""


class Key(Protocol):
    def get(self) -> str: ...

    def refresh(self) -> bool:
        """Fetch the key again after a 401, and say whether it changed."""


@dataclass(frozen=True, slots=True)
class Endpoint:
    provider: str
    model: str
    base_url: str | None
    key: Key
    # Anthropic alone has one.
    workspace: str | None = None


def status_error(service: str, status: int, headers: Mapping[str, str]) -> AdviceAPIError:
    if status in (401, 403):
        return AdviceAuthenticationError(f"{service} refused the API key (HTTP {status}).")
    retry_after = _seconds(headers.get("retry-after", ""))
    if status == 429:
        message = f"{service} is limiting requests (HTTP 429)."
        return AdviceRateLimitError(message, transient=True, retry_after=retry_after)
    hint = " Check AI_MODEL and AI_BASE_URL." if status == 404 else ""
    transient = status in (408, 409) or status >= 500
    return AdviceAPIError(f"{service} answered HTTP {status}.{hint}", transient=transient, retry_after=retry_after)


def stopped_early(
    reason: object, completion: Completion, kind: type[AdviceParseError] = AdviceParseError
) -> AdviceParseError:
    error = kind(f"The model stopped early ({reason!s:.40}).", completion.text)
    error.input_tokens, error.output_tokens = completion.input_tokens, completion.output_tokens
    return error


def quotable(said: str, prompt: Prompt, key: str) -> str | None:
    """A service's explanation, fit for a log: None if it repeats the key or any of the household's facts."""
    quote = one_line(said)[:_LONGEST_QUOTE]
    if key and key in said:
        return None
    sent = " ".join(prompt.turns)
    for start in range(len(quote) - _SHORTEST_ECHO + 1):
        if quote[start : start + _SHORTEST_ECHO] in sent:
            return None
    return quote or None


def _seconds(header: str) -> float:
    try:
        return max(0.0, float(header))
    except ValueError:
        return 0
