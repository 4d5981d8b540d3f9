"""Has a model sort a question into fields. The reply is data, and is validated like any other."""

import datetime as dt
import json
from collections.abc import Iterable, Mapping
from typing import Any

from pecule.errors import AdviceParseError, PeculeError
from pecule.narration.prompt import closed_object, read_reply
from pecule.narration.script import Model, Prompt
from pecule.records import RecordT, parse

TEXT = {"type": "string"}
_MAX_TOKENS = 200


def one_of(choices: Iterable[str]) -> dict[str, Any]:
    return {"type": "string", "enum": list(choices)}


def fill_in(
    record: type[RecordT], fields: Mapping[str, Any], instructions: str, question: str, today: dt.date, model: Model
) -> RecordT:
    turn = json.dumps({"today": str(today), "question": question}, ensure_ascii=False)
    reply = model.complete(Prompt(instructions, (turn,), closed_object(fields), _MAX_TOKENS)).text
    try:
        return parse(record, read_reply(reply, fields))
    except PeculeError:
        raise AdviceParseError("The model's reply is not a query.", reply) from None
