"""Each provider's wire format, for the loopback server."""

import os
import socket
from contextlib import contextmanager

from pecule.services.wiring import Wiring
from pecule.settings import Settings
from tests.support.loopback import Reply
from tests.support.models import as_text, claude_fails, claude_says

KEY = "sk-test-key"
THINKING = 'Peut-être {"text": "un brouillon"}.'


def current_wiring():
    return Wiring(Settings.from_environment(os.environ))


@contextmanager
def closed_port():
    """The URL of a port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


class Wire:
    """Every answer starts with the model's thinking, in the place where its provider puts it."""

    def __init__(self, provider):
        self.provider = provider

    def __repr__(self):
        return self.provider

    def point_at(self, url):
        os.environ.update(AI_PROVIDER=self.provider, AI_BASE_URL=url, AI_API_KEY=KEY)
        if self.provider == "openrouter":
            os.environ["AI_MODEL"] = "vendor/model"

    def serve(self, server, *replies):
        self.point_at(server.url)
        server.script(*replies)

    def calls(self, server):
        return server.requests


class AnthropicWire(Wire):
    def says(self, reply):
        return claude_says(reply)

    def is_cut_off(self, reply):
        return claude_says(reply, "max_tokens")

    def refuses(self, reply):
        return claude_says(reply, "refusal")

    def fails(self, status, **headers):
        return claude_fails(status, **headers)


class OpenAIWire(Wire):
    def says(self, reply, finish_reason="stop", **message):
        message = {"role": "assistant", "reasoning": THINKING, "content": as_text(reply), **message}
        choice = {"index": 0, "message": message, "finish_reason": finish_reason}
        return Reply({"choices": [choice], "usage": {"prompt_tokens": 900, "completion_tokens": 300}})

    def is_cut_off(self, reply):
        return self.says(reply, "length")

    def refuses(self, reply):
        if self.provider == "openai":
            return self.says(reply, refusal="I cannot help with that.")
        return self.says(reply, "content_filter")

    def fails(self, status, message="Failed.", code=None, **headers):
        body = {"error": {"message": message, "code": code or status}}
        return Reply([body] if self.provider == "gemini" else body, status, _headers(headers))


class OllamaWire(Wire):
    def says(self, reply, done_reason="stop"):
        message = {"role": "assistant", "thinking": THINKING, "content": as_text(reply)}
        return Reply(
            {"message": message, "done": True, "done_reason": done_reason, "prompt_eval_count": 900, "eval_count": 300}
        )

    def is_cut_off(self, reply):
        return self.says(reply, "length")

    def refuses(self, reply):
        # Ollama has no stop reason for it.
        return self.says("I cannot help with that.")

    def fails(self, status, message="Failed.", **headers):
        return Reply({"error": message}, status, _headers(headers))

    def serve(self, server, *replies):
        self.point_at(server.url)
        self.script(server, *replies)

    def serve_locally(self, server, *replies, **description):
        os.environ["OLLAMA_BASE_URL"] = server.url
        self.script(server, *replies, **description)

    def script(self, server, *replies, **description):
        queue = list(replies)

        def answer(request):
            if request.path.endswith("/api/show"):
                return Reply({"details": {"format": "gguf"}, **description})
            return queue.pop(0) if len(queue) > 1 else queue[0]

        server.script(answer)

    def calls(self, server):
        return [request for request in server.requests if request.path.endswith("/api/chat")]


def _headers(given):
    return {name.replace("_", "-"): value for name, value in given.items()}


OLLAMA = OllamaWire("ollama")
GEMINI, GROQ, OPENROUTER, OPENAI = COMPATIBLE = tuple(map(OpenAIWire, ("gemini", "groq", "openrouter", "openai")))
ANTHROPIC, BEDROCK = AnthropicWire("anthropic"), AnthropicWire("bedrock")
HOSTED = (ANTHROPIC, *COMPATIBLE)
WIRES = (*HOSTED, BEDROCK, OLLAMA)
