"""A business's profile: the files and settings that it would otherwise type each time."""

import tomllib
from decimal import Decimal

from pydantic import ConfigDict

from pecule.cash.ahead.plans import PlannedItem
from pecule.cash.fields import Currency, Date, LanguageCode, LocaleName, LongText
from pecule.errors import PeculeError, UnreadableInputError
from pecule.records import Amount, FrozenModel, parse
from pecule.statements.books.reading import DebitMeans
from pecule.statements.tables.dates import DateOrder
from pecule.text import decode


class StrictPlannedItem(PlannedItem):
    model_config = ConfigDict(extra="forbid")


class BusinessProfile(FrozenModel):
    # A misspelt key must not pass for a setting.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    # Relative to the profile; `*` stands for any part of a name.
    files: list[LongText] = []
    bills: list[LongText] = []
    currency: Currency | None = None
    language: LanguageCode | None = None
    locale: LocaleName | None = None
    opening_balance: Amount | None = None
    balance: Amount | None = None
    balance_date: Date | None = None
    weeks: int | None = None
    payment_details: str = ""
    unpaid: list[str] = []
    date_order: DateOrder | None = None
    debit: DebitMeans | None = None
    columns: dict[str, str] = {}
    planned: list[StrictPlannedItem] = []


def read_profile(name: str, data: bytes) -> BusinessProfile:
    try:
        profile = parse(BusinessProfile, tomllib.loads(decode(data).lstrip("\ufeff"), parse_float=Decimal))
    except tomllib.TOMLDecodeError as error:
        raise UnreadableInputError(f"{name}: This is not valid TOML: {error}.") from None
    except PeculeError as error:
        raise type(error)(f"{name}: {error.message}", error.faults) from None
    if profile.balance is not None and profile.balance_date is None:
        raise UnreadableInputError(f"{name}: A balance goes stale, so give its day too: balance_date = 2026-12-22.")
    return profile
