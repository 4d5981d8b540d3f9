"""What each row moved the account by, whichever way its bank writes it."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import groupby

from pecule.money import ZERO
from pecule.statements.bank.conventions import is_savings_file, says_money_out
from pecule.statements.bank.draft import Flaw, StatementDraft, unreadable_amount
from pecule.statements.bank.labels import tidy
from pecule.statements.bank.tabular.vocabulary import MONEY, direction, is_card_repayment, is_refund
from pecule.statements.tables.cells import read_amounts
from pecule.statements.tables.currencies import currency_code, currency_named_in
from pecule.statements.tables.rows import Row
from pecule.statements.tables.table import Table

Column = list[Decimal | None]

_BLANKS = {"", "-", "–", "—", "--", "n/a", "N/A"}
_WHOLE = re.compile(r"[-+]?\d+")
_FRAGMENT = re.compile(r"\d\d?|\d{3}(?:\.\d+)?")
_SPLIT = Flaw("montant coupé en deux par le séparateur de colonnes")
_BOTH = Flaw("débit et crédit sur la même ligne")
_TYPES_OVER_SIGNS = "Ce fichier écrit les débits en positif : le sens de chaque opération est déduit de son type."
_NUMBERS = (*MONEY, "fee", "balance", "account", "account_number", "reference")
_MOSTLY = 0.8
_DEBITS_PER_REFUND = 3


class Movements:
    """`table` holds only dated, booked rows, so that a total has no say in how a column is read."""

    def __init__(self, table: Table, labels: Sequence[str], draft: StatementDraft, account: str) -> None:
        self._table, self._labels, self._draft = table, labels, draft
        self._account = account
        self._meanings = _money_columns(table.columns)
        # One file has one decimal mark, and a column of few amounts may not show it.
        amounts = read_amounts([cell for meaning in self._meanings for cell in table.column(meaning)])
        count = len(table.rows)
        self._values = {name: amounts.values[n * count : (n + 1) * count] for n, name in enumerate(self._meanings)}
        self._symbols = amounts.currencies
        # Known once the amounts are read.
        self.is_card = False

    def currencies(self) -> set[str]:
        """From the most explicit place that names any: `$` is also Canada's sign."""
        table = self._table
        stated = {currency_code(text) for text in {cell.text for cell in table.column("currency")}}
        in_header = {currency_named_in(table.header.cell(table.columns[meaning])) for meaning in self._meanings}
        return set(filter(None, stated)) or set(filter(None, in_header)) or set(self._symbols)

    def amounts(self) -> list[Decimal | Flaw]:
        match self._meanings:
            case ["debit", "credit"]:
                amounts = self._from_two_columns()
            case ["debit" | "credit" as side]:
                amounts = list(self._from_one_side(side))
            case _:
                amounts = self._from_one_column(self._meanings[0])
        if "fee" in self._values:
            fees = zip(amounts, self._from_one_side("fee"), strict=True)
            amounts = [amount + fee if fee and isinstance(amount, Decimal) else amount for amount, fee in fees]
        return [
            self._flaw(position, row) or (unreadable_amount("") if amount is None else amount)
            for position, (row, amount) in enumerate(zip(self._table.rows, amounts, strict=True))
        ]

    def _flaw(self, position: int, row: Row) -> Flaw | None:
        for meaning in self._meanings:
            index = self._table.columns[meaning]
            text = row.cell(index)
            if self._values[meaning][position] is None and text not in _BLANKS:
                return unreadable_amount(text)
            if self._is_split(row, index):
                return _SPLIT
        return None

    def _is_split(self, row: Row, index: int) -> bool:
        if not self._table.header.cells or not _may_be_split(row, index):
            return False
        return self._table.overflows(row) or index in self._spilling

    @cached_property
    def _spilling(self) -> set[int]:
        """The money columns whose neighbour has no numbers of its own, so that any there are the rest of an amount."""
        table = self._table
        meanings = {index: meaning for meaning, index in table.columns.items()}

        def spills(index: int) -> bool:
            if neighbour := meanings.get(index + 1):
                return neighbour not in _NUMBERS
            filled = (row for row in table.rows if row.cell(index + 1).isdecimal())
            return all(_may_be_split(row, index) and len(row.cell(index + 1)) == 2 for row in filled)

        return set(filter(spills, (table.columns[meaning] for meaning in self._meanings)))

    def _from_two_columns(self) -> list[Decimal | Flaw | None]:
        debits, credits = self._money_out(), self._values["credit"]
        # A card's export can write every credit as negative. Among positive credits, a negative one is taken back.
        credit_sign = 1 if 1 in _signs(credits) else -1
        return [_net(debit, credit, credit_sign) for debit, credit in zip(debits, credits, strict=True)]

    def _money_out(self) -> Column:
        """The debits, as positive amounts. The odd one with the other sign is a refund."""
        debits = self._values["debit"]
        signs = _signs(debits)
        usual = -1 if signs.get(-1, 0) > signs.get(1, 0) else 1
        debits = _times(debits, usual)
        odd = [label for label, value in zip(self._labels, debits, strict=True) if value and value < 0]
        if all(map(is_refund, odd)):
            return debits
        # Two exports put end to end can each have their own sign.
        runs = len(list(groupby(value > 0 for value in debits if value)))
        if _DEBITS_PER_REFUND * len(odd) <= signs[usual] and (runs > 2 or len(odd) == 1):
            self._draft.warn("Dans la colonne des débits, les montants de signe inverse sont comptés comme des avoirs.")
            return debits
        self._draft.warn(
            "La colonne des débits mêle des montants positifs et négatifs : tous sont comptés comme des sorties."
        )
        return [value and abs(value) for value in debits]

    def _from_one_side(self, meaning: str) -> Column:
        """A lone debit, credit or fee column: its usual sign is that side's, and the other sign undoes it."""
        signs = _signs(self._values[meaning])
        usually_positive = signs.get(1, 0) >= signs.get(-1, 0)
        return _times(self._values[meaning], 1 if usually_positive == (meaning == "credit") else -1)

    def _from_one_column(self, meaning: str) -> list[Decimal | Flaw | None]:
        values = self._values[meaning]
        signs = _signs(values)
        if "direction" in self._table.columns and self._direction_decides(signs):
            if -1 in signs:
                self._draft.warn(_TYPES_OVER_SIGNS)
            cells = self._table.column("direction")
            return [_directed(value, cell.text) for value, cell in zip(values, cells, strict=True)]
        credits, debits = signs.get(1, 0), signs.get(-1, 0)
        repaid = (label for label, value in zip(self._labels, values, strict=True) if value and value < 0)
        if credits > debits and any(map(is_card_repayment, repaid)):
            self._draft.warn("Ce relevé de carte écrit les achats en positif : les signes ont été inversés.")
            self.is_card = True
            return list(_times(values, -1))
        column = self._table.columns[meaning] + 1
        if credits > max(1, _MOSTLY * (credits + debits)) and not self._are_deposits(values):
            self._draft.warn(
                f"{'Presque tous' if debits else 'Tous'} les montants sont positifs, et comptés comme des entrées. "
                f"Si ce sont des dépenses, indiquez la colonne des débits (option --debit-column {column})."
            )
        return list(values)

    def _are_deposits(self, values: Column) -> bool:
        """A savings account often has nothing else, but a positive withdrawal shows that the signs are missing."""
        account = self._account or self._table.column("account")[0].text
        if not is_savings_file(account, self._draft.file_name):
            return False
        received = (label for label, value in zip(self._labels, values, strict=True) if value and value > 0)
        return not any(map(says_money_out, received))

    def _direction_decides(self, signs: Mapping[int, int]) -> bool:
        """Signed amounts speak for themselves, unless no debit among them is negative, as on a card's export."""
        if -1 not in signs:
            return True
        pairs = zip(self._table.column("direction"), self._values[self._meanings[0]], strict=True)
        debits = [value for cell, value in pairs if value and direction(cell.text) == -1]
        return bool(debits) and min(debits) > 0


def _may_be_split(row: Row, index: int) -> bool:
    return row.by_commas and bool(_WHOLE.fullmatch(row.cell(index)) and _FRAGMENT.fullmatch(row.cell(index + 1)))


def _money_columns(columns: Mapping[str, int]) -> list[str]:
    if "debit" in columns and "credit" in columns:
        return ["debit", "credit"]
    if "amount" in columns and "fee" in columns:
        return ["amount", "fee"]
    return [next(meaning for meaning in MONEY if meaning in columns)]


def _signs(values: Column) -> dict[int, int]:
    counts = {1: sum(value > 0 for value in values if value), -1: sum(value < 0 for value in values if value)}
    return {sign: count for sign, count in counts.items() if count}


def _times(values: Column, sign: int) -> Column:
    return [value * sign if value else value for value in values]


def _net(debit: Decimal | None, credit: Decimal | None, credit_sign: int) -> Decimal | Flaw | None:
    if debit is None and credit is None:
        return None
    if debit and credit:
        return _BOTH
    if debit:
        return -debit
    return credit * credit_sign if credit else ZERO


def _directed(value: Decimal | None, text: str) -> Decimal | Flaw | None:
    if not value:
        return value
    if sign := direction(text):
        return sign * abs(value)
    return Flaw(f"ni débit ni crédit : « {tidy(text)[:40]} »")
