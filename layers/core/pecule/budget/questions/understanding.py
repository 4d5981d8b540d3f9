"""From a household's words to its query, with no model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from pecule.budget.questions.meaning import as_households_mean_it, reason_to_decline
from pecule.budget.questions.own_topics import OWN_TOPICS, on_a_topic, only_changes_a_detail, with_detail
from pecule.budget.questions.reading import cue_text, name_cash, name_weak_subjects, read_against
from pecule.budget.questions.records import HouseholdQuery
from pecule.budget.questions.row_topics import about_rows
from pecule.budget.questions.subjects import vocabulary
from pecule.budget.questions.view import LedgerView
from pecule.periods import Period
from pecule.questions.asides import without_asides
from pecule.questions.composing.compose import compose
from pecule.questions.composing.follow_ups import follows_up
from pecule.questions.reading import unknown_words
from pecule.questions.sentence import Sentence
from pecule.questions.unclear import UnclearError

# Names are looked for in the latest year, and further back only when a word is still unknown.
_RECENT_DAYS = 366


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


def _understand(sentence: Sentence, view: LedgerView, earlier: HouseholdQuery | None) -> Understood:
    cues = vocabulary().cues
    cue = cues.first(cue_text(sentence))
    if cue and cue.intent in ("help", "unknown"):
        return Understood(HouseholdQuery(intent=cue.intent), cue.focus)
    if cue is None or not cue.is_open:
        allowed = cues.words_of(*OWN_TOPICS) if cue else ()
        if unknown := unknown_words(sentence, allowed):
            raise UnclearError("words", unknown)
    if cue:
        return Understood(on_a_topic(sentence, cue, view), cue.focus)
    if earlier and earlier.intent in OWN_TOPICS:
        if earlier.intent in ("balance", "afford") and only_changes_a_detail(sentence):
            return Understood(with_detail(sentence, earlier))
        earlier = None
    name_weak_subjects(sentence)
    name_cash(sentence)
    if sentence.text.startswith(("qui ", "c est qui ")):
        sentence.pieces[0].tags = frozenset({"by_payee"})
    query = compose(sentence, view.today, earlier if earlier and follows_up(sentence) else None)
    if reason := reason_to_decline(sentence, query, view):
        return Understood(HouseholdQuery(intent="unknown"), reason)
    return Understood(about_rows(as_households_mean_it(query, sentence, view)))
