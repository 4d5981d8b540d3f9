"""API Gateway's part: an HTTP request to a function's event, and its answer back."""

import base64
import io
from contextlib import redirect_stdout
from urllib.parse import urlsplit

import httpx2

from tests.support.lambda_events import Context
from tests.support.loopback import Reply


def event_for(method, target, headers, body):
    address, headers = urlsplit(target), dict(headers)
    cookies = headers.pop("cookie", None)
    return {
        "version": "2.0",
        "routeKey": "$default",
        "rawPath": address.path,
        "rawQueryString": address.query,
        "cookies": cookies.split("; ") if cookies else [],
        "headers": headers,
        "requestContext": {
            "stage": "$default",
            "http": {"method": method, "path": address.path, "sourceIp": "127.0.0.1"},
        },
        "body": base64.b64encode(body).decode(),
        "isBase64Encoded": True,
    }


def headers_and_body(answer):
    headers = [*answer["headers"].items(), *(("set-cookie", cookie) for cookie in answer.get("cookies", []))]
    body = answer.get("body", "")
    return headers, base64.b64decode(body) if answer.get("isBase64Encoded") else body.encode()


def forwarding_to(invoke):
    """A script for the loopback server."""

    def forward(request):
        answer = invoke(event_for(request.method, request.path, request.headers, request.raw))
        headers, body = headers_and_body(answer)
        return Reply(body, answer["statusCode"], headers)

    return forward


def in_process(handler):
    """Its metrics are kept out of what a command prints."""

    def invoke(event):
        with redirect_stdout(io.StringIO()):
            return handler(event, Context())

    return invoke


def client_of(handler, origin):
    """A client that keeps cookies, and whose requests go straight to the handler."""

    def send(request):
        answer = handler(event_for(request.method, str(request.url), request.headers, request.read()), Context())
        headers, body = headers_and_body(answer)
        return httpx2.Response(answer["statusCode"], headers=headers, content=body)

    return httpx2.Client(transport=httpx2.MockTransport(send), base_url=origin, headers={"origin": origin})
