"""The OpenAPI description, made from the routes. `make openapi` writes it to docs/openapi.json."""

import json
from decimal import Decimal
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema

from advisor.failures import ErrorAnswer
from advisor.route import Route
from advisor.routes import SECTIONS, routes_of

Schemas = dict[tuple[Any, JsonSchemaMode], dict[str, Any]]

_ERRORS = {
    "4XX": "400 unreadable body, 404, 409 busy (try again), 413 past a limit, 422 invalid or insufficient data",
    "5XX": "502, 503 or 504 for a model's failure when `fallback` is false; 500 otherwise",
}


# Generated clients name their types after the schemas, so these keep the names that they were released under.
_RELEASED_NAMES = {"BookEntry": "Entry", "ToolPlan": "Plan", "ToolStep": "Step"}


class _Schemas(GenerateJsonSchema):
    def normalize_name(self, name: str) -> str:
        return super().normalize_name(_RELEASED_NAMES.get(name, name))

    def encode_default(self, dft: Any) -> Any:
        return float(dft) if isinstance(dft, Decimal) else super().encode_default(dft)


def describe() -> dict[str, Any]:
    routes = [route for section in SECTIONS for route in routes_of(section)]
    wanted: list[tuple[type[BaseModel], JsonSchemaMode]] = [(ErrorAnswer, "serialization")]
    wanted += [(route.answer, "serialization") for route in routes if route.answer]
    wanted += [(route.body, "validation") for route in routes if route.body and issubclass(route.body, BaseModel)]
    schemas, definitions = models_json_schema(
        wanted, ref_template="#/components/schemas/{model}", schema_generator=_Schemas
    )
    paths: dict[str, dict[str, Any]] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    signature = {"type": "apiKey", "name": "Authorization", "in": "header", "description": "AWS Signature Version 4"}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Pécule", "version": "1"},
        "security": [{"sigv4": []}],
        "paths": paths,
        "components": {"schemas": definitions["$defs"], "securitySchemes": {"sigv4": signature}},
    }


def _operation(route: Route, schemas: Schemas) -> dict[str, Any]:
    def answer(description: str, record: type[BaseModel]) -> dict[str, Any]:
        return {
            "description": description,
            "content": {"application/json": {"schema": schemas[record, "serialization"]}},
        }

    success: dict[str, Any] = {"description": "The answer", "content": {}}
    if route.answer:
        success = answer("The answer", route.answer)
    if route.text_type:
        success["content"][route.text_type] = {"schema": {"type": "string"}}
    operation: dict[str, Any] = {
        "operationId": route.run.__name__,
        "summary": route.summary,
        "parameters": _parameters(route.place, "path") + _parameters(route.options, "query"),
        "responses": {
            "200": success,
            **{status: answer(meaning, ErrorAnswer) for status, meaning in _ERRORS.items()},
        },
    }
    if route.body and issubclass(route.body, BaseModel):
        content = {"application/json": {"schema": schemas[route.body, "validation"]}}
        operation["requestBody"] = {"required": route.body_required, "content": content}
    elif route.body:
        operation["requestBody"] = {"required": True, "content": {"application/octet-stream": {}}}
    return operation


def _parameters(record: type[BaseModel] | None, where: str) -> list[dict[str, Any]]:
    properties = record.model_json_schema()["properties"] if record else {}
    return [
        {"name": name, "in": where, "required": where == "path", "schema": schema}
        for name, schema in properties.items()
    ]


if __name__ == "__main__":
    print(json.dumps(describe(), indent=1, ensure_ascii=False))
