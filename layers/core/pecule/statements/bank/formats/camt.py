"""ISO 20022 CAMT.053, and the 052 and 054 that share its entries. A batch counts once, as its entry."""

import datetime as dt
from decimal import Decimal
from xml.parsers import expat

from pecule.errors import UnreadableInputError
from pecule.ledger.transactions import AccountKind, Transaction
from pecule.statements.bank.draft import Flaw, StatementDraft, opening_day, unreadable_amount, unreadable_date
from pecule.statements.bank.labels import joined
from pecule.statements.tables.amounts import written
from pecule.statements.tables.currencies import currency_code
from pecule.statements.tables.dates import readings
from pecule.statements.tables.limits import MAX_CELLS, MAX_XML_DEPTH, within

_STATEMENTS = {"Stmt", "Rpt", "Ntfctn"}
_OPENING_BALANCES = {"OPBD", "PRCD"}
_ENTRY_DATES = ("BookgDt/Dt", "BookgDt/DtTm", "ValDt/Dt", "ValDt/DtTm")
_ACCOUNT_KINDS: dict[str, AccountKind] = {"CACC": "current", "SVGS": "savings", "CARD": "card", "LOAN": "loan"}
_NOT_BOOKED = {"PDNG": "opération en attente", "FUTR": "opération à venir", "INFO": "ligne d'information"}
_DETAILS = "NtryDtls/TxDtls"
_VALUES_KEPT = 4
_CUT_SHORT = {
    expat.errors.codes[error] for error in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN)
}


class _Block:
    """The texts under one element, by path: `Amt`, `Amt@Ccy`, `BookgDt/Dt`."""

    def __init__(self, tag: str, line: int, depth: int) -> None:
        self.tag, self.line, self.depth = tag, line, depth
        self._texts: dict[str, list[str]] = {}

    def add(self, path: str, text: str) -> None:
        texts = self._texts.setdefault(path, [])
        if len(texts) < _VALUES_KEPT:
            texts.append(text)

    def all(self, *paths: str) -> list[str]:
        return [text for path in paths for text in self._texts.get(path, ())]

    def first(self, *paths: str) -> str:
        return next(iter(self.all(*paths)), "")


class _Reader:
    """Streams the document, so that memory does not grow with it and each entry knows its line."""

    def __init__(self, draft: StatementDraft) -> None:
        self.statements = 0
        self._draft = draft
        self._path: list[str] = []
        self._text: list[str] = []
        self._open: list[_Block] = []
        self._opening: _Block | None = None
        self._days: list[dt.date] = []
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartDoctypeDeclHandler = _refuse_doctype
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text.append

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2][:40]
        self._path.append(tag)
        self._text.clear()
        within(len(self._path), MAX_XML_DEPTH, "niveaux de XML")
        if tag in (("Ntry", "Bal") if self._open else _STATEMENTS):
            self._open.append(_Block(tag, self.parser.CurrentLineNumber, len(self._path)))
        elif "Ccy" in attributes:
            self._keep(attributes["Ccy"], "@Ccy")

    def _end(self, _name: str) -> None:
        if self._open and self._open[-1].depth == len(self._path):
            self._close(self._open.pop())
        elif text := "".join(self._text).strip():
            self._keep(text)
        self._text.clear()
        self._path.pop()

    def _keep(self, text: str, suffix: str = "") -> None:
        if self._open:
            self._open[-1].add("/".join(self._path[self._open[-1].depth :]) + suffix, text)

    def _close(self, block: _Block) -> None:
        if not self._open:
            self._close_statement(block)
        elif block.tag == "Ntry":
            _read_entry(block, self._open[0], self._draft)
            if day := _date(block.first(*_ENTRY_DATES)):
                self._days.append(day)
        elif block.first("Tp/CdOrPrtry/Cd") in _OPENING_BALANCES:
            self._opening = block
        elif block.first("Tp/CdOrPrtry/Cd") == "CLBD":
            self._draft.note_balance(_account(self._open[0]), _balance_date(block), _signed(block))

    def _close_statement(self, statement: _Block) -> None:
        self.statements += 1
        first = _date(statement.first("FrToDt/FrDtTm"))
        self._draft.note_period(first, _date(statement.first("FrToDt/ToDtTm")))
        if self._opening:
            day = opening_day(_balance_date(self._opening), filter(None, [first, *self._days]))
            self._draft.note_opening(_account(statement), day, _signed(self._opening))
        self._opening, self._days = None, []


def read_camt(text: str, draft: StatementDraft) -> None:
    within(text.count("<"), 2 * MAX_CELLS, "éléments")
    draft.layout = "camt"
    reader = _Reader(draft)
    try:
        reader.parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        state = "tronqué" if error.code in _CUT_SHORT else "endommagé"
        raise UnreadableInputError(
            f"Ce fichier XML est {state} (ligne {error.lineno}). Téléchargez-le de nouveau."
        ) from None
    if not reader.statements:
        raise UnreadableInputError("Ce fichier XML n'est ni un relevé CAMT ni un fichier OFX.")


def _refuse_doctype(*_declaration: object) -> None:
    # Entities can only be declared there, so nothing can expand or be fetched.
    raise UnreadableInputError("Ce fichier XML a un DOCTYPE, ce qu'un relevé bancaire n'a jamais.")


def _account(statement: _Block) -> str:
    return joined([statement.first("Acct/Id/IBAN", "Acct/Id/Othr/Id")[:40]])


def _balance_date(balance: _Block) -> dt.date | None:
    return _date(balance.first("Dt/Dt", "Dt/DtTm"))


def _read_entry(entry: _Block, statement: _Block, draft: StatementDraft) -> None:
    stamp = entry.first(*_ENTRY_DATES)
    date, amount = _date(stamp), _signed(entry)
    if reason := _NOT_BOOKED.get(entry.first("Sts", "Sts/Cd")):
        draft.skip(entry.line, reason)
    elif date is None:
        draft.reject(entry.line, unreadable_date(stamp))
    elif entry.first("CdtDbtInd") not in ("CRDT", "DBIT"):
        draft.reject(entry.line, Flaw("ni débit ni crédit (CdtDbtInd)"))
    elif amount is None:
        draft.reject(entry.line, unreadable_amount(entry.first("Amt")))
    else:
        draft.currencies.add(currency_code(entry.first("Amt@Ccy")))
        transaction = Transaction(
            date,
            amount,
            _label(entry),
            _account(statement),
            holder=joined([statement.first("Acct/Ownr/Nm")]),
            account_kind=_ACCOUNT_KINDS.get(statement.first("Acct/Tp/Cd")),
            bank_id=entry.first("AcctSvcrRef", "NtryRef"),
        )
        draft.add(entry.line, transaction)


def _label(entry: _Block) -> str:
    # A reversal keeps the parties of the payment that it undoes.
    paid = (entry.first("CdtDbtInd") == "DBIT") != (entry.first("RvslInd") in ("true", "1"))
    side = "Cdtr" if paid else "Dbtr"
    # The ultimate party is the shop or the employer, where the other is only its payment provider.
    names = [*_names(entry, f"Ultmt{side}"), *_names(entry, side)]
    purpose = entry.all(f"{_DETAILS}/RmtInf/Ustrd") or entry.all(f"{_DETAILS}/AddtlTxInf")
    return joined([*names, *purpose, entry.first("AddtlNtryInf")])


def _names(entry: _Block, party: str) -> list[str]:
    return entry.all(f"{_DETAILS}/RltdPties/{party}/Nm", f"{_DETAILS}/RltdPties/{party}/Pty/Nm")


def _signed(block: _Block) -> Decimal | None:
    amount = written(block.first("Amt")).with_dot
    if amount is None:
        return None
    return -abs(amount) if block.first("CdtDbtInd") == "DBIT" else abs(amount)


def _date(stamp: str) -> dt.date | None:
    return readings(stamp[: len("YYYY-MM-DD")]).dmy
