"""Columns told from their cells, when no header names them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import pairwise, permutations
from statistics import median

from pecule.money import ZERO
from pecule.statements.bank.tabular.vocabulary import MONEY, direction
from pecule.statements.tables.amounts import is_amount, written
from pecule.statements.tables.dates import fits_date_column, is_date
from pecule.statements.tables.rows import Row

# The text columns of an unnamed layout, the richest first. A row's label is the first that it fills.
TEXTS = ("text_1", "text_2", "text_3", "text_4")

_ALSO_DIRECTIONS = ("kind", "category", "parent_category", "subcategory")
_SAMPLE = 300
_MAX_MONEY_COLUMNS = 4
_MANY_TIMES_MORE = 3
_LIKE_MONEY = re.compile(r"^[-+−(]|[.,]\d\d?(?!\d)|[€$£]")
_LETTER = re.compile(r"[^\W\d_]")


def guess_date_column(rows: Sequence[Row]) -> int | None:
    """The first of those with the most dates, give or take a few bad cells."""
    counts = Counter(index for row in rows[:_SAMPLE] for index, cell in enumerate(row.cells) if is_date(cell))
    most = max(counts.values(), default=0)
    return min((index for index, count in counts.items() if count >= 0.8 * most), default=None)


def guess_columns(rows: Sequence[Row], known: Mapping[str, int]) -> dict[str, int]:
    """`known`, with the money, its direction and the texts where they are missing and the cells leave no doubt."""
    sample = [row for row in rows[:_SAMPLE] if fits_date_column(row.cell(known["date"]))]
    width = max((len(row.cells) for row in sample), default=0)
    cells = {index: [row.cell(index) for row in sample] for index in range(width)}
    columns = dict(known)
    # A column headed « C » or « Sens » that holds numbers gives no direction.
    if _is_numeric(cells.get(columns.get("direction", -1), [])):
        del columns["direction"]
    if "direction" not in columns and (index := _direction(cells, known)) is not None:
        columns = {
            meaning: other for meaning, other in columns.items() if other != index or meaning in _ALSO_DIRECTIONS
        }
        columns["direction"] = index
    if "account_number" in columns and _is_counterparty(cells.get(columns["account_number"], []), columns):
        del columns["account_number"]
    free = {index: texts for index, texts in cells.items() if index not in columns.values()}
    if not any(meaning in columns for meaning in MONEY):
        columns |= _money_and_balance(cells, free, columns.get("balance"))
    elif not columns.keys() & {"amount", "net"}:
        columns |= _other_side(cells, free, columns)
    if not columns.keys() & {"payee", "label", "detail"}:
        wealth = {index: _wealth(texts) for index, texts in free.items() if index not in columns.values()}
        columns |= zip(TEXTS, sorted(filter(wealth.get, wealth), key=lambda index: -wealth[index]), strict=False)
    return columns


def _direction(cells: Mapping[int, list[str]], known: Mapping[str, int]) -> int | None:
    for index, texts in cells.items():
        # A payment service, which gives amounts net of its fee, calls a sale a « charge ».
        if "net" in known and "charge" in map(str.casefold, texts):
            continue
        signs = [direction(text) for text in texts]
        is_money = any(known.get(meaning) == index for meaning in MONEY)
        # « RETRAIT » and « VIREMENT RECU » can be whole labels.
        is_the_label = [known[meaning] for meaning in ("payee", "label", "detail") if meaning in known] == [index]
        if not is_money and not is_the_label and -1 in signs and sum(map(bool, signs)) > len(signs) / 2:
            return index
    return None


def _is_counterparty(numbers: list[str], known: Mapping[str, int]) -> bool:
    """N26 heads the other side's IBAN « Account number ». Every row has an account of its own; not all have that."""
    return not all(numbers) or ("payee" in known and "account" not in known and len(set(numbers)) > 1)


def _money_and_balance(
    cells: Mapping[int, list[str]], free: Mapping[int, list[str]], named_balance: int | None
) -> dict[str, int]:
    """The cells outrank the header: a column called « Solde … » may be what moves the true balance."""
    if named_balance is not None and named_balance in cells:
        columns = _money({**free, named_balance: cells[named_balance]})
        if "balance" in columns:
            return columns
    return _money(free)


def _money(free: Mapping[int, list[str]]) -> dict[str, int]:
    numeric = {index: texts for index, texts in free.items() if _is_numeric(texts) and any(map(_roughly, texts))}
    likely = {index: texts for index, texts in numeric.items() if any(map(_LIKE_MONEY.search, texts))} or numeric
    likely |= _filling_the_gaps(likely, numeric)
    if len(likely) > _MAX_MONEY_COLUMNS:
        return {}
    values = {index: [_roughly(text) for text in texts] for index, texts in likely.items()}
    columns = {}
    balances: list[Decimal] = []
    if (balance := _running_balance(values)) is not None:
        columns["balance"] = balance
        balances = values.pop(balance)
    if len(values) == 1:
        return columns | {"amount": min(values)}
    one_sided = all(min(column) >= 0 or max(column) <= 0 for column in values.values())
    if len(values) == 2 and one_sided and not any(all(pair) for pair in zip(*values.values(), strict=True)):
        debit, credit = sorted(values, key=lambda index: (min(values[index]) >= 0, index))
        if _times_raised(balances, values[debit]) > _times_raised(balances, values[credit]):
            return columns | {"debit": credit, "credit": debit}
        if balances or not _looks_reversed(values[debit], values[credit]):
            return columns | {"debit": debit, "credit": credit}
    return {}


def _filling_the_gaps(money: Mapping[int, list[str]], numeric: Mapping[int, list[str]]) -> dict[int, list[str]]:
    """Round sums do not look like money, but they do where they stand exactly in another column's gaps."""
    gaps = [[not text for text in texts] for texts in money.values()]
    return {index: texts for index, texts in numeric.items() if list(map(bool, texts)) in gaps}


def _times_raised(balances: list[Decimal], amounts: list[Decimal]) -> int:
    """How often a column's amount raises the balance, less how often it lowers it, whichever way the rows run."""
    times = 0
    for (before, first), (after, second) in pairwise(zip(balances, amounts, strict=False)):
        step = after - before
        if step and step in (abs(second), -abs(first)):
            times += 1
        if step and step in (-abs(second), abs(first)):
            times -= 1
    return times


def _looks_reversed(debits: list[Decimal], credits: list[Decimal]) -> bool:
    """Banks put debits first. A household's own sheet may start with its pay: a few large sums, then many small."""
    paid, received = [amount for amount in debits if amount], [amount for amount in credits if amount]
    if min(paid) < 0 or len(received) < _MANY_TIMES_MORE * len(paid):
        return False
    return median(paid) > median(received)


def _other_side(
    cells: Mapping[int, list[str]], free: Mapping[int, list[str]], known: Mapping[str, int]
) -> dict[str, int]:
    """Beside a lone debit or credit column, the one that holds an amount exactly where it holds none."""
    for side, other in permutations(("debit", "credit")):
        if side in known and other not in known and known[side] in cells:
            gaps = [not _roughly(text) for text in cells[known[side]]]
            for index, texts in free.items():
                if any(gaps) and gaps == [bool(_roughly(text)) for text in texts]:
                    return {other: index}
    return {}


def _is_numeric(texts: list[str]) -> bool:
    filled = [text for text in texts if text]
    return sum(is_amount(text) and not is_date(text) for text in filled) > 0.6 * len(filled)


def _roughly(text: str) -> Decimal:
    amount = written(text)
    return amount.with_dot or amount.with_comma or ZERO


def _running_balance(values: Mapping[int, list[Decimal]]) -> int | None:
    """The column that moves, from row to row, by the amounts of another."""
    steps: Counter[int] = Counter()
    for balance, amount in permutations(values, 2):
        for (before, first), (after, second) in pairwise(zip(values[balance], values[amount], strict=True)):
            if before and after and after != before and abs(after - before) in {abs(first), abs(second)}:
                steps[balance] += 1
    return next((index for index, count in steps.most_common(1) if 2 * count >= len(values[index]) - 1), None)


def _wealth(texts: list[str]) -> float:
    """Labels are long and varied, where a column of types repeats a few words."""
    words = [text for text in texts if _LETTER.search(text) and not is_date(text)]
    distinct = set(words)
    return sum(map(len, distinct)) * len(distinct) / len(words) if words else 0
