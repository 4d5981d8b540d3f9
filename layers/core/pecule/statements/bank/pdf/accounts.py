"""Whose account a table is, from the lines above it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pecule.statements.bank.identity import kind_of_account
from pecule.statements.bank.labels import joined
from pecule.statements.bank.pdf.lines import PrintedLine
from pecule.statements.bank.tabular.titles import account_name, read_titles
from pecule.statements.tables.rows import Row

# The likeliest first.
_NUMBERS = (
    re.compile(
        r"(?i:\b(?:(?:euro)?compte|cpte?|livret|ccp|c/c|ldds?|lep|pel|cel|plan|account)\b[^\d]{0,60}?"
        r"(?:\bn ?[°ºo]|num[ée]ro|number|:)|^n ?[°º]|\b(?:num[ée]ro|n ?[°º]) d[eu] compte|\bcompte(?= \d{7}))[\s.:]*"
        r"(?P<number>\d(?:[ .-]?(?:\d|[A-Z](?![A-Za-z]))){6,26})(?![\d,/])"
    ),
    re.compile(r"\b(?P<number>FR ?\d\d(?: ?[A-Z\d]){23}|[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?\d{1,3})?)\b"),
    re.compile(r"\b(?P<number>\d{5}\s\d{5}\s[A-Z\d]{11}(?:\s\d\d)?)\b"),
)
_FRENCH = re.compile(r"(?:FR\d\d)?\d{10}(?P<account>[A-Z\d]{11})(?:\d\d)?")
_INITIALS = re.compile(r"\b(?:[A-Z]\.){2,}")
_HEADING = re.compile(r"(?:relev[ée]|extrait) (?:de |du )?(?:votre )?(?P<subject>[^\t]+)", re.IGNORECASE)
_BANKS_STAFF = re.compile(r"conseill|direct(?:eur|rice)|charg[ée]|m[ée]diateur|interlocuteur", re.IGNORECASE)
_LONGEST = 300
# How far above its number an account's name may stand alone.
_LINES_ABOVE = 2


class _Mention(NamedTuple):
    text: str
    number: str
    # Of its pattern among `_NUMBERS`.
    rank: int


def account_in(titles: Sequence[PrintedLine]) -> str:
    """The one named nearest to the table: a first page may list them all."""
    texts = [_INITIALS.sub(lambda found: found[0].replace(".", ""), line.text[:_LONGEST]) for line in titles]
    # In a summary, a product's name is followed by its two balances and its two totals.
    products = [line.text[:_LONGEST] for line in titles if len(line.figures) == 4]
    mentions = _mentions(texts)
    if not mentions:
        return ""
    chosen = min(mentions, key=lambda mention: mention.rank)
    # The nearest may be an IBAN, which tells which of the accounts listed above it is meant.
    for mention in mentions:
        if mention.rank == chosen.rank and mentions[0].number.endswith(mention.number):
            chosen = mention
            break
    position = texts.index(chosen.text)
    above = texts[max(position - _LINES_ABOVE, 0) : position]
    bare_names = [text for text in above if account_name(text) == text]
    return joined([_name([chosen.text, *products[:1], *bare_names], texts), chosen.number])


def product_account(name: str, first_account: str) -> str:
    """A product that follows the account in one summary has no number of its own, and holds money set aside."""
    number = first_account.rpartition(" ")[2]
    if kind_of_account(name):
        return joined([name, number])
    return joined(["Épargne", name, number])


def _mentions(texts: Sequence[str]) -> list[_Mention]:
    """The nearest to the table first."""
    mentions = []
    for text in reversed(texts):
        for rank, pattern in enumerate(_NUMBERS):
            if found := pattern.search(text):
                mentions.append(_Mention(text, _as_exports_write_it(found["number"]), rank))
    return mentions


def holder_in(titles: Sequence[PrintedLine]) -> str:
    rows: list[Row] = []
    staff_lefts: list[float] = []
    for line in titles[:60]:
        openers = [word for word in line.words if word.opens_cell]
        cells, lefts = [], []
        for opener, cell in zip(openers, line.text.split("\t"), strict=False):
            # The adviser's name stands beside or under their title.
            if _BANKS_STAFF.search(cell):
                lefts.append(opener.left)
            elif not any(-5 < opener.left - left < 150 for left in [*lefts, *staff_lefts]):
                cells.append(cell)
        rows.append(Row(line.number, tuple(cells)))
        staff_lefts = lefts
    return read_titles(rows).holder


def _name(own: Sequence[str], texts: Sequence[str]) -> str:
    """From the account's own lines or the document's heading. Elsewhere, « Livret A » may be an advertisement."""
    headings = [found["subject"] for found in map(_HEADING.match, texts) if found]
    for candidate in (*own, *headings):
        if name := account_name(candidate.replace("\t", ";")):
            return name
    return ""


def _as_exports_write_it(number: str) -> str:
    """A French IBAN or RIB gives the account's own number."""
    plain = re.sub(r"[\s.-]", "", number)
    found = _FRENCH.fullmatch(plain)
    return found["account"] if found else plain
