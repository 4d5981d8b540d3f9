"""The code that speaks to each provider, imported only when it is chosen."""

from pecule.providers.base import Endpoint, Provider


def connect(endpoint: Endpoint) -> Provider:
    if endpoint.provider in ("anthropic", "bedrock"):
        from pecule.providers.claude import Claude

        return Claude(endpoint)
    if endpoint.provider == "ollama":
        from pecule.providers.ollama import Ollama

        return Ollama(endpoint)
    from pecule.providers.openai_compatible import OpenAICompatible

    return OpenAICompatible(endpoint)
