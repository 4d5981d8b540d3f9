"""The terms tool: a BM25 search of the cards' terms and of known merchant restrictions."""

import math
import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from pecule.cards.inputs.fields import Handwritten, Name
from pecule.cards.inputs.request import Purchase
from pecule.cards.inputs.wallet import MAX_CARDS, Card
from pecule.cards.matching import categories
from pecule.cards.matching.exclusions import sentences
from pecule.cards.matching.kinds import Kind
from pecule.cards.matching.merchants import RESTRICTED
from pecule.cards.matching.tokens import words
from pecule.records import FrozenModel

MAX_PASSAGES = 50
MAX_PASSAGE_LENGTH = 500
# BM25's usual constants: how fast repeats stop counting, and how much a passage's length counts.
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75
_STOP_WORDS = frozenset(words("a an and are at by can do for i in is it my of on or out the to what which with you"))


class TermsQuery(Handwritten):
    query: Annotated[str, Field(min_length=1, max_length=1000, examples=["Costco groceries"])]
    wallet: Annotated[list[Card], Field(max_length=MAX_CARDS)] = []
    limit: Annotated[int, Field(ge=1, le=MAX_PASSAGES)] = 5


class TermsPassage(FrozenModel):
    card_id: Annotated[Name | None, Field(description="Null for a merchant restriction")]
    text: Annotated[str, Field(max_length=MAX_PASSAGE_LENGTH)]
    relevance: Annotated[float, Field(ge=0, le=1, description="The passage's score over the best passage's")]


class TermsFound(FrozenModel):
    passages: Annotated[list[TermsPassage], Field(max_length=MAX_PASSAGES)]


def query_for(purchase: Purchase, kind: Kind, wallet: list[Card]) -> TermsQuery:
    topics = categories.synonyms(kind.category) if kind.category else [purchase.category or ""]
    if purchase.foreign:
        topics.append("foreign abroad")
    query = " ".join([purchase.merchant, *topics])
    return TermsQuery(query=query, wallet=[card for card in wallet if card.terms], limit=MAX_PASSAGES)


def search(request: TermsQuery) -> TermsFound:
    passages = list(_passages(request.wallet))
    scores = _scores(set(words(request.query)) - _STOP_WORDS, [Counter(words(text)) for _, text in passages])
    ranked = sorted(zip(scores, passages, strict=True), key=lambda scored: -scored[0])[: request.limit]
    return TermsFound(
        passages=[
            TermsPassage(card_id=card_id, text=text, relevance=round(score / ranked[0][0], 3))
            for score, (card_id, text) in ranked
            if score
        ]
    )


def _passages(wallet: list[Card]) -> Iterator[tuple[str | None, str]]:
    yield from ((None, f"{merchant.note}.") for merchant in RESTRICTED)
    for card in wallet:
        for text in sentences(card.terms):
            pieces = textwrap.wrap(text, MAX_PASSAGE_LENGTH) if len(text) > MAX_PASSAGE_LENGTH else [text]
            yield from ((card.card_id, piece) for piece in pieces if piece)


def _scores(query: set[str], passages: list[Counter[str]]) -> list[float]:
    holding = Counter(word for passage in passages for word in passage if word in query)
    rarity = {word: math.log(1 + (len(passages) - count + 0.5) / (count + 0.5)) for word, count in holding.items()}
    usual_length = sum(passage.total() for passage in passages) / len(passages)

    def score(passage: Counter[str]) -> float:
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * passage.total() / usual_length)
        return sum(rarity[word] * count / (count + damping) for word, count in passage.items() if word in rarity)

    return [score(passage) for passage in passages]
