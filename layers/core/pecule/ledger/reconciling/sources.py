"""One account's share of one file: its rows as the bank gave them, and what identifies it without them."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise
from typing import Self

from pecule.errors import InvalidInputError
from pecule.ledger.categorising.labels import read_label
from pecule.ledger.digests import digest
from pecule.ledger.transactions import AccountKind, Balance, Statement, Transaction
from pecule.money import ZERO
from pecule.periods import BUDGET_DAYS, Month, Period
from pecule.text import fold

PAYEES_KEPT = 20
MARKS_KEPT = 12
# A balance dated later than this after a file's last day has unseen movements behind it.
MAX_DAYS_UNSEEN = 10
# Some banks number the rows of each download from 1.
SHORTEST_SOUND_ID = 5

_STAMP = re.compile(r"2[01][0-9]{2}(0[1-9]|1[0-2])")
# `CARTE X4412`, `CB*4412`, `CARTE 4974XXXXXXXX4412`, or `CARTE 4412` at the end: elsewhere, four digits may be a day.
_CARD = re.compile(r"\b(?:CARTE|CB) ?[0-9]*[X*]+([0-9]{4})\b|\bCARTE ([0-9]{4})$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Origin:
    """What the file, and whoever imported it, said about the account."""

    file: str
    # Equal for the accounts of one file.
    file_id: str
    # As the file names it; empty when it does not.
    account: str
    # As the household named it, with `--account`.
    given_name: str
    layout: str
    # From the file's first day to its last.
    span: Period
    # The days that the file says it covers.
    stated: Period | None
    balances: tuple[Balance, ...]
    withdrawn: tuple[str, ...]
    row_count: int

    def is_beside(self, other: "Origin") -> bool:
        """Whether they are two accounts of one file, and not one that was imported again with `--account`."""
        return self.file_id == other.file_id and self.account != other.account


@dataclass(frozen=True, slots=True)
class Extract:
    id: str
    origin: Origin
    rows: tuple[Transaction, ...]


@dataclass(frozen=True, slots=True)
class Source:
    """An extract without its rows."""

    id: str
    origin: Origin
    kind: AccountKind | None
    holder: str
    longest_silence: int
    # Digests of its most frequent payees.
    payees: tuple[str, ...]
    # Digests of what tells its holder from a spouse, who has the same shops: its cards, its pay and its bills.
    marks: tuple[str, ...]
    has_sound_ids: bool
    # What the account held before its first row and after its last, when a balance tells.
    opening: Decimal | None
    closing: Decimal | None

    @classmethod
    def of(cls, extract: Extract) -> Self:
        rows = extract.rows
        days = sorted({row.date for row in rows})
        payees = Counter(sorted(read_label(row.label).payee for row in rows))
        opening = _opening(extract)
        return cls(
            extract.id,
            extract.origin,
            kind=next((row.account_kind for row in rows if row.account_kind), None),
            holder=next((row.holder for row in rows if row.holder), ""),
            longest_silence=max(((later - earlier).days - 1 for earlier, later in pairwise(days)), default=0),
            payees=tuple(digest(payee, length=5) for payee, _ in payees.most_common(PAYEES_KEPT) if payee),
            marks=_marks(rows),
            has_sound_ids=_has_sound_ids(rows),
            opening=opening,
            closing=None if opening is None else opening + sum(row.amount for row in rows),
        )

    @property
    def span(self) -> Period:
        return self.origin.span

    @property
    def is_only_a_balance(self) -> bool:
        """Such as one that was typed. It does not say that its day had no rows."""
        return not self.origin.row_count and self.span.days == 1

    @property
    def precedence(self) -> tuple[dt.date, dt.date, str]:
        """An order that does not depend on when each was imported."""
        return self.span.start, self.span.end, self.id


def extracts_of(statement: Statement, given_name: str = "") -> list[Extract]:
    by_account: dict[str, list[Transaction]] = defaultdict(list)
    for row in statement.transactions:
        by_account[row.account].append(row)
    for balance in statement.balances:
        # A month in which a named account did not move still covers its days.
        if (balance.account or given_name) and not statement.transactions:
            by_account.setdefault(balance.account, [])
    if not by_account:
        return []
    if given_name and len(by_account) > 1:
        raise InvalidInputError(f"{statement.name} contient plusieurs comptes : importez-le sans lui donner de compte.")
    file_id = digest(statement)
    span = _span(statement)
    extracts = []
    for account, rows in by_account.items():
        balances = [one for one in statement.balances if one.account == account and one.date in BUDGET_DAYS]
        balances.sort(key=lambda balance: balance.date)
        origin = Origin(
            statement.name,
            file_id,
            account,
            given_name,
            statement.layout,
            span,
            statement.period,
            tuple(balances),
            statement.withdrawn,
            len(rows),
        )
        extracts.append(Extract(digest(file_id, account, given_name, length=12), origin, _identified(rows, origin)))
    return extracts


def month_in(row_id: str) -> Month | None:
    """A row's id starts with the month in which it was first seen, so that it is found without a search."""
    stamp = row_id[:6]
    if not _STAMP.fullmatch(stamp):
        return None
    return Month(int(stamp[:4]), int(stamp[4:]))


def _span(statement: Statement) -> Period:
    dates = [row.date for row in statement.transactions]
    if statement.period:
        dates += [statement.period.start, statement.period.end]
    if not dates:
        dates = [balance.date for balance in statement.balances]
    return Period(min(dates), max(dates))


def _identified(rows: Sequence[Transaction], origin: Origin) -> tuple[Transaction, ...]:
    """The same row has the same id in any export of one layout."""
    seen: Counter[tuple[dt.date, str, str]] = Counter()
    identified = []
    for row in rows:
        content = row.date, f"{row.amount:.2f}", fold(row.label)
        seen[content] += 1
        mark = digest(origin.account or origin.layout, content, seen[content], length=8)
        identified.append(replace(row, id=f"{row.date.year:04}{row.date.month:02}-{mark}"))
    return tuple(identified)


def _marks(rows: Sequence[Transaction]) -> tuple[str, ...]:
    cards, parties = set(), []
    for row in rows:
        wording = read_label(row.label)
        if card := _CARD.search(row.label):
            cards.add(card[1] or card[2])
        elif wording.payee and wording.channel in ("transfer", "direct_debit"):
            parties.append((-abs(row.amount), wording.payee))
    marks = dict.fromkeys([*sorted(cards), *(payee for _, payee in sorted(parties))])
    return tuple(digest(mark, length=5) for mark in list(marks)[:MARKS_KEPT])


def _has_sound_ids(rows: Sequence[Transaction]) -> bool:
    ids = [row.bank_id for row in rows if row.bank_id]
    if not ids or len(set(ids)) < len(ids):
        return False
    return min(len(bank_id.lstrip("0")) for bank_id in ids) >= SHORTEST_SOUND_ID


def _opening(extract: Extract) -> Decimal | None:
    span = extract.origin.span
    for balance in extract.origin.balances:
        if (span.start - balance.date).days <= MAX_DAYS_UNSEEN and (balance.date - span.end).days <= MAX_DAYS_UNSEEN:
            return balance.amount - sum((row.amount for row in extract.rows if row.date <= balance.date), ZERO)
    return None
