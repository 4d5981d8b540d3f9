"""The base of the records that people write by hand, and their field types."""

import datetime as dt
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    WithJsonSchema,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema

from pecule.records import Amount, FrozenModel, Label
from pecule.text import one_line

MAX_DOLLARS = 1_000_000_000
FIRST_YEAR, LAST_YEAR = 2000, 2100
_KEYS_NAMED = 5
_DECIMAL_COMMA = re.compile(r"(\d+|\d{1,3}(\.\d{3})+),\d{1,2}")
_THOUSANDS_COMMAS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
# A time of day may follow.
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d(?=$|[T ]\d)")


def _visible(name: str) -> str:
    if not (shown := one_line(name)):
        raise ValueError("cannot be blank")
    return shown


def _iso_day(given: object) -> str:
    if not (found := _ISO_DAY.match(str(given).strip())):
        raise ValueError("must be a date written YYYY-MM-DD")
    return found[0]


def _in_range(day: dt.date) -> dt.date:
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise ValueError(f"must be a date from {FIRST_YEAR} to {LAST_YEAR}")
    return day


def _as_typed(given: object) -> object:
    """`12,50` has a decimal comma, and `$1,250.00` a thousands one."""
    if not isinstance(given, str):
        return given
    text = "".join(given.split()).strip("$")
    if any(sign in text for sign in "€£₹¥"):
        raise ValueError("amounts are in US dollars: convert this one, and add --foreign for a purchase abroad")
    if _DECIMAL_COMMA.fullmatch(text):
        return text.replace(".", "").replace(",", ".")
    if _THOUSANDS_COMMAS.fullmatch(text):
        return text.replace(",", "")
    return text


def between(**bounds: int) -> WithJsonSchema:
    """States a number's bounds in its schema, where an `Amount` would hide them."""
    return WithJsonSchema({"type": "number", **bounds})


Name = Annotated[Label, AfterValidator(_visible)]
Day = Annotated[dt.date, BeforeValidator(_iso_day), AfterValidator(_in_range)]
Typed = Annotated[Amount, BeforeValidator(_as_typed)]
Dollars = Annotated[Typed, Field(ge=0, le=MAX_DOLLARS), between(minimum=0, maximum=MAX_DOLLARS)]
MerchantCode = Annotated[
    int,
    Field(ge=0, le=9999),
    WithJsonSchema({"type": ["integer", "string"], "minimum": 0, "maximum": 9999, "pattern": "^[0-9]{4}$"}),
]


class Handwritten(FrozenModel):
    """Takes null or an empty text for a missing key, and remembers the keys that it does not know."""

    model_config = ConfigDict(coerce_numbers_to_str=True, serialize_by_alias=True)

    # Their values are dropped: a card number written in a wallet must go no further.
    unknown_keys: SkipJsonSchema[tuple[str, ...]] = Field((), exclude=True, repr=False)

    @model_validator(mode="before")
    @classmethod
    def _sort_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        known = {field.alias or name for name, field in cls.model_fields.items() if not field.exclude}
        kept = {key: value for key, value in given.items() if key in known and value not in (None, "")}
        return {**kept, "unknown_keys": [one_line(str(key)[:40]) for key in given if key not in known]}

    def ignored(self) -> list[str]:
        """A warning for the unknown keys here and below: a misspelt `cap` would change the answer."""
        places = list(self._unknown_places(""))
        more = f" and {len(places) - _KEYS_NAMED} more" if len(places) > _KEYS_NAMED else ""
        return [f"Unknown keys were ignored: {', '.join(places[:_KEYS_NAMED])}{more}."] if places else []

    def _unknown_places(self, prefix: str) -> Iterator[str]:
        yield from (prefix + key for key in self.unknown_keys)
        for name, value in self:
            for index, item in enumerate(value if isinstance(value, list) else [value]):
                if isinstance(item, Handwritten):
                    place = f"{name}[{index}]" if isinstance(value, list) else name
                    yield from item._unknown_places(f"{prefix}{place}.")
