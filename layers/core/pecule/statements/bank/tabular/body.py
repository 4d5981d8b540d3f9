"""The rows under one header, sorted into transactions, balances and the rest."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from pecule.ledger.transactions import Transaction
from pecule.statements.bank.draft import Flaw, StatementDraft, unreadable_date
from pecule.statements.bank.labels import joined, tidy
from pecule.statements.bank.tabular.balances import BalanceRow, BalanceStep, note_balance_rows, note_running_balance
from pecule.statements.bank.tabular.guess import TEXTS
from pecule.statements.bank.tabular.money import Movements
from pecule.statements.bank.tabular.sections import has_amount
from pecule.statements.bank.tabular.titles import Titles, dates_in, is_account_number, lone_amount
from pecule.statements.bank.tabular.vocabulary import MONEY, why_not_booked
from pecule.statements.tables.rows import Row
from pecule.statements.tables.summaries import is_balance, is_opening_balance, is_total
from pecule.statements.tables.table import Table
from pecule.text import fold

_LABEL_PARTS = ("payee", "label", "detail")
_LAST_RESORTS = (*TEXTS, "kind", "note", "reference")
_CATEGORY_LEVELS = ("parent_category", "category", "subcategory")
# A reference with no word in it is a serial number, which would make every label different.
_WORD = re.compile(r"(?<!\S)[^\W\d_]{3,}(?![\w/-])")


@dataclass(slots=True)
class _Entry:
    row: Row
    date: dt.date
    label: str


class Body:
    def __init__(
        self, table: Table, titles: Titles, start: dt.date | None, end: dt.date | None, draft: StatementDraft
    ) -> None:
        self._table, self._titles, self._draft = table, titles, draft
        self._start, self._end = start, end
        self._balance_rows: list[BalanceRow] = []
        self._account = titles.account
        self._entries: list[_Entry] = []

    def read(self, dates: Sequence[dt.date | None]) -> None:
        follows_entry = False
        for row, date in zip(self._table.rows, dates, strict=True):
            label = self._label(row)
            if reason := self._why_skipped(row, date, label):
                self._draft.skip(row.line, reason)
                follows_entry = False
            elif date:
                self._entries.append(_Entry(row, date, label))
                follows_entry = True
            else:
                self._read_undated(row, label, follows_entry=follows_entry)
        self._add_transactions()
        days = [entry.date for entry in self._entries]
        note_balance_rows(self._balance_rows, days, self._start, self._end, self._draft)

    def _cell(self, row: Row, meaning: str) -> str:
        return row.cell(self._table.columns.get(meaning))

    def _label(self, row: Row) -> str:
        parts = [self._cell(row, meaning) for meaning in _LABEL_PARTS]
        if _WORD.search(reference := self._cell(row, "reference")):
            parts.append(reference)
        others = (self._cell(row, meaning) for meaning in _LAST_RESORTS)
        return joined(parts) or tidy(next((text for text in others if any(map(str.isalpha, text))), ""))

    def _why_skipped(self, row: Row, date: dt.date | None, label: str) -> str | None:
        if reason := why_not_booked(self._cell(row, "status")):
            return reason
        texts = [label] if date else row.cells
        if title := next(filter(is_balance, texts), None):
            stated = next(map(self._draft.date, dates_in(title)), None)
            self._keep_balance(row, stated or date, title)
            return "ligne de solde"
        if date and (number := self._number_beside_balance(row)):
            self._account = self._account or number
            self._keep_balance(row, date, "")
            return "ligne de solde"
        dated = bool(date) or self._cell(row, "date")[:1].isdecimal()
        if any(is_total(text, dated=dated) for text in texts):
            return "ligne de total"
        return None

    def _number_beside_balance(self, row: Row) -> str | None:
        """With no header, a row that holds only a date, an amount and an account's number is its balance."""
        if self._table.header.cells or len(row.cells) <= 3:
            return None
        filled = [cell for cell in row.cells if cell]
        return filled[2].replace(" ", "") if len(filled) == 3 and is_account_number(filled[2]) else None

    def _keep_balance(self, row: Row, date: dt.date | None, title: str) -> None:
        shown = {}
        for meaning in ("balance", *MONEY):
            if (amount := lone_amount(self._cell(row, meaning))) is not None:
                is_owed = meaning == "debit" or "debiteur" in fold(title)
                shown[meaning] = -abs(amount) if is_owed else amount
        if shown:
            # Of a debit and a credit, one may be a filler zero.
            amount = shown.get("balance", max(shown.values(), key=abs))
            opens = is_opening_balance(title)
            self._balance_rows.append(BalanceRow(self._account_of(row), date, amount, opens, len(self._entries)))

    def _read_undated(self, row: Row, label: str, *, follows_entry: bool) -> None:
        date_text = self._cell(row, "date")
        if has_amount(row, self._table.columns) or date_text[:1].isdecimal():
            self._draft.reject(row.line, unreadable_date(date_text))
        elif follows_entry and label and not date_text:
            entry = self._entries[-1]
            entry.label = joined([entry.label, label])
            self._draft.skip(row.line, f"suite du libellé de la ligne {entry.row.line}")
        else:
            self._draft.skip(row.line, "ligne sans date ni montant")

    def _account_of(self, row: Row) -> str:
        return _account(self._cell(row, "account"), self._cell(row, "account_number")) or self._account

    def _add_transactions(self) -> None:
        table = replace(self._table, rows=[entry.row for entry in self._entries])
        movements = Movements(table, [entry.label for entry in self._entries], self._draft, self._account)
        if self._entries:
            self._draft.currencies.update(movements.currencies() or [self._titles.currency])
        amounts = movements.amounts()
        steps: dict[str, list[BalanceStep]] = defaultdict(list)
        for entry, amount in zip(self._entries, amounts, strict=True):
            if isinstance(amount, Flaw):
                self._draft.reject(entry.row.line, amount)
                continue
            category = _category(*(self._cell(entry.row, level) for level in _CATEGORY_LEVELS))
            account = self._account_of(entry.row)
            transaction = Transaction(
                entry.date,
                amount,
                entry.label,
                account,
                category,
                holder=tidy(self._cell(entry.row, "holder")) or self._titles.holder,
                account_kind="card" if movements.is_card else None,
                bank_id=self._cell(entry.row, "bank_id"),
            )
            self._draft.add(entry.row.line, transaction)
            if "balance" in self._table.columns:
                steps[account].append(BalanceStep(entry.date, amount, lone_amount(self._cell(entry.row, "balance"))))
        for account, own_steps in steps.items():
            note_running_balance(account, own_steps, self._draft)


@lru_cache(maxsize=256)
def _account(name: str, number: str) -> str:
    return joined([name, number.replace(" ", "").lstrip("'")])


@lru_cache(maxsize=1024)
def _category(*levels: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(tidy, levels))))
