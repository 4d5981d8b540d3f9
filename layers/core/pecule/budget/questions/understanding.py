"""From a household's words to its query, with no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from pecule.budget.questions.meaning import as_households_mean_it, reason_to_decline
from pecule.budget.questions.people import name_people
from pecule.budget.questions.records import HouseholdQuery, Topic
from pecule.budget.questions.subjects import subjects_of, vocabulary
from pecule.budget.questions.traits import (
    DIRECT_DEBITS,
    PAY,
    RENT,
    TAX_REFUNDS,
    TRANSFERS,
)
from pecule.budget.questions.view import LedgerView
from pecule.ledger.categories import (
    BANK_FEES,
    CASH,
    INSURANCE,
    LOANS,
    SUBSCRIPTIONS,
    TAXES,
    TELECOM,
    UTILITIES,
)
from pecule.periods import Period
from pecule.questions.asides import without_asides
from pecule.questions.composing.compose import compose
from pecule.questions.composing.follow_ups import follows_up
from pecule.questions.composing.tags import PLACES, RATES
from pecule.questions.cues import Cue
from pecule.questions.dates.spans import ImpossibleDateError
from pecule.questions.dates.when import Calendar
from pecule.questions.names import naming
from pecule.questions.purchases import refuse_conditions
from pecule.questions.query import Filter, Measure, RowQuery
from pecule.questions.reading import looks_ahead, read, unknown_words
from pecule.questions.scope import Scope, scope_of
from pecule.questions.sentence import Piece, Sentence
from pecule.questions.unclear import UnclearError
from pecule.questions.words import split
from pecule.records import MAX_LABEL_LENGTH
from pecule.text import fold

# Names are looked for in the latest year, and further back only when a word is still unknown.
_RECENT_DAYS = 366
_WEAK_SUBJECTS = {"subscriptions": [SUBSCRIPTIONS], "fees": [BANK_FEES], "bills": [UTILITIES, TELECOM, INSURANCE]}
OWN_TOPICS = {"balance", "subscriptions", "left", "afford", "upcoming", "next_income", "debts", "findings"}
_EXTREMES: dict[str, Measure] = {"lowest": "smallest", "highest": "largest"}
_SINCE_PAY = (
    r"(?:depuis (?:ma|mon|la|le|notre) (?:derniere? )?(?:paie|paye|salaire)"
    r"|since (?:my )?(?:last )?(?:payday|paycheck))(?! (?:de|du|d|of) )"
)
# « J'ai pas payé le loyer ? » asks what « j'ai payé le loyer ? » does.
_DOUBTING = (
    r"^(?:j ai|je n ai|on a|on n a) (?:pas|rien)(?= \w+(?:e|u|is)\b)(?!.*\b(?:quoi|quel\w*|combien|qui|depuis)\b)"
)
_OCCASION = re.compile("la rentree(?: scolaire| des classes)?|noel|christmas")


@dataclass(frozen=True, slots=True)
class Understood:
    query: HouseholdQuery
    # The cue's: why a question is declined, or which side of a topic is asked about.
    focus: str | None = None
    # The clauses that were passed over.
    asides: Sequence[str] = ()


def understand(question: str, view: LedgerView, earlier: HouseholdQuery | None = None) -> Understood:
    """Raises `UnclearError`."""
    try:
        return _understand_every_word(question, view, earlier)
    except UnclearError as error:
        if error.cause != "words":
            raise
        rest, asides = without_asides(question, partial(read_against, view=view, period=view.span))
        if not asides:
            raise
    return replace(_understand_every_word(rest, view, earlier), asides=asides)


def _understand_every_word(question: str, view: LedgerView, earlier: HouseholdQuery | None) -> Understood:
    recent = Period.ending(view.span.end, _RECENT_DAYS)
    try:
        return _understand(read_against(question, view, recent, earlier), view, earlier)
    except UnclearError as error:
        if error.cause != "words" or view.span.start >= recent.start:
            raise
    return _understand(read_against(question, view, view.span, earlier), view, earlier)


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
    lately = Period.ending(view.span.end, 62)
    paid = view.source.select(RowQuery(flow="in", only=[[Filter(on="trait", name=PAY)]]), [lately])
    return calendar.piece(Period(paid[-1].date, view.today)) if paid else None


def scope_of_words(text: str, view: LedgerView) -> Scope:
    """What a few words name, outside a question. Raises `UnclearError`."""
    sentence = read_against(text[:MAX_LABEL_LENGTH], view, view.span)
    if unknown := unknown_words(sentence):
        raise UnclearError("words", unknown)
    _name_weak_subjects(sentence)
    return scope_of(sentence)


def _understand(sentence: Sentence, view: LedgerView, earlier: HouseholdQuery | None) -> Understood:
    cues = vocabulary().cues
    cue = cues.first(_cue_text(sentence))
    if cue and cue.intent in ("help", "unknown"):
        return Understood(HouseholdQuery(intent=cue.intent), cue.focus)
    if cue is None or not cue.is_open:
        allowed = cues.words_of(*OWN_TOPICS) if cue else ()
        if unknown := unknown_words(sentence, allowed):
            raise UnclearError("words", unknown)
    if cue:
        return Understood(_on_a_topic(sentence, cue, view), cue.focus)
    if earlier and earlier.intent in OWN_TOPICS:
        if earlier.intent in ("balance", "afford") and _only_changes_a_detail(sentence):
            return Understood(_with_detail(sentence, earlier))
        earlier = None
    _name_weak_subjects(sentence)
    _name_cash(sentence)
    if sentence.text.startswith(("qui ", "c est qui ")):
        sentence.pieces[0].tags = frozenset({"by_payee"})
    query = compose(sentence, view.today, earlier if earlier and follows_up(sentence) else None)
    if reason := reason_to_decline(sentence, query, view):
        return Understood(HouseholdQuery(intent="unknown"), reason)
    return Understood(about_rows(as_households_mean_it(query, sentence, view)))


def _cue_text(sentence: Sentence) -> str:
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


def _name_weak_subjects(sentence: Sentence) -> None:
    for place in reversed(range(len(sentence.pieces))):
        weak = sentence.pieces[place].tags & _WEAK_SUBJECTS.keys()
        neighbours = [piece for piece in sentence.pieces[place + 1 :] if not piece.is_filler][:1]
        neighbours += [piece for piece in sentence.pieces[:place] if not piece.is_filler][-1:]
        if weak and any(piece.filters and piece.word != "ACCOUNT" for piece in neighbours):
            sentence.pieces[place].tags = frozenset({"harmless"})
        elif weak:
            filters = [Filter(on="category", name=category.name) for category in _WEAK_SUBJECTS[min(weak)]]
            sentence.merge(place, place + 1, naming(*filters))


def _name_cash(sentence: Sentence) -> None:
    """« Cash » is any money in "where is my cash", and notes in « payé cash » or "cash payments"."""
    if not sentence.tags & {"out", "paid", "rows"} or sentence.tags & {"where", "net"}:
        return
    for place, piece in enumerate(sentence.pieces):
        if piece.word == "cash" and piece.is_filler:
            sentence.merge(place, place + 1, naming(Filter(on="category", name=CASH.name)))


def about_rows(query: RowQuery) -> HouseholdQuery:
    names = [one.name for group in query.only for one in group]
    fields = dict(query)
    if query.flow == "refunds" and names and all(name == LOANS.name or name.startswith("Crédit ") for name in names):
        # One repays a loan, and is refunded anything else.
        fields["flow"] = "out"
    if names == [TAX_REFUNDS] or (names == [TAXES.name] and query.flow in ("in", "refunds")):
        # What the tax office pays may be filed as income, apart from what it takes.
        fields |= {"only": [[Filter(on="trait", name=TAX_REFUNDS)]], "flow": "credits"}
    if query.flow is None and names == [TRANSFERS]:
        fields["flow"] = "all"
    return HouseholdQuery(**fields | {"intent": _topic(query, names)})


def _topic(query: RowQuery, names: list[str]) -> Topic:
    if query.compare:
        return "compare"
    if query.measure == "total" and names == [BANK_FEES.name]:
        return "fees"
    match query.measure:
        case "per_day" | "per_week" | "per_month" | "per_year":
            return "average"
        case measure:
            return measure


def _on_a_topic(sentence: Sentence, cue: Cue, view: LedgerView) -> HouseholdQuery:
    """Each topic takes some of what a question can say. The rest is refused, not dropped."""
    if cue.intent == "afford":
        return _purchase(sentence, view)
    scope = scope_of(sentence)
    refused = [piece for piece in sentence.pieces if piece.word in ("BOUND", "AGE", "SUM") or piece.tags & {"versus"}]
    for piece in sentence.pieces:
        is_past = piece.period is not None and piece.period.end < view.today
        if is_past and cue.intent != "balance" and cue.focus != "doubles":
            refused.append(piece)
        if piece.filters and not _takes(cue, piece.filters[0]):
            refused.append(piece)
        if piece.tags & {"trend", "usual", "share", *PLACES}:
            refused.append(piece)
    if refused:
        raise UnclearError("scope", [refused[0].said])
    if scope.without_periods or (cue.intent == "balance" and sentence.tags & _not_of_a_balance(cue)):
        raise UnclearError("nothing")
    # « Les prochains prélèvements » are all the debits to come, however the bank labels them.
    only = [group for group in scope.only if cue.intent != "left" and group[0].name != DIRECT_DEBITS]
    measure = _EXTREMES.get(cue.focus, "total")
    return HouseholdQuery(intent=cue.intent, measure=measure, only=only, without=scope.without, periods=scope.periods)


def _not_of_a_balance(cue: Cue) -> set[str]:
    if cue.focus in _EXTREMES:
        return {"average", "by_month"}
    return {"average", "least", "by_month", "count", "when", "first"}


def _takes(cue: Cue, one: Filter) -> bool:
    if cue.intent == "balance":
        return one.on == "account"
    if cue.intent in ("left", "next_income"):
        return one.name == PAY or (cue.intent == "left" and one.name == DIRECT_DEBITS)
    return cue.intent != "findings" or cue.focus == "doubles" or one.on == "trait"


def _purchase(sentence: Sentence, view: LedgerView) -> HouseholdQuery:
    refuse_conditions(sentence, vocabulary().cues.words)
    sums = sentence.marked("SUM") or sentence.marked("COUNT")[-1:]
    others = [piece for piece in sentence.marked("SUM", "COUNT") if piece is not sums[-1]]
    is_split = "fois" in sentence.words or any((piece.number or 0) > 1 and piece.word == "SUM" for piece in others)
    if is_split or sentence.marked("BOUND"):
        raise UnclearError("scope", [piece.said for piece in others or sentence.marked("BOUND") or sums])
    if others and {"each", "chacun", "chacune"}.intersection(sentence.words):
        raise UnclearError("scope", [piece.said for piece in sums])
    rate = next((name for name in RATES if name in sentence.tags), "total")
    for piece in sentence.pieces:
        # A rent or a loan is not paid once, and a day gone by has no forecast.
        is_lasting = rate == "total" and any(one.name in (RENT, LOANS.name) for one in piece.filters)
        if is_lasting or (piece.period and piece.period.end < view.today):
            raise UnclearError("scope", [piece.said])
    periods = [piece.period for piece in sentence.pieces if piece.period][:1]
    return HouseholdQuery(intent="afford", measure=rate, amount=sums[0].number if sums else None, periods=periods)


def _only_changes_a_detail(sentence: Sentence) -> bool:
    has_detail = sentence.marked("PAST", "WEEK", "ACCOUNT", "SUM", "COUNT")
    return bool(has_detail) and not sentence.marked("CATEGORY", "CLIENT", "LABEL") and _is_bare(sentence)


def _is_bare(sentence: Sentence) -> bool:
    return sentence.tags <= {"harmless", "and", "again", "vague"}


def _with_detail(sentence: Sentence, earlier: HouseholdQuery) -> HouseholdQuery:
    """« Et sur le livret ? » after a balance, « et 300 € ? » after a purchase."""
    scope, sums = scope_of(sentence), sentence.marked("SUM", "COUNT")
    if bool(sums) != (earlier.intent == "afford"):
        raise UnclearError("nothing")
    amount = sums[0].number if sums else None
    return earlier.model_copy(
        update={"only": scope.only or earlier.only, "periods": scope.periods or earlier.periods, "amount": amount}
    )
