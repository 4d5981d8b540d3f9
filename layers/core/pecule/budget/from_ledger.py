"""A ledger's entries become the household's months. A month depends on itself and on the 13 before it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from pecule.budget.findings.detect import detect
from pecule.budget.findings.tally import Tally
from pecule.budget.findings.view import MONTHS_SEEN, View
from pecule.budget.months import Finding, MonthBalances, MonthCoverage, MonthData
from pecule.ledger.accounts import Account
from pecule.ledger.balances import MonthBalance
from pecule.ledger.categories import Bucket
from pecule.ledger.counting.count import by_category, total
from pecule.ledger.digests import digest
from pecule.ledger.keeping.editing import Progress, no_progress
from pecule.ledger.keeping.pages import DerivedMonth
from pecule.ledger.keeping.reading import Ledger
from pecule.ledger.reconciling.sources import month_in
from pecule.ledger.review.measure import doubt_of
from pecule.ledger.transactions import Balance
from pecule.money import ZERO, rounded
from pecule.periods import Month
from pecule.records import parse

TOTALLED: tuple[Bucket, ...] = ("income", "core", "choice")
# Yearly bills and extra pay are spread over this many months.
MONTHS_SPREAD = 12

# By bucket: the amounts of a month that belong to a whole year.
Lumps = dict[str, Decimal]


@dataclass(frozen=True, slots=True)
class MonthInputs:
    """All that a month is made from, but for its entries themselves."""

    entries: str
    complete: bool
    coverage: MonthCoverage
    balances: MonthBalances | None
    current_accounts: list[Balance]
    dismissed: list[str]


class MonthMaker:
    def __init__(self, ledger: Ledger, dismissed: frozenset[str] = frozenset()) -> None:
        self._ledger = ledger
        self._dismissed = dismissed
        self._month_inputs: dict[Month, MonthInputs] = {}
        self._tallies: dict[Month, Tally] = {}
        self.derived = dict(ledger.counted.months)

    def update(self, forced: Collection[Month] = (), progress: Progress = no_progress) -> dict[Month, MonthData | None]:
        """The months whose inputs changed, and the `forced` ones, oldest first. None for one with no row left."""
        made: dict[Month, MonthData | None] = dict.fromkeys([*self.derived, *forced])
        months = list(self._ledger.month_digests)
        own_inputs = {month: digest(self._inputs_of(month)) for month in months}
        before, self.derived = self.derived, {}
        for position, month in enumerate(months):
            progress("Analyse", position, len(months))
            seen = [
                one for one in months[max(0, position - MONTHS_SEEN) : position + 1] if month.since(one) < MONTHS_SEEN
            ]
            lumps = [self.derived[one].lumps for one in seen[:-1] if month.since(one) < MONTHS_SPREAD]
            inputs = digest([own_inputs[one] for one in seen], lumps, self._ledger.counted.currency)
            if month in before and before[month].inputs == inputs and month not in forced:
                self.derived[month] = before[month]
                del made[month]
            else:
                made[month], own_lumps = self._make(seen, lumps)
                self.derived[month] = DerivedMonth(inputs, own_lumps)
        return dict(sorted(made.items()))

    def _make(self, seen: Sequence[Month], earlier_lumps: Sequence[Lumps]) -> tuple[MonthData, Lumps]:
        *earlier, tally = map(self._tally, seen)
        given, currency = self._inputs_of(tally.when), self._ledger.counted.currency
        view = View(tally, earlier, currency, self._dismissed)
        findings = detect(view)
        breakdown = by_category(tally.entries, ("core", "choice", "compound"))
        buckets = {entry.category.name: entry.bucket for entry in tally.entries}
        totals = {bucket: total(tally.entries, bucket) for bucket in TOTALLED}
        lumps = _lumps(findings, buckets)
        payments = Counter(entry.category.name for entry in tally.entries if entry.is_spending and entry.amount < 0)
        fields = {
            "year": tally.when.year,
            "month": tally.when.number,
            **_fields(totals),
            "category_breakdown": breakdown,
            "category_buckets": {name: buckets[name] for name in breakdown},
            "category_counts": {name: payments[name] for name in breakdown if payments[name]},
            "complete": tally.complete,
            "findings": findings,
            "uneven_income": view.has_uneven_income,
            "smoothed": _smoothed(totals, lumps, earlier_lumps) if lumps else None,
            "balances": given.balances,
            "coverage": given.coverage,
            "doubt": doubt_of(tally.entries, currency),
        }
        return parse(MonthData, fields), lumps

    def _tally(self, month: Month) -> Tally:
        if month not in self._tallies:
            given = self._inputs_of(month)
            entries = self._ledger.entries(month, month)
            self._tallies[month] = Tally(month, entries, given.complete, given.current_accounts)
        return self._tallies[month]

    def _inputs_of(self, month: Month) -> MonthInputs:
        if month not in self._month_inputs:
            days = {account.key: account.days_covered(month.period) for account in self._ledger.accounts}
            in_use = [account for account in self._ledger.accounts if days[account.key]]
            held = {account.key: self._ledger.balances[account.key].of_month(month) for account in in_use}
            current = [account.key for account in in_use if account.kind == "current"]
            self._month_inputs[month] = MonthInputs(
                self._ledger.month_digests[month],
                month in self._ledger.complete,
                MonthCoverage(accounts=len(in_use), days=max(days.values(), default=0)),
                _balances(in_use, held),
                [Balance(key, balance.date, balance.end) for key in current if (balance := held[key])],
                sorted(row_id for row_id in self._dismissed if _is_near(row_id, month)),
            )
        return self._month_inputs[month]


def _is_near(row_id: str, month: Month) -> bool:
    first_seen = month_in(row_id)
    return first_seen is not None and abs(first_seen.since(month)) <= 1


def _balances(accounts: Sequence[Account], held: Mapping[str, MonthBalance | None]) -> MonthBalances | None:
    current = [held[account.key] for account in accounts if account.kind == "current"]
    savings = [held[account.key] for account in accounts if account.kind == "savings"]
    if not any([*current, *savings]):
        return None
    lowest = min((balance.lowest for balance in current if balance), default=None)
    return MonthBalances(current=_sum(current), savings=_sum(savings), lowest=lowest)


def _sum(balances: Sequence[MonthBalance | None]) -> Decimal | None:
    """Unknown as soon as one of them is."""
    if not balances or not all(balances):
        return None
    return sum((balance.end for balance in balances if balance), ZERO)


def _lumps(findings: Sequence[Finding], buckets: Mapping[str, Bucket]) -> Lumps:
    lumps: Lumps = {}
    for finding in findings:
        if finding.kind == "extra_pay":
            lumps["income"] = lumps.get("income", ZERO) + finding.amount
        elif finding.kind == "yearly_bill" and finding.category:
            bucket = buckets[finding.category]
            lumps[bucket] = lumps.get(bucket, ZERO) + finding.amount
    return lumps


def _smoothed(totals: Mapping[Bucket, Decimal], own: Lumps, earlier: Sequence[Lumps]) -> dict[str, Decimal]:
    """Without this month's lumps, and with a twelfth of each of the past year's."""
    spread = {}
    for bucket, amount in totals.items():
        over_the_year = sum((lumps.get(bucket, ZERO) for lumps in (*earlier, own)), ZERO)
        spread[bucket] = rounded(amount - own.get(bucket, ZERO) + over_the_year / MONTHS_SPREAD)
    return _fields(spread)


def _fields(totals: Mapping[Bucket, Decimal]) -> dict[str, Decimal]:
    return {f"total_{bucket}": amount for bucket, amount in totals.items()}
