"""Reads the dates and the bounds on amounts in a search, as in « fnac novembre » or « plus de 100 »."""

import re
from dataclasses import dataclass
from decimal import Decimal

from pecule.ledger.entries import Entry
from pecule.money import typed_amount
from pecule.periods import FIRST_MONTH, LAST_MONTH, Month
from pecule.text import fold

_AMOUNT = r"\s*([0-9]+(?:\s[0-9]{3}\b)*(?:[.,][0-9]+)?)\s*(?:€|euros?)?"
_AT_LEAST = re.compile(rf"(?:(?:\bde )?\bplus de|>=?){_AMOUNT}", re.IGNORECASE)
_AT_MOST = re.compile(rf"(?:(?:\bde )?\bmoins de|<=?){_AMOUNT}", re.IGNORECASE)
_DATE = re.compile(r"(?:\b(?:le|en|du|de) )?(?:\b([0-9]{1,2})(?:er)? )?\b([^\W\d]{3,})\b\.?(?: ([0-9]{4})\b)?", re.I)


def _month_numbers() -> dict[str, int]:
    numbers = {}
    for month in FIRST_MONTH.through(FIRST_MONTH.plus(11)):
        numbers[fold(month.name)] = numbers[fold(month.short_name)] = month.number
    return numbers


@dataclass(slots=True)
class Search:
    # What is left to look for in labels.
    words: str
    at_least: Decimal | None = None
    at_most: Decimal | None = None
    day: int | None = None
    month_number: int | None = None
    year: int | None = None

    @property
    def month(self) -> Month | None:
        """When its year was given."""
        if self.year and self.month_number and FIRST_MONTH.year <= self.year <= LAST_MONTH.year:
            return Month(self.year, self.month_number)
        return None

    def fits(self, entry: Entry) -> bool:
        if self.at_least is not None and abs(entry.amount) < self.at_least:
            return False
        if self.at_most is not None and abs(entry.amount) > self.at_most:
            return False
        date = entry.date
        return (
            self.day in (None, date.day) and self.month_number in (None, date.month) and self.year in (None, date.year)
        )


def read_search(text: str) -> Search | None:
    """None when it holds neither a date in words nor a bound."""
    search = Search(text)
    if bound := _AT_LEAST.search(search.words):
        search.at_least = typed_amount(bound[1])
        if search.at_least is not None:
            search.words = search.words.replace(bound[0], " ")
    if bound := _AT_MOST.search(search.words):
        search.at_most = typed_amount(bound[1])
        if search.at_most is not None:
            search.words = search.words.replace(bound[0], " ")
    _read_date(search)
    if search.words == text:
        return None
    search.words = " ".join(word for word in search.words.split() if word != "et")
    return search


def _read_date(search: Search) -> None:
    numbers = _month_numbers()
    for date in _DATE.finditer(search.words):
        if number := numbers.get(fold(date[2])):
            search.month_number = number
            search.day = int(date[1]) if date[1] else None
            search.year = int(date[3]) if date[3] else None
            search.words = search.words.replace(date[0], " ")
            return
