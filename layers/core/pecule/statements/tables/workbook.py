"""An xlsx, xls or ods workbook to rows."""

import copy
import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from decimal import Decimal

from pecule.statements.tables import refusals
from pecule.statements.tables.content import is_zip
from pecule.statements.tables.grids import Grid, read_grids
from pecule.statements.tables.isolated import read_isolated_grids
from pecule.statements.tables.limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_UNZIPPED_BYTES, within
from pecule.statements.tables.rows import Row, Sheet, SheetNumber, trimmed

_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_ZIP_FAILURES = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError, RuntimeError)
_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]{0,200}?(?<=\s)r=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]{0,200}(?<!/)>""")
_UNPLACED_CELL = re.compile(rb"[<:]c(?:>|\s(?![^<>]{0,200}?(?<=\s)r=))")
_CELL = re.compile(rb"<(?:\w{1,20}:)?c[\s>/]")
_ROW = re.compile(rb"<(?:\w{1,20}:)?row[\s>/]")
_ROW_NUMBER = re.compile(rb"""\sr=["'](\d{1,12})["']""")
_SHARED_STRING = re.compile(rb"<(?:\w{1,20}:)?si[\s>/]")
_SHARED_USE = re.compile(rb"""t=["']s["'][^<>]{0,200}>\s{0,200}<(?:\w{1,20}:)?v>(\d{1,9})<""")


def read_workbook(data: bytes) -> list[Sheet]:
    within(len(data), MAX_BYTES, "octets")
    grids = _zipped_grids(data) if is_zip(data) else _xls_grids(data)
    within(sum(len(row) for grid in grids for row in grid.values or ()), MAX_CELLS, "cellules")
    sheets = [Sheet(name, _rows(values or ()), hidden=values is None) for name, values in grids]
    within(sum(len(sheet.rows) for sheet in sheets), MAX_ROWS, "lignes")
    return sheets


def _xls_grids(data: bytes) -> list[Grid]:
    # An xlsx with a password is wrapped in the old format's container.
    if _ENCRYPTED in data:
        raise refusals.PROTECTED.error()
    return read_isolated_grids(data, refusals.BAD_XLS)


def _zipped_grids(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive)
            if "content.xml" in archive.namelist():
                return _ods_grids(data, archive)
            _measure_xlsx(archive)
    except _ZIP_FAILURES:
        raise refusals.DAMAGED.error() from None
    return read_grids(data)


def _check_archive(archive: zipfile.ZipFile) -> None:
    members = archive.infolist()
    if any(member.flag_bits & 1 for member in members):
        raise refusals.PROTECTED_ZIP.error()
    if "encrypted-package" in archive.namelist():
        raise refusals.PROTECTED.error()
    if not {"content.xml", "xl/workbook.xml"} & set(archive.namelist()):
        raise refusals.PLAIN_ZIP.error()
    within(sum(member.file_size for member in members), MAX_UNZIPPED_BYTES, "octets une fois décompressé")


def _ods_grids(data: bytes, archive: zipfile.ZipFile) -> list[Grid]:
    for member in archive.infolist():
        if member.filename == "META-INF/manifest.xml" and b"encryption-data" in _unzipped(archive, member):
            raise refusals.PROTECTED.error()
    return read_isolated_grids(data, refusals.BAD_ODS)


def _measure_xlsx(archive: zipfile.ZipFile) -> None:
    """calamine builds each sheet's whole rectangle, and aborts the process if it cannot: measure first."""
    members, names = archive.infolist(), archive.namelist()
    shared = [
        len(string)
        for name in names
        if name.lower().endswith("sharedstrings.xml")
        for string in _SHARED_STRING.split(_unzipped(archive, archive.getinfo(name)))[1:]
    ]
    cells = text = 0
    for member in members:
        part = _unzipped(archive, member)
        cells += _area(part) if b"sheetData" in part else 0
        text += sum(shared[index] for use in _SHARED_USE.finditer(part) if (index := int(use[1])) < len(shared))
    within(cells, MAX_CELLS, "cellules")
    within(text, MAX_UNZIPPED_BYTES, "octets une fois décompressé")


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Asks for one byte more than the archive declares, since the declared size can be false."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise refusals.DAMAGED.error()
    probe = copy.copy(member)
    probe.file_size += 1
    with archive.open(probe) as file:
        part = file.read(probe.file_size)
    if len(part) != member.file_size:
        raise refusals.DAMAGED.error()
    return part


def _area(sheet: bytes) -> int:
    columns, height = set(), 0
    for cell in _FILLED_CELL.finditer(sheet):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    width = max(map(_column_number, columns), default=0)
    if _UNPLACED_CELL.search(sheet):
        # A cell may leave out its place: it then follows the one before.
        rows = _ROW.split(sheet)
        width += max(len(_CELL.findall(row)) for row in rows)
        height = max(len(rows), height, *map(int, _ROW_NUMBER.findall(sheet)))
    within(width, MAX_COLUMNS, "colonnes")
    within(height, MAX_ROWS, "lignes")
    return width * height


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _rows(grid: Sequence[Sequence[object]]) -> list[Row]:
    rows = (trimmed(line, [_text(value) for value in values]) for line, values in enumerate(grid, 1))
    return [row for row in rows if row.cells]


def _text(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A spreadsheet shows 15 digits; the rest is float noise.
        return SheetNumber(format(Decimal(f"{value:.15g}"), "f"))
    return str(value).strip()
