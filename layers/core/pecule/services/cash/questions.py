"""Questions to the cash desk. Nothing here can send mail."""

from pecule.cash.cautions import cautions
from pecule.cash.desk import Desk
from pecule.cash.questions.about_invoices import reminder_for
from pecule.cash.questions.answer import answer, obstacle
from pecule.cash.questions.filling import fill_query
from pecule.cash.questions.query import CashAnswer, Earlier, Query
from pecule.cash.questions.subjects import voice_of
from pecule.cash.questions.understanding import CashReading, understand
from pecule.cash.request import CashQuestion
from pecule.cash.wording.reply import Reply, worded
from pecule.errors import AdviceGenerationError, InvalidInputError, PeculeError
from pecule.narration.script import Fact, Model
from pecule.questions.asides import owned_up
from pecule.questions.words import language_of
from pecule.records import parse
from pecule.services.wiring import Wiring

MAX_CLIENTS_KEPT = 10


def ask(request: CashQuestion, wiring: Wiring) -> CashAnswer:
    return answer_question(Desk(request), request.question, wiring, request.context)


def answer_question(
    books: Desk, question: str, wiring: Wiring, context: str | None = None, *, use_model: bool = True
) -> CashAnswer:
    """A conversation keeps its desk, so that the books are worked through once."""
    desk = books.in_language(language_of(question, books.style.language))
    model = wiring.model() if use_model else None
    reading = _understand(question, desk, _earlier(context), wiring, model)
    query, refusal = reading.query, obstacle(reading, desk)
    # A refusal is not left to a model's wording, which could turn it into an answer.
    reply, model = (Reply(refusal), None) if refusal else (answer(query, desk), model)
    if reading.asides and not refusal:
        passed_over = owned_up(reading.asides, voice_of(desk))
        reply = Reply([*reply.facts, Fact("asides", None, passed_over)], reply.action)
    narration = wiring.narrate(reply.script(question, [*desk.clients, *desk.categories], desk.style.narration), model)
    return CashAnswer(
        intent=query.intent,
        answer=worded(narration),
        query=query,
        # It is for the client, so it keeps the books' language.
        reminder=reminder_for(query, books) if query.intent == "reminder" and not refusal else None,
        # After a refusal, "them" could be anyone.
        context=None if refusal else _context(query, reply, desk),
        **narration.fields(*cautions(desk)),
    )


def _understand(question: str, desk: Desk, earlier: Earlier | None, wiring: Wiring, model: Model | None) -> CashReading:
    reading = understand(question, desk, earlier)
    if model and not reading.is_sure:
        try:
            return CashReading(fill_query(question, desk, model))
        except AdviceGenerationError as error:
            wiring.on_hidden_error(error)
    return reading


def _earlier(context: str | None) -> Earlier | None:
    if not context:
        return None
    try:
        return parse(Earlier, context)
    except PeculeError:
        raise InvalidInputError("`context` must be the last answer's, as it was given.") from None


def _context(query: Query, reply: Reply, desk: Desk) -> str:
    """With the clients that were asked about or, failing that, those that the answer named."""
    clients = [name for name in (query.client, *query.others) if name] if query.client else []
    if not clients:
        told = reply.facts[:1] if query.focus in ("slowest", "fastest") else reply.facts
        clients = [name for name in desk.payers if any(name in fact.text for fact in told)][:MAX_CLIENTS_KEPT]
    return Earlier(query=query, clients=clients).model_dump_json(exclude_defaults=True)
