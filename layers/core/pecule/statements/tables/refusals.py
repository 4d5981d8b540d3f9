"""Why a file is no table. A household reads the French; stocks and an English cash desk show the English."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pecule.errors import PeculeError, UnreadableInputError


class Unreadable(NamedTuple):
    french: str
    english: str

    def error(self) -> UnreadableInputError:
        return UnreadableInputError(self.french, english=self.english)


EMPTY = Unreadable("Ce fichier est vide.", "This file is empty.")
ONLY_HIDDEN = Unreadable(
    "Ce classeur est vide, hormis des feuilles masquées : affichez-les.",
    "This workbook is empty, but for hidden sheets: unhide them.",
)
PDF = Unreadable(
    "Ce fichier est un PDF, or il faut ici un tableau. Téléchargez les mêmes données en CSV ou en xlsx.",
    "This file is a PDF, where a table is needed. Download the same data as CSV or xlsx.",
)
PICTURE = Unreadable(
    "Ce fichier est une image. Téléchargez les mêmes données en CSV ou en xlsx.",
    "This file is a picture. Download the same data as CSV or xlsx.",
)
COMPRESSED = Unreadable(
    "Ce fichier est une archive compressée. Extrayez-la d'abord.", "This file is an archive. Extract it first."
)
RTF = Unreadable(
    "Ce fichier est un document RTF. Enregistrez-le en texte brut.", "This file is RTF. Save it as plain text."
)
WEB_PAGE = Unreadable(
    "Ce fichier est une page web (HTML). Téléchargez de nouveau l'export ; "
    "s'il se termine par .xls, ouvrez-le dans un tableur et enregistrez-le en xlsx ou en CSV.",
    "This file is a web page (HTML). Download the export again; "
    "if its name ends in .xls, open it in a spreadsheet and save it as xlsx or CSV.",
)
NOT_TEXT = Unreadable(
    "Ce fichier est binaire : ce n'est ni un tableau, ni du texte en UTF-8, UTF-16 ou Windows-1252.",
    "This file is binary: neither a table, nor text in UTF-8, UTF-16 or Windows-1252.",
)
DAMAGED = Unreadable(
    "Ce classeur est endommagé ou tronqué. Téléchargez-le de nouveau.",
    "This workbook is damaged or cut short. Download it again.",
)
PROTECTED = Unreadable(
    "Ce classeur est protégé par un mot de passe. Enregistrez-en une copie sans mot de passe.",
    "This workbook has a password. Save a copy without one.",
)
PROTECTED_ZIP = Unreadable(
    "Cette archive est protégée par un mot de passe. Extrayez-la d'abord.",
    "This archive has a password. Extract it first.",
)
PLAIN_ZIP = Unreadable(
    "Cette archive zip n'est pas un classeur xlsx ou ods. Extrayez-la, puis importez ses fichiers.",
    "This zip archive is no xlsx or ods workbook. Extract it, and give its files.",
)
BAD_XLS = Unreadable(
    "Cet ancien fichier Office n'est pas un classeur xls, ou il est endommagé, trop grand ou protégé par un mot de "
    "passe. Enregistrez-le en xlsx ou en CSV.",
    "This old Office file is no xls workbook, or is damaged, too large or has a password. Save it as xlsx or CSV.",
)
BAD_ODS = Unreadable(
    "Ce fichier OpenDocument n'est pas un classeur ods, ou il est endommagé ou trop grand. Enregistrez-le en CSV.",
    "This OpenDocument file is no ods workbook, or is damaged or too large. Save it as CSV.",
)


@contextmanager
def refusing_in_english() -> Iterator[None]:
    try:
        yield
    except PeculeError as error:
        if error.english == error.message:
            raise
        raise type(error)(error.english, error.faults) from None
