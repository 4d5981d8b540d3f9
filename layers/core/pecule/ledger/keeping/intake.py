"""Adds an import's rows to the pages of their months, or takes them off."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pecule.errors import InvalidInputError, LimitExceededError
from pecule.ledger.keeping.pages import Evidence, Import, Intake, MonthRows, Pages
from pecule.ledger.reconciling.overlaps import compare, reach
from pecule.ledger.reconciling.sources import Extract, Source
from pecule.ledger.transactions import Transaction
from pecule.periods import Month, Period

MAX_IMPORTS = 20_000
# Two years of daily downloads that each go back a month make a tenth of this.
MAX_COMPARISONS = 200_000


def with_imports(pages: Pages, intake: Intake, imports: Sequence[Import], extracts: Sequence[Extract]) -> Intake:
    """`extracts` are the imports' sources that the ledger does not have yet."""
    if len(intake.imports) + len(imports) > MAX_IMPORTS:
        raise LimitExceededError("Un foyer garde 20 000 imports au plus : annulez les plus anciens.")
    by_month: dict[Month, dict[str, list[Transaction]]] = defaultdict(lambda: defaultdict(list))
    for extract in extracts:
        for row in extract.rows:
            by_month[Month.of(row.date)][extract.id].append(row)
    row_pages = dict(intake.row_pages)
    for month, new in by_month.items():
        _rewrite(pages, row_pages, month, {**_rows_in(pages, intake, month), **new})
    origins = intake.origins | {extract.id: extract.origin for extract in extracts}
    return Intake([*intake.imports, *imports], origins, dict(sorted(row_pages.items())))


def without_import(pages: Pages, intake: Intake, import_id: str) -> Intake:
    """A file that another import brought too stays."""
    imports = [one for one in intake.imports if one.id != import_id]
    origins = {source_id: intake.origins[source_id] for one in imports for source_id in one.sources}
    gone = [origin for source_id, origin in intake.origins.items() if source_id not in origins]
    row_pages = dict(intake.row_pages)
    for month in {month for origin in gone for month in _months_in(intake, origin.span)}:
        rows = _rows_in(pages, intake, month)
        _rewrite(pages, row_pages, month, {source_id: rows[source_id] for source_id in rows if source_id in origins})
    return Intake(imports, origins, row_pages)


def currency_of(files: Iterable[tuple[str, str | None]]) -> str | None:
    """From each file's name and currency."""
    named = {currency: name for name, currency in files if currency}
    if len(named) > 1:
        mixed = ", ".join(f"{currency} dans {name}" for currency, name in named.items())
        raise InvalidInputError(f"Ces fichiers mêlent des devises ({mixed}) : un foyer n'en compte qu'une.")
    return next(iter(named), None)


def rows_by_source(pages: Pages, intake: Intake, months: Iterable[Month]) -> dict[str, list[Transaction]]:
    rows: dict[str, list[Transaction]] = defaultdict(list)
    for month in months:
        for source_id, own in _rows_in(pages, intake, month).items():
            rows[source_id] += own
    return rows


def stored_extracts(pages: Pages, intake: Intake) -> list[Extract]:
    rows = rows_by_source(pages, intake, intake.row_pages)
    return [Extract(source_id, origin, tuple(rows[source_id])) for source_id, origin in intake.origins.items()]


def with_evidence(pages: Pages, intake: Intake, evidence: Evidence, extracts: Sequence[Extract]) -> Evidence:
    """Compares each new source with those that share its days. `intake` already holds the new rows."""
    sources, overlaps = dict(evidence.sources), list(evidence.overlaps)
    comparisons = 0
    for extract in extracts:
        new = Source.of(extract)
        days = reach(new)
        near = [known for known in sources.values() if known.span.start <= days.end and known.span.end >= days.start]
        near = [known for known in near if not known.origin.is_beside(new.origin)]
        comparisons += len(near)
        if comparisons > MAX_COMPARISONS:
            raise LimitExceededError("Trop de fichiers couvrent les mêmes jours : importez-en moins à la fois.")
        rows = rows_by_source(pages, intake, _months_in(intake, days)) if near else {}
        for known in near:
            if overlap := compare(new, rows.get(new.id, []), known, rows.get(known.id, [])):
                overlaps.append(overlap)
        sources[new.id] = new
    return Evidence(sources, overlaps)


def remaining_evidence(evidence: Evidence, intake: Intake) -> Evidence:
    overlaps = [one for one in evidence.overlaps if all(source_id in intake.origins for source_id in one.sources)]
    return replace(evidence, sources={key: evidence.sources[key] for key in intake.origins}, overlaps=overlaps)


def _months_in(intake: Intake, days: Period) -> list[Month]:
    first, last = Month.of(days.start), Month.of(days.end)
    return [month for month in intake.row_pages if first <= month <= last]


def _rows_in(pages: Pages, intake: Intake, month: Month) -> dict[str, list[Transaction]]:
    if month not in intake.row_pages:
        return {}
    return pages.read(intake.row_pages[month], MonthRows).by_source


def _rewrite(pages: Pages, row_pages: dict[Month, str], month: Month, rows: dict[str, list[Transaction]]) -> None:
    if month in row_pages:
        pages.drop(row_pages[month])
    if rows:
        row_pages[month] = pages.add(MonthRows(rows))
    else:
        del row_pages[month]
