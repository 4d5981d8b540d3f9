"""The base of every request and response, and the one way that input becomes one."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, TypeVar

from annotated_types import GroupedMetadata
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
)
from pydantic_core import ErrorDetails

from pecule.errors import Fault, InvalidInputError, LimitExceededError, PeculeError, UnreadableInputError
from pecule.money import MAX_AMOUNT, rounded
from pecule.periods import Month
from pecule.text import one_line

MAX_LABEL_LENGTH = 200
MAX_FAULTS_LISTED = 200
_LIMIT_ERRORS = {"too_long", "string_too_long"}
_DECIMALS_KEPT = 10


class FrozenModel(BaseModel):
    # Schemas are built on first use, so a cold start pays only for its own route.
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True, validate_by_name=True)


@dataclass(frozen=True, slots=True)
class Matching(GroupedMetadata):
    """A pattern for a string, whose refusal says what is wanted in words."""

    pattern: str
    message: str

    def __iter__(self) -> Iterator[object]:
        yield AfterValidator(self.check)
        yield self.schema

    @property
    def schema(self) -> WithJsonSchema:
        return WithJsonSchema({"type": "string", "pattern": f"^{self.pattern}$"})

    def check(self, text: str) -> str:
        if not re.fullmatch(self.pattern, text):
            raise ValueError(self.message)
        return text


def _not_a_list(value: object) -> object:
    # pydantic would take three items for a Decimal's sign, digits and exponent.
    if isinstance(value, list):
        raise ValueError("must be a number")
    return value


def _bounded(value: Decimal) -> Decimal:
    if value.copy_abs() > MAX_AMOUNT:
        raise ValueError(f"must be between -{MAX_AMOUNT:,} and {MAX_AMOUNT:,}")
    # Float noise goes, and with it any divisor small enough to overflow a ratio.
    return rounded(value, _DECIMALS_KEPT) if int(value.as_tuple().exponent) < -_DECIMALS_KEPT else value


def _not_negative(value: Decimal) -> Decimal:
    if value < 0:
        raise ValueError("cannot be negative")
    return value


def _json_number(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)


# A computed figure. It leaves as a JSON number, exactly as it is.
Number = Annotated[
    Decimal,
    BeforeValidator(_not_a_list),
    PlainSerializer(_json_number, when_used="json"),
    WithJsonSchema({"type": "number"}),
]
# A figure that a caller gives.
Amount = Annotated[Number, AfterValidator(_bounded)]
NonNegativeAmount = Annotated[Amount, AfterValidator(_not_negative), WithJsonSchema({"type": "number", "minimum": 0})]
Label = Annotated[str, Field(min_length=1, max_length=MAX_LABEL_LENGTH)]
_MONTH = Matching(r"(20[0-9]{2}|2100)-(0[1-9]|1[0-2])", "must be a month such as 2026-11")
# A month as text, in the records that Python callers read.
MonthKey = Annotated[str, _MONTH]


def _month(value: object) -> Month:
    return _parsed_month(str(value))


@lru_cache(maxsize=2048)
def _parsed_month(text: str) -> Month:
    return Month.parse(_MONTH.check(text))


# A `Month`, which travels as `2026-11`.
JsonMonth = Annotated[Month, PlainValidator(_month), PlainSerializer(str, return_type=str), _MONTH.schema]

RecordT = TypeVar("RecordT", bound=BaseModel)


def parse(record: type[RecordT], source: bytes | str | Mapping[str, object]) -> RecordT:
    """Validate JSON text or a mapping. The error lists every fault with its place."""
    try:
        if isinstance(source, bytes | str):
            return record.model_validate_json(source.removeprefix(BOM_UTF8) if isinstance(source, bytes) else source)
        return record.model_validate(source)
    except ValidationError as error:
        raise _explain(error.errors(include_url=False, include_input=False)) from None


def _explain(errors: list[ErrorDetails]) -> PeculeError:
    if errors[0]["type"] == "json_invalid":
        return UnreadableInputError(errors[0]["msg"])
    faults = [
        Fault(_place(error["loc"]), error["msg"].removeprefix("Value error, ")) for error in errors[:MAX_FAULTS_LISTED]
    ]
    if any(error["type"] in _LIMIT_ERRORS for error in errors):
        return LimitExceededError("The input is past a limit.", faults)
    noun = "faults" if len(errors) > 1 else "fault"
    return InvalidInputError(f"The input has {len(errors)} {noun}.", faults)


def _place(location: tuple[int | str, ...]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{one_line(step[:60])}" for step in location)
    return "".join(steps).removeprefix(".")
