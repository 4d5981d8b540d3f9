"""A scripted HTTP server on loopback, for real SDKs to talk to."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    body: object = ""
    status: int = 200
    # With a body of bytes, a list of pairs will do, for a header that repeats.
    headers: dict | list = field(default_factory=dict)
    # "hang" never answers, "drip" sends a byte now and then, "drop" closes the connection.
    trouble: str | None = None


@dataclass
class Request:
    method: str
    path: str
    headers: dict
    raw: bytes

    @property
    def api_key(self):
        return self.headers["authorization"].removeprefix("Bearer ")

    @property
    def json(self):
        return json.loads(self.raw)


class LoopbackServer:
    """Answers with its script in order and repeats the last entry. An entry may be a function of the request."""

    def __init__(self):
        self.requests = []
        self._script = [Reply(status=500)]
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def script(self, *replies):
        self._script = list(replies)
        return self

    def answer(self, request):
        self.requests.append(request)
        reply = self._script.pop(0) if len(self._script) > 1 else self._script[0]
        return reply(request) if callable(reply) else reply

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        owner = self.server.owner
        raw = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = owner.answer(Request(self.command, self.path, headers, raw))
        if reply.trouble == "hang":
            owner._closing.wait(60)
        if reply.trouble in ("hang", "drop"):
            return
        if isinstance(reply.body, bytes):
            body, headers = reply.body, reply.headers
        elif isinstance(reply.body, str):
            body, headers = reply.body.encode(), {"content-type": "text/html", **reply.headers}
        else:
            body, headers = json.dumps(reply.body).encode(), {"content-type": "application/json", **reply.headers}
        self.send_response(reply.status)
        for name, value in headers.items() if isinstance(headers, dict) else headers:
            self.send_header(name, value)
        self.end_headers()
        while reply.trouble == "drip" and not owner._closing.wait(0.05):
            self.wfile.write(b" ")
        self.wfile.write(body)

    do_GET = do_PUT = do_DELETE = do_POST

    def log_message(self, *_):
        pass
