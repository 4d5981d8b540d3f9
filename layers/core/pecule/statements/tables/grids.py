"""A workbook's values, as calamine reads them."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from pecule.statements.tables import refusals

_FAILURES = (CalamineError, ValueError, OverflowError, OSError)


class Grid(NamedTuple):
    name: str
    # None for a hidden sheet.
    values: Sequence[Sequence[object]] | None


def read_grids(data: bytes) -> list[Grid]:
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return [
                Grid(sheet.name, book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False))
                if sheet.visible == SheetVisibleEnum.Visible
                else Grid(sheet.name, None)
                for sheet in book.sheets_metadata
            ]
    except BaseException as error:
        # A panic in calamine's Rust is not an Exception, and its class cannot be imported.
        if isinstance(error, _FAILURES) or type(error).__name__ == "PanicException":
            raise refusals.DAMAGED.error() from None
        raise
