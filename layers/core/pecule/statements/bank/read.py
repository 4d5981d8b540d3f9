"""A bank file's bytes to its statement. The format is told from the content."""

import re

from pecule.errors import PeculeError, UnreadableInputError
from pecule.ledger.transactions import Statement
from pecule.statements.bank.draft import StatementDraft
from pecule.statements.bank.formats.camt import read_camt
from pecule.statements.bank.formats.cfonb import FIRST_RECORD, read_cfonb
from pecule.statements.bank.formats.ofx import read_ofx
from pecule.statements.bank.formats.qif import read_qif
from pecule.statements.bank.labels import tidy
from pecule.statements.bank.options import ReadOptions
from pecule.statements.bank.readable import READABLE_FORMATS
from pecule.statements.bank.tabular.reader import read_tables
from pecule.statements.tables.content import is_workbook, text_of
from pecule.statements.tables.limits import MAX_ROWS
from pecule.statements.tables.table import read_sheets, text_sheets
from pecule.text import one_line

_OPENING = 4096
# Some servers write a few bytes before the signature.
_PDF = re.compile(rb"%PDF|(?!PK).{1,1000}?%PDF-\d\.\d\s+[%\d]", re.DOTALL)
_OFX = re.compile(r"^\s*OFXHEADER\s*:|(?:^|>)\s*<OF[XC][\s>]", re.IGNORECASE | re.MULTILINE)
_QIF = re.compile(r"^!(?:type|account|option)\b|\AD[ \d][\d/.' -]+\n[A-Z]", re.IGNORECASE | re.MULTILINE)
_XML = re.compile(r"<[?!]?[A-Za-z-]")
_JSON = re.compile(r'\{\s*"|\[\s*\{')
_MT940 = re.compile(r"^:60[FM]?:[CD]", re.MULTILINE)
_ACCENTS_LOST = (
    "Des lettres accentuées de ce fichier ont été remplacées par « \ufffd » avant sa lecture : certains libellés "
    "seront mal reconnus. Importez le fichier tel que la banque l'a fourni, sans le convertir en texte."
)


def read_statement(data: bytes, name: str, options: ReadOptions, max_rows: int = MAX_ROWS) -> Statement:
    """Errors start with `name`, since a command reads several files."""
    draft = StatementDraft(options.date_order, max_rows, name)
    try:
        _read(data, options, draft)
        return draft.statement()
    except PeculeError as error:
        raise type(error)(f"{one_line(name)} : {error.message}" if name else error.message, error.faults) from None


def _read(data: bytes, options: ReadOptions, draft: StatementDraft) -> None:
    if _PDF.match(data):
        from pecule.statements.bank.pdf.read import read_pdf

        read_pdf(data, draft)
        return
    if is_workbook(data):
        sheets = read_sheets(data, lambda name: draft.warn(f"La feuille masquée « {tidy(name)} » n'est pas lue."))
        read_tables(sheets, options, draft)
        return
    text = text_of(data)
    if "\ufffd" in text:
        draft.warn(_ACCENTS_LOST)
    opening = text[:_OPENING].lstrip()
    if _OFX.search(opening):
        read_ofx(text, draft)
    elif _QIF.search(opening):
        read_qif(text, draft)
    elif _MT940.search(opening):
        from pecule.statements.bank.formats.swift import read_mt940

        read_mt940(text, draft)
    elif FIRST_RECORD.match(opening):
        read_cfonb(text, draft)
    elif _XML.match(opening):
        read_camt(text, draft)
    elif _JSON.match(opening):
        raise UnreadableInputError(f"Ce fichier est du JSON. Les formats lus sont : {', '.join(READABLE_FORMATS)}.")
    else:
        read_tables(text_sheets(text), options, draft)
