"""Which months the files hold whole."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from pecule.ledger.counting.count import by_category
from pecule.ledger.entries import Entry
from pecule.ledger.merging import Account
from pecule.money import ZERO
from pecule.periods import Month, Period, joined

# A long weekend books nothing, so a file that stops this close to a month's edge may still reach it.
GRACE_DAYS = 3
# However quiet the account, a month that stops before the 20th or so is still open, unless it repeats the last.
MAX_QUIET_DAYS_AT_END = 11
# An account with this share of the rows must cover a month for it to be whole.
MAIN_ACCOUNT_SHARE = 0.25
# A regular item of this share of a month's income or spending is missed when it is absent.
REGULAR_ITEM_SHARE = Decimal("0.15")
# A regular item moves by a few days, so it may be just outside a file that reaches the month's edge.
SLIP_DAYS = 4
# A month is like another with these shares of its rows, and of its sum in each category.
LIKE_ROWS = 0.75
LIKE_SUM = Decimal("0.5")
NEIGHBOURS = (-2, -1, 1, 2)


def complete_months(entries: Sequence[Entry], accounts: Sequence[Account]) -> set[Month]:
    by_account: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_account[entry.account].append(entry)
    rows = Counter(entry.account for entry in entries if entry.is_spending or entry.bucket == "income")
    enough = min(rows.total() * MAIN_ACCOUNT_SHARE, max(rows.values(), default=0))
    whole: dict[Month, bool] = {}
    for account in accounts:
        if rows[account.name] >= enough:
            for month, is_whole in _judge(by_account[account.name], account.spans).items():
                whole[month] = is_whole and whole.get(month, True)
    return {month for month, is_whole in whole.items() if is_whole}


def _judge(entries: list[Entry], spans: list[Period]) -> dict[Month, bool]:
    quiet = _quiet_days(entries)
    stretches = joined(spans, 2 * quiet - 1)
    by_month: dict[Month, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_month[entry.month].append(entry)
    whole = {}
    for month in {Month.of(entry.date) for entry in entries}:
        first, last = month.first_day, month.last_day
        # Days missing before and after each stretch; negative where it runs past the month.
        margins = [((stretch.start - first).days, (last - stretch.end).days) for stretch in stretches]
        whole[month] = any(
            (before <= quiet or (after < 0 and _repeats(by_month, month, month.next)))
            and (
                after <= min(quiet, MAX_QUIET_DAYS_AT_END) or (before < 0 and _repeats(by_month, month, month.previous))
            )
            and not _misses_regular_item(month, by_month, before, last.day - after)
            for before, after in margins
        )
    return whole


def _repeats(by_month: dict[Month, list[Entry]], month: Month, neighbour: Month) -> bool:
    """Whether a month is just like its neighbour: the same silent edges, as many rows, and no sum cut short."""
    ours, theirs = by_month.get(month), by_month.get(neighbour)
    if not ours or not theirs or len(ours) < LIKE_ROWS * len(theirs):
        return False
    silent = _day(theirs[0]) > 1 + GRACE_DAYS if neighbour > month else _day(theirs[-1]) < 28 - GRACE_DAYS
    same_days = all(abs(_day(ours[edge]) - _day(theirs[edge])) <= SLIP_DAYS for edge in (0, -1))
    usual = by_category(theirs)
    as_much = all(paid >= LIKE_SUM * usual.get(name, ZERO) for name, paid in by_category(ours).items())
    return silent and same_days and as_much


def _quiet_days(entries: list[Entry]) -> int:
    """How long this account ordinarily goes without a row: nine gaps in ten are no longer."""
    gaps = sorted((later - earlier).days for earlier, later in pairwise(sorted({entry.date for entry in entries})))
    return max(GRACE_DAYS, gaps[len(gaps) * 9 // 10] if gaps else 0)


def _misses_regular_item(month: Month, by_month: dict[Month, list[Entry]], days_before: int, last_day: int) -> bool:
    """Whether pay or rent, say, is absent and usually falls on a day that the files may not cover."""
    if days_before < -SLIP_DAYS and last_day > 31 + SLIP_DAYS:
        return False
    neighbours = [by_month[month.plus(step)] for step in NEIGHBOURS if month.plus(step) in by_month]
    present = {(entry.category, entry.payee) for entry in by_month.get(month, ())}
    seen = Counter(
        item
        for neighbour in neighbours
        for item in {
            (entry.category, entry.payee)
            for entry in _large(neighbour)
            if not days_before + SLIP_DAYS < _day(entry) <= last_day - SLIP_DAYS
        }
    )
    # One month does not make a purchase regular, but pay is.
    return any(
        item not in present and (times > 1 or (item[0].bucket == "income" and len(neighbours) == 1))
        for item, times in seen.items()
    )


def _day(entry: Entry) -> int:
    """The day of the budget month: pay that slipped to the 2nd is on the 32nd."""
    return entry.date.day + 30 * Month.of(entry.date).since(entry.month)


def _large(entries: list[Entry]) -> list[Entry]:
    earned = [entry for entry in entries if entry.bucket == "income"]
    spent = [entry for entry in entries if entry.bucket == "core" and entry.wording.channel != "card"]
    floor = REGULAR_ITEM_SHARE * max(sum(entry.amount for entry in earned), -sum(entry.amount for entry in spent))
    return [entry for entry in (*earned, *spent) if abs(entry.amount) >= floor]
