"""The options and the reading of bank files, for every command that takes them."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import wraps
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from pecule.cli.terminal import err, read_file, wiring
from pecule.errors import InvalidInputError, LimitExceededError, UnreadableInputError
from pecule.records import parse
from pecule.statements.bank.readable import READABLE_FORMATS
from pecule.text import decode

if TYPE_CHECKING:
    from pecule.ledger.keeping.editing import Progress
    from pecule.services.household.importing.records import ImportResult, LedgerImport
    from pecule.services.household.keeping.rules import RulesFile
    from pecule.statements.bank.options import ReadOptions

DEFAULT_RULES_FILE = "rules.txt"
# Work on less than this ends before a bar could be read.
PROGRESS_FROM_BYTES = 300_000
PROGRESS_FROM_FILES = 10
_WINDOWS_FILES = ("desktop.ini", "thumbs.db")

Files = Annotated[
    list[Path],
    typer.Argument(help=f"Bank files, or folders of them: {', '.join(READABLE_FORMATS)}.", metavar="FILE..."),
]
Replace = Annotated[bool, typer.Option("--replace", help="Replace stored months that have no rows, even fuller ones.")]


def _option(text: str, metavar: str | None = None) -> Any:
    return typer.Option(help=text, metavar=metavar, rich_help_panel="Bank files")


def _column(meaning: str) -> Any:
    return _option(f"Header or number of the {meaning} column, when it is not found.", "NAME")


@dataclass(frozen=True, slots=True)
class BankOptions:
    rules: Annotated[Path | None, _option(f"Your own categories (default: {DEFAULT_RULES_FILE} in PECULE_HOME).")] = (
        None
    )
    account: Annotated[str | None, _option("The account of these files, new or known.", "NAME")] = None
    date_order: Annotated[Literal["dmy", "mdy"] | None, _option("How to read dates such as 03/04/2026.")] = None
    date_column: Annotated[str | None, _column("date")] = None
    label_column: Annotated[str | None, _column("label")] = None
    amount_column: Annotated[str | None, _column("signed amount")] = None
    debit_column: Annotated[str | None, _column("debit")] = None
    credit_column: Annotated[str | None, _column("credit")] = None

    @property
    def rules_path(self) -> Path:
        return self.rules or wiring().settings.home / DEFAULT_RULES_FILE


def with_bank_options(command: Callable[..., None]) -> Callable[..., None]:
    """Offers the fields of `BankOptions` as options, and hands them to the command as `bank`."""
    shared = inspect.signature(BankOptions).parameters
    own = [parameter for name, parameter in inspect.signature(command).parameters.items() if name != "bank"]

    @wraps(command)
    def run(**given: Any) -> None:
        bank = BankOptions(**{name: given.pop(name) for name in shared})
        command(bank=bank, **given)

    signature = inspect.Signature([*own, *shared.values()])
    vars(run)["__signature__"] = signature
    run.__annotations__ = {name: parameter.annotation for name, parameter in signature.parameters.items()}
    return run


def import_files(paths: Sequence[Path], bank: BankOptions) -> "ImportResult":
    from pecule.services.household.importing.imports import import_statements

    files = _named_contents(paths)
    with _progress_bar(files) as progress:
        return import_statements(files, _read_options(bank), read_rules(bank), progress, account=bank.account)


def add_to_ledger(
    name: str,
    paths: Sequence[Path],
    bank: BankOptions,
    *,
    replace: bool = False,
    dry_run: bool = False,
    euros_only: bool = False,
) -> "LedgerImport":
    from pecule.services.household.importing.imports import add_statements, read_files

    files = _named_contents(paths)
    with _progress_bar(files) as progress:
        statements = read_files(files, _read_options(bank), progress)
        for statement in statements if euros_only else ():
            check_euros(statement.currency)
        return add_statements(
            wiring(),
            name,
            statements,
            account=bank.account,
            replace=replace,
            rules=read_rules(bank),
            progress=progress,
            dry_run=dry_run,
        )


def _named_contents(paths: Sequence[Path]) -> list[tuple[str, bytes]]:
    from pecule.services.household.importing.imports import MAX_FILES

    files: list[Path] = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        # One more than an import takes is enough to have a whole disk refused.
        found = list(islice(_files_under(path), MAX_FILES + 1))
        if not found:
            raise InvalidInputError(f"Le dossier {path} ne contient aucun fichier.")
        if len(found) > MAX_FILES:
            raise LimitExceededError(f"Le dossier {path} contient trop de fichiers : importez ses dossiers un à un.")
        files += found
    return [(path.name, read_file(path)) for path in files]


def _files_under(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name.lower() in _WINDOWS_FILES:
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _files_under(path)


def check_euros(currency: str | None) -> None:
    if currency not in (None, "EUR"):
        raise InvalidInputError(f"Ces relevés sont en {currency}, et le bilan du mois n'existe qu'en euros.")


def read_rules(bank: BankOptions) -> "RulesFile | None":
    from pecule.services.household.keeping.rules import RulesFile

    path = bank.rules_path
    if not bank.rules and not path.exists():
        return None
    try:
        return RulesFile(path.name, decode(read_file(path)))
    except UnreadableInputError as error:
        raise UnreadableInputError(f"{path.name} : {error.message}") from None


def _read_options(bank: BankOptions) -> "ReadOptions":
    from pecule.statements.bank.options import ReadOptions

    return parse(ReadOptions, {name: value for name, value in asdict(bank).items() if name in ReadOptions.model_fields})


@contextmanager
def _progress_bar(files: Sequence[tuple[str, bytes]]) -> Iterator["Progress"]:
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    shown = sum(len(data) for _, data in files) >= PROGRESS_FROM_BYTES or len(files) >= PROGRESS_FROM_FILES
    columns = "{task.description}", BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=err, transient=True, disable=not (shown and err.is_terminal)) as bar:
        task = bar.add_task("")
        yield lambda stage, done, size: bar.update(task, description=stage, completed=done, total=size)
