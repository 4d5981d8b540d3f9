"""The prompt for a script, and the reading of a model's reply."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Any

from pecule.errors import AdviceParseError
from pecule.narration.connecting_words import phrasebook
from pecule.narration.references import clauses
from pecule.narration.script import Fact, Passage, Prompt, Script

_OBJECT_START = re.compile(r'\{\s*"')
_MAX_OBJECTS_TRIED = 50


@cache
def read_prompt(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text(encoding="utf-8").strip()


def closed_object(properties: Mapping[str, Any]) -> dict[str, Any]:
    """The one form of object schema that every provider's structured output accepts."""
    return {
        "type": "object",
        "properties": dict(properties),
        "required": list(properties),
        "additionalProperties": False,
    }


def by_key(passages: Iterable[Passage]) -> dict[str, list[Passage]]:
    groups: dict[str, list[Passage]] = {}
    for passage in passages:
        groups.setdefault(passage.key, []).append(passage)
    return groups


def system_prompt(script: Script) -> str:
    name = "closed_rules" if script.is_closed else "rules"
    rules = read_prompt("pecule.narration", f"{name}_{script.language.code}.md")
    return f"{script.instructions}\n\n{rules}"


def build_prompt(script: Script) -> Prompt:
    groups = by_key(script.passages)
    text = {"type": "string"}
    data = {
        **script.context,
        **_references(script),
        "write": {
            key: [passage.brief for passage in group] if len(group) > 1 else group[0].brief
            for key, group in groups.items()
        },
    }
    return Prompt(
        system=system_prompt(script),
        turns=(json.dumps(data, ensure_ascii=False),),
        schema=closed_object(
            {key: {"type": "array", "items": text} if len(group) > 1 else text for key, group in groups.items()}
        ),
    )


def _references(script: Script) -> dict[str, Any]:
    if not script.is_closed:
        return {"facts": {f"{{{name}}}": clause for name, clause in clauses(script.facts, for_model=True).items()}}
    groups: dict[str, dict[str, str]] = {"good": {}, "bad": {}, "facts": {}, "actions": {}, "tips": {}}
    for fact in script.facts:
        if fact.id not in script.withheld:
            groups[_group_of(fact)][f"{{{fact.id}}}"] = fact.redacted or fact.text
    return {**groups, "words": phrasebook(script.mood)}


def _group_of(fact: Fact) -> str:
    if fact.role != "statement":
        return f"{fact.role}s"
    return "facts" if fact.tone == "neutral" else fact.tone


def repair_prompt(prompt: Prompt, reply: str, problems: Mapping[str, str], script: Script) -> Prompt:
    request = read_prompt("pecule.narration", f"repair_{script.language.code}.md")
    turn = f"{request}\n{json.dumps(problems, ensure_ascii=False)}"
    return Prompt(prompt.system, (*prompt.turns, reply.strip() or "{}", turn), prompt.schema)


def read_reply(reply: str, keys: Iterable[str]) -> dict[str, Any]:
    """The first JSON object that has one of `keys`, whatever fence or prose surrounds it."""
    wanted = set(keys)
    for start in islice(_OBJECT_START.finditer(reply), _MAX_OBJECTS_TRIED):
        try:
            found: dict[str, Any] = json.JSONDecoder(strict=False).raw_decode(reply, start.start())[0]
        except (ValueError, RecursionError):
            continue
        if wanted & found.keys():
            return found
    raise AdviceParseError("The model's reply holds no JSON object with the fields that were asked for.", reply)
