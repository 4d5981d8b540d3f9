"""What the lines above a table say: the account, its holder, its currency, its balance and the period."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from pecule.statements.bank.labels import joined, tidy, unescaped
from pecule.statements.tables.amounts import written
from pecule.statements.tables.currencies import currency_named_in
from pecule.statements.tables.dates import is_date
from pecule.statements.tables.rows import Row
from pecule.statements.tables.summaries import is_closing_balance, is_opening_balance
from pecule.statements.tables.table import MAX_TITLE_ROWS
from pecule.text import fold

_NUMBER = re.compile(
    r"(?:^|;)(?P<masked>[*xX]{3,} ?\d{3,5})(?:;|$)|^(?P<bare>\d{10,16});"
    r"|\b(?P<iban>[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?)\b"
    r"|(?i:\bn[°º]|\bno\b|\bcompte|\bcpt|\br\.?i\.?b|\baccount(?: number| no)?)[ .:;#]*"
    r"(?P<named>[\d*][\d*X .-]{4,30}\d(?:[A-Z]\d*)?)(?![\d/,])"
)
_NAME = re.compile(
    r"(?:nom du compte|intitul[ée] du compte|account name)[ :;]+(?P<named>[^;]+)"
    r"|\b(?P<kind>livret(?: [\w'’-]+){1,3}?(?= n[°ºo]| ?[;(:\d]|$)|livret|ldds?|lep|pel|cel|pea|ccp|cchq"
    r"|compte (?:courant|joint|(?:de )?ch[èe]ques?|de d[ée]p[ôo]t|[àa] vue|(?:d['’])?[ée]pargne)"
    r"|plan (?:d['’])?[ée]pargne \w+|cr[ée]dit immobilier|(?:savings|checking|current) account)\b",
    re.IGNORECASE,
)
_HOLDER = re.compile(
    r"\b(?:titulaire(?:s|\(s\))?(?: du compte)?|nom du client|account holder)[ :;]+(?P<named>[^;]+)"
    r"|(?:^|[; ])(?P<titled>(?:m|mr|mme|mlle|monsieur|madame)\.? [^;\d]+?)(?: - [^;]*| ?\([^;]*)?(?:;|$)",
    re.IGNORECASE,
)
_CARD = re.compile(
    r"\b(?:carte|card|cb|visa|mastercard)\b[^;\d]{0,40};?"
    r"(?:[\d ]{0,9}[x*•][x*• -]{0,18}|(?:\d{4} ){3})\d{0,4}?(\d{3,4})\b",
    re.IGNORECASE,
)
_ACCOUNTS_OWN_ROWS = re.compile(r"\bsolde\b|op[ée]rations du compte", re.IGNORECASE)
_AT_THE_END = re.compile(r"\b(?:fin|final|cl[ôo]ture|nouveau|closing|ending|end)\b", re.IGNORECASE)
_DOWNLOADED = re.compile(
    r"^(?:t[ée]l[ée]charg|export|[ée]dit[ée]|download)[^;\d]*;?(?P<date>\d[\d/.-]{7,9});?$", re.IGNORECASE
)
_DATE = re.compile(r"\b(?:\d\d?[/.-]\d\d?[/.-]\d\d(?:\d\d)?|\d{4}-\d\d-\d\d|\d\d? [^\W\d]{3,9}\.? \d{4})\b")
_PERIOD_START = re.compile(r"(?:du|de|from|date (?:de d[ée]but|from)|start date)\W*;", re.IGNORECASE)
_DATE_LINE = re.compile(r"^date(?: du solde)?[ :;]+(?P<date>[^;]+)$", re.IGNORECASE)
_CURRENCY_LINE = re.compile(r"devise|currency|monnaie|tenu en|solde|balance", re.IGNORECASE)
_ACCOUNT_ONLY = re.compile(r"[A-Z]{0,2}\d[\d ]{7,30}[A-Z]?")


@dataclass(frozen=True, slots=True)
class Titles:
    """Dates are text: the transactions settle their order."""

    account: str
    holder: str
    currency: str | None
    balance: Decimal | None
    balance_date: str
    # Whether an undated balance is said to be the one after the last row. Another may be the day of the download's.
    balance_is_final: bool
    opening: Decimal | None
    period: tuple[str, str]


class _BalanceLine(NamedTuple):
    amount: Decimal | None = None
    date: str = ""
    text: str = ""


def read_titles(rows: Sequence[Row]) -> Titles:
    lines = [[tidy(unescaped(cell)) for cell in row.cells[:20] if cell] for row in rows[-MAX_TITLE_ROWS:]]
    texts = [";".join(cells) for cells in lines]
    currencies = (currency_named_in(text) for text in texts if _CURRENCY_LINE.search(text) or _NUMBER.search(text))
    currency = next(filter(None, currencies), None)
    if card := _card(texts):
        # The number and the balance above it are those of the account that pays the card.
        holder = _first(_HOLDER, texts[::-1])
        return Titles(f"Carte {card}", holder, currency, None, "", False, None, _period(texts))
    closing = _balance(lines, _is_closing_line)
    opening = _balance(lines, _is_opening_line)
    is_final = bool(_AT_THE_END.search(closing.text))
    balance_date = closing.date
    if not balance_date and not is_final:
        balance_date = _first(_DATE_LINE, texts) or _first(_DOWNLOADED, texts)
    return Titles(
        joined([_first(_NAME, texts), _first(_NUMBER, texts).replace(" ", "")]),
        _first(_HOLDER, texts),
        currency,
        closing.amount,
        balance_date,
        is_final,
        opening.amount,
        _period(texts),
    )


def account_name(text: str) -> str:
    """`Livret A`, `Compte courant`."""
    return _first(_NAME, [text])


def is_account_number(text: str) -> bool:
    return bool(_ACCOUNT_ONLY.fullmatch(text))


def dates_in(text: str) -> list[str]:
    return [date for date in _DATE.findall(text) if is_date(date)]


def lone_amount(text: str) -> Decimal | None:
    """A balance has no column to settle `1,234`, and money has no third decimal."""
    amount = written(text)
    return max((value for value in amount[:2] if isinstance(value, Decimal)), key=abs, default=None)


def _first(pattern: re.Pattern[str], texts: Sequence[str]) -> str:
    found = next(filter(None, map(pattern.search, texts)), None)
    return found[found.lastgroup or 0] if found else ""


def _card(texts: Sequence[str]) -> str:
    """The last digits of the card whose rows follow. An account's own export may name its cards too."""
    for position in reversed(range(len(texts))):
        if found := _CARD.search(texts[position]):
            if _first(_NUMBER, texts[:position]) and any(map(_ACCOUNTS_OWN_ROWS.search, texts[position + 1 :])):
                return ""
            return found[1]
    return ""


def _balance(lines: Sequence[list[str]], is_wanted: Callable[[list[str]], bool]) -> _BalanceLine:
    for cells in lines:
        amounts = [amount for piece in _pieces(cells)[1:] if (amount := lone_amount(piece)) is not None]
        if amounts and is_wanted(cells):
            text = ";".join(cells)
            dates = dates_in(text)
            amount = -abs(amounts[-1]) if "debiteur" in fold(text) else amounts[-1]
            return _BalanceLine(amount, dates[-1] if dates else "", text)
    return _BalanceLine()


def _pieces(cells: list[str]) -> list[str]:
    return [piece.strip() for piece in re.split("[;:]", _DATE.sub(";", ";".join(cells))) if piece.strip()]


def _is_closing_line(cells: list[str]) -> bool:
    """`Solde au 06/03/2026 : 3 120,15 EUR`, or an account's summary that ends in its balance."""
    text = ";".join(cells)
    if dates_in(text) and len(cells) > 3 and _NUMBER.search(text) and lone_amount(cells[-1]) is not None:
        return True
    return any(map(is_closing_balance, _pieces(cells)))


def _is_opening_line(cells: list[str]) -> bool:
    return any(map(is_opening_balance, _pieces(cells)))


def _period(texts: Sequence[str]) -> tuple[str, str]:
    for text, following in zip(texts, [*texts[1:], ""], strict=False):
        dates = dates_in(f"{text};{following}" if _PERIOD_START.match(text) else text)
        if len(dates) > 1:
            return dates[0], dates[1]
    return "", ""
