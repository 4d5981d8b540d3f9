"""Every name that a program can lean on, as flat lines that two releases can be compared by."""

import typer

import pecule
from advisor.openapi import describe
from pecule.cli.main import app
from pecule.settings import Settings


def surface():
    document = describe()
    return {
        "exports": sorted(pecule.__all__),
        "settings": sorted(name.upper() for name in Settings.model_fields),
        "flags": sorted(_flags(typer.main.get_command(app), "pecule")),
        "fields": sorted(set(_routes(document))),
        "required": sorted(set(_required(document))),
    }


def _flags(command, path):
    yield path
    for parameter in command.params:
        for option in (*parameter.opts, *parameter.secondary_opts):
            if option.startswith("-"):
                yield f"{path} {option}"
    for name, inner in getattr(command, "commands", {}).items():
        yield from _flags(inner, f"{path} {name}")


def _operations(document):
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            yield f"{method.upper()} {path}", operation


def _routes(document):
    for route, operation in _operations(document):
        yield route
        for parameter in operation.get("parameters", []):
            yield f"{route} ?{parameter['name']}"
        for side, holder in (("takes", operation.get("requestBody")), ("gives", operation["responses"]["200"])):
            for place, _ in _fields(_schema(holder), document):
                yield f"{route} {side} {place}"


def _required(document):
    for route, operation in _operations(document):
        for place, is_required in _fields(_schema(operation.get("requestBody")), document):
            if is_required:
                yield f"{route} takes {place}"


def _schema(holder):
    return (holder or {}).get("content", {}).get("application/json", {}).get("schema", {})


def _fields(schema, document, place="", seen=()):
    """Each field's dotted path, and whether its object requires it."""
    if not isinstance(schema, dict):
        return
    if reference := schema.get("$ref"):
        if reference not in seen:
            named = document["components"]["schemas"][reference.rpartition("/")[2]]
            yield from _fields(named, document, place, (*seen, reference))
        return
    for name, inner in schema.get("properties", {}).items():
        yield f"{place}.{name}", name in schema.get("required", ())
        yield from _fields(inner, document, f"{place}.{name}", seen)
    for inner in (schema.get("items"), schema.get("additionalProperties"), *schema.get("anyOf", ())):
        yield from _fields(inner, document, place, seen)
