"""The pages that a ledger is written on. A page never changes: a new one takes its place."""

import datetime as dt
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Protocol, TypeVar, cast

from pecule.ledger.accounts import Account
from pecule.ledger.keeping.quarters import QuarterSummary
from pecule.ledger.reconciling.overlaps import Overlap
from pecule.ledger.reconciling.sources import Origin, Source
from pecule.ledger.transactions import Reading, Transaction
from pecule.records import JsonMonth

PageT = TypeVar("PageT")


class Pages(Protocol):
    def read(self, key: str, shape: type[PageT]) -> PageT: ...

    def add(self, page: object) -> str: ...

    def drop(self, key: str) -> None: ...


class LoosePages:
    """For a ledger that is not stored."""

    def __init__(self) -> None:
        self._pages: list[object] = []

    def read(self, key: str, shape: type[PageT]) -> PageT:
        return cast(PageT, self._pages[int(key)])

    def add(self, page: object) -> str:
        self._pages.append(page)
        return str(len(self._pages) - 1)

    def drop(self, key: str) -> None:
        self._pages[int(key)] = None


@dataclass(frozen=True, slots=True)
class Roots:
    """The keys of the pages that lead to all others."""

    intake: str | None = None
    said: str | None = None
    # These two are derived: without them, they are worked out again.
    evidence: str | None = None
    counted: str | None = None


@dataclass(frozen=True, slots=True)
class Import:
    id: str
    at: dt.datetime
    files: tuple[str, ...]
    sources: tuple[str, ...]
    currency: str | None = None
    # The months in which it may replace a fuller month that has no rows.
    replaces: tuple[JsonMonth, ...] = ()
    readings: tuple[Reading, ...] = ()


@dataclass(frozen=True, slots=True)
class MonthRows:
    """The rows dated in one month, as each source gave them."""

    by_source: dict[str, list[Transaction]]


@dataclass(frozen=True, slots=True)
class Intake:
    """All that was imported. With `MonthRows` and `Said`, it is a stored format: every later release must open it."""

    imports: list[Import] = field(default_factory=list)
    # By source id, in the order of their import.
    origins: dict[str, Origin] = field(default_factory=dict)
    row_pages: dict[JsonMonth, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Evidence:
    """What tells whose each source is."""

    sources: dict[str, Source] = field(default_factory=dict)
    overlaps: list[Overlap] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Quarter:
    # A digest of all that it was counted from.
    inputs: str
    page: str
    summary: QuarterSummary
    # The marks of the parties in its window, in one text, which is quick to open.
    parties: str = ""


@dataclass(frozen=True, slots=True)
class DerivedMonth:
    inputs: str
    # By bucket: the amounts that belong to a whole year, which later months spread too.
    lumps: dict[str, Decimal]


@dataclass(frozen=True, slots=True)
class Counted:
    currency: str = "EUR"
    accounts: list[Account] = field(default_factory=list)
    quarters: dict[JsonMonth, Quarter] = field(default_factory=dict)
    months: dict[JsonMonth, DerivedMonth] = field(default_factory=dict)
