"""A wallet or a year's spending, as a person writes it in JSON or TOML."""

import json
import tomllib
from decimal import Decimal
from typing import Any

from pecule.errors import InvalidInputError, UnreadableInputError
from pecule.text import decode

FORMAT_VERSION = 1


def read_document(data: bytes, name: str, main_key: str) -> dict[str, Any]:
    """The file's keys. A file that is only a list stands for `main_key`."""
    is_toml = ".toml" in name.lower()
    text = decode(data)
    try:
        if is_toml:
            document = tomllib.loads(text, parse_float=Decimal)
        else:
            document = json.loads(text, parse_float=Decimal, object_pairs_hook=_without_repeats)
    except (ValueError, ArithmeticError, RecursionError) as error:
        hint = "" if is_toml or name.lower().endswith(".json") else " A TOML file's name must end in .toml."
        raise UnreadableInputError(f"{name} is not valid {'TOML' if is_toml else 'JSON'}: {error}.{hint}") from None
    if not isinstance(document, dict):
        return {main_key: document}
    if document.pop("version", FORMAT_VERSION) not in (FORMAT_VERSION, str(FORMAT_VERSION)):
        raise InvalidInputError(f"{name} is not in format version {FORMAT_VERSION}, the one that this Pécule reads.")
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """TOML refuses a key written twice. JSON would keep the last without a word."""
    entry: dict[str, Any] = {}
    for key, value in pairs:
        if key in entry and entry[key] != value:
            raise ValueError(f"the key {key!r} is written twice in one object")
        entry[key] = value
    return entry
