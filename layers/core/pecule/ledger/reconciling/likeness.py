"""Whether two spellings stand for one label, one account number or one series of files."""

import re
from functools import lru_cache

from pecule.ledger.categorising.labels import read_label
from pecule.text import fold

SHORTEST_WORD = 3
# Fewer characters, as in `****4417`, can belong to two accounts.
SHORTEST_NUMBER = 6
# A whole IBAN holds the account's number somewhere in its middle.
IBAN_LENGTH = 16

_NUMBER = re.compile(r"[0-9][0-9A-Z]{2,}")
_IBAN = re.compile(r"\b[A-Z]{2}[0-9]{2}(?: ?[0-9A-Z]{4}){3,7}(?: ?[0-9A-Z]{1,3})?\b")
_ANY_EXPORT = re.compile(
    r"exports?|historique|(historique)?operations?|releves?|transactions?|mouvements?|telechargement|download"
    r"|statements?|accounts?|comptes?|csv|file|fichier|d[eu]s?|au"
)
_ANY_SAVINGS = frozenset({"livret", "epargne", "savings"})
_LONG_NUMBER = re.compile(r"[0-9]{4,}")
_BETWEEN_DATES = re.compile(r"(?<=[0-9])[ _-]?(?:[aà]|au|to)[ _-]?(?=[0-9])", re.IGNORECASE)
_MONTH_OR_COPY = re.compile(
    r"janv?(ier|uary)?|fevr?(ier)?|feb(ruary)?|mar(s|ch)?|avr(il)?|apr(il)?|ma[iy]|juin|june?|juil(let)?|july?|aout"
    r"|aug(ust)?|sept?(emb(re|er))?|oct(ob(re|er))?|nov(emb(re|er))?|dec(emb(re|er))?|copie|copy"
)


@lru_cache(maxsize=1 << 14)
def labels_agree(one: str, other: str) -> bool:
    """One names its payee in a word that the other holds too, or cuts short."""
    if fold(one) == fold(other):
        return True
    return _names_payee_of(one, other) or _names_payee_of(other, one)


def are_one_card_payment(label: str, other: str) -> bool:
    return "card" in (read_label(label).channel, read_label(other).channel) and labels_agree(label, other)


def _names_payee_of(label: str, other: str) -> bool:
    words = [word for word in read_label(other).payee.split() if len(word) >= SHORTEST_WORD]
    return bool(words) and any(word.startswith(words[0]) for word in read_label(label).words)


@lru_cache(maxsize=1024)
def number_in(name: str) -> str:
    """`CCHQ 00012345678` gives `12345678`, and an IBAN loses its spaces."""
    name = name.upper()
    if iban := _IBAN.search(name):
        return iban[0].replace(" ", "")
    return str(max((number.lstrip("0") for number in _NUMBER.findall(name)), key=len, default=""))


def same_number(one: str, other: str) -> bool:
    """A CSV says `CCHQ 00012345678`, an OFX `12345678`, and a CAMT the whole IBAN."""
    shorter, longer = sorted((number_in(one), number_in(other)), key=len)
    if len(shorter) < SHORTEST_NUMBER:
        return False
    return longer.endswith(shorter) or (len(longer) >= IBAN_LENGTH and shorter in longer)


def numbers_may_agree(one: str, other: str) -> bool:
    """Also a masked number beside a whole one, or a number beside a name."""
    shorter, longer = sorted((number_in(one), number_in(other)), key=len)
    return bool(longer) and shorter in longer


@lru_cache(maxsize=1024)
def file_family(file: str) -> str:
    """`Livret mars 2026 (2).csv` gives `livret`."""
    words = re.findall(r"[a-z]+", fold(_stem(file)))
    return " ".join(word for word in words if not _MONTH_OR_COPY.fullmatch(word))


@lru_cache(maxsize=1024)
def telling_words(family: str) -> frozenset[str]:
    return frozenset(word for word in family.split() if not _says_nothing(word))


def name_two_accounts(file: str, other: str) -> bool:
    """`livret-lea.csv` and `livret-tom.csv` do. `livret.csv` beside `livret-lea.csv` or `epargne.csv` does not."""
    ours, theirs = (telling_words(file_family(name)) - _ANY_SAVINGS for name in (file, other))
    return bool(ours - theirs and theirs - ours)


def name_from_file(file: str) -> str:
    """`export_crédit_mutuel_du_2026-03.csv` gives `Crédit mutuel`, and `export (2).csv` gives `Compte`."""
    words = re.findall(r"[^\W_]+", _LONG_NUMBER.sub(" ", _stem(file)))
    telling = [word for word in words if not _says_nothing(fold(word))]
    if all(len(word) == 1 for word in telling):
        return "Compte"
    name = " ".join(words[words.index(telling[0]) : words.index(telling[-1]) + 1])
    return name[0].upper() + name[1:]


def _stem(file: str) -> str:
    return _BETWEEN_DATES.sub(" ", file.rpartition(".")[0] or file)


def _says_nothing(word: str) -> bool:
    stem = word.rstrip("0123456789")
    return not stem or bool(_ANY_EXPORT.fullmatch(stem) or _MONTH_OR_COPY.fullmatch(stem))
