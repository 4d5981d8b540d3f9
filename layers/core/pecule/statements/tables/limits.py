"""How much one file may hold. A household's ten years are about 15,000 rows."""

from pecule.errors import LimitExceededError
from pecule.money import format_number

MAX_BYTES = 50_000_000
MAX_ROWS = 250_000
MAX_COLUMNS = 256
MAX_CELLS = 4_000_000
MAX_UNZIPPED_BYTES = 120_000_000
MAX_XLS_BYTES = 10_000_000
MAX_XLS_MEMORY = 300_000_000
MAX_XLS_SECONDS = 15
MAX_XML_DEPTH = 50
MAX_PDF_BYTES = 20_000_000
MAX_PDF_PAGES = 300
MAX_PDF_GLYPHS = 1_000_000
MAX_PDF_MEMORY = 400_000_000
MAX_PDF_SECONDS = 25
_IN_ENGLISH = {
    "octets": "bytes",
    "octets une fois décompressé": "bytes once unzipped",
    "lignes": "lines",
    "colonnes": "columns",
    "cellules": "cells",
    "opérations": "transactions",
    "pages": "pages",
}


def within(count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise past_limit(limit, unit)


def past_limit(limit: int, unit: str) -> LimitExceededError:
    return LimitExceededError(
        f"Ce fichier dépasse {format_number(limit)} {unit}, la limite pour un fichier. "
        "Exportez une période plus courte.",
        english=f"This file is too large: a limit of {limit:,} {_IN_ENGLISH.get(unit, 'items')} is passed. "
        "Export a shorter period.",
    )
