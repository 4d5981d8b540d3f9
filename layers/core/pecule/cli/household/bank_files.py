"""The options and the reading of bank files, for every command that takes them."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from pecule.cli.terminal import err, read_file, wiring
from pecule.errors import UnreadableInputError
from pecule.records import parse
from pecule.text import decode

if TYPE_CHECKING:
    from pecule.ledger.categorising.rules import Rules
    from pecule.services.household.imports import ImportResult, Progress

DEFAULT_RULES_FILE = "rules.txt"
# Work on less than this ends before a bar could be read.
PROGRESS_FROM_BYTES = 300_000

Files = Annotated[
    list[Path], typer.Argument(help="Bank files: CSV, TSV, xlsx, OFX, QIF or CAMT.053.", metavar="FILE...")
]


def _option(text: str, metavar: str | None = None) -> Any:
    return typer.Option(help=text, metavar=metavar, rich_help_panel="Bank files")


def _column(meaning: str) -> Any:
    return _option(f"Header or number of the {meaning} column, when it is not found.", "NAME")


@dataclass(frozen=True, slots=True)
class BankOptions:
    rules: Annotated[Path | None, _option(f"Your own categories (default: {DEFAULT_RULES_FILE} in PECULE_HOME).")] = (
        None
    )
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
    from pecule.services.household.imports import import_statements
    from pecule.statements.bank.options import ReadOptions

    given = {name: value for name, value in asdict(bank).items() if value is not None and name != "rules"}
    options = parse(ReadOptions, given)
    files = [(path.name, read_file(path)) for path in paths]
    with _progress_bar(shown=sum(len(data) for _, data in files) >= PROGRESS_FROM_BYTES) as progress:
        return import_statements(files, options, _read_rules(bank), progress)


def _read_rules(bank: BankOptions) -> "Rules":
    from pecule.ledger.categorising.rules import NO_RULES, Rules

    path = bank.rules_path
    if not bank.rules and not path.exists():
        return NO_RULES
    try:
        return Rules.parse(decode(read_file(path)), path.name)
    except UnreadableInputError as error:
        raise UnreadableInputError(f"{path.name}: {error.message}") from None


@contextmanager
def _progress_bar(*, shown: bool) -> Iterator["Progress"]:
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    columns = "{task.description}", BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=err, transient=True, disable=not (shown and err.is_terminal)) as bar:
        task = bar.add_task("")
        yield lambda stage, done, size: bar.update(task, description=stage, completed=done, total=size)
