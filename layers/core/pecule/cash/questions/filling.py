"""A model fills in the query when the rules are unsure. It sees the question, and nothing of the books."""

from typing import get_args

from pecule.cash.books import Books
from pecule.cash.questions.query import Focus, Intent, Query
from pecule.cash.questions.shaping import sum_fields, topic_fields
from pecule.cash.questions.understanding import read_against
from pecule.cash.request import Words
from pecule.errors import AdviceParseError
from pecule.narration.filling import TEXT, fill_in, one_of
from pecule.narration.prompt import read_prompt
from pecule.narration.script import Model
from pecule.questions.reading import unknown_words
from pecule.questions.sentence import Piece, Sentence
from pecule.questions.unclear import UnclearError
from pecule.records import FrozenModel

_FIELDS = {
    "intent": one_of(get_args(Intent)),
    "focus": one_of(["none", *get_args(Focus)]),
    "client": TEXT,
    "category": TEXT,
    "period": TEXT,
}
_TAGS = {"expenses": "out", "compare": "compare", "income": "in", "average": "per_month", "single": "most"}


class _Filled(FrozenModel):
    intent: Intent
    focus: str | None = None
    client: Words | None = None
    category: Words | None = None
    period: Words | None = None


def fill_query(question: str, books: Books, model: Model) -> Query:
    """Raises an `AdviceGenerationError` when the reply cannot be used. What the rules read in the question stays."""
    instructions = read_prompt("pecule.cash.questions", "filling.md")
    filled = fill_in(_Filled, _FIELDS, instructions, question, books.as_of, model)
    if filled.intent in ("help", "unknown"):
        return Query(intent=filled.intent)
    focus: Focus | None = next((one for one in get_args(Focus) if one == filled.focus), None)
    try:
        sentence = _with_the_models_words(question, filled, books)
        is_a_sum = filled.intent == "compare" or (filled.intent == "expenses" and focus != "regular")
        if is_a_sum or focus in ("income", "invoiced"):
            tags = frozenset(_TAGS[name] for name in (filled.intent, focus) if name in _TAGS)
            sentence.pieces.append(Piece("model", "", tags=tags))
            return Query(**sum_fields(sentence, focus, books, None))
        query = Query(**topic_fields(sentence, filled.intent, focus, books, None))
    except UnclearError:
        raise AdviceParseError("The model's query names something that is not in the books.") from None
    if query.intent == "reminder" and not query.client:
        raise AdviceParseError("The model's reminder names no client.")
    return query


def _with_the_models_words(question: str, filled: _Filled, books: Books) -> Sentence:
    """They go through the same readers as the owner's, so a query only ever names what the books hold."""
    sentence, _ = read_against(question, books)
    has_period = any(piece.period for piece in sentence.pieces)
    named = {one for piece in sentence.pieces for one in piece.filters}
    # A reminder goes to a client that the owner named, never to a model's choice.
    client = None if filled.intent == "reminder" else filled.client
    for words in filter(None, (client, filled.category, None if has_period else filled.period)):
        more, _ = read_against(words, books)
        if unknown := unknown_words(more):
            raise UnclearError("words", unknown)
        sentence.pieces += [piece for piece in more.pieces if piece.period or set(piece.filters) - named]
    return sentence
