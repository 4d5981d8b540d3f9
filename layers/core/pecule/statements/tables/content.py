"""What a file is, told from its content, and why it cannot be read when it is something else."""

import re

from pecule.errors import UnreadableInputError
from pecule.statements.tables import refusals
from pecule.statements.tables.limits import MAX_BYTES, within
from pecule.text import decode

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_SIGNATURES = {
    (b"%PDF",): refusals.PDF,
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): refusals.PICTURE,
    (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"\xfd7zXZ"): refusals.COMPRESSED,
    (b"{\\rtf",): refusals.RTF,
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_WEB_PAGE = re.compile(r"<(?:!doctype html|html|table|body)\b", re.IGNORECASE)
_OPENING = 4096


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_workbook(data: bytes) -> bool:
    return is_zip(data) or data.startswith(_COMPOUND_FILE)


def text_of(data: bytes) -> str:
    """The file's text, with `\\n` line ends."""
    within(len(data), MAX_BYTES, "octets")
    for signatures, refusal in _SIGNATURES.items():
        if data.startswith(signatures):
            raise refusal.error()
    try:
        decoded = decode(data)
    except UnreadableInputError:
        raise refusals.NOT_TEXT.error() from None
    text = decoded.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x00\x1a")
    if not text.strip(" \t\n;,"):
        raise refusals.EMPTY.error()
    opening = text[:_OPENING]
    if len(_CONTROL.findall(opening)) > max(2, len(opening) // 50):
        raise refusals.NOT_TEXT.error()
    if opening.lstrip().startswith("<") and _WEB_PAGE.search(opening):
        raise refusals.WEB_PAGE.error()
    return text
