"""The books that a business's files hold, with its profile and the options of one run."""

import datetime as dt
import glob
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from pecule.errors import InvalidInputError, NotFoundError
from pecule.statements.books.columns import NO_COLUMN, SYNONYMS
from pecule.statements.books.profile import BusinessProfile, read_profile
from pecule.statements.books.read import BookFiles, layered
from pecule.statements.books.read import LoadedBooks as LoadedBooks
from pecule.statements.books.reading import DebitMeans, Hints
from pecule.statements.tables.dates import DateOrder
from pecule.statements.tables.limits import MAX_BYTES, within
from pecule.statements.tables.refusals import refusing_in_english
from pecule.statements.tables.table import header_key

_PROFILE_SETTINGS = {"currency", "language", "locale", "opening_balance", "balance", "balance_date", "weeks"}


@dataclass(frozen=True, slots=True)
class BookOptions:
    # Fields of the request. They win over the profile's and the files'.
    settings: Mapping[str, object] = field(default_factory=dict)
    bills: Sequence[Path] = ()
    date_order: DateOrder | None = None
    debit: DebitMeans | None = None
    # Headers or numbers, by `meaning` or by `file:meaning`.
    columns: Mapping[str, str] = field(default_factory=dict)
    unpaid: Sequence[str] = ()


def load_books(paths: Sequence[Path], today: dt.date, options: BookOptions | None = None) -> LoadedBooks:
    """A `.toml` among the paths is the profile."""
    options = options or BookOptions()
    profile, files = _gather(paths, options)
    if not files:
        raise InvalidInputError('The profile names no file: add files = ["bank.csv", "invoices.csv"].')
    columns = {**profile.columns, **options.columns}
    _check_column_names(columns, files)
    # The files' own language is only known once they are read.
    is_french = (options.settings.get("language") or profile.language) == "fr"
    books = BookFiles()
    for path, holds_bills in files.items():
        hints = Hints(
            options.date_order or profile.date_order,
            _columns_for(path.name, columns),
            options.debit or profile.debit,
            holds_bills,
        )
        with nullcontext() if is_french else refusing_in_english():
            books.add(path.name, _read(path), hints)
    books.add_records("profile", "planned", [item.model_dump() for item in profile.planned])
    lines = [line for line in profile.payment_details.splitlines() if line.strip()]
    lists = {"payment_details": lines or None, "confirmed_unpaid": [*profile.unpaid, *options.unpaid] or None}
    settings = layered(profile.model_dump(include=_PROFILE_SETTINGS), lists, options.settings)
    loaded = books.load(settings, {"as_of": today})
    _check_columns_were_found(columns, loaded)
    return loaded


def input_files(paths: Sequence[Path], options: BookOptions) -> list[Path]:
    """Every file that `load_books` reads, those of the profile included."""
    return [*paths, *_gather(paths, options)[1]]


def _gather(paths: Sequence[Path], options: BookOptions) -> tuple[BusinessProfile, dict[Path, bool]]:
    """The profile, and for each file whether it holds supplier bills. A file named twice is read once."""
    profiles = [path for path in paths if path.suffix.lower() == ".toml"]
    if len(profiles) > 1:
        raise InvalidInputError("Give one profile at a time.")
    profile = BusinessProfile()
    files, bills = [path for path in paths if path not in profiles], list(options.bills)
    for path in profiles:
        profile = read_profile(path.name, _read(path))
        files = _matching(profile.files, path) + files
        bills += _matching(profile.bills, path)
    named = {path.resolve(): (path, False) for path in files} | {path.resolve(): (path, True) for path in bills}
    return profile, dict(named.values())


def _matching(patterns: Sequence[str], profile: Path) -> list[Path]:
    found = []
    for pattern in patterns:
        path = profile.parent / Path(pattern).expanduser()
        matches = sorted(path.parent.glob(glob.escape(path.name).replace("[*]", "*"))) if path.name else []
        if not matches:
            raise NotFoundError(f"{profile.name} names {pattern!r}, and there is no such file.")
        found += [match for match in matches if match.resolve() != profile.resolve()]
    return found


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    within(len(data), MAX_BYTES, "octets")
    return data


def _columns_for(file_name: str, columns: Mapping[str, str]) -> dict[str, str]:
    own = {}
    for key, header in columns.items():
        file, _, meaning = key.rpartition(":")
        if file in ("", file_name):
            own[meaning] = header
    return own


def _check_column_names(columns: Mapping[str, str], files: Mapping[Path, bool]) -> None:
    known = sorted({meaning for synonyms in SYNONYMS.values() for meaning in synonyms})
    for key, header in columns.items():
        file, _, meaning = key.rpartition(":")
        if meaning not in known:
            raise InvalidInputError(f"{meaning!r} is not a column's meaning. They are: {', '.join(known)}.")
        if file and file not in [path.name for path in files]:
            raise InvalidInputError(f"No file is called {file!r}.")
        if header.isdecimal() and not file and len(files) > 1:
            raise InvalidInputError(f"Column {header} of which file? Write --column FILE:{meaning}={header}.")


def _check_columns_were_found(columns: Mapping[str, str], loaded: LoadedBooks) -> None:
    used = {header_key(name) for source in loaded.sources for name in source.columns.values()}
    for key, header in columns.items():
        if header.isdecimal():
            meaning = key.rpartition(":")[2]
            is_used = any(meaning in source.columns for source in loaded.sources)
        else:
            is_used = header_key(header) in used
        if not is_used and header != NO_COLUMN:
            raise InvalidInputError(f"No file has a column {header!r} that could be its {key}.")
