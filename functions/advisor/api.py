"""API Gateway events, HTTP and REST, to routes and back.

Powertools' resolver is not used: importing it, with every event's class, took a third of a cold start.
"""

import base64
import json
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext
from pydantic import BaseModel

from advisor.failures import answer_for, status_of
from advisor.invocation import wiring_for
from advisor.observability import logger, record_error
from advisor.route import Call, Route, TextAnswer
from advisor.routes import find_route
from pecule.errors import LimitExceededError, NotFoundError, UnreadableInputError

# Lambda's 6 MB, in both directions, less the envelope.
MAX_BODY_BYTES = 6_000_000


def resolve(event: dict[str, Any], context: LambdaContext, request_id: str) -> dict[str, Any]:
    try:
        return _answer(event, context)
    except Exception as error:
        record_error(error)
        return _response(status_of(error), answer_for(error, request_id))


def _answer(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    route, place = find_route(*_method_and_path(event))
    body = _body(route, event.get("body") or "", is_base64=bool(event.get("isBase64Encoded")))
    call = Call(wiring_for(context), body, place, event.get("queryStringParameters") or {})
    if route.needs_local_model and not call.wiring.settings.local_model_routes:
        raise NotFoundError("This stack has no Ollama: deploy it with OllamaBaseUrl, or use the command line.")
    answer = route.run(call)
    if isinstance(answer, TextAnswer):
        response = _text_response(f"{route.text_type}; charset=utf-8", answer.text)
    else:
        response = _response(200, answer)
    logger.info("Request answered", route=f"{route.method} {route.path}")
    return response


def _method_and_path(event: dict[str, Any]) -> tuple[str, str]:
    if "rawPath" not in event:
        return event["httpMethod"].upper(), event["path"]
    path, request = event["rawPath"], event["requestContext"]
    # An HTTP API leaves a named stage in the path.
    stage = f"/{request.get('stage', '$default')}"
    if path.startswith(f"{stage}/"):
        path = path.removeprefix(stage)
    return request["http"]["method"].upper(), path


def _body(route: Route, body: str, *, is_base64: bool) -> bytes:
    if not body and not route.body_required:
        return b"{}"
    # The gateway reads a `text/*` body as UTF-8, and puts this character wherever that fails.
    if route.body is bytes and not is_base64 and "\N{REPLACEMENT CHARACTER}" in body:
        raise UnreadableInputError(
            "Le fichier a été envoyé comme du texte et a perdu ses accents en route : "
            "renvoyez-le avec l'en-tête Content-Type: application/octet-stream."
        )
    try:
        data = base64.b64decode(body) if is_base64 else body.encode()
    except ValueError:
        raise UnreadableInputError("The body is neither valid text nor valid base64.") from None
    if len(data) > MAX_BODY_BYTES:
        raise LimitExceededError(f"The body is larger than {MAX_BODY_BYTES // 1_000_000} MB.")
    return data


def _response(status: int, answer: BaseModel) -> dict[str, Any]:
    body = answer.model_dump_json(by_alias=True)
    # The envelope escapes each quote of the body once more.
    _check_size(len(body.encode()) + body.count('"'))
    return _envelope(status, "application/json", body)


def _text_response(content_type: str, text: str) -> dict[str, Any]:
    _check_size(len(json.dumps(text, ensure_ascii=False).encode()))
    return _envelope(200, content_type, text)


def _envelope(status: int, content_type: str, body: str) -> dict[str, Any]:
    """Both kinds of gateway take this shape."""
    return {"statusCode": status, "headers": {"Content-Type": content_type}, "body": body, "isBase64Encoded": False}


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise LimitExceededError("The answer would be larger than Lambda's 6 MB: send less, or use the command line.")
