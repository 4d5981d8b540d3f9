"""Questions about a stored ledger. Nothing here writes."""

import datetime as dt
from functools import partial

from pecule.budget.questions.answer import Ahead, answer, decline, voice_for
from pecule.budget.questions.filling import fill_query
from pecule.budget.questions.records import HouseholdAnswer, HouseholdQuery, HouseholdQuestion
from pecule.budget.questions.typed import TypedQuery, resolved
from pecule.budget.questions.understanding import Understood, understand
from pecule.budget.questions.view import LedgerView
from pecule.errors import AdviceGenerationError, InvalidInputError, NotFoundError, PeculeError
from pecule.questions.composing.follow_ups import goes_on
from pecule.questions.query import Tongue
from pecule.questions.unclear import UnclearError
from pecule.questions.words import language_of, split
from pecule.records import parse
from pecule.services.household.ahead.commitments import list_commitments
from pecule.services.household.ahead.today import today as today_of
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.household.reviewing.review import can_suggest
from pecule.services.wiring import Wiring

_READ_BY_A_MODEL = (
    "A model read this question: check that what is counted is what you meant.",
    "Un modèle a interprété cette question : vérifiez que ce qui est compté est bien ce que vous vouliez.",
)


def ask(
    wiring: Wiring, name: str, request: HouseholdQuestion, today: dt.date, *, use_model: bool = True
) -> HouseholdAnswer:
    view = LedgerView(open_ledger(wiring, name), request.as_of or today)
    language = language_of(request.question, "fr")
    voice = voice_for(language, view.ledger.currency)
    try:
        understood = understand(request.question, view, _earlier(request.context))
    except UnclearError as unclear:
        if view.is_empty:
            return _run(wiring, name, view, HouseholdQuery(intent="total"), language)
        may_be_filled = use_model and unclear.cause in ("words", "nothing")
        query = _filled(wiring, name, request.question, view) if may_be_filled else None
        if query is None:
            # A follow-up may be tried again. After a new question, the next follow-up would lean on the wrong one.
            context = request.context if goes_on(split(request.question)) else None
            return decline(unclear.explain(voice), voice).model_copy(update={"context": context})
        filled = _run(wiring, name, view, query, language)
        warnings = [voice.say(*_READ_BY_A_MODEL), *filled.warnings]
        return filled.model_copy(update={"source": "model", "warnings": warnings})
    try:
        return answer(understood, view, _ahead(wiring, name, view.today), voice)
    except NotFoundError as error:
        # The days ahead cannot be told from a ledger that stops over a year ago.
        return decline(error.message, voice, says_what_to_ask=False)


def ask_typed(wiring: Wiring, name: str, typed: TypedQuery, today: dt.date) -> HouseholdAnswer:
    view = LedgerView(open_ledger(wiring, name), typed.as_of or today)
    try:
        return _run(wiring, name, view, resolved(typed, view), typed.language)
    except UnclearError as unclear:
        voice = voice_for(typed.language, view.ledger.currency)
        return decline(unclear.explain(voice), voice, says_what_to_ask=False)


def _run(wiring: Wiring, name: str, view: LedgerView, query: HouseholdQuery, language: Tongue) -> HouseholdAnswer:
    return answer(Understood(query), view, _ahead(wiring, name, view.today), voice_for(language, view.ledger.currency))


def _ahead(wiring: Wiring, name: str, day: dt.date) -> Ahead:
    return Ahead(partial(today_of, wiring, name, day), partial(list_commitments, wiring, name, day))


def _earlier(context: str | None) -> HouseholdQuery | None:
    if not context:
        return None
    try:
        return parse(HouseholdQuery, context)
    except PeculeError:
        raise InvalidInputError("« context » doit être celui de la réponse précédente, tel quel.") from None


def _filled(wiring: Wiring, name: str, question: str, view: LedgerView) -> HouseholdQuery | None:
    try:
        model = wiring.model() if can_suggest(wiring, name) else None
        return fill_query(question, view, model) if model else None
    except AdviceGenerationError as error:
        wiring.on_hidden_error(error)
        return None
