"""OFX, QFX and the older OFC. One scan serves all: SGML leaves its values unclosed, and XML closes them."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from pecule.errors import UnreadableInputError
from pecule.ledger.transactions import AccountKind, Transaction
from pecule.statements.bank.draft import StatementDraft, unreadable_amount, unreadable_date
from pecule.statements.bank.labels import joined, unescaped
from pecule.statements.tables.amounts import written
from pecule.statements.tables.currencies import currency_code
from pecule.statements.tables.dates import readings
from pecule.statements.tables.limits import MAX_CELLS, MAX_ROWS, within

# A value runs to the next tag, so that a bare `<` in a label stays in it.
_ELEMENT = re.compile(r"<(/?)([A-Za-z][\w.]{0,40})\s?/?>((?:[^<]++|<(?!/?[A-Za-z][\w.]{0,40}\s?/?>))*+)")
_END = re.compile(r"</(OFX|OFC)\s?>", re.IGNORECASE | re.ASCII)
_ACCOUNT_NAMES = {"SAVINGS": "Épargne", "MONEYMRKT": "Épargne", "CCSTMTRS": "Carte"}
_ACCOUNT_KINDS: dict[str, AccountKind] = {
    "CHECKING": "current",
    "SAVINGS": "savings",
    "MONEYMRKT": "savings",
    "CD": "savings",
    "INVSTMTRS": "savings",
    "CREDITLINE": "card",
    "CCSTMTRS": "card",
}
_STATEMENTS = {"ofx": {"STMTRS", "CCSTMTRS", "INVSTMTRS"}, "ofc": {"ACCTSTMT"}}
# OFC numbers what OFX names.
_OFC_ACCOUNT_TYPES = {"0": "CHECKING", "1": "SAVINGS", "2": "CCSTMTRS", "3": "MONEYMRKT", "4": "CREDITLINE"}
_OFC_MONEY_OUT = {"1", "4", "7", "9", "10", "11"}
_NOT_COUNTED = {"STMTTRNP": "opération en attente", "INVTRAN": "opération sur titres"}
_BLOCKS = {"STMTTRN", "LEDGERBAL", "AVAILBAL", *_NOT_COUNTED}
_MONEY_OUT = {"DEBIT", "PAYMENT", "CHECK", "FEE", "SRVCHG", "ATM", "POS", "DIRECTDEBIT", "CASH", "REPEATPMT"}


@dataclass(slots=True)
class _Block:
    tag: str
    line: int
    values: dict[str, str] = field(default_factory=dict)
    children: list["_Block"] = field(default_factory=list)

    def __getitem__(self, tag: str) -> str:
        return self.values.get(tag, "")


def read_ofx(text: str, draft: StatementDraft) -> None:
    within(text.count("<"), 2 * MAX_CELLS, "éléments")
    end = _END.search(text)
    if not end:
        raise UnreadableInputError("Ce fichier OFX ou OFC est tronqué. Téléchargez-le de nouveau.")
    draft.layout = end[1].lower()
    found = _statements(text, _STATEMENTS[draft.layout])
    statements = [statement for statement in found if statement.children or statement["ACCTID"]]
    if not statements:
        raise UnreadableInputError(f"Ce fichier {end[1].upper()} ne contient aucun relevé. Téléchargez-le de nouveau.")
    for statement in statements:
        _read_statement(statement, draft)


def _elements(text: str) -> Iterator[tuple[int, bool, str, str]]:
    line, position = 1, 0
    for element in _ELEMENT.finditer(text):
        line += text.count("\n", position, element.start())
        position = element.start()
        value = element[3].strip().removeprefix("<![CDATA[").removesuffix("]]>")
        yield line, bool(element[1]), element[2].upper(), unescaped(value) if "&" in value else value


def _statements(text: str, starts: set[str]) -> list[_Block]:
    statements = [current := _Block("", 1)]
    blocks = 0
    for line, closing, tag, value in _elements(text):
        if closing:
            if tag == current.tag or tag == "BANKTRANLIST":
                current = statements[-1]
        elif tag in starts or tag in _BLOCKS:
            within(blocks := blocks + 1, MAX_ROWS, "opérations")
            current = _Block(tag, line)
            (statements if tag in starts else statements[-1].children).append(current)
        else:
            current.values.setdefault(tag, value)
    return statements


def _read_statement(statement: _Block, draft: StatementDraft) -> None:
    account_type = statement["ACCTTYPE"].upper() or statement.tag
    account_type = _OFC_ACCOUNT_TYPES.get(account_type, account_type)
    account = joined([_ACCOUNT_NAMES.get(account_type, ""), statement["ACCTID"]])
    draft.note_period(_date(statement["DTSTART"]), _date(statement["DTEND"]))
    entries = _corrected([block for block in statement.children if block.tag == "STMTTRN"], draft)
    unsigned = not any("-" in entry["TRNAMT"] for entry in entries)
    for entry in entries:
        draft.currencies.add(currency_code(statement["CURDEF"]))
        _read_entry(entry, account, _ACCOUNT_KINDS.get(account_type), draft, unsigned=unsigned)
    # OFC requires a balance, and banks that have none to give write zero.
    if ledger := _amount(statement["LEDGER"]):
        draft.note_balance(account, _date(statement["DTEND"]), ledger)
    for block in statement.children:
        if block.tag == "LEDGERBAL":
            draft.note_balance(account, _date(block["DTASOF"]), _amount(block["BALAMT"]))
        elif block.tag in _NOT_COUNTED:
            draft.skip(block.line, _NOT_COUNTED[block.tag])


def _corrected(entries: list[_Block], draft: StatementDraft) -> list[_Block]:
    """An entry with a CORRECTFITID deletes or replaces an earlier one, of this file or of another."""
    corrected = {entry["CORRECTFITID"] for entry in entries if entry["CORRECTFITID"]}
    kept = []
    for entry in entries:
        if entry["CORRECTFITID"] and entry["CORRECTACTION"].upper() == "DELETE":
            draft.skip(entry.line, "opération annulée")
        elif entry["FITID"] in corrected and entry["FITID"] != entry["CORRECTFITID"]:
            draft.skip(entry.line, "opération corrigée par la banque")
        else:
            kept.append(entry)
    draft.withdrawn += sorted(corrected - {entry["FITID"] for entry in kept})
    return kept


def _read_entry(
    entry: _Block, account: str, kind: AccountKind | None, draft: StatementDraft, *, unsigned: bool
) -> None:
    stamp = entry["DTPOSTED"] or entry["DTUSER"] or entry["DTAVAIL"]
    date, amount = _date(stamp), _amount(entry["TRNAMT"])
    if date is None or amount is None:
        draft.reject(entry.line, unreadable_amount(entry["TRNAMT"]) if date else unreadable_date(stamp))
        return
    if unsigned and amount and entry["TRNTYPE"].upper() in _MONEY_OUT | _OFC_MONEY_OUT:
        amount = -amount
        draft.warn("Les montants de ce fichier n'ont pas de signe : leur sens vient du type de chaque opération.")
    # Unlike ORIGCURRENCY, CURRENCY says that the amount was not converted.
    if "CURRENCY" in entry.values:
        draft.currencies.add(currency_code(entry["CURSYM"]))
    label = joined([entry["NAME"], entry["EXTDNAME"], entry["MEMO"].strip(".")])
    label = label or joined([entry["TRNTYPE"], entry["CHECKNUM"] or entry["CHKNUM"]])
    draft.add(entry.line, Transaction(date, amount, label, account, account_kind=kind, bank_id=entry["FITID"]))


def _date(stamp: str) -> dt.date | None:
    return readings(stamp[:8] if stamp[:8].isdecimal() else stamp[:10]).dmy


def _amount(text: str) -> Decimal | None:
    """The last separator is the decimal mark."""
    amount = written(text)
    return amount.with_comma if text.rfind(",") > text.rfind(".") else amount.with_dot
