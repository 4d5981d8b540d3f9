"""Several files as one ledger: what two files both hold counts once, what one file repeats is kept."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from pecule.errors import InvalidInputError, LimitExceededError
from pecule.ledger.counting.transfers import MAX_DAYS_IN_TRANSIT
from pecule.ledger.transactions import Balance, Statement, Transaction
from pecule.periods import Month, Period
from pecule.text import fold

# Two exports of one account agree on the days that they share; two accounts only do by chance.
SAME_ACCOUNT_AGREEMENT = 0.5
# With this much agreement on dates and amounts, labels may differ: a CSV and an OFX word them differently.
RELABELLED_AGREEMENT = 0.8
FEWEST_RELABELLED = 3
MAX_ACCOUNTS = 200
IBAN_DIGITS = 16

_ACCOUNT_NUMBER = re.compile(r"\d{6,}")


@dataclass(slots=True)
class Account:
    # Empty when no file names the account.
    name: str
    # The first file that holds it.
    source: Statement
    transactions: list[Transaction]
    # What each of its files covers.
    spans: list[Period]
    balance: Balance | None = None


@dataclass(frozen=True, slots=True)
class Ledger:
    accounts: list[Account]
    duplicates: int
    currency: str | None

    @property
    def transactions(self) -> list[Transaction]:
        return [transaction for account in self.accounts for transaction in account.transactions]


def merge(statements: Sequence[Statement]) -> Ledger:
    currency = _currency(statements)
    accounts: list[Account] = []
    for part in sorted(_parts(statements), key=lambda part: (not part.name, part.spans)):
        if known := _same_account(part, accounts):
            _absorb(known, part)
        else:
            accounts.append(part)
        if len(accounts) > MAX_ACCOUNTS:
            raise LimitExceededError(f"The files hold more than {MAX_ACCOUNTS} accounts.")
    if len(accounts) > 1:
        _name_after_files([account for account in accounts if not account.name])
    for account in accounts:
        account.transactions = [
            replace(row, account=account.name, id=f"{account.name}:{position}")
            for position, row in enumerate(account.transactions)
        ]
        account.balance = account.balance and replace(account.balance, account=account.name)
    kept = sum(len(account.transactions) for account in accounts)
    return Ledger(accounts, sum(len(statement.transactions) for statement in statements) - kept, currency)


def _currency(statements: Sequence[Statement]) -> str | None:
    files = {statement.currency: statement.name for statement in statements if statement.currency}
    if len(files) > 1:
        mixed = ", ".join(f"{currency} in {name}" for currency, name in files.items())
        raise InvalidInputError(f"The files mix currencies ({mixed}): import one currency at a time.")
    return next(iter(files), None)


def _parts(statements: Sequence[Statement]) -> Iterator[Account]:
    for statement in statements:
        dates = [
            *(row.date for row in statement.transactions),
        ]
        if statement.period:
            dates += [statement.period.start, statement.period.end]
        span = Period(min(dates, default=dt.date.min), max(dates, default=dt.date.min))
        balances = {balance.account: balance for balance in statement.balances}
        by_account: dict[str, list[Transaction]] = defaultdict(list)
        for row in statement.transactions:
            by_account[row.account].append(row)
        for name, rows in by_account.items():
            yield Account(name, statement, rows, [span], balances.get(name))


def _same_account(part: Account, accounts: list[Account]) -> Account | None:
    tests = (_same_name, _same_number, _renamed) if part.name else (_overlapping, _continued)
    return next((known for test in tests for known in accounts if test(known, part)), None)


def _same_name(known: Account, part: Account) -> bool:
    return known.name == part.name


def _same_number(known: Account, part: Account) -> bool:
    """A CSV says `CCHQ 00012345678`, an OFX `12345678`, and a CAMT the whole IBAN."""
    shorter, longer = sorted((_number(known.name), _number(part.name)), key=len)
    in_iban = len(longer) >= IBAN_DIGITS and shorter in longer
    return bool(shorter) and known.source is not part.source and (shorter == longer or in_iban)


def _renamed(known: Account, part: Account) -> bool:
    """One file gives the account's name and the other its number."""
    comparable = bool(_number(known.name)) == bool(_number(part.name))
    return not comparable and known.source is not part.source and _is_relabelled(*_agreement(known, part))


def _overlapping(known: Account, part: Account) -> bool:
    return known.source is not part.source and _agreement(known, part)[1] >= SAME_ACCOUNT_AGREEMENT


def _continued(known: Account, part: Account) -> bool:
    """Files that name no account and follow each other are taken for one account's."""
    end, first, last = max(span.end for span in known.spans), part.spans[0].start, part.spans[0].end
    if known.name or end > first:
        return False
    # A few days that open on the other side of one of its last rows are another account's.
    opening = {-row.amount for row in part.transactions if row.date == first}
    latest = (row for row in known.transactions if (first - row.date).days <= MAX_DAYS_IN_TRANSIT)
    return Month.of(last) != Month.of(end) or not any(row.amount in opening for row in latest)


def _number(name: str) -> str:
    return max((digits.lstrip("0") for digits in _ACCOUNT_NUMBER.findall(name)), key=len, default="")


def _is_relabelled(shared: int, share: float) -> bool:
    return shared >= FEWEST_RELABELLED and share >= RELABELLED_AGREEMENT


def _agreement(known: Account, part: Account) -> tuple[int, float]:
    """How many dates and amounts agree on the days that both cover, and their share."""
    first = max(min(known.spans).start, part.spans[0].start)
    last = min(max(span.end for span in known.spans), part.spans[0].end)
    if first > last:
        return 0, 0
    ours, theirs = (
        Counter((row.date, row.amount) for row in side.transactions if first <= row.date <= last)
        for side in (known, part)
    )
    shared = (ours & theirs).total()
    return shared, shared / max(1, min(ours.total(), theirs.total()))


def _absorb(known: Account, part: Account) -> None:
    shared, share = _agreement(known, part)
    relabelled = _is_relabelled(shared, share)

    def identity(row: Transaction) -> Hashable:
        return row.date, row.amount, relabelled or fold(row.label)

    held = Counter(identity(row) for row in known.transactions if shared and row.date >= part.spans[0].start)
    for row in part.transactions:
        if shared and held[key := identity(row)]:
            held[key] -= 1
        else:
            known.transactions.append(row)
    known.spans += part.spans
    known.balance = max(filter(None, (part.balance, known.balance)), key=lambda balance: balance.date, default=None)


def _name_after_files(unnamed: list[Account]) -> None:
    seen: Counter[str] = Counter()
    for account in unnamed:
        file = account.source.name
        seen[file] += 1
        account.name = file if seen[file] == 1 else f"{file} ({seen[file]})"
