"""SWIFT MT940, as the mt940 library parses it."""

import datetime as dt
import logging
import re
from collections.abc import Iterator, Mapping
from typing import Any

from mt940.models import Transactions

from pecule.errors import UnreadableInputError
from pecule.ledger.transactions import Transaction
from pecule.money import MAX_AMOUNT
from pecule.statements.bank.draft import StatementDraft
from pecule.statements.bank.formats.balanced import StatedBalance, note_balanced
from pecule.statements.bank.labels import joined
from pecule.statements.tables.currencies import currency_code
from pecule.statements.tables.limits import MAX_ROWS, within

_STATEMENT_START = re.compile(r"^(?=:20:)", re.MULTILINE)
_ENVELOPE = re.compile(r"^-?\}.*$|^\{1:.*\{4:", re.MULTILINE)
_FRENCH_ACCOUNT = re.compile(r"\d{5}/\d{5}/(\w{11})")
# Structured details are a run of `/CODE/value`. Some values are names or words, and the others references.
_WORDED = ("LIB", "NAME", "ORDP", "BENM", "REMI", "USTD", "ULTC", "ULTD", "NPY", "NBE", "LCC", "LC2")
_REFERENCES = ("EREF", "MARF", "PREF", "CSID", "IBAN", "BIC", "TRTP", "TRCD", "PURP", "ISDT", "RTRN", "ADDR", "RCN")
_CODE = re.compile(rf"/({'|'.join([*_WORDED, *_REFERENCES])})(?=/)")
_LINE_WIDTH = 65
_LONGEST_LINE = 2000
# A debit, or the reversal of a credit.
_MONEY_OUT = {"D", "RC"}
_STRUCTURED = ("applicant_name", "purpose", "additional_purpose", "posting_text")
_FAILURES = (RuntimeError, ValueError, ArithmeticError, LookupError, TypeError, AttributeError, AssertionError)

# The library logs the lines that it cannot parse, and they are a household's.
logging.getLogger("mt940").addHandler(logging.NullHandler())
logging.getLogger("mt940").propagate = False


def read_mt940(text: str, draft: StatementDraft) -> None:
    within(text.count(":61:"), draft.max_rows, "opérations")
    within(text.count("\n"), 4 * MAX_ROWS, "lignes")
    within(max(map(len, text.split("\n"))), _LONGEST_LINE, "caractères sur une ligne")
    draft.layout = "mt940"
    line = 1
    for part in _STATEMENT_START.split(_ENVELOPE.sub("", text)):
        if ":60" in part or ":61:" in part or part.startswith(":20:"):
            _read_statement(part, line, draft)
        line += part.count("\n")


def _read_statement(text: str, first_line: int, draft: StatementDraft) -> None:
    damaged = UnreadableInputError(
        f"Ce fichier MT940 est endommagé ou tronqué, à partir de la ligne {first_line}. Téléchargez-le de nouveau."
    )
    parsed = Transactions()
    try:
        entries = [entry.data for entry in parsed.parse(text) if "amount" in entry.data]
    except _FAILURES:
        raise damaged from None
    opening, closing = _balance(parsed.data, "opening"), _balance(parsed.data, "closing")
    lines = list(_entry_lines(text, first_line))
    if closing.amount is None or len(lines) != len(entries):
        raise damaged
    if any(abs(entry["amount"].amount) > MAX_AMOUNT for entry in entries):
        raise damaged
    account = _account(parsed.data.get("account_identification") or "", parsed.currency or "")
    draft.currencies.add(currency_code(parsed.currency or ""))
    transactions = [_transaction(entry, account) for entry in entries]
    for line, transaction in zip(lines, transactions, strict=True):
        draft.add(line, transaction)
    note_balanced(account, opening, transactions, closing, draft)


def _account(written: str, currency: str) -> str:
    """French banks write their code, the branch's, the account's number and its currency."""
    number = written.strip().removesuffix(currency).rstrip("/ ")
    if found := _FRENCH_ACCOUNT.fullmatch(number):
        return found[1]
    return joined([number])


def _entry_lines(text: str, first_line: int) -> Iterator[int]:
    for number, line in enumerate(text.split("\n"), first_line):
        if line.startswith(":61:"):
            yield number


def _balance(data: Mapping[str, Any], end: str) -> StatedBalance:
    for key in (f"final_{end}_balance", f"intermediate_{end}_balance", f"{end}_balance"):
        if balance := data.get(key):
            return StatedBalance(_plain(balance.date), balance.amount.amount)
    return StatedBalance()


def _transaction(entry: Mapping[str, Any], account: str) -> Transaction:
    amount = abs(entry["amount"].amount)
    if entry["status"].upper() in _MONEY_OUT:
        amount = -amount
    date = _plain(entry.get("entry_date") or entry["date"])
    return Transaction(date, amount, _label(entry), account, bank_id=(entry.get("bank_reference") or "").strip())


def _label(entry: Mapping[str, Any]) -> str:
    details = ""
    for line in (entry.get("transaction_details") or "").split("\n"):
        # A full line was cut wherever it ended, even inside a word.
        details += line if len(line) == _LINE_WIDTH else f"{line} "
    parts = [entry.get(key) or "" for key in _STRUCTURED]
    label = joined([*parts, *_worded(details)])
    return label or joined([entry.get("extra_details") or entry.get("customer_reference") or ""])


def _worded(details: str) -> list[str]:
    before, *coded = _CODE.split(details)
    parts = [before]
    for code, value in zip(coded[::2], coded[1::2], strict=True):
        if code in _WORDED:
            parts.append(value.strip("/ "))
    return parts


def _plain(date: dt.date) -> dt.date:
    return dt.date(date.year, date.month, date.day)
