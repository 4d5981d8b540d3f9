"""The cash desk's report and answers. Nothing here can send mail."""

from pecule.cash.cautions import cautions
from pecule.cash.desk import Desk
from pecule.cash.questions.about_clients import reminder_for
from pecule.cash.questions.answer import answer, obstacle
from pecule.cash.questions.filling import fill_query
from pecule.cash.questions.query import CashAnswer, Query
from pecule.cash.questions.rules import understand
from pecule.cash.report import CashReport, build_report
from pecule.cash.request import CashQuestion, CashRequest
from pecule.cash.wording.facts import overview
from pecule.cash.wording.reply import Reply, worded
from pecule.errors import AdviceGenerationError
from pecule.narration.outcome import Narration
from pecule.narration.script import Model
from pecule.services.wiring import Wiring


def report(request: CashRequest, wiring: Wiring) -> CashReport:
    desk = Desk(request)
    return build_report(desk, _narrate(overview(desk), "How is my cash?", desk, wiring, wiring.model()))


def ask(request: CashQuestion, wiring: Wiring) -> CashAnswer:
    return answer_question(Desk(request), request.question, wiring)


def answer_question(desk: Desk, question: str, wiring: Wiring) -> CashAnswer:
    """A conversation keeps its desk, so that the books are worked through once."""
    model = wiring.model()
    query = _understand(question, desk, wiring, model)
    refusal = obstacle(query, desk)
    # A refusal is not left to a model's wording, which could turn it into an answer.
    reply, model = (Reply(refusal), None) if refusal else (answer(query, desk), model)
    narration = _narrate(reply, question, desk, wiring, model)
    return CashAnswer(
        intent=query.intent,
        answer=worded(narration),
        query=query,
        reminder=reminder_for(query, desk) if query.intent == "reminder" and not refusal else None,
        **narration.fields(*cautions(desk)),
    )


def _understand(question: str, desk: Desk, wiring: Wiring, model: Model | None) -> Query:
    reading = understand(question, desk)
    if model and not reading.is_sure:
        try:
            return fill_query(question, reading.query, desk, model)
        except AdviceGenerationError as error:
            wiring.on_hidden_error(error)
    return reading.query


def _narrate(reply: Reply, question: str, desk: Desk, wiring: Wiring, model: Model | None) -> Narration:
    return wiring.narrate(reply.script(question, [*desk.clients, *desk.categories], desk.style.narration), model)
