"""Counted entries become the household's months."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from pecule.budget.findings import overdraft_risk
from pecule.budget.findings.detect import detect
from pecule.budget.findings.tally import Tally
from pecule.budget.findings.view import MONTHS_SEEN, View
from pecule.budget.months import Finding, MonthData
from pecule.ledger.categories import Bucket
from pecule.ledger.counting.count import by_category, total
from pecule.ledger.coverage import complete_months
from pecule.ledger.entries import Entry
from pecule.ledger.merging import Ledger
from pecule.money import ZERO, rounded
from pecule.periods import FIRST_MONTH, LAST_MONTH, Month
from pecule.records import parse

MAX_BALANCES = 10
TOTALLED: tuple[Bucket, ...] = ("income", "core", "choice")

# A month, a bucket, and an amount of it that belongs to a whole year.
Lump = tuple[Month, Bucket, Decimal]


def household_months(entries: Sequence[Entry], ledger: Ledger) -> Iterator[MonthData]:
    """Oldest first. `entries` are the ledger's, counted; those outside 2000–2100 make no month."""
    entries = [entry for entry in entries if FIRST_MONTH <= entry.month <= LAST_MONTH]
    views = _views(entries, ledger)
    # Advice is on the latest complete month, so what lies ahead is told there and in any open month after it.
    current = max((view.month.when for view in views if view.month.complete), default=FIRST_MONTH)
    ahead = list(_overdrafts(views[-1], entries, ledger)) if views else []
    lumps: list[Lump] = []
    for view in views:
        month = view.month
        findings = (ahead if month.when >= current else []) + detect(view)
        breakdown = by_category(month.entries, ("core", "choice", "compound"))
        buckets = {entry.category.name: entry.bucket for entry in month.entries}
        totals = {bucket: total(month.entries, bucket) for bucket in TOTALLED}
        own = list(_lumps(month.when, findings, buckets))
        lumps = [lump for lump in lumps if month.when.since(lump[0]) < 12] + own
        yield parse(
            MonthData,
            {
                "year": month.when.year,
                "month": month.when.number,
                **_fields(totals),
                "category_breakdown": breakdown,
                "category_buckets": {name: buckets[name] for name in breakdown},
                "complete": month.complete,
                "findings": findings,
                "smoothed": _smoothed(totals, month.when, lumps) if own else None,
            },
        )


def _views(entries: Sequence[Entry], ledger: Ledger) -> list[View]:
    complete = complete_months(entries, ledger.accounts)
    by_month: dict[Month, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_month[entry.month].append(entry)
    months = {when: Tally(when, by_month[when], when in complete) for when in sorted(by_month)}
    return [
        View(
            month,
            [months[at] for at in when.plus(1 - MONTHS_SEEN).through(when.previous) if at in months],
            ledger.currency or "EUR",
        )
        for when, month in months.items()
    ]


def _overdrafts(latest: View, entries: Sequence[Entry], ledger: Ledger) -> Iterator[Finding]:
    in_use = latest.month.accounts.union(*(month.accounts for month in latest.earlier[-1:]))
    balances = [account.balance for account in ledger.accounts if account.balance and account.name in in_use]
    for balance in balances[:MAX_BALANCES]:
        yield from overdraft_risk.find(
            latest, [entry for entry in entries if entry.account == balance.account], balance
        )


def _lumps(when: Month, findings: list[Finding], buckets: dict[str, Bucket]) -> Iterator[Lump]:
    for finding in findings:
        if finding.kind == "extra_pay":
            yield when, "income", finding.amount
        elif finding.kind == "yearly_bill" and finding.category:
            yield when, buckets[finding.category], finding.amount


def _smoothed(totals: dict[Bucket, Decimal], when: Month, lumps: list[Lump]) -> dict[str, Decimal]:
    """Without this month's lumps, and with a twelfth of each of the past year's."""
    spread = dict(totals)
    for month, bucket, amount in lumps:
        spread[bucket] += amount / 12 - (amount if month == when else ZERO)
    return _fields({bucket: rounded(amount) for bucket, amount in spread.items()})


def _fields(totals: dict[Bucket, Decimal]) -> dict[str, Decimal]:
    return {f"total_{bucket}": amount for bucket, amount in totals.items()}
