"""An advice request with its figures intact, and none of its caller's sentences or links.

Whoever may write to a household also chooses its address, so an e-mail is written from this alone.
"""

import re
from typing import Any, get_args

from pydantic import BaseModel

from pecule.budget.months import Finding
from pecule.budget.request import AdviceRequest
from pecule.budget.window import name_key
from pecule.delivery.own_findings import own_finding
from pecule.delivery.own_names import shown_name
from pecule.ledger.categories import recognise
from pecule.records import RecordT

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}(?:-[0-9]{2})?")
# Code branches on these, and nothing shows them.
_NEVER_SHOWN = ("kind", "score_label")


def in_own_words(request: AdviceRequest) -> AdviceRequest:
    return _Rewriter().record(request)


class _Rewriter:
    """It goes by the fields' types, so that a text field added later is covered too."""

    def __init__(self) -> None:
        self._stand_ins: dict[str, str] = {}

    def record(self, record: RecordT) -> RecordT:
        changes = {}
        for name, field in type(record).model_fields.items():
            if name not in _NEVER_SHOWN:
                changes[name] = self._value(getattr(record, name), is_text=_holds_text(field.annotation))
        return record.model_copy(update=changes)

    def _value(self, value: Any, *, is_text: bool) -> Any:
        if isinstance(value, Finding):
            return own_finding(value, self._name(value.category) if value.category else None)
        if isinstance(value, BaseModel):
            return self.record(value)
        if isinstance(value, dict):
            return self._mapping(value)
        if isinstance(value, list | tuple):
            return type(value)(self._value(item, is_text=is_text) for item in value)
        if is_text and isinstance(value, str) and not _DATE.fullmatch(value):
            return self._name(value)
        return value

    def _mapping(self, mapping: dict[str, Any]) -> dict[str, Any]:
        renamed: dict[str, Any] = {}
        for name, value in mapping.items():
            own = self._name(name)
            # Two spellings of one category are added up later, so each must keep a key.
            while own in renamed:
                own += " "
            renamed[own] = self._value(value, is_text=False)
        return renamed

    def _name(self, name: str) -> str:
        key = name_key(name)
        if key not in self._stand_ins:
            self._stand_ins[key] = shown_name(name) or self._stand_in(name)
        return self._stand_ins[key]

    def _stand_in(self, name: str) -> str:
        """It is recognised as the same category as `name`, so that the plan stays the same."""
        category = recognise(name)
        stem = category.name if category else "Sans nom"
        number = 1
        while f"{stem} n° {number}" in self._stand_ins.values():
            number += 1
        return f"{stem} n° {number}"


def _holds_text(annotation: Any) -> bool:
    return annotation is str or any(map(_holds_text, get_args(annotation)))
