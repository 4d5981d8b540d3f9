"""The app's own addresses."""

import re
from urllib.parse import urlencode

from pecule.errors import NotFoundError, PeculeError
from pecule.periods import Month
from pecule.records import FrozenModel, JsonMonth, parse

Parameter = str | int | Month | list[str] | None

# Browsers take `//host` and `/\host` for another site.
_OURS = re.compile(r"/(?![/\\])[!-~]*")


class _InMonth(FrozenModel):
    month: JsonMonth


def address(path: str, **parameters: Parameter) -> str:
    """Empty parameters are left out."""
    given = {}
    for name, value in parameters.items():
        if value not in (None, "", []):
            given[name] = value if isinstance(value, list) else str(value)
    if not given:
        return path
    separator = "&" if "?" in path else "?"
    return f"{path}{separator}{urlencode(given, doseq=True)}"


def row_anchor(row_id: str) -> str:
    """A row's place in a list, to come back to it after a change."""
    return f"op-{re.sub(r'[^0-9a-z]', '-', row_id)}"


def is_ours(given: str) -> bool:
    return bool(_OURS.fullmatch(given))


def month_in(text: str) -> Month:
    try:
        return parse(_InMonth, {"month": text}).month
    except PeculeError:
        raise NotFoundError("Ce mois n’existe pas.") from None
