"""From an owner's words to a query, with no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from pecule.cash.books import Bill, Books
from pecule.cash.questions.query import Earlier, Intent, Query
from pecule.cash.questions.shaping import is_a_sum, sum_fields, topic_fields
from pecule.cash.questions.subjects import subjects_of, vocabulary
from pecule.questions.asides import without_asides
from pecule.questions.composing.follow_ups import follows_up
from pecule.questions.cues import Cue
from pecule.questions.dates.spans import ImpossibleDateError
from pecule.questions.dates.when import Calendar
from pecule.questions.lexicon import weighty_words
from pecule.questions.names import naming
from pecule.questions.query import Filter
from pecule.questions.reading import looks_ahead, looks_back, read, unknown_words
from pecule.questions.sentence import Piece, Sentence
from pecule.questions.unclear import UnclearError
from pecule.questions.words import plain_words, split

_INVOICE_NUMBER = r"(?:invoices?|facture)(?: (?:no?|number|numero))? (?P<number>\d+)(?! (?:days?|jours|euros|k)\b)"
_STANDS_FOR_A_CLIENT = re.compile(
    r"\b(?:them|they|their|him|her|he|she|(?:that|this|the same) (?:client|customer|one)|eux|leur|lui|ce client|it due|"
    r"relancez? (?:le|la|les)$|(?:le|la|les) relancer|(?<!t )ils? (?:nous|me|m|ne|paie|paient|doit|doivent))\b"
    r"(?! (?:reste|restera|faut|manque))"
)
_HEADCOUNT = (
    r"(?:how many|number of|combien de?|nombre de?) (?:employees|staff|workers|salaries(?! did| have)|employes)"
)
# Questions on who owes and who pays share their words.
_ON_CLIENTS = ("client", "overdue", "risk")
_NOT_OF_CLIENTS = {"if", "si", "hire", "profit", "profits", "profitable", "margin", "marge", "rentable", "perte"}
# Weighty in a sum, and part of how an account is asked for.
_GRAMMAR_WORDS = """
not no never nothing should would could must might will next until since too enough why else pas
jamais aucun aucune rien personne pourquoi devrais dois doit faut faudrait pourrais prochain prochaine depuis trop
reste cours longtemps
"""
_GRAMMAR = frozenset(_GRAMMAR_WORDS.split())
_TONE_WORDS = """
polite politely firm stern friendly gentle nice final poli polie ferme gentiment aimable courtois
"""
_TONES = frozenset(_TONE_WORDS.split())
_SUM_INTENTS = ("expenses", "summary", "compare", "weekly")
_ANSWERED = tuple(intent for intent in get_args(Intent) if intent != "unknown")
_BARE_MEASURES = {
    "count", "average", "each", "per_month", "per_week", "most", "least", "last", "when", "list", "show", "total",
}  # fmt: skip
_TAKES_A_CLIENT = ("client", "risk", "reminder", "overdue")


@dataclass(frozen=True, slots=True)
class CashReading:
    query: Query
    # False when a word was not understood, or only a lone word told the intent.
    is_sure: bool = True
    # Why the question is sent back.
    unclear: UnclearError | None = None
    # The clauses that were passed over.
    asides: Sequence[str] = ()


def understand(question: str, books: Books, earlier: Earlier | None = None) -> CashReading:
    reading = _understand_every_word(question, books, earlier)
    if not reading.unclear or reading.unclear.cause != "words":
        return reading
    try:
        rest, asides = without_asides(question, lambda text: read_against(text, books)[0])
    except UnclearError:
        return reading
    return replace(_understand_every_word(rest, books, earlier), asides=asides) if asides else reading


def _understand_every_word(question: str, books: Books, earlier: Earlier | None) -> CashReading:
    try:
        sentence, bill = _read_in_likeliest_tense(question, books, earlier)
    except UnclearError as error:
        return CashReading(Query(intent="unknown", has_impossible_date=error.cause == "date"), unclear=error)
    cue = None
    try:
        _name_the_client_meant(sentence, earlier)
        cue = _cue_of(sentence)
        if cue and cue.intent in ("help", "unknown"):
            return CashReading(Query(intent=cue.intent))
        if bill and cue and cue.focus == "payables":
            # « Reste à payer » on an invoice of one's own is owed by the client.
            cue = replace(cue, intent="client", focus=None)
        if bill and cue and cue.intent in ("client", "summary"):
            # Whatever is asked of one invoice, its own state answers, and no sum over its client does.
            _account_for_words(sentence, replace(cue, intent="client"), is_sum=False)
            fields = topic_fields(sentence, "client", None, books, None)
        else:
            fields = _fields(sentence, cue, books, earlier)
    except UnclearError as error:
        return CashReading(_declined(error, cue), is_sure=error.cause == "choice", unclear=error)
    return CashReading(Query(invoice=bill.id if bill else None, **fields), is_sure=not (cue and cue.is_guess))


def _read_in_likeliest_tense(question: str, books: Books, earlier: Earlier | None) -> tuple[Sentence, Bill | None]:
    """In December, "January's invoices due" are ahead, and "January's sales" are behind."""
    sentence, bill = read_against(question, books, earlier)
    if not sentence.marked("FUTURE"):
        return sentence, bill
    past, _ = read_against(question, books, earlier, is_past=True)
    is_covered = all(piece.period.shared_with(books.span) for piece in past.pieces if piece.period)
    if is_covered and not past.marked("FUTURE") and is_a_sum(past, _cue_of(past)):
        return past, bill
    return sentence, bill


def read_against(
    question: str, books: Books, earlier: Earlier | None = None, *, is_past: bool = False
) -> tuple[Sentence, Bill | None]:
    sentence = split(question)
    for place, piece in enumerate(sentence.pieces):
        # Turnover, where « ça » has lost its cedilla.
        is_title = place == 0 and piece.said.lower() == "ca" and not re.match("ca (?:va|fait|me|nous)", sentence.text)
        if is_title or (piece.said == "CA" and not question.isupper()):
            piece.word = "revenue"
    # Before the staff is read as a kind of spending.
    sentence.claim(_HEADCOUNT, lambda _: Piece("headcount", ""))
    bill = _claim_invoice(sentence, books)
    calendar = Calendar(
        books.as_of,
        looks_ahead(sentence),
        is_past or looks_back(sentence),
        weeks_end_today=True,
        month_first=books.style.locale == "en_US",
    )
    try:
        read(sentence, vocabulary(), subjects_of(books), calendar, earlier.query.period if earlier else None)
    except ImpossibleDateError:
        raise UnclearError("date") from None
    return sentence, bill


def _claim_invoice(sentence: Sentence, books: Books) -> Bill | None:
    """`INV-014`, `inv014` and `invoice 14` are all one. Its client takes its place."""
    number = re.search(rf"\b{_INVOICE_NUMBER}", sentence.text)
    for bill in books.bills:
        name = " ".join(plain_words(bill.id))
        pattern = None
        if re.search(r"\d", name) and re.search("[a-z]", name) and f" {name} " in f" {sentence.text} ":
            pattern = re.escape(name)
        elif number and re.sub(r"^.*\D", "", name).lstrip("0") == number["number"].lstrip("0"):
            pattern = _INVOICE_NUMBER
        if pattern:
            client = naming(Filter(on="payee", name=bill.client))
            sentence.claim(pattern, lambda _, client=client: client)  # type: ignore[misc]
            return bill
    # "Invoices 2026" names a year, and "invoice 2026" one that the books do not hold.
    if number and not any(piece.said.lower() == "invoices" for piece in sentence.pieces):
        raise UnclearError("words", [number["number"]])
    return None


def _name_the_client_meant(sentence: Sentence, earlier: Earlier | None) -> None:
    """`Them` is the client of the last answer, and nobody else."""
    if sentence.marked("CLIENT") or not _STANDS_FOR_A_CLIENT.search(sentence.text):
        return
    if earlier and earlier.query.is_a_sum and _only_changes_the_measure(sentence):
        # "List them" points at the rows.
        return
    cue = _cue_of(sentence)
    is_about_everyone = re.search(
        r"\b(?:who|which|clients|customers|anyone|qui|quels|invoices|factures)\b", sentence.text
    )
    needs_a_name = cue is not None and (cue.intent == "reminder" or cue.focus == "what_if")
    if is_about_everyone and not needs_a_name:
        return
    clients = earlier.clients if earlier else []
    if len(clients) == 1:
        piece = naming(Filter(on="payee", name=clients[0]))
        piece.said = clients[0]
        sentence.pieces.append(piece)
    elif needs_a_name or cue is None or cue.intent in _TAKES_A_CLIENT:
        raise UnclearError("choice", clients) if clients else UnclearError("whom")


def _cue_of(sentence: Sentence) -> Cue | None:
    # A lone question mark asks for help.
    return vocabulary().cues.first(sentence.text.replace(" ,", "").replace("LABEL", "CATEGORY") or "help")


def _fields(sentence: Sentence, cue: Cue | None, books: Books, earlier: Earlier | None) -> dict[str, Any]:
    before = earlier.query if earlier and follows_up(sentence) else None
    if before and (_only_changes_a_detail(sentence) or (before.is_a_sum and _only_changes_the_measure(sentence))):
        _account_for_words(sentence, None, is_sum=True)
        if before.is_a_sum:
            return sum_fields(sentence, before.focus, books, before)
        if before.intent not in ("help", "unknown", "compare"):
            return topic_fields(sentence, before.intent, before.focus, books, before)
    is_sum = is_a_sum(sentence, cue)
    _account_for_words(sentence, cue, is_sum=is_sum)
    if cue and cue.intent == "compare":
        # The cue has seen a comparison, perhaps in words that the engine does not know.
        sentence.pieces.append(Piece("compare", "", tags=frozenset({"compare"})))
    if is_sum or cue is None:
        leans = before and before.is_a_sum and "and" in sentence.pieces[0].tags
        return sum_fields(sentence, cue.focus if cue else None, books, before if leans else None)
    return topic_fields(sentence, cue.intent, cue.focus, books, None)


def _only_changes_a_detail(sentence: Sentence) -> bool:
    """« Et en mars ? », "what about Okafor?", "excluding rent"."""
    leads = "and" in sentence.pieces[0].tags or "again" in sentence.tags or not sentence.marked("CLIENT", "CATEGORY")
    is_bare = all(piece.is_claimed or piece.word == "," for piece in sentence.pieces)
    has_detail = any(piece.word.isupper() or piece.tags & {"by_month", "by_category"} for piece in sentence.pieces)
    return (leads or "without" in sentence.tags) and is_bare and has_detail and not sentence.tags & {"in", "out", "net"}


def _only_changes_the_measure(sentence: Sentence) -> bool:
    """« Combien de fois ? », "and on average?"."""
    is_bare = all(piece.tags for piece in sentence.pieces if piece.word != ",")
    asked = sentence.tags - {"harmless", "and", "again", "them"}
    return is_bare and bool(asked - {"total"}) and asked <= _BARE_MEASURES


def _account_for_words(sentence: Sentence, cue: Cue | None, *, is_sum: bool) -> None:
    """A figure allows only the words of its own cues. An account of the books allows those of its neighbours too."""
    cues = vocabulary().cues
    if cue and cue.is_open:
        return
    allowed: set[str] = set()
    if cue and is_sum:
        allowed = cues.words_of(*_SUM_INTENTS) - weighty_words() - {"missing", "unpaid", "owed", "overdue", "due"}
        if cue.intent == "compare":
            allowed |= {"why", "pourquoi", "before"}
    elif cue and cue.intent == "reminder":
        allowed = cues.words_of("reminder", "overdue", "client") - {"not", "never", "pas", "non"} | _TONES
    elif cue and cue.intent in _ON_CLIENTS:
        allowed = (cues.words_of(*_ON_CLIENTS, "forecast", "summary") | _GRAMMAR) - _NOT_OF_CLIENTS
    elif cue:
        allowed = cues.words_of(*_ANSWERED) | _GRAMMAR | {"if", "si"}
    unknown = unknown_words(sentence, allowed)
    if cue and cue.intent == "reminder" and not sentence.marked("CLIENT"):
        unknown += [piece.said for piece in sentence.pieces[1:] if _looks_like_a_name(piece)]
    if unknown:
        raise UnclearError("words", unknown)


def _looks_like_a_name(piece: Piece) -> bool:
    return len(piece.said) > 1 and piece.said[0].isupper() and not piece.word.isupper()


def _declined(error: UnclearError, cue: Cue | None) -> Query:
    if error.cause == "choice":
        return Query(intent=cue.intent if cue else "client", candidates=error.words)
    if error.cause != "words":
        return Query(intent="unknown")
    # A name that the books do not hold still makes it a question on a client.
    is_a_name = cue is not None and cue.intent in _TAKES_A_CLIENT and error.words[0][0].isupper()
    intent = "unknown"
    if cue and is_a_name:
        intent = "client" if cue.intent == "overdue" else cue.intent
    return Query(intent=intent, unmatched=error.words[0].lower())
