"""What an invoice's row says outside the columns that are read. It changes no figure, but it holds the reminder."""

import re

from pecule.statements.books.columns import SYNONYMS, spelt_out
from pecule.statements.books.values import NOTHING
from pecule.statements.tables.amounts import is_amount
from pecule.statements.tables.rows import Row
from pecule.statements.tables.table import Table, header_key, match_columns
from pecule.text import fold

SHOWN = 80
_COMMENTS = re.compile(
    r"\b(?:notes?|comments?|commentaires?|remarks?|remarques?|obs|observations?|memo|suivi|infos?)\b"
)
_DEDUCTION = re.compile(
    r"\b(?:retenues?|retention|retainage|withh[eo]ld\w*|tds|write off|written off|reglements?|paiements?|payments?"
    r"|versements?|encaiss\w+|cheques?|virements?|especes|acomptes?|avoirs?|credit notes?|refund\w*|rembours\w+)\b"
)
# These tell how or when to pay, not what was paid.
_TERMS = re.compile(
    r"\b(?:modes?|moyens?|methods?|type|conditions?|terms?|delais?|jours?|j|days?|net|expected|planned|prevue?|link"
    r"|lien|url|ref|reference|attempt\w*|reminders?|relances?)\b"
)
_NEW_DUE_DATE = re.compile(r"(?:nouvelle|new|revised|extended) (?:date )?(?:echeance|due)|echeance (?:report|prorog)")
_NOT_OWED = re.compile(
    r"\b(?:litige|contest\w+|annul\w+|remplac\w+|doublon|echeancier|delai accorde|ne pas relancer|liquidation"
    r"|redressement|disput\w+|cancell?ed|replaced|duplicate|payment plan|do not chase|written off)\b"
)
_PAID = re.compile(
    r"(?<!non )(?<!pas )(?<!not )(?<!encore )(?<!yet )(?<!to be )"
    r"\b(?:(?:pay|regl|encaiss|vers|sold)ee?s?|recue?s?|acomptes?|avoir|reste|geste|paid|received|deposit|credited"
    r"|credit note|(?:cheque|chq|check|virement|vir|especes|cash) (?:de |du |of |n |no )?\d+)\b"
)
# Figures that are no money, or that the total already counts.
_HARMLESS = re.compile(
    r"\b(?:n|no|num\w*|id|code|ref\w*|po|order|commande|tel\w*|phone|zip|cp|postal|siren|siret|compte|account|nominal"
    r"|annee|year|mois|month|week|semaine|age|aging|ageing|late|overdue|retard|taux|rate|heures?|hours?|qty|quantit\w+"
    r"|prix|price|tva|vat|tax\w*|\w?gst|cess|ht|discount|remise|shipping|port|frais|fees?|cout|cost|marge|margin|line"
    r"|ligne|item|total|subtotal)\b"
)
_NOT_ZERO = re.compile(r"[1-9]")


class Remarks:
    def __init__(self, table: Table) -> None:
        self._header = table.header
        # A stated balance already counts the payments that the other cells speak of.
        self._has_balance = bool(table.columns.keys() & {"balance", "to_pay"})
        known = match_columns([spelt_out(name) for name in table.header.cells], SYNONYMS["invoices"]).values()
        self._unread: dict[int, str] = {}
        for index, name in enumerate(table.header.cells):
            if index not in table.columns.values():
                self._unread[index] = header_key(name[:SHOWN])
        self._unknown_figures = set()
        for index, name in self._unread.items():
            if index not in known and not self._has_balance and _holds_unknown_money(table, index, name):
                self._unknown_figures.add(index)

    def on(self, row: Row) -> str | None:
        for index, name in self._unread.items():
            text = row.cell(index)
            is_figure = index in self._unknown_figures and _NOT_ZERO.search(text)
            if is_figure or (text and self._may_lower(name, fold(text[: 10 * SHOWN]))):
                return f"{self._header.cell(index) or index + 1}: {text}"[:SHOWN]
        return None

    def _may_lower(self, name: str, words: str) -> bool:
        if not name or _COMMENTS.search(name):
            return bool(_NOT_OWED.search(words) or (not self._has_balance and _PAID.search(words)))
        if _NEW_DUE_DATE.search(name):
            return bool(words)
        if self._has_balance or _TERMS.search(f"{name} {words}"):
            return False
        return bool(_DEDUCTION.search(name) and _NOT_ZERO.search(words))


def _holds_unknown_money(table: Table, index: int, name: str) -> bool:
    """An owner has her own names for what was paid or let off, and no list has them all."""
    if not name or "%" in table.header.cell(index) or _HARMLESS.search(name) or _TERMS.search(name):
        return False
    texts = {row.cell(index) for row in table.rows}
    return all(text.lower() in NOTHING or is_amount(text) for text in texts)
