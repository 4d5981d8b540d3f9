"""What the lines above a table say: the account, its holder, its currency, its balance and the period."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from pecule.statements.bank.labels import joined, tidy, unescaped
from pecule.statements.tables.amounts import written
from pecule.statements.tables.currencies import currency_named_in
from pecule.statements.tables.dates import is_date
from pecule.statements.tables.rows import Row
from pecule.statements.tables.summaries import is_closing_balance
from pecule.statements.tables.table import MAX_TITLE_ROWS

_NUMBER = re.compile(
    r"(?:^|;)(?P<masked>[*xX]{3,} ?\d{3,5})(?:;|$)|^(?P<bare>\d{10,16});"
    r"|\b(?P<iban>[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?)\b"
    r"|(?i:\bn[°º]|\bno\b|\bcompte|\bcpt|\br\.?i\.?b|\baccount(?: number| no)?)[ .:;#]*"
    r"(?P<named>[\d*][\d*X .-]{4,30}\d(?:[A-Z]\d*)?)(?![\d/,])"
)
_NAME = re.compile(
    r"(?:nom du compte|intitul[ée] du compte|account name)[ :;]+(?P<named>[^;]+)"
    r"|\b(?P<kind>livret(?: [\w'’-]+){1,3}?(?= n[°ºo]| ?[;(:\d]|$)|livret|ldds?|lep|pel|cel|ccp|cchq"
    r"|compte (?:courant|joint|(?:de )?ch[èe]ques?|de d[ée]p[ôo]t|[àa] vue|(?:d['’])?[ée]pargne)"
    r"|plan (?:d['’])?[ée]pargne \w+|cr[ée]dit immobilier|(?:savings|checking|current) account)\b",
    re.IGNORECASE,
)
_HOLDER = re.compile(
    r"\b(?:titulaires?(?: du compte)?|nom du client|account holder)[ :;]+(?P<named>[^;]+)"
    r"|(?:^|;)(?P<titled>(?:m|mr|mme|mlle|monsieur|madame)\.? [^;\d]+)(?:;|$)",
    re.IGNORECASE,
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
    period: tuple[str, str]


def read_titles(rows: Sequence[Row]) -> Titles:
    lines = [[tidy(unescaped(cell)) for cell in row.cells[:20] if cell] for row in rows[-MAX_TITLE_ROWS:]]
    texts = [";".join(cells) for cells in lines]
    balance, balance_date = next(filter(None, map(_balance, lines)), (None, ""))
    currencies = (currency_named_in(text) for text in texts if _CURRENCY_LINE.search(text) or _NUMBER.search(text))
    return Titles(
        joined([_first(_NAME, texts), _first(_NUMBER, texts).replace(" ", "")]),
        _first(_HOLDER, texts),
        next(filter(None, currencies), None),
        balance,
        balance_date or _first(_DATE_LINE, texts),
        _period(texts),
    )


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


def _balance(cells: list[str]) -> tuple[Decimal, str] | None:
    """`Solde au 06/03/2026 : 3 120,15 EUR`, or an account's summary that ends in its balance."""
    text = ";".join(cells)
    dates = dates_in(text)
    pieces = [piece.strip() for piece in re.split("[;:]", _DATE.sub(";", text)) if piece.strip()]
    amounts = [amount for piece in pieces[1:] if (amount := lone_amount(piece)) is not None]
    if not amounts:
        return None
    summary = dates and len(cells) > 3 and _NUMBER.search(text) and lone_amount(cells[-1]) is not None
    if summary or any(map(is_closing_balance, pieces)):
        return amounts[-1], dates[-1] if dates else ""
    return None


def _period(texts: Sequence[str]) -> tuple[str, str]:
    for text, following in zip(texts, [*texts[1:], ""], strict=False):
        dates = dates_in(f"{text};{following}" if _PERIOD_START.match(text) else text)
        if len(dates) > 1:
            return dates[0], dates[1]
    return "", ""
