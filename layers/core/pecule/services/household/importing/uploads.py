"""Adds the files that can be read as one import, and says why each other one cannot."""

from collections.abc import Sequence
from dataclasses import dataclass

from pecule.errors import InvalidInputError, LimitExceededError, PeculeError, UnreadableInputError
from pecule.ledger.keeping.editing import Progress, no_progress
from pecule.ledger.transactions import Statement
from pecule.money import format_number
from pecule.services.household.importing.imports import MAX_FILES, MAX_TRANSACTIONS, add_statements, read_files
from pecule.services.household.importing.records import LedgerImport
from pecule.services.wiring import Wiring
from pecule.statements.bank.options import ReadOptions


@dataclass(frozen=True, slots=True)
class RefusedFile:
    name: str
    data: bytes
    error: PeculeError


@dataclass(frozen=True, slots=True)
class Upload:
    # None when no file could be read.
    imported: LedgerImport | None
    refused: list[RefusedFile]


def add_readable_files(
    wiring: Wiring,
    name: str,
    files: Sequence[tuple[str, bytes]],
    options: ReadOptions,
    account: str | None = None,
    *,
    replace: bool = False,
    progress: Progress = no_progress,
) -> Upload:
    if len(files) > MAX_FILES:
        raise LimitExceededError(f"Ajoutez {format_number(MAX_FILES)} fichiers au plus à la fois.")
    statements: list[Statement] = []
    refused = []
    for done, (file_name, data) in enumerate(files):
        progress("Lecture", done, len(files))
        try:
            statements += read_files([(file_name, data)], options)
        except (InvalidInputError, UnreadableInputError, LimitExceededError) as error:
            refused.append(RefusedFile(file_name, data, error))
        if sum(len(statement.transactions) for statement in statements) > MAX_TRANSACTIONS:
            raise LimitExceededError(f"Ajoutez {format_number(MAX_TRANSACTIONS)} opérations au plus à la fois.")
    if not statements:
        return Upload(None, refused)
    imported = add_statements(wiring, name, statements, account=account, replace=replace, progress=progress)
    return Upload(imported, refused)
