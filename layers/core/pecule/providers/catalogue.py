"""Each provider's defaults."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Defaults:
    # The provider's name, as its users write it.
    service: str
    model: str | None
    # None leaves the choice to the provider's SDK.
    base_url: str | None = None


DEFAULTS = {
    "anthropic": Defaults("Anthropic", "claude-sonnet-5-6"),
    "bedrock": Defaults("Amazon Bedrock", "global.anthropic.claude-sonnet-5-6"),
    "ollama": Defaults("Ollama", "ministral-3:8b", "http://localhost:11434"),
    "gemini": Defaults("Gemini", "gemini-3.5-flash-lite", "https://generativelanguage.googleapis.com/v1beta/openai/"),
    "groq": Defaults("Groq", "openai/gpt-oss-20b", "https://api.groq.com/openai/v1"),
    "openrouter": Defaults("OpenRouter", None, "https://openrouter.ai/api/v1"),
    "openai": Defaults("OpenAI", "gpt-6-luna"),
}


def address_of(url: str) -> str:
    """Host and port, which may be shown and logged: a URL can also hold a password."""
    return url.partition("//")[2].partition("/")[0].rpartition("@")[2].lower()
