"""The numbers of a question: sums, thresholds, ages in days and plain counts."""

from decimal import Decimal
from functools import partial
from typing import Any

from pecule.money import MAX_AMOUNT
from pecule.questions.query import Bound
from pecule.questions.sentence import Piece, Sentence


def _numbered(names: str, first: int = 1, step: int = 1) -> dict[str, int]:
    return {name: first + step * place for place, name in enumerate(names.split())}


_SPELT = (
    _numbered("two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen", 2)
    | _numbered("deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize", 2)
    | _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
    | _numbered("vingt trente quarante cinquante soixante", 20, 10)
    | {"vingts": 20, "hundred": 100, "cent": 100, "cents": 100, "mille": 1000}
)
_SCALES = {
    "k": 3, "thousand": 3, "grand": 3, "l": 5, "lakh": 5, "lakhs": 5, "lac": 5, "lacs": 5, "m": 6, "million": 6,
    "millions": 6, "cr": 7, "crore": 7, "crores": 7,
}  # fmt: skip
CURRENCY = "euros?|eur|e|balles?|boules|dollars?|usd|bucks|pounds?|quid|gbp|rupees?|rs|inr"
_SIGNS = {
    ">=": "at least|au moins|minimum|a partir de|no less than",
    "<=": "at most|au plus|maximum|max|no more than|pas plus de",
    ">": "(?:more|greater|larger|bigger|higher) than|over|above|exceeding|beyond|in excess of|(?:de |a )?plus de"
    "|au dessus de|au dela de|superieure?s? a|depassant|(?:qui )?depassent|depasse|plus (?:gros|grosses?|chers?) que",
    "<": "(?:less|smaller|lower|cheaper) than|under|below|(?:de |a )?moins de"
    "|(?:en|au) dessous de|inferieure?s? a|sous",
}
AMOUNT_WORDS = frozenset(
    [*_SPELT, *_SCALES, "superieur", "superieures", "inferieur", "inferieures", "dessus", "dessous"]
)
_NUMBER = r"(?P<number>\d+(?:\.\d+)?)"


def read_spelt_numbers(sentence: Sentence) -> None:
    # Alone, « sept » is September and « neuf » is new.
    spelt = "|".join(_SPELT)
    counted = f"(?= (?:derni|prochain|jours|semaines|mois|ans|plus|{CURRENCY}))"
    first = f"(?:(?:sept|neuf)(?:{counted}|(?= cent| mille))|(?!(?:sept|neuf)\\b)(?:{spelt}))"
    sentence.claim(rf"(?P<words>(?:a (?=hundred)|one (?=hundred))?{first}(?: (?:{spelt}))*)", _spelt_number)


def _spelt_number(parts: dict[str, str]) -> Piece:
    total = part = 0
    for word in parts["words"].split():
        value = _SPELT.get(word, 1)
        if value == 1000:
            total, part = total + max(part, 1) * 1000, 0
        elif value == 100:
            part = min(max(part, 1), 99) * 100
        elif value == 20 and part % 100 == 4:
            part += 76
        else:
            part += value
    return Piece(str(total + part), "")


def read_ages(sentence: Sentence) -> None:
    """`More than 30 days` is an age, where `over 30 days` alone could be a period."""
    unit = r"(?P<number>\d{1,4}|an?|one|une?) (?:plus )?(?P<unit>days?|jours?|j|weeks?|semaines?|months?|mois)"
    late = "late|overdue|past|old|behind|de retard"
    sentence.claim(rf"(?:(?:more|older|longer) than|beyond|(?:depuis |de )?plus d[e]?) {unit}", _age)
    sentence.claim(rf"(?:over |above )?{unit}(?: or more| plus)?(?= (?:{late}))", _age)
    sentence.claim(rf"(?:(?<=overdue )|(?<=late )|(?<=invoices ))(?:by (?:over )?|over ){unit}", _age)


def _age(parts: dict[str, str]) -> Piece:
    days = {"d": 1, "j": 1, "w": 7, "s": 7, "m": 30}[parts["unit"][0]]
    count = int(parts["number"]) if parts["number"].isdigit() else 1
    return Piece("AGE", "", number=Decimal(count * days))


def read_amounts(sentence: Sentence) -> None:
    # « 500 l'an dernier » and « 500 m'a coûté » hold no lakh and no million.
    scale = rf"(?P<scale>{'|'.join(_SCALES)})(?! (?:a|ont|an|annee)\b)"
    sentence.claim(rf"(?P<before>(?:{CURRENCY}) )?{_NUMBER}(?: {scale})?(?P<after> (?:{CURRENCY}))?", _amount)
    _read_ranges(sentence)
    for sign, words in _SIGNS.items():
        _read_bounds(sentence, sign, rf"(?:{words}) (?:the |les? )?(?:SUM|COUNT)")
    _read_bounds(sentence, ">=", r"(?:SUM|COUNT) (?:(?:or|and) (?:more|over|above)|(?:ou|et) plus|minimum)")
    _read_bounds(sentence, "<=", r"(?:SUM|COUNT) (?:(?:or|and) (?:less|under|below)|(?:ou|et) moins)")


def _amount(parts: dict[str, str]) -> Piece | None:
    number = Decimal(parts["number"]) * 10 ** _SCALES.get(parts.get("scale", ""), 0)
    if number > MAX_AMOUNT:
        return None
    is_count = parts.keys() == {"number"} and parts["number"].isdigit()
    return Piece("COUNT" if is_count else "SUM", "", number=number)


def _read_ranges(sentence: Sentence) -> None:
    numbers = sentence.marked("SUM", "COUNT")
    if len(numbers) < 2:
        return
    low, high = sorted(piece.number or 0 for piece in numbers[-2:])
    bounds = (Bound(sign=">=", amount=low), Bound(sign="<=", amount=high))
    pattern = r"(?:between|entre|from|de) (?:SUM|COUNT) (?:and|et|to|a) (?:SUM|COUNT)"
    if len(numbers) == 2:
        sentence.claim(pattern, lambda _: Piece("BOUND", "", bounds=bounds))


def _read_bounds(sentence: Sentence, sign: Any, pattern: str) -> None:
    # The marks are numbered for a moment, so that a match tells which number it holds.
    numbers = sentence.marked("SUM", "COUNT")
    marks = [piece.word for piece in numbers]
    for place, piece in enumerate(numbers):
        piece.word = f"NUMBER{place}"
    sentence.claim(pattern.replace("(?:SUM|COUNT)", r"NUMBER(?P<place>\d+)"), partial(_bound, sign, numbers))
    for piece, mark in zip(numbers, marks, strict=True):
        piece.word = mark


def _bound(sign: Any, numbers: list[Piece], parts: dict[str, str]) -> Piece:
    return Piece("BOUND", "", bounds=(Bound(sign=sign, amount=numbers[int(parts["place"])].number),))
