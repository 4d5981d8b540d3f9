"""A model suggests categories for merchants' names. It sees nothing else of the ledger."""

import json
from collections.abc import Sequence

from pecule.errors import AdviceParseError, PeculeError
from pecule.ledger.categories import BILLS, CASH, CATEGORIES, FRIENDS, UNKNOWN
from pecule.narration.prompt import closed_object, read_prompt, read_reply
from pecule.narration.script import Model, Prompt
from pecule.records import FrozenModel, parse

BATCH = 30
_DOES_NOT_KNOW = "inconnu"
_NO_TRADE = (UNKNOWN, CASH, BILLS, FRIENDS)
_NAMES = [known.name for known in CATEGORIES if known.bucket in ("core", "choice") and known not in _NO_TRADE]
_ANSWER = closed_object(
    {"number": {"type": "integer"}, "category": {"type": "string", "enum": [*_NAMES, _DOES_NOT_KNOW]}}
)
_SCHEMA = closed_object({"merchants": {"type": "array", "items": _ANSWER}})


class _Sorted(FrozenModel):
    number: int
    category: str


class _SortedBatch(FrozenModel):
    merchants: list[_Sorted]


def suggested_categories(names: Sequence[str], model: Model) -> dict[str, str | None]:
    """By name, for those that it answered; None where it gave none of our categories. One call, for one batch."""
    numbered = dict(enumerate(names, 1))
    turn = json.dumps({"categories": _NAMES, "names": numbered}, ensure_ascii=False)
    reply = model.complete(Prompt(read_prompt(__package__, "suggestions.md"), (turn,), _SCHEMA)).text
    try:
        batch = parse(_SortedBatch, read_reply(reply, ["merchants"]))
    except PeculeError:
        raise AdviceParseError("The model's reply is not a list of categories.", reply) from None
    suggested: dict[str, str | None] = {}
    for merchant in batch.merchants:
        if merchant.number in numbered:
            suggested[numbered[merchant.number]] = merchant.category if merchant.category in _NAMES else None
    return suggested
