"""The text of a transaction, from the fields that a file spreads it over."""

import html
import re
import unicodedata
from collections.abc import Iterable

from pecule.text import one_line

MAX_LENGTH = 500
_ENTITY = re.compile(r"&(?:amp;)?(#?\w{1,8};)")


def tidy(text: str) -> str:
    return " ".join(one_line(unicodedata.normalize("NFC", text[: 4 * MAX_LENGTH])).split())[:MAX_LENGTH]


def joined(parts: Iterable[str]) -> str:
    """One line, without the parts that another repeats: banks give a short label beside the full one."""
    kept: list[str] = []
    for part in map(tidy, filter(None, parts)):
        folded = part.casefold()
        if not any(folded in other.casefold() for other in kept):
            kept = [other for other in kept if other.casefold() not in folded] + [part]
    return " ".join(kept).strip()[:MAX_LENGTH]


def unescaped(text: str) -> str:
    """Only entities that end in `;` are replaced, so that `B&REG` stays as it is. Some banks escape twice."""
    return _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]}"), text)
