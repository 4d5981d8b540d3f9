"""What a file is, told from its content, and why it cannot be read when it is something else."""

import re

from pecule.errors import UnreadableInputError
from pecule.statements.tables.limits import MAX_BYTES, within
from pecule.text import decode

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_SIGNATURES = {
    (b"%PDF",): "This is a PDF, which is made for printing. Download the same data as CSV or xlsx.",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "This is a picture. Download the same data as CSV or xlsx.",
    (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"\xfd7zXZ"): "This is a compressed archive. Extract it first.",
    (b"{\\rtf",): "This is an RTF document. Save it as plain text.",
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
    within(len(data), MAX_BYTES, "bytes")
    for signatures, message in _SIGNATURES.items():
        if data.startswith(signatures):
            raise UnreadableInputError(message)
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x00\x1a")
    if not text.strip(" \t\n;,"):
        raise UnreadableInputError("The file is empty.")
    opening = text[:_OPENING]
    if len(_CONTROL.findall(opening)) > max(2, len(opening) // 50):
        raise UnreadableInputError("This is a binary file, not text.")
    if opening.lstrip().startswith("<") and _WEB_PAGE.search(opening):
        raise UnreadableInputError(
            "This is a web page (HTML). Download the export again; "
            "if it is named .xls, open it in a spreadsheet and save it as .xlsx or CSV."
        )
    return text
