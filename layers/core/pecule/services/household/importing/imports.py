"""Bank files in; counted transactions, months and findings out, for one answer or for a household's ledger."""

import datetime as dt
from collections.abc import Collection, Sequence
from secrets import token_hex

from pecule.budget.from_ledger import MonthMaker
from pecule.budget.ledger_warnings import month_warnings
from pecule.budget.wording.phrases import month_names
from pecule.errors import Fault, InvalidInputError, LimitExceededError, PeculeError, UnreadableInputError
from pecule.ledger.entries import Entry
from pecule.ledger.keeping.editing import Editor, Progress, no_progress
from pecule.ledger.keeping.intake import currency_of
from pecule.ledger.keeping.pages import Import, LoosePages, Roots
from pecule.ledger.keeping.quarters import row_id_of
from pecule.ledger.keeping.reading import Ledger
from pecule.ledger.reconciling.sources import Extract, extracts_of
from pecule.ledger.transactions import Statement
from pecule.narration.language import FRENCH
from pecule.periods import Month, Period
from pecule.services.household.importing.doubles import (
    on_lookalikes,
    refuse_second_account,
    refuse_second_reading,
    with_reading,
)
from pecule.services.household.importing.records import (
    CountedTransaction,
    ImportResult,
    LedgerImport,
    LedgerTransaction,
    SkippedRow,
    UnknownSpending,
)
from pecule.services.household.keeping.accounts import checked_name, claim_name
from pecule.services.household.keeping.cautions import all_cautions
from pecule.services.household.keeping.changes import Change, change_ledger
from pecule.services.household.keeping.projection import Projection
from pecule.services.household.keeping.rules import RulesFile
from pecule.services.wiring import Wiring
from pecule.statements.bank.options import ReadOptions
from pecule.statements.bank.read import read_statement
from pecule.statements.tables.limits import MAX_ROWS

MAX_FILES = 1000
MAX_TRANSACTIONS = 500_000

Files = Sequence[tuple[str, bytes]]


def read_files(
    files: Files, options: ReadOptions, progress: Progress = no_progress, max_rows: int = MAX_ROWS
) -> list[Statement]:
    if len(files) > MAX_FILES:
        raise LimitExceededError("Un import compte 1 000 fichiers au plus.")
    statements, rows = [], 0
    refusals: list[PeculeError] = []
    for done, (name, data) in enumerate(files):
        progress("Lecture", done, len(files))
        try:
            statements.append(with_reading(read_statement(data, name, options, max_rows), data, options))
        except (InvalidInputError, UnreadableInputError) as error:
            refusals.append(error)
            continue
        rows += len(statements[-1].transactions)
        if rows > MAX_TRANSACTIONS:
            raise LimitExceededError("Un import compte 500 000 opérations au plus.")
    if refusals:
        raise _as_one(refusals)
    return statements


def _as_one(refusals: Sequence[PeculeError]) -> PeculeError:
    """A pile of statements is not to be tried again once for each bad file."""
    if len(refusals) == 1:
        return refusals[0]
    faults = []
    for refusal in refusals:
        faults += [Fault("", refusal.message), *refusal.faults]
    return type(refusals[0])(f"{len(refusals)} fichiers ne peuvent pas être lus. Rien n’a été importé.", faults)


def loose_ledger(
    statements: Sequence[Statement],
    rules: RulesFile | None = None,
    progress: Progress = no_progress,
    account: str | None = None,
) -> Ledger:
    """Counted as a household's would be, and kept nowhere."""
    editor = Editor(LoosePages(), Roots())
    _Arrival(statements, account, rules).add_to(editor)
    return editor.recount(progress)


def import_statements(
    files: Files,
    options: ReadOptions,
    rules: RulesFile | None = None,
    progress: Progress = no_progress,
    max_rows: int = MAX_ROWS,
    account: str | None = None,
) -> ImportResult:
    statements = read_files(files, options, progress, max_rows)
    ledger = loose_ledger(statements, rules, progress, account)
    entries = _in_file_order(ledger.entries(), statements)
    warnings = [*_from_readers(statements), *month_warnings(entries, ledger), *all_cautions(ledger)]
    if repeated := sum(len(statement.transactions) for statement in statements) - len(entries):
        warnings.append(
            FRENCH.typeset(f"Opérations présentes dans plusieurs fichiers, comptées une seule fois : {repeated}.")
        )
    return ImportResult(
        transactions=[CountedTransaction.of(entry) for entry in entries],
        months=[month for month in MonthMaker(ledger).update(progress=progress).values() if month],
        skipped=_skipped(statements),
        warnings=warnings,
        currency=ledger.counted.currency,
        unknown=UnknownSpending.of(entries),
        entries=entries,
    )


def add_files(
    wiring: Wiring,
    name: str,
    files: Files,
    options: ReadOptions,
    *,
    account: str | None = None,
    replace: bool = False,
    rules: RulesFile | None = None,
    progress: Progress = no_progress,
    max_rows: int = MAX_ROWS,
) -> LedgerImport:
    statements = read_files(files, options, progress, max_rows)
    return add_statements(wiring, name, statements, account=account, replace=replace, rules=rules, progress=progress)


def add_statements(
    wiring: Wiring,
    name: str,
    statements: Sequence[Statement],
    *,
    account: str | None = None,
    replace: bool = False,
    rules: RulesFile | None = None,
    progress: Progress = no_progress,
    dry_run: bool = False,
) -> LedgerImport:
    """With `replace`, their months take the place of stored ones that have no rows, even of fuller ones."""
    arrival = _Arrival(statements, account, rules, replace=replace)
    change = change_ledger(wiring, name, arrival.add_to, progress, dry_run=dry_run)
    return _answer(arrival, change)


def days_of(ledger: Ledger, source_ids: Collection[str]) -> Period | None:
    """All on which these sources' rows can be dated, whichever file's date they take."""
    spans = [ledger.intake.origins[source_id].span for source_id in source_ids]
    if not spans:
        return None
    first, last = min(span.start for span in spans), max(span.end for span in spans)
    return Period(Month.of(first).previous.first_day, Month.of(last).next.last_day)


class _Arrival:
    """Some statements as one import."""

    def __init__(
        self, statements: Sequence[Statement], account: str | None, rules: RulesFile | None, *, replace: bool = False
    ) -> None:
        if not statements:
            raise InvalidInputError("Aucun fichier à importer.")
        self.statements = statements
        self.id = token_hex(4)
        self.sources: set[str] = set()
        self._account = checked_name(account) if account else ""
        self._rules = rules
        self._replace = replace

    def add_to(self, editor: Editor) -> None:
        refuse_second_reading(editor.intake.imports, self.statements)
        if self._rules:
            self._rules.apply_to(editor)
        given_name = self._account and claim_name(editor, self._account)
        extracts = [extract for statement in self.statements for extract in extracts_of(statement, given_name)]
        self.sources = {extract.id for extract in extracts}
        record = Import(
            self.id,
            dt.datetime.now(dt.UTC).replace(microsecond=0),
            tuple(statement.name for statement in self.statements),
            tuple(dict.fromkeys(extract.id for extract in extracts)),
            currency_of((statement.name, statement.currency) for statement in self.statements),
            _months(extracts) if self._replace else (),
            tuple(statement.reading for statement in self.statements if statement.reading),
        )
        editor.add([record], extracts)
        if given_name:
            refuse_second_account(editor, self.sources, given_name)


def _months(extracts: Sequence[Extract]) -> tuple[Month, ...]:
    return tuple(sorted({Month.of(row.date) for extract in extracts for row in extract.rows}))


def _answer(arrival: _Arrival, change: Change) -> LedgerImport:
    ledger = change.ledger
    own: list[Entry] = []
    added = set()
    if days := days_of(ledger, arrival.sources):
        for entry, seen in ledger.dated(days):
            if not arrival.sources.isdisjoint(seen.sources):
                own.append(entry)
                if change.before.origins.keys().isdisjoint(seen.sources):
                    added.add(row_id_of(entry))
    warnings = [*_from_readers(arrival.statements), *on_lookalikes(ledger, arrival.sources)]
    if own:
        first, last = Month.of(own[0].date), Month.of(own[-1].date)
        if first == last and last not in ledger.complete and last.previous in ledger.complete:
            # Alone, the days before payday look like a household with no income.
            first = last.previous
        warnings += month_warnings(ledger.entries(first, last), ledger)
    entries = _in_file_order(ledger.named(own), arrival.statements)
    return LedgerImport(
        transactions=[LedgerTransaction.of(entry) for entry in entries],
        months=[month for month in change.projection.changed.values() if month],
        skipped=_skipped(arrival.statements),
        warnings=[*warnings, *all_cautions(ledger), *_on_months_without_rows(change.projection)],
        currency=ledger.counted.currency,
        unknown=UnknownSpending.of(entries),
        entries=entries,
        added=len(added),
        already_known=sum(len(statement.transactions) for statement in arrival.statements) - len(added),
        import_id=arrival.id,
    )


def _on_months_without_rows(projection: Projection) -> list[str]:
    warnings = []
    if projection.kept:
        warnings.append(
            f"Pour {month_names(projection.kept)}, les totaux déjà enregistrés sont gardés : ils montrent plus que "
            "les relevés importés. Ajoutez les relevés qui manquent, ou importez de nouveau avec --replace."
        )
    if projection.replaced:
        warnings.append(
            f"Pour {month_names(projection.replaced)}, les totaux déjà enregistrés font place à ceux des relevés. "
            "Annuler cet import les rétablit."
        )
    return [FRENCH.typeset(warning) for warning in warnings]


def _in_file_order(entries: Sequence[Entry], statements: Sequence[Statement]) -> list[Entry]:
    """Within a day, as the user sees them in the files."""
    places: dict[object, int] = {}
    for statement in statements:
        for row in statement.transactions:
            places.setdefault((row.date, row.amount, row.label), len(places))
    return sorted(entries, key=lambda one: (one.date, places.get((one.date, one.amount, one.transaction.label), 0)))


def _from_readers(statements: Sequence[Statement]) -> list[str]:
    """Each warning once, after the files that it is about."""
    files_by_warning: dict[str, list[str]] = {}
    for statement in statements:
        for warning in statement.warnings:
            files_by_warning.setdefault(warning, []).append(statement.name)
    if len(statements) == 1:
        return list(files_by_warning)
    return [f"{', '.join(dict.fromkeys(names))}\xa0: {warning}" for warning, names in files_by_warning.items()]


def _skipped(statements: Sequence[Statement]) -> list[SkippedRow]:
    return [SkippedRow(file=one.name, line=row.line, reason=row.reason) for one in statements for row in one.skipped]
