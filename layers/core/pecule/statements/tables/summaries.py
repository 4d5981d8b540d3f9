"""Rows that sum up others. The phrases are whole: « TOTAL » sells fuel, and a « solde de tout compte » is pay."""

import re

from pecule.text import fold

_WHEN = r"(?: (?:au|du|le|on|at|as of|as at))?(?: \d+ \w+(?: \d+)?)?(?: (?:en )?(?:eur|euros?|chf|gbp|usd))?"
_OPENING = (
    r"ancien solde(?: crediteur| debiteur)?|report(?: de)? solde|(?:opening|starting|beginning|previous) balance"
    r"|solde (?:initial|precedent|anterieur|reporte|d ouverture|de depart|(?:en |de |au )?debut(?: de)?(?: periode)?)"
    r"|(?:balance )?brought forward|balance at start(?: of period)?"
)
_CLOSING = (
    r"(?:nouveau )?solde(?: (?:crediteur|debiteur|comptable|final|actuel|du compte|de cloture|intermediaire))?"
    r"|solde (?:en |de )?fin(?: de)?(?: periode)?|dernier solde|(?:(?:closing|ending|final|account) )?balance"
    r"|(?:balance )?carried forward|balance at end(?: of period)?"
)
_IS_OPENING = re.compile(rf"(?:{_OPENING}){_WHEN}")
_IS_CLOSING = re.compile(rf"(?:{_CLOSING}){_WHEN}")
_IS_TOTAL = re.compile(
    r"sous total|subtotal|grand total|totaux|totals"
    r"|total (?:general|(?:des )?(?:operations|mouvements|debits?|credits?|depenses|recettes)|du mois|de la periode)"
)
_STARTS_AS_TOTAL = re.compile(r"(?:sous |sub|grand )?tota(?:l|ls|ux)\b|somme\b|sum\b")
_HINT = re.compile(r"solde|balance|forward|tota", re.IGNORECASE)
_LONGEST = 80


def is_balance(text: str) -> bool:
    return is_opening_balance(text) or is_closing_balance(text)


def is_opening_balance(text: str) -> bool:
    return _is(_IS_OPENING, text)


def is_closing_balance(text: str) -> bool:
    return _is(_IS_CLOSING, text)


def is_total(text: str, *, dated: bool) -> bool:
    return _is(_IS_TOTAL, text) if dated else bool(_STARTS_AS_TOTAL.match(fold(text[:_LONGEST])))


def _is(phrase: re.Pattern[str], text: str) -> bool:
    return len(text) <= _LONGEST and bool(_HINT.search(text) and phrase.fullmatch(fold(text)))
