"""A household's accounts: their names and kinds, and the days that their files cover."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import get_args

from pecule.ledger.categorising.merchants import is_savings_account
from pecule.ledger.keeping.said import AccountChoice
from pecule.ledger.reconciling.crossing import Crossing
from pecule.ledger.reconciling.likeness import name_from_file
from pecule.ledger.reconciling.overlaps import Overlap, rivalries
from pecule.ledger.reconciling.sources import Source
from pecule.ledger.transactions import AccountKind
from pecule.periods import ONE_DAY, Month, Period, joined, weekdays_between
from pecule.text import fold

# Between two files that do not state their days, a silence is no gap up to a long weekend on each side,
SHORTEST_GAP_DAYS = 6
# or up to this many times the usual wait between two rows. Monthly files are expected to meet at a month's end.
USUAL_WAITS = 3
USUAL_WAITS_AT_MONTH_END = 7
# Equal balances on both sides show that nothing moved, unless they are too far apart to be sure.
MAX_DAYS_BRIDGED = 100
# In a change of bank, the new account starts at most this long before the old one ends, or this long after.
MAX_DAYS_WITH_TWO_BANKS = 180
MAX_DAYS_WITH_NO_BANK = 7
# Children's savings accounts do have the same rows, but few different amounts.
FEWEST_AMOUNTS_OF_TWINS = 5

_KINDS = get_args(AccountKind)
_REVOLUT_CURRENT = ("current", "valeur actuelle")
_BARE_NUMBER = re.compile(r"(?:[A-Z]{2})?[0-9*][0-9A-Z*-]{3,}")


@dataclass(frozen=True, slots=True)
class Account:
    id: str
    name: str
    kind: AccountKind
    holder: str
    closed: bool
    covered: list[Period]
    # The part of `covered` that files state themselves.
    stated: list[Period]
    # Its name in the counted rows, which no renaming changes. Empty when no file names the only account.
    key: str
    # In their order of precedence.
    sources: list[str]
    # Nothing is missing after its last day: it was marked closed, or emptied as another took over.
    has_ended: bool = False
    # Nothing is missing before its first day: it took over from one that has ended.
    takes_over: bool = False
    # The id of an earlier account that holds the same rows, though it was told to be another.
    twin: str = ""
    # Its days that may be another account's.
    crossing: Crossing | None = None
    # The days for which it was given two files with other rows, as if of two accounts.
    mixed: Period | None = None

    @property
    def gaps(self) -> list[Period]:
        return [Period(earlier.end + ONE_DAY, later.start - ONE_DAY) for earlier, later in pairwise(self.covered)]

    def days_covered(self, period: Period) -> int:
        shared = (stretch.shared_with(period) for stretch in self.covered)
        return sum(days.days for days in shared if days)


def describe_accounts(
    groups: Sequence[Sequence[Source]], choices: Sequence[AccountChoice], arrival: Mapping[str, int]
) -> list[Account]:
    """`arrival` ranks the sources by import: an account keeps the id of its first."""
    keys: Counter[str] = Counter()
    names = _names(groups, choices, arrival)
    accounts = []
    emptied = set()
    for sources in groups:
        ids = [source.id for source in sources]
        if _is_emptied(sources):
            emptied.add(ids[0])
        choice = choice_for(ids, choices) or AccountChoice(ids[0])
        stated_name = _stated_name(sources)
        key = _unique(stated_name or sources[0].origin.file, keys)
        name = names[ids[0]]
        accounts.append(
            Account(
                id=min(ids, key=arrival.__getitem__)[:8],
                name=name,
                kind=choice.kind or _kind(sources, name),
                holder=next((source.holder for source in sources if source.holder), ""),
                closed=choice.closed,
                covered=_covered(sources),
                stated=joined(source.origin.stated for source in sources if source.origin.stated),
                key=key if stated_name or len(groups) > 1 else "",
                sources=ids,
            )
        )
    accounts.sort(key=lambda account: (_KINDS.index(account.kind), account.key))
    return _with_changes_of_bank(accounts, emptied)


def _names(
    groups: Sequence[Sequence[Source]], choices: Sequence[AccountChoice], arrival: Mapping[str, int]
) -> dict[str, str]:
    """By each account's first source. A newcomer never takes the name by which the household knows another."""
    taken: Counter[str] = Counter()
    names = {}
    for sources in groups:
        choice = choice_for([source.id for source in sources], choices)
        if choice and choice.names:
            names[sources[0].id] = _unique(choice.names[-1], taken)
    for sources in sorted(groups, key=lambda sources: min(arrival[source.id] for source in sources)):
        if sources[0].id not in names:
            names[sources[0].id] = _unique(_default_name(sources), taken)
    return names


def _is_emptied(sources: Sequence[Source]) -> bool:
    last_day = max(source.span.end for source in sources)
    return any(source.closing == 0 for source in sources if source.span.end == last_day)


def _with_changes_of_bank(accounts: Sequence[Account], emptied: set[str]) -> list[Account]:
    """`emptied` holds the first source of each account whose last balance is zero."""
    ended = {account.id for account in accounts if account.closed}
    successors = set()
    for old in accounts:
        if old.closed or old.sources[0] in emptied:
            for new in accounts:
                if _follows(new, old):
                    ended.add(old.id)
                    successors.add(new.id)
    return [replace(one, has_ended=one.id in ended, takes_over=one.id in successors) for one in accounts]


def with_twins(accounts: Sequence[Account], overlaps: Iterable[Overlap]) -> list[Account]:
    ranks = {source_id: rank for rank, account in enumerate(accounts) for source_id in account.sources}
    twins: dict[int, int] = {}
    for overlap in overlaps:
        earlier, later = sorted(ranks[source_id] for source_id in overlap.sources)
        if earlier != later and overlap.shared >= FEWEST_AMOUNTS_OF_TWINS:
            twins[later] = min(earlier, twins.get(later, earlier))
    marked = list(accounts)
    for later, earlier in twins.items():
        marked[later] = replace(accounts[later], twin=accounts[earlier].id)
    return marked


def with_mixes(
    accounts: Sequence[Account], sources: Mapping[str, Source], overlaps: Sequence[Overlap]
) -> list[Account]:
    ranks = {source_id: rank for rank, account in enumerate(accounts) for source_id in account.sources}
    marked = list(accounts)
    for one, other in sorted(overlap.sources for overlap in rivalries(overlaps)):
        if ranks[one] == ranks[other]:
            days = sources[one].span.shared_with(sources[other].span)
            if days and days.days > SHORTEST_GAP_DAYS:
                marked[ranks[one]] = replace(accounts[ranks[one]], mixed=days)
    return marked


def _follows(new: Account, old: Account) -> bool:
    opened, stopped = new.covered[0].start, old.covered[-1].end
    is_later = Month.of(old.covered[0].start) < Month.of(opened) and stopped < new.covered[-1].end
    in_time = -MAX_DAYS_WITH_TWO_BANKS <= (opened - stopped).days <= MAX_DAYS_WITH_NO_BANK
    return old.kind == new.kind == "current" and is_later and in_time


def choice_for(source_ids: Sequence[str], choices: Sequence[AccountChoice]) -> AccountChoice | None:
    return next((choice for choice in reversed(choices) if choice.source in source_ids), None)


def _stated_name(sources: Sequence[Source]) -> str:
    given = [source.origin.given_name for source in sources]
    written = [source.origin.account for source in sources]
    return next(filter(None, [*given, *written]), "")


def _default_name(sources: Sequence[Source]) -> str:
    name = _stated_name(sources)
    if not name:
        return name_from_file(sources[0].origin.file)
    if any(source.origin.given_name for source in sources):
        return name
    if fold(name) in _REVOLUT_CURRENT:
        return "Compte courant"
    if _BARE_NUMBER.fullmatch(name):
        return f"Compte {name}"
    return name


def _unique(name: str, seen: Counter[str]) -> str:
    seen[name] += 1
    if seen[name] == 1:
        return name
    return _unique(f"{name} ({seen[name]})", seen)


def _kind(sources: Sequence[Source], name: str) -> AccountKind:
    """Many banks call every account a current one, so any other word wins."""
    for source in sources:
        if source.kind and source.kind != "current":
            return source.kind
    if any(is_savings_account(known) for known in {name, *(source.origin.account for source in sources)}):
        return "savings"
    return "current"


def _covered(sources: Sequence[Source]) -> list[Period]:
    months = sum(Month.of(source.span.end).since(Month.of(source.span.start)) + 1 for source in sources)
    usual_wait = 30 * months / max(1, sum(source.origin.row_count for source in sources))
    longest_silence = max(source.longest_silence for source in sources)
    spans = [source.span for source in sources]
    furthest = sources[0]
    for source in sources[1:]:
        between = Period(furthest.span.end, source.span.start)
        if between.days > 2 and _is_silence(furthest, source, usual_wait, longest_silence):
            spans.append(between)
        if source.span.end > furthest.span.end:
            furthest = source
    return joined(spans)


def _is_silence(earlier: Source, later: Source, usual_wait: float, longest_silence: int) -> bool:
    """Whether the days between two files held nothing, rather than are missing."""
    days = (later.span.start - earlier.span.end).days - 1
    if earlier.closing is not None and earlier.closing == later.opening:
        return days <= MAX_DAYS_BRIDGED
    months_apart = Month.of(later.span.start).since(Month.of(earlier.span.end))
    if earlier.origin.stated and later.origin.stated:
        return not weekdays_between(earlier.span.end, later.span.start)
    if months_apart == 1:
        return days <= max(SHORTEST_GAP_DAYS, longest_silence, USUAL_WAITS_AT_MONTH_END * usual_wait)
    return months_apart == 0 and days <= max(SHORTEST_GAP_DAYS, USUAL_WAITS * usual_wait)
