"""The rights and free help of `rights.toml`."""

import tomllib
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from pecule.ledger.categories import INSURANCE
from pecule.records import FrozenModel

if TYPE_CHECKING:
    # The advice reads these rights, and must start without the ledger.
    from pecule.ledger.entries import Entry


class Right(FrozenModel):
    text: str
    reference: str
    as_of: str
    cap_each: Decimal = Decimal("Infinity")
    cap_monthly: Decimal = Decimal("Infinity")

    @property
    def sentence(self) -> str:
        return f"{self.text} ({self.reference})."


def right(name: str) -> Right:
    return _rights()[name]


def all_rights() -> list[Right]:
    return list(_rights().values())


@cache
def _rights() -> dict[str, Right]:
    rights = tomllib.loads(files(__package__).joinpath("rights.toml").read_text(encoding="utf-8"))
    return {name: Right.model_validate(fields) for name, fields in rights.items()}


def right_to_switch(charge: "Entry") -> str | None:
    if charge.trade in ("mortgage_insurance", "health_cover"):
        return charge.trade
    return "insurance" if charge.category is INSURANCE else None
