"""A second model's opinion of the wording. It can object, and can change nothing."""

import json

from pecule.errors import AdviceParseError
from pecule.narration.prompt import closed_object, read_prompt, read_reply
from pecule.narration.script import Model, Prompt, Script
from pecule.text import one_line

MAX_OBJECTION_LENGTH = 500

_SCHEMA = closed_object({"approved": {"type": "boolean"}, "problem": {"type": "string"}})


def objection(model: Model, script: Script, text: str) -> str | None:
    """What the model finds wrong with `text`. It is for the wording model, and is never shown."""
    message = json.dumps({"facts": {fact.id: fact.text for fact in script.facts}, "text": text}, ensure_ascii=False)
    reply = model.complete(Prompt(read_prompt("pecule.cards.wording", "review.md"), (message,), _SCHEMA)).text
    verdict = read_reply(reply, ["approved"])
    if not isinstance(verdict["approved"], bool):
        raise AdviceParseError("The review says neither yes nor no.", reply)
    if verdict["approved"]:
        return None
    return one_line(str(verdict.get("problem") or ""))[:MAX_OBJECTION_LENGTH] or "The text was not approved."
