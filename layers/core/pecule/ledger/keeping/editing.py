"""Changes a ledger, then counts again only the quarters that the change can reach."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from pecule.ledger.accounts import Account, describe_accounts, with_mixes, with_twins
from pecule.ledger.digests import digest
from pecule.ledger.keeping import intake as intakes
from pecule.ledger.keeping.pages import Counted, DerivedMonth, Evidence, Import, Intake, Pages, Quarter, Roots
from pecule.ledger.keeping.quarters import CountedMonths, quarter_of, said_about, said_of_parties, window_of
from pecule.ledger.keeping.reading import Ledger
from pecule.ledger.keeping.said import Said
from pecule.ledger.reconciling.crossing import crossings
from pecule.ledger.reconciling.identity import group_sources
from pecule.ledger.reconciling.overlaps import FEWEST_AMOUNTS_AGAINST_NAMES
from pecule.ledger.reconciling.sources import Extract
from pecule.periods import Month, Period

# Told the stage, how much of it is done, and its size.
Progress = Callable[[str, int, int], None]


def no_progress(stage: str, done: int, size: int) -> None:
    """For a caller that shows none."""


class Editor:
    def __init__(self, pages: Pages, roots: Roots) -> None:
        self._pages = pages
        self._roots = roots
        self.before = Ledger(pages, roots)
        self.intake = self.before.intake
        self.said = self.before.said
        self._counted = self.before.counted

    @cached_property
    def _evidence(self) -> Evidence:
        if self._roots.evidence:
            return self._pages.read(self._roots.evidence, Evidence)
        extracts = intakes.stored_extracts(self._pages, self.intake)
        return intakes.with_evidence(self._pages, self.intake, Evidence(), extracts)

    def current(self) -> Ledger:
        """The ledger to base an edit on. It is counted first when its derived pages were given up."""
        if self._roots.counted or not self.intake.imports:
            return self.before
        return self.recount()

    def add(self, imports: Sequence[Import], extracts: Sequence[Extract]) -> None:
        new = list({one.id: one for one in extracts if one.id not in self.intake.origins}.values())
        known = self._evidence
        self.intake = intakes.with_imports(self._pages, self.intake, imports, new)
        self._evidence = intakes.with_evidence(self._pages, self.intake, known, new)

    def holder_of_rows(self, source_ids: Collection[str]) -> tuple[Account, str] | None:
        """Another account that has too many of these sources' rows to be a twin, and its source that has them."""
        pairs = []
        for overlap in self._evidence.overlaps:
            if overlap.shared >= FEWEST_AMOUNTS_AGAINST_NAMES and any(one in source_ids for one in overlap.sources):
                pairs.append(overlap.sources)
        if not pairs:
            return None
        owners = {source_id: account for account in self._accounts() for source_id in account.sources}
        for one, other in pairs:
            if owners[one] is not owners[other]:
                held_by = other if one in source_ids else one
                return owners[held_by], held_by
        return None

    def remove(self, import_id: str) -> None:
        known = self._evidence
        self.intake = intakes.without_import(self._pages, self.intake, import_id)
        self._evidence = intakes.remaining_evidence(known, self.intake)

    def recount(self, progress: Progress = no_progress) -> Ledger:
        """The ledger as it now stands, for its months to be derived from."""
        currency = intakes.currency_of((one.files[0], one.currency) for one in self.intake.imports)
        accounts = self._accounts()
        quarters = self._quarters(accounts, progress)
        for month, old in self._counted.quarters.items():
            if quarters.get(month) is not old:
                self._pages.drop(old.page)
        self._counted = Counted(currency or "EUR", accounts, quarters, self._counted.months)
        return Ledger.of(self._pages, self.intake, self.said, self._counted)

    def roots(self, months: dict[Month, DerivedMonth]) -> Roots:
        """Writes down all that changed, with the months as they were derived."""
        old = self._roots
        has_new_intake = self.intake is not self.before.intake
        return Roots(
            self._page(old.intake, self.intake, changed=has_new_intake),
            self._page(old.said, self.said, changed=self.said is not self.before.said),
            self._page(old.evidence, self._evidence, changed=has_new_intake),
            self._page(old.counted, replace(self._counted, months=months), changed=True),
        )

    def _page(self, key: str | None, page: Intake | Said | Evidence | Counted, *, changed: bool) -> str:
        if key and not changed:
            return key
        if key:
            self._pages.drop(key)
        return self._pages.add(page)

    def _accounts(self) -> list[Account]:
        same_sources = self._roots.counted and self.intake is self.before.intake
        if same_sources and self.said.accounts == self.before.said.accounts:
            return self._counted.accounts
        sources = self._evidence.sources
        groups = group_sources(sources.values(), self._evidence.overlaps, self.said.accounts)
        accounts = describe_accounts(groups, self.said.accounts, {key: rank for rank, key in enumerate(sources)})
        crossed = crossings(groups, self._evidence.overlaps)
        accounts = [replace(account, crossing=crossed.get(account.sources[0])) for account in accounts]
        return with_twins(with_mixes(accounts, sources, self._evidence.overlaps), self._evidence.overlaps)

    def _quarters(self, accounts: Sequence[Account], progress: Progress) -> dict[Month, Quarter]:
        by_quarter = self._sources_by_quarter()
        arrival = {source_id: rank for rank, source_id in enumerate(self._evidence.sources)}
        owner = {source_id: account.key for account in accounts for source_id in account.sources}
        quarters = {}
        # In a short ledger, several quarters see the same rows.
        last_seen, window = None, None
        for done, quarter in enumerate(sorted(by_quarter)):
            progress("Classement", done, len(by_quarter))
            months = window_of(quarter)
            seen = {source_id for month in months[::3] for source_id in by_quarter.get(month, ())}
            owners = {source_id: owner[source_id] for source_id in sorted(seen, key=arrival.__getitem__)}
            present = _as_seen(accounts, owners, Period(months[0].first_day, months[-1].last_day))
            said = said_about(self.said, months)
            row_pages = [self.intake.row_pages[month] for month in months if month in self.intake.row_pages]
            rows_seen = digest(row_pages, owners, present)
            old = self._counted.quarters.get(quarter)
            if old and old.inputs == digest(rows_seen, said_of_parties(said, old.parties)):
                quarters[quarter] = old
                continue
            if window is None or (rows_seen, said) != last_seen:
                sources = {source_id: self._evidence.sources[source_id] for source_id in owners}
                rows = intakes.rows_by_source(self._pages, self.intake, months)
                last_seen, window = (rows_seen, said), CountedMonths(present, sources, rows, said)
            counted, summary = window.quarter(quarter)
            inputs = digest(rows_seen, said_of_parties(said, window.parties))
            quarters[quarter] = Quarter(inputs, self._pages.add(counted), summary, window.parties)
        return quarters

    def _sources_by_quarter(self) -> dict[Month, list[str]]:
        """For the quarters that hold a row or a balance."""
        dated = set(self.intake.row_pages)
        for origin in self.intake.origins.values():
            dated.update(Month.of(balance.date) for balance in origin.balances)
        by_quarter: dict[Month, list[str]] = defaultdict(list)
        for source_id, origin in self.intake.origins.items():
            days = [origin.span.start, origin.span.end, *(balance.date for balance in origin.balances)]
            first, last = Month.of(min(days)), Month.of(max(days))
            for step in range(0, last.since(quarter_of(first)) + 1, 3):
                by_quarter[quarter_of(first).plus(step)].append(source_id)
        wanted = {quarter_of(month) for month in dated}
        return {quarter: ids for quarter, ids in by_quarter.items() if quarter in wanted}


def _as_seen(accounts: Sequence[Account], owners: Mapping[str, str], days: Period) -> list[Account]:
    """The accounts, without all that cannot bear on these days: a new month or name then leaves the rest as it is."""
    seen = []
    for account in accounts:
        if sources := [source_id for source_id in account.sources if source_id in owners]:
            covered = list(filter(None, map(days.shared_with, account.covered)))
            stated = list(filter(None, map(days.shared_with, account.stated)))
            anonymous = replace(account, id="", name="", twin="", crossing=None, mixed=None)
            seen.append(replace(anonymous, covered=covered, stated=stated, sources=sources))
    return seen
