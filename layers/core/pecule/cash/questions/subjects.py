"""The books as the engine sees them: their names, and their transactions or invoices as rows."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pecule.cash.books import Bill, Books, category_of
from pecule.periods import Period
from pecule.questions.answers.voice import Voice
from pecule.questions.lexicon import Phrases, phrases_of, read_table
from pecule.questions.names import Names
from pecule.questions.query import Filter, RowQuery
from pecule.questions.reading import Subjects, Vocabulary
from pecule.questions.rows import QueryData, QueryRow, passing
from pecule.questions.words import plain_words
from pecule.records import MAX_LABEL_LENGTH
from pecule.text import fold

_SALES = {"sales", "ventes", "vente"}


def _table() -> dict[str, Any]:
    return read_table("pecule.cash.questions", "cues.toml")


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(_table())


def voice_of(books: Books) -> Voice:
    return Voice(books.style.language, books.style.money)


def subjects_of(books: Books) -> Subjects:
    parties = [Filter(on="payee", name=name) for name in books.clients if len(name) <= MAX_LABEL_LENGTH]
    categories = [Filter(on="category", name=name) for name in books.categories if len(name) <= MAX_LABEL_LENGTH]
    texts = {item.label for item in books.transactions} | set(books.clients)
    labels = {word for text in texts for word in fold(text).split() if not word.isdigit()}
    kinds: dict[str, tuple[Filter, ...]] = {}
    for listing in reversed(_table()["kinds"]):
        phrases = phrases_of(listing)
        if filters := _holding(phrases, categories, labels):
            kinds |= dict.fromkeys(phrases, filters)
    for one in categories:
        words = " ".join(plain_words(one.name))
        # A category called « Expenses » or « Other » must not take the word from every question.
        is_ordinary = vocabulary().words.issuperset(words.split())
        if words in _SALES or (is_ordinary and words not in vocabulary().terms.meanings):
            kinds[words] = (one,)
    return Subjects(Names([*parties, *categories]), Phrases(kinds), labels)


def not_suppliers(books: Books, *other_kinds: str) -> list[Filter]:
    """Staff, the state and lenders are paid, but supply nothing."""
    kinds = subjects_of(books).kinds.meanings
    found = [one for word in ("salaries", "urssaf", "taxes", "loans", *other_kinds) for one in kinds.get(word, ())]
    return list(dict.fromkeys(found))


def _holding(phrases: set[str], categories: Sequence[Filter], labels: set[str]) -> tuple[Filter, ...]:
    """`Salaries` is the payroll before `Staff training` is."""
    exact = [one for one in categories if fold(one.name) in phrases]
    related = [one for one in categories if any(f" {phrase} " in f" {fold(one.name)} " for phrase in phrases)]
    described = [Filter(on="words", name=word) for word in sorted(phrases & labels)]
    return tuple(exact or related or described)


def transaction_source(books: Books) -> QueryData:
    rows = [
        QueryRow(
            id=item.id,
            date=item.date,
            amount=item.amount,
            side="in" if item.amount > 0 else "out",
            payee=books.party_of(item),
            category=category_of(item),
            label=item.label,
        )
        for item in books.transactions
    ]
    return QueryData(books.as_of, books.span, lambda _: rows)


def invoice_source(books: Books, *, by_settlement: bool) -> QueryData:
    """Each invoice on the day that it was issued, or on the day that it was paid in full."""
    rows = []
    for place, bill in enumerate(books.bills):
        day = bill.settled if by_settlement else bill.issued
        if day:
            rows.append(QueryRow(str(place), day, bill.amount, "in", bill.client, bill.client, bill.id))
    first = min((bill.issued or bill.due for bill in books.bills), default=books.as_of)
    first = min([first, books.as_of, *(row.date for row in rows)])
    return QueryData(books.as_of, Period(first, books.as_of), lambda _: rows)


def chosen(bills: Sequence[Bill], query: RowQuery, books: Books) -> list[Bill]:
    """Those that pass the question's names and amounts, whatever their dates."""
    rows = [
        QueryRow(str(place), books.as_of, bill.owed or bill.amount, "in", bill.client, "", bill.id)
        for place, bill in enumerate(bills)
    ]
    return [bills[int(row.id)] for row in passing(rows, query)]
