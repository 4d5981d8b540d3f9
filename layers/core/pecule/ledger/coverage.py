"""Which months the files hold whole."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from pecule.ledger.accounts import Account
from pecule.ledger.counting.count import by_category
from pecule.ledger.entries import Entry
from pecule.money import ZERO
from pecule.periods import ONE_DAY, Month, Period, weekdays_between

# A long weekend books nothing, so a file that stops this close to a month's edge may still reach it.
GRACE_DAYS = 3
# However quiet the account, a month that stops before the 20th or so is still open, unless it repeats the last.
MAX_QUIET_DAYS_AT_END = 11
# An account with this share of the rows, income or spending must cover a month for it to be whole.
MAIN_ACCOUNT_SHARE = Decimal("0.25")
# After its last file, an account is waited for this long before it is taken as no longer in use.
MONTHS_AWAITED = 2
DAYS_TO_CHANGE_BANK = 20
# A regular item of this share of a month's income or spending is missed when it is absent.
REGULAR_ITEM_SHARE = Decimal("0.15")
# A regular item moves by a few days, so it may be just outside a file that reaches the month's edge.
SLIP_DAYS = 4
# A month is like another with these shares of its rows, and of its sum in each category.
LIKE_ROWS = 0.75
LIKE_SUM = Decimal("0.5")
NEIGHBOURS = (-2, -1, 1, 2)


def complete_months(entries: Sequence[Entry], accounts: Sequence[Account]) -> set[Month]:
    """A month is whole when every account that weighs in the household covers it, or is not in use then."""
    by_account: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_account[entry.account].append(entry)
    months = {entry.month for entry in entries}
    main = _main_accounts(entries)
    whole: dict[Month, bool] = {}
    for account in accounts:
        if account.key in main and account.covered:
            verdicts = _judge(by_account[account.key], account)
            for month in months - verdicts.keys():
                if _is_missed(account, month, accounts, entries):
                    verdicts[month] = False
            for month, is_whole in verdicts.items():
                whole[month] = is_whole and whole.get(month, True)
    return {month for month, is_whole in whole.items() if is_whole}


def _main_accounts(entries: Sequence[Entry]) -> set[str]:
    """Those with a large share of the rows, of the income or of the spending."""
    rows: dict[str, Decimal] = defaultdict(Decimal)
    income: dict[str, Decimal] = defaultdict(Decimal)
    spending: dict[str, Decimal] = defaultdict(Decimal)
    for entry in entries:
        if entry.is_spending:
            rows[entry.account] += 1
            spending[entry.account] -= entry.amount
        elif entry.bucket == "income":
            rows[entry.account] += 1
            if entry.transaction.account_kind != "savings":
                income[entry.account] += entry.amount
    main: set[str] = set()
    for measure in (rows, income, spending):
        enough = min(sum(measure.values()) * MAIN_ACCOUNT_SHARE, max(measure.values(), default=ZERO))
        main.update(account for account, amount in measure.items() if amount >= enough)
    return main


def _is_missed(account: Account, month: Month, accounts: Sequence[Account], entries: Sequence[Entry]) -> bool:
    """For a month that holds none of the account's days: whether a file is lacking, or the account was not in use."""
    first, last = account.covered[0].start, account.covered[-1].end
    if first < month.first_day and month.last_day < last:
        return True
    if account.takes_over and month <= Month.of(first):
        return False
    if last < month.first_day:
        if account.has_ended:
            return False
        # Another account that opens as this one stops is a change of bank, or of format.
        openings = [other.covered[0].start for other in accounts if other.covered and other.kind == account.kind]
        replaced = any(
            Month.of(day) > Month.of(first) and abs((day - last).days) <= DAYS_TO_CHANGE_BANK for day in openings
        )
        if not replaced and month.since(Month.of(last)) <= MONTHS_AWAITED:
            return True
    return _lacks_its_income(account, month, entries)


def _lacks_its_income(account: Account, month: Month, entries: Sequence[Entry]) -> bool:
    income: dict[Month, Decimal] = defaultdict(Decimal)
    paid_in = set()
    for entry in entries:
        if entry.bucket == "income":
            income[entry.month] += entry.amount
            if entry.account == account.key:
                paid_in.add(entry.month)
    return bool(paid_in) and 2 * income[month] < min(income[other] for other in paid_in)


def _judge(entries: list[Entry], account: Account) -> dict[Month, bool]:
    """For each month that holds some of the account's days."""
    quiet = _quiet_days(entries)
    by_month: dict[Month, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_month[entry.month].append(entry)
    whole: dict[Month, bool] = {}
    for stretch in account.covered:
        for month in Month.of(stretch.start).through(Month.of(stretch.end)):
            if not whole.get(month):
                whole[month] = not _is_cut(month, stretch, account) and _fills(month, stretch, by_month, quiet)
    if account.takes_over:
        # The account that it follows speaks for that month.
        whole.pop(Month.of(account.covered[0].start))
    if account.has_ended:
        whole[Month.of(account.covered[-1].end)] = True
    return whole


def _is_cut(month: Month, stretch: Period, account: Account) -> bool:
    """Where a file says which days it covers, a working day outside them is missing, however quiet the account."""
    for stated in account.stated:
        if stated.start == stretch.start and weekdays_between(month.first_day, stated.start):
            return True
        if stated.end == stretch.end and weekdays_between(stated.end, month.last_day + ONE_DAY):
            return True
    return False


def _fills(month: Month, stretch: Period, by_month: dict[Month, list[Entry]], quiet: int) -> bool:
    # Days missing before and after the stretch; negative where it runs past the month.
    before, after = (stretch.start - month.first_day).days, (month.last_day - stretch.end).days
    opens = before <= quiet or (after < 0 and _repeats(by_month, month, month.next))
    closes = after <= min(quiet, MAX_QUIET_DAYS_AT_END) or (before < 0 and _repeats(by_month, month, month.previous))
    return opens and closes and not _misses_regular_item(month, by_month, before, month.last_day.day - after)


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
