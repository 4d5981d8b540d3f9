"""What a file is, told from its content, and why it cannot be read when it is something else."""

import re

from pecule.errors import UnreadableInputError
from pecule.statements.tables.limits import MAX_BYTES, within
from pecule.text import decode

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_SIGNATURES = {
    (b"%PDF",): "Ce fichier est un PDF, or il faut ici un tableau. Téléchargez les mêmes données en CSV ou en xlsx.",
    (
        b"\x89PNG",
        b"\xff\xd8\xff",
        b"GIF8",
    ): "Ce fichier est une image. Téléchargez les mêmes données en CSV ou en xlsx.",
    (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"\xfd7zXZ"): "Ce fichier est une archive compressée. Extrayez-la d'abord.",
    (b"{\\rtf",): "Ce fichier est un document RTF. Enregistrez-le en texte brut.",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_WEB_PAGE = re.compile(r"<(?:!doctype html|html|table|body)\b", re.IGNORECASE)
_NOT_TEXT = "Ce fichier est binaire : ce n'est ni un tableau, ni du texte en UTF-8, UTF-16 ou Windows-1252."
_OPENING = 4096


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_workbook(data: bytes) -> bool:
    return is_zip(data) or data.startswith(_COMPOUND_FILE)


def text_of(data: bytes) -> str:
    """The file's text, with `\\n` line ends."""
    within(len(data), MAX_BYTES, "octets")
    for signatures, message in _SIGNATURES.items():
        if data.startswith(signatures):
            raise UnreadableInputError(message)
    try:
        decoded = decode(data)
    except UnreadableInputError:
        raise UnreadableInputError(_NOT_TEXT) from None
    text = decoded.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x00\x1a")
    if not text.strip(" \t\n;,"):
        raise UnreadableInputError("Ce fichier est vide.")
    opening = text[:_OPENING]
    if len(_CONTROL.findall(opening)) > max(2, len(opening) // 50):
        raise UnreadableInputError(_NOT_TEXT)
    if opening.lstrip().startswith("<") and _WEB_PAGE.search(opening):
        raise UnreadableInputError(
            "Ce fichier est une page web (HTML). Téléchargez de nouveau l'export ; "
            "s'il se termine par .xls, ouvrez-le dans un tableur et enregistrez-le en xlsx ou en CSV."
        )
    return text
