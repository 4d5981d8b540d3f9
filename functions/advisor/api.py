"""API Gateway events, HTTP and REST, to routes and back."""

import base64
import json
from collections.abc import Callable
from functools import cache
from typing import Any

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver, APIGatewayRestResolver, Response
from aws_lambda_powertools.event_handler.api_gateway import ApiGatewayResolver
from aws_lambda_powertools.event_handler.exceptions import NotFoundError as NoRouteError
from aws_lambda_powertools.utilities.typing import LambdaContext
from pydantic import BaseModel

from advisor.failures import answer_for, status_of
from advisor.invocation import wiring_for
from advisor.observability import logger, record_error
from advisor.route import Call, Route, TextAnswer
from advisor.routes import SECTIONS, routes_of
from pecule.errors import LimitExceededError, NotFoundError, UnreadableInputError

# Lambda's 6 MB, in both directions, less the envelope.
MAX_BODY_BYTES = 6_000_000


def resolve(event: dict[str, Any], context: LambdaContext, request_id: str) -> dict[str, Any]:
    is_http_api = "rawPath" in event
    # The first segment may be the stage's name.
    segments = str(event["rawPath"] if is_http_api else event.get("path")).split("/")[1:3]
    resolver = _resolver(is_http_api, next((segment for segment in segments if segment in SECTIONS), None))
    resolver.context["request_id"] = request_id
    return resolver.resolve(event, context)


@cache
def _resolver(is_http_api: bool, section: str | None) -> ApiGatewayResolver:
    resolver = APIGatewayHttpResolver() if is_http_api else APIGatewayRestResolver()
    for route in routes_of(section) if section else []:
        rule = route.path.replace("{", "<").replace("}", ">")
        resolver.route(rule, route.method)(_endpoint(resolver, route))

    def refuse(error: Exception) -> Response[str]:
        if isinstance(error, NoRouteError):
            error = NotFoundError("No route has this method and path.")
        record_error(error)
        return _response(status_of(error), answer_for(error, resolver.context["request_id"]))

    resolver.exception_handler([NoRouteError, Exception])(refuse)
    return resolver


def _endpoint(resolver: ApiGatewayResolver, route: Route) -> Callable[..., Response[str]]:
    def endpoint(**path: str) -> Response[str]:
        event = resolver.current_event
        body = _body(route, event.body or "", is_base64=bool(event.is_base64_encoded))
        call = Call(wiring_for(resolver.lambda_context), body, path, event.query_string_parameters)
        if route.needs_local_model and not call.wiring.settings.local_model_routes:
            raise NotFoundError("This stack has no Ollama: deploy it with OllamaBaseUrl, or use the command line.")
        answer = route.run(call)
        if isinstance(answer, TextAnswer):
            response = _text_response(f"{route.text_type}; charset=utf-8", answer.text)
        else:
            response = _response(200, answer)
        logger.info("Request answered", route=f"{route.method} {route.path}")
        return response

    return endpoint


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


def _response(status: int, answer: BaseModel) -> Response[str]:
    body = answer.model_dump_json(by_alias=True)
    # The envelope escapes each quote of the body once more.
    _check_size(len(body.encode()) + body.count('"'))
    return Response(status, "application/json", body)


def _text_response(content_type: str, text: str) -> Response[str]:
    _check_size(len(json.dumps(text, ensure_ascii=False).encode()))
    return Response(200, content_type, text)


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise LimitExceededError("The answer would be larger than Lambda's 6 MB: send less, or use the command line.")
