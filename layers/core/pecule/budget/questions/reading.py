"""A household's words as pieces, read against its own names."""

import re

from pecule.budget.questions.pay import recent_pay
from pecule.budget.questions.people import name_people
from pecule.budget.questions.records import HouseholdQuery
from pecule.budget.questions.subjects import subjects_of, vocabulary
from pecule.budget.questions.traits import DIRECT_DEBITS, PAY
from pecule.budget.questions.view import LedgerView
from pecule.ledger.categories import BANK_FEES, CASH, INSURANCE, SUBSCRIPTIONS, TELECOM, UTILITIES
from pecule.periods import Period
from pecule.questions.dates.spans import ImpossibleDateError
from pecule.questions.dates.when import Calendar
from pecule.questions.names import naming
from pecule.questions.query import Filter
from pecule.questions.reading import looks_ahead, read, unknown_words
from pecule.questions.scope import Scope, scope_of
from pecule.questions.sentence import Piece, Sentence
from pecule.questions.unclear import UnclearError
from pecule.questions.words import split
from pecule.records import MAX_LABEL_LENGTH
from pecule.text import fold

_WEAK_SUBJECTS = {"subscriptions": [SUBSCRIPTIONS], "fees": [BANK_FEES], "bills": [UTILITIES, TELECOM, INSURANCE]}
_SINCE_PAY = (
    r"(?:depuis (?:ma|mon|la|le|notre) (?:derniere? )?(?:paie|paye|salaire)"
    r"|since (?:my )?(?:last )?(?:payday|paycheck))(?! (?:de|du|d|of) )"
)
# « J'ai pas payé le loyer ? » asks what « j'ai payé le loyer ? » does.
_DOUBTING = (
    r"^(?:j ai|je n ai|on a|on n a) (?:pas|rien)(?= \w+(?:e|u|is)\b)(?!.*\b(?:quoi|quel\w*|combien|qui|depuis)\b)"
)
_OCCASION = re.compile("la rentree(?: scolaire| des classes)?|noel|christmas")


def read_against(question: str, view: LedgerView, period: Period, earlier: HouseholdQuery | None = None) -> Sentence:
    """With the names that the rows of `period` hold."""
    sentence = split(question)
    calendar = Calendar(view.today, looks_ahead=looks_ahead(sentence))
    sentence.claim(_DOUBTING, lambda _: Piece("ai", ""))
    sentence.claim(_SINCE_PAY, lambda _: _since_pay(view, calendar))
    entries = view.entries_around(period)
    subjects = subjects_of(entries, view.ledger.accounts)
    try:
        read(sentence, vocabulary(), subjects, calendar, earlier.periods[0] if earlier and earlier.periods else None)
    except ImpossibleDateError:
        raise UnclearError("date") from None
    name_people(sentence, entries)
    return sentence


def _since_pay(view: LedgerView, calendar: Calendar) -> Piece | None:
    paid = recent_pay(view.source, view.span.end)
    return calendar.piece(Period(paid[-1].date, view.today)) if paid else None


def scope_of_words(text: str, view: LedgerView) -> Scope:
    """What a few words name, outside a question. Raises `UnclearError`."""
    sentence = read_against(text[:MAX_LABEL_LENGTH], view, view.span)
    if unknown := unknown_words(sentence):
        raise UnclearError("words", unknown)
    name_weak_subjects(sentence)
    return scope_of(sentence)


def cue_text(sentence: Sentence) -> str:
    marks = [_mark(piece) for piece in sentence.pieces if piece.word != ","]
    # A lone question mark asks for help.
    return " ".join(marks) or "help"


def _mark(piece: Piece) -> str:
    names = {one.name for one in piece.filters}
    if PAY in names:
        return "SALARY"
    if piece.is_a_person:
        return f"PERSON {piece.word}"
    if piece.period and _OCCASION.fullmatch(fold(piece.said)):
        return f"OCCASION {piece.word}"
    return f"DEBITS {piece.word}" if DIRECT_DEBITS in names else piece.word


def name_weak_subjects(sentence: Sentence) -> None:
    for place in reversed(range(len(sentence.pieces))):
        weak = sentence.pieces[place].tags & _WEAK_SUBJECTS.keys()
        neighbours = [piece for piece in sentence.pieces[place + 1 :] if not piece.is_filler][:1]
        neighbours += [piece for piece in sentence.pieces[:place] if not piece.is_filler][-1:]
        if weak and any(piece.filters and piece.word != "ACCOUNT" for piece in neighbours):
            sentence.pieces[place].tags = frozenset({"harmless"})
        elif weak:
            filters = [Filter(on="category", name=category.name) for category in _WEAK_SUBJECTS[min(weak)]]
            sentence.merge(place, place + 1, naming(*filters))


def name_cash(sentence: Sentence) -> None:
    """« Cash » is any money in "where is my cash", and notes in « payé cash » or "cash payments"."""
    if not sentence.tags & {"out", "paid", "rows"} or sentence.tags & {"where", "net"}:
        return
    for place, piece in enumerate(sentence.pieces):
        if piece.word == "cash" and piece.is_filler:
            sentence.merge(place, place + 1, naming(Filter(on="category", name=CASH.name)))
