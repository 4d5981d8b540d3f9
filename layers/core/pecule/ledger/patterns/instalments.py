"""Purchases paid in several goes. They look like subscriptions, and they end."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from pecule.ledger.categories import DINING, HOUSING, INSURANCE, LOANS, TAXES, TELECOM, UTILITIES
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.cadence import Cadence
from pecule.text import fold

# By the word that names the lender: its name, and the number of payments that it usually offers.
LENDERS = {
    "alma": ("Alma", 4),
    "klarna": ("Klarna", 3),
    "scalapay": ("Scalapay", 3),
    "clearpay": ("Clearpay", 4),
    "pledg": ("Pledg", 4),
    "oney": ("Oney", 4),
    "facilypay": ("Oney", 4),
    "floa": ("Floa", 4),
    "floapay": ("Floa", 4),
}
# These also give loans, which they collect by direct debit.
ALSO_BANKS = ("Oney", "Floa")
LENGTHS_OFFERED = (3, 4, 10, 12, 24, 36)
LONGEST_SHORT_PLAN = 4
SPREAD_OVER_THE_YEAR = (HOUSING, TAXES, INSURANCE, UTILITIES, TELECOM)
DAYS_TO_BOOK = 4
MIN_DAYS_APART, MAX_DAYS_APART = 24, 38
DAYS_LATE_AT_MOST = 8
# The first payment carries the fees and the odd cents.
FIRST_PAYMENT_EXCESS = Decimal("0.12")
ODD_CENTS = Decimal("0.1")

# `ALMA*FNAC`, `ALMA PAY` or `ALMA` alone, and not the Café de l'Alma.
_ALMA = re.compile(r"\balma ?\*|\b(?:get ?alma|alma ?pay|alma sas?)\b")
_LENGTH = re.compile(r"(?<![\w/*.,-])(?:cb|p)?([2-6]|10|12|24) ?(?:x(?:cb)?\b(?! ?\d\b)|fois\b)|\bpay in ([34])\b")
# No leading zero and no third part, which would make it a date.
_RANK = re.compile(r"(?<![\d/.])([1-9]\d?) ?(?:/|sur) ?([2-9]|[1-3]\d)(?![\d/])")
_RANK_WORDS = frozenset(("ech", "echeance", "mensualite", "versement"))


@dataclass(frozen=True, slots=True)
class _Marks:
    """What a label says of paying in several goes."""

    lender: str = ""
    length: int | None = None
    rank: int | None = None


@dataclass(slots=True)
class InstalmentPlan:
    lender: str
    # The number of payments: stated by a label, or else the likeliest.
    length: int
    is_length_stated: bool
    # The household already paid off a plan of this length with this lender.
    has_precedent: bool = False
    # Payments made, which may include some from before the rows begin.
    paid: int = 0
    payments: list[Entry] = field(default_factory=list)

    @property
    def last(self) -> Entry:
        return self.payments[-1]

    @property
    def price(self) -> Decimal:
        return -self.last.amount

    @property
    def dates_left(self) -> list[dt.date]:
        return [Cadence.MONTHLY.after(self.last.date, beat) for beat in range(1, self.length - self.paid + 1)]

    @property
    def amount_left(self) -> Decimal:
        return self.price * (self.length - self.paid)

    def is_running(self, day: dt.date) -> bool:
        dates = self.dates_left
        return bool(dates) and (day - dates[0]).days <= DAYS_LATE_AT_MOST


def is_instalment(entry: Entry) -> bool:
    return _marks(entry) is not None


def find_instalments(debits: Iterable[Entry]) -> list[InstalmentPlan]:
    """Finished plans included. `debits` are in date order."""
    plans: list[InstalmentPlan] = []
    by_party: dict[tuple[str, str], list[InstalmentPlan]] = defaultdict(list)
    for entry in debits:
        marks = _marks(entry)
        if marks is None:
            continue
        # A lender may name the shop on the first payment alone.
        known = by_party[entry.account, marks.lender or entry.payee]
        plan = _continued(known, entry, marks)
        if plan is None:
            plan = _new_plan(known, entry, marks)
            known.append(plan)
            plans.append(plan)
        plan.payments.append(entry)
        plan.paid = marks.rank or plan.paid + 1
        if plan.paid > plan.length:
            plan.length = next((length for length in LENGTHS_OFFERED if length >= plan.paid), plan.paid)
            plan.has_precedent = False
    return plans


def _new_plan(earlier: list[InstalmentPlan], entry: Entry, marks: _Marks) -> InstalmentPlan:
    if marks.length:
        return InstalmentPlan(marks.lender, marks.length, is_length_stated=True)
    for plan in reversed(earlier):
        if plan.paid in LENGTHS_OFFERED and not plan.is_running(entry.date):
            return InstalmentPlan(marks.lender, plan.paid, is_length_stated=False, has_precedent=True)
    return InstalmentPlan(marks.lender, dict(LENDERS.values())[marks.lender], is_length_stated=False)


def _continued(plans: list[InstalmentPlan], entry: Entry, marks: _Marks) -> InstalmentPlan | None:
    possible = [plan for plan in plans if _follows(plan, entry, marks)]
    return min(possible, key=lambda plan: (abs(plan.price + entry.amount), plan.last.date), default=None)


def _follows(plan: InstalmentPlan, entry: Entry, marks: _Marks) -> bool:
    if plan.is_length_stated and plan.paid >= plan.length:
        return False
    excess = plan.price + entry.amount
    allowed = plan.price * FIRST_PAYMENT_EXCESS if plan.paid == 1 else ODD_CENTS
    if not -ODD_CENTS <= excess <= max(allowed, ODD_CENTS):
        return False
    if marks.rank:
        return marks.rank > plan.paid and marks.length == plan.length
    return MIN_DAYS_APART <= (entry.date - plan.last.date).days <= MAX_DAYS_APART


def _marks(entry: Entry) -> _Marks | None:
    if entry.amount >= 0:
        return None
    marks = _read_marks(entry.transaction.label, entry.wording.payee)
    if marks is None:
        return None
    if marks.lender in ALSO_BANKS and not marks.length and entry.wording.channel in ("direct_debit", "transfer"):
        return None
    if marks.lender == "Alma" and not marks.length and entry.category is DINING:
        return None
    if marks.rank and marks.length and not marks.lender and _counts_something_else(entry, marks.rank, marks.length):
        return None
    return marks


def _counts_something_else(entry: Entry, rank: int, length: int) -> bool:
    """A share of a bill between friends, a year's tax or premium by the month, or the 3rd of April."""
    if entry.wording.channel == "transfer":
        return True
    if entry.category in SPREAD_OVER_THE_YEAR or (entry.category is LOANS and length > LONGEST_SHORT_PLAN):
        return True
    return length == entry.date.month and 0 <= entry.date.day - rank <= DAYS_TO_BOOK


@lru_cache(maxsize=1 << 14)
def _read_marks(label: str, payee: str) -> _Marks | None:
    text, words = label.lower(), fold(label).split()
    lender = _lender(text, words, payee)
    stated = _LENGTH.search(text)
    for found in _RANK.finditer(text):
        rank, length = int(found[1]), int(found[2])
        # `10/12` is a day unless the words say otherwise; no bank writes a month with one digit.
        is_announced = not _RANK_WORDS.isdisjoint(fold(text[: found.start()]).split()[-1:])
        could_be_day = rank >= 10 and length <= 12
        is_sure = length <= LONGEST_SHORT_PLAN or (not could_be_day and bool(lender or stated or is_announced))
        if rank <= length and (is_sure or (stated and length == int(stated[1] or stated[2]))):
            return _Marks(lender, length, rank)
    if stated:
        return _Marks(lender, int(stated[1] or stated[2]))
    if lender and lender != "PayPal":
        return _Marks(lender)
    return None


def _lender(text: str, words: list[str], payee: str) -> str:
    for word in words:
        if word in LENDERS and word != "alma":
            return LENDERS[word][0]
    if _ALMA.search(text) or _opens_with_alma(words, payee):
        return "Alma"
    return "PayPal" if "paypal" in words else ""


def _opens_with_alma(words: list[str], payee: str) -> bool:
    if "alma" not in words:
        return False
    before = words[: words.index("alma")]
    is_transfer = any(word.startswith("vir") for word in before)
    return not is_transfer and set(before).isdisjoint(payee.split())
